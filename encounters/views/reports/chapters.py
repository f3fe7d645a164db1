"""One log as a chapter of the chronicle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.events import (
    AliasSet,
    Ended,
    Event,
    Gained,
    Handed,
    Joined,
    Lost,
    Revealed,
    SheetChanged,
    StatusChanged,
    Turned,
)
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.text import split_number
from encounters.session.log_reader import Log
from encounters.view_models.formatting import (
    OUTCOME_NAMES,
    OUTCOME_TONES,
    NarrationLine,
    Tone,
    holdings_text,
    local,
    loss_text,
    owner_text,
    whose_loss_text,
)
from encounters.views.gm.narration import sheet_text
from encounters.views.players.story import Story
from encounters.views.players.view import in_sight
from encounters.views.reports.told_steps import told_step

_MOST_MOMENTS = 10
_DEALINGS = frozenset((Gained, Lost, Handed, SheetChanged))
# Beside a game's own landmarks, only these can turn a battle. Other steps need not be narrated.
_TURNING_EVENTS = frozenset((Joined, Revealed, AliasSet, Turned, StatusChanged))


@dataclass
class HeroRecord:
    """A hero's whole campaign. `dealt` stays 0 for players, as it would tell of the foes' numbers."""

    name: str
    standing: str
    xp: int
    belongings: str = ""
    battles: int = 0
    victories: int = 0
    dealt: int = 0
    taken: int = 0
    deaths: int = 0

    @property
    def figures(self) -> dict[str, int]:
        counts = {"XP": self.xp, "Battles": self.battles, "Won": self.victories, "Deaths": self.deaths}
        return counts | {"Damage dealt": self.dealt, "Damage taken": self.taken}


@dataclass
class Chapter:
    """A battle or, with no `outcome`, a time between battles. `fates` are the deaths and the returns."""

    title: str
    date: datetime
    outcome: str = ""
    tone: Tone = "plain"
    rounds: int = 0
    who_fought: str = ""
    moments: list[NarrationLine] = field(default_factory=list)
    fates: list[NarrationLine] = field(default_factory=list)
    gains: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def absorb(self, later: "Chapter") -> None:
        self.moments += later.moments
        self.fates += later.fates
        self.gains += later.gains
        self.notes += later.notes


def _kinds(combatants: Sequence[Combatant]) -> str:
    kinds = Counter(split_number(c.name)[0] for c in combatants)
    return listed((f"{kind} ×{count}" if count > 1 else kind for kind, count in kinds.items()), "and") or "nobody"


def _fates(party: Sequence[Combatant], records: Mapping[str, HeroRecord]) -> Iterator[NarrationLine]:
    for hero in party:
        came_dead, dead = hero.entrant.status == "dead", hero.status == "dead"
        if came_dead and (hero.raised or not dead):
            yield NarrationLine(f"{hero.name} returns from the dead", "good")
        if (dead and not hero.long_dead) or (hero.raised and not came_dead):
            yield NarrationLine(f"{hero.name} dies" if dead else f"{hero.name} dies, and is brought back", "bad")
            if record := records.get(hero.entrant.key):
                record.deaths += 1


def _dealings(events: Sequence[Event], battle: Battle, for_players: bool) -> Iterator[NarrationLine]:
    """What one step bought, sold, shared out or changed of the party."""
    coinage = battle.opening.coinage
    gains = [event for event in events if type(event) is Gained]
    gained = sum((event.party + event.own for event in gains), NOTHING)
    losses = [event.loss for event in events if type(event) is Lost]
    got, gave = holdings_text(gained, coinage), "; ".join(loss_text(loss, coinage) for loss in losses)
    if gained and losses:
        sold = gained.money or (gained.items and all(map(coinage.coin, gained.items)))
        deal = f"sold {gave} for {got}" if sold else f"bought {got} for {gave}"
        hero = gains[0].hero
        yield NarrationLine(deal[0].upper() + deal[1:] if hero is None else f"{owner_text(battle, hero)} {deal}")
    elif gained or losses:
        gave = "; ".join(whose_loss_text(loss, battle) for loss in losses)
        yield NarrationLine(f"Gained {got}" if gained else f"Lost {gave}", "good" if gained else "warn")
    if handed := [event for event in events if type(event) is Handed]:
        takers = ["The party" if event.taker is None else battle.combatants[event.taker].name for event in handed]
        goods, giver = holdings_text(handed[0].goods, coinage), handed[0].giver
        source = "" if giver is None else f" from {battle.combatants[giver].name}"
        yield NarrationLine(f"{listed(takers, 'and')} took {goods}{' each' if takers[1:] else source}")
    for event in events:
        if not isinstance(event, SheetChanged) or not event.entrant.of_party:
            continue
        if event.change != "changed" or event.was != event.entrant.name:
            yield NarrationLine(sheet_text(event), "head")
        if event.details and not for_players:
            yield NarrationLine(f"{event.entrant.name}: {event.details}", "dim")


def _trade(log: Log, story: Story | None, for_players: bool) -> Iterator[NarrationLine]:
    state_at, start = (story.after, story.start) if story else (log.history.state_at, 0)
    for number, step in enumerate(log.history.steps[start:], start + 1):
        if not _DEALINGS.isdisjoint(map(type, step.events)):
            yield from _dealings(step.events, state_at(number), for_players)


def downtime_chapter(log: Log, for_players: bool, records: Mapping[str, HeroRecord]) -> Chapter:
    end = log.history.battle
    chapter = Chapter(end.opening.name, local(log.header.started), moments=list(_trade(log, None, for_players)))
    chapter.fates += _fates([c for c in end.combatants if c.of_party], records)
    chapter.notes += () if for_players else end.notes
    return chapter


def _is_rank_and_file(event: Event, battle: Battle) -> bool:
    """Whether it is about one of a numbered crowd of foes."""
    who = getattr(event, "who", None)
    c = None if who is None else battle.combatants[who]
    return bool(c and c.side == "foe" and split_number(c.name)[1])


def _turning_points(log: Log, story: Story | None) -> Iterator[tuple[str, NarrationLine]]:
    """Each turning point and its round. The ending is left out, and so is the fall of one foe among many."""
    steps, end = log.history.steps, story.battle if story else log.history.battle
    landmarks = game_of(end).display.landmarks(step.events for step in steps)
    numbers = {number for landmark in landmarks if "mark" in landmark.strides for number in landmark.steps}
    numbers.update(n for n, step in enumerate(steps, 1) if not _TURNING_EVENTS.isdisjoint(map(type, step.events)))
    for number in sorted(n for n in numbers if not story or n > story.start):
        told = told_step(log, number, story, end)
        for event, round_, lines in zip(told.events, told.rounds, told.lines, strict=True):
            if type(event) is Ended:
                continue
            for line in lines:
                if line.turning and not (line.tone == "good" and _is_rank_and_file(event, end)):
                    yield "Afterwards" if told.aftermath else f"Round {round_}", line


def _fill_in_moments(chapter: Chapter, moments: list[tuple[str, NarrationLine]]) -> None:
    """A fate is told once, with its round. Of too many moments, what went badly for the heroes stays first."""
    times, fates = {line.text: when for when, line in moments}, {fate.text for fate in chapter.fates}
    chapter.fates = [f._replace(text=f"{times[f.text]}: {f.text}") if f.text in times else f for f in chapter.fates]
    lines = [NarrationLine(f"{when}: {line.text}", line.tone) for when, line in moments if line.text not in fates]
    ranks = {"bad": 0, "warn": 1}
    kept = sorted(range(len(lines)), key=lambda index: ranks.get(lines[index].tone, 2))[:_MOST_MOMENTS]
    chapter.moments = [lines[index] for index in sorted(kept)]


def _add_to_records(log: Log, party: Sequence[Combatant], for_players: bool, records: Mapping[str, HeroRecord]) -> None:
    end = log.history.battle
    own = {hero.id: records[hero.entrant.key] for hero in party if hero.entrant.key in records}
    for record in own.values():
        record.battles += 1
        record.victories += end.outcome in ("victory", "foes_fled")
    deeds = game_of(end).narrator.deeds
    for step in log.history.steps:
        previous = None
        for event in step.events:
            for deed in deeds(event, previous):
                if deed.who in own:
                    own[deed.who].taken += deed.taken
                    own[deed.who].dealt += 0 if for_players else deed.dealt
            previous = event


def battle_chapter(log: Log, for_players: bool, records: Mapping[str, HeroRecord]) -> Chapter:
    story = Story(log, len(log.history.steps)) if for_players else None
    end = story.battle if story else log.history.battle
    seen = in_sight(story) if story else end.roster
    party = [c for c in seen if c.of_party]
    fighters = [c for c in party if not c.long_dead]
    helpers = [c for c in seen if c.side == "hero" and not c.of_party]
    names = listed((c.name for c in fighters), "and") + (f", with {_kinds(helpers)}," if helpers else "")
    assert end.outcome
    chapter = Chapter(
        title=story.title if story else end.opening.name,
        date=local(log.header.root.started),
        outcome=OUTCOME_NAMES[end.outcome],
        tone=OUTCOME_TONES[end.outcome],
        rounds=_rounds(log),
        who_fought=f"{names or 'Nobody'} faced {_kinds([c for c in seen if c.side == 'foe'])}.",
        fates=list(_fates(party, records)),
        notes=[] if for_players else [note for note in (end.opening.notes, *end.notes) if note],
    )
    _fill_in_moments(chapter, list(_turning_points(log, story)))
    found = end.loot + sum((loss.loot for loss in end.losses), NOTHING) + _handed_out(log)
    if found:
        chapter.gains.append(f"Loot: {holdings_text(found, end.opening.coinage)}")
    chapter.gains += [line.text for line in _trade(log, story, for_players)]
    _add_to_records(log, fighters, for_players, records)
    return chapter


def _rounds(log: Log) -> int:
    """Rounds may go on passing in the aftermath."""
    steps = log.history.steps
    return next(step.round for step in reversed(steps) if any(type(event) is Ended for event in step.events))


def _handed_out(log: Log) -> Holdings:
    return sum((event.loot for step in log.history.steps for event in step.events if type(event) is Handed), NOTHING)
