"""One log as a chapter of the chronicle."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.events import AliasSet, Ended, Event, Joined, Lost, Revealed, SheetChanged, StatusChanged, Turned
from encounters.model.text import split_number
from encounters.session.log_reader import Log
from encounters.view_models.formatting import OUTCOME_NAMES, OUTCOME_TONES, NarrationLine, Tone, local
from encounters.views.gm.narration import sheet_text
from encounters.views.players.fates import status_changes
from encounters.views.players.spoils import dealings, gains_and_losses, goods_lines, has_dealings
from encounters.views.players.story import Story, hid_after_fighting
from encounters.views.players.view import in_sight
from encounters.views.reports.told_steps import rounds_fought, told_step

_MOST_TURNING_POINTS = 10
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


Records = Mapping[str, HeroRecord]


class Moment(NamedTuple):
    """A line of a chapter. A `fateful` one is a hero's death, or their return from it."""

    text: str
    tone: Tone
    fateful: bool = False


@dataclass
class Chapter:
    """A battle or, with no `outcome`, a time between battles. Its `moments` are in the order in which they came."""

    title: str
    date: datetime
    outcome: str = ""
    tone: Tone = "plain"
    rounds: int = 0
    who_fought: str = ""
    moments: list[Moment] = field(default_factory=list)
    gains: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def absorb(self, later: "Chapter") -> None:
        self.moments += later.moments
        self.gains += later.gains
        self.notes += later.notes


def _may_be_fateful(events: Sequence[Event]) -> bool:
    return any(event.by_hand or event.fate for event in events)


def _fates(log: Log, number: int, names: Battle, records: Records) -> dict[int, Moment]:
    """The heroes' deaths and returns in a step, by their event's place in it. Each death goes on the hero's record."""
    fates = {}
    for change in status_changes(log.history.steps[number - 1].events, log.history.state_at(number - 1)):
        hero = names.combatants[change.who]
        if not (hero.of_party and (record := records.get(hero.entrant.key))):
            continue
        if change.now == "dead":
            fates[change.place] = Moment(f"{hero.name} dies", "bad", fateful=True)
            record.deaths += 1
        elif change.was == "dead":
            fates[change.place] = Moment(f"{hero.name} returns from the dead", "good", fateful=True)
    return fates


def _comings_and_goings(events: Sequence[Event]) -> Iterator[NarrationLine]:
    """Recruits, absences and new names. Other edits of a sheet are no part of the story."""
    for event in events:
        if isinstance(event, SheetChanged) and event.entrant.of_party:
            renamed = event.was != event.entrant.name
            if renamed or event.change != "changed":
                yield NarrationLine(sheet_text(event), "head")


def _concerns(event: Event, ids: Collection[int]) -> bool:
    about = event.loss if type(event) is Lost else event
    return any(getattr(about, role, None) in ids for role in ("who", "hero", "giver", "taker"))


def downtime_chapter(log: Log, for_players: bool, records: Records, strangers: Collection[str]) -> Chapter:
    """`strangers` are the keys of the heroes who must not be named."""
    end = log.history.battle
    chapter = Chapter(end.opening.name, local(log.header.started), notes=[] if for_players else list(end.notes))
    unnamed = {c.id for c in end.combatants if c.entrant.key in strangers}
    for number, step in enumerate(log.history.steps, 1):
        events = [event for event in step.events if not _concerns(event, unnamed)]
        lines = list(_comings_and_goings(events))
        if has_dealings(events):
            battle = log.history.state_at(number)
            lines += [*dealings(events, battle), *gains_and_losses(events, battle)]
        chapter.moments += [Moment(line.text, line.tone) for line in lines]
        if _may_be_fateful(events):
            chapter.moments += _fates(log, number, log.history.state_at(number), records).values()
    return chapter


def _is_rank_and_file(event: Event, battle: Battle) -> bool:
    """Whether it is about one of a numbered crowd of foes."""
    who = getattr(event, "who", None)
    if who is None:
        return False
    c = battle.combatants[who]
    return c.side == "foe" and split_number(c.name)[1] is not None


def _steps_worth_telling(log: Log) -> list[int]:
    steps = log.history.steps
    landmarks = game_of(log.history.battle).display.landmarks(step.events for step in steps)
    numbers = {number for landmark in landmarks if "mark" in landmark.strides for number in landmark.steps}
    for number, step in enumerate(steps, 1):
        if _may_be_fateful(step.events) or not _TURNING_EVENTS.isdisjoint(map(type, step.events)):
            numbers.add(number)
    return sorted(numbers)


def _turning_points(log: Log, story: Story | None, records: Records) -> Iterator[Moment]:
    """Each turning point, with its round. The ending is left out, and so is the fall of one foe among many."""
    end = story.battle if story else log.history.battle
    for number in _steps_worth_telling(log):
        told = told_step(log, number, story, end)
        fates = _fates(log, number, told.battle if story else end, records)
        in_preparation = story and number <= story.start
        for place, event in enumerate(told.events):
            when = "Afterwards" if told.aftermath else f"Round {told.rounds[place]}"
            if fate := fates.get(place):
                yield fate._replace(text=f"{when}: {fate.text}")
            elif type(event) is not Ended and not in_preparation:
                for line in told.lines[place]:
                    if line.turning and not (line.tone == "good" and _is_rank_and_file(event, end)):
                        yield Moment(f"{when}: {line.text}", line.tone)


def _most_telling(moments: Sequence[Moment]) -> list[Moment]:
    """Every death and return, and a few of the rest: first, what went badly for the heroes."""
    ranks = {"bad": 0, "warn": 1}
    others = [place for place, moment in enumerate(moments) if not moment.fateful]
    others.sort(key=lambda place: ranks.get(moments[place].tone, 2))
    dropped = set(others[_MOST_TURNING_POINTS:])
    return [moment for place, moment in enumerate(moments) if place not in dropped]


def _add_to_records(log: Log, party: Sequence[Combatant], for_players: bool, records: Records) -> None:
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


def _kinds_text(combatants: Iterable[Combatant], aliases: Mapping[int, str]) -> str:
    """`Duke (as Masked man) and Guard ×2`."""
    kinds = Counter((split_number(c.name)[0], split_number(aliases.get(c.id, ""))[0]) for c in combatants)
    texts = []
    for (kind, alias), count in kinds.items():
        text = f"{kind} ×{count}" if count > 1 else kind
        texts.append(f"{text} (as {alias})" if alias and alias != kind else text)
    return listed(texts, "and") or "nobody"


def _who_fought(log: Log, story: Story | None, party: Sequence[Combatant]) -> str:
    end = story.battle if story else log.history.battle
    aliases = {} if story else {naming.who: naming.name for naming in end.namings if naming.is_alias}
    present = in_sight(story) if story else [c for c in end.roster if not c.hidden]
    hid = hid_after_fighting(log, story.start if story else 0)
    foes = [c for c in present if c.side == "foe"] + [end.combatants[who] for who in hid]
    text = listed((hero.name for hero in party), "and") or "Nobody"
    if helpers := [c for c in present if c.side == "hero" and not c.of_party]:
        text += f", with {_kinds_text(helpers, aliases)},"
    text += f" faced {_kinds_text(foes, aliases)}."
    if not story and (unseen := [c for c in end.roster if c.hidden and c.id not in hid]):
        text += f" {_kinds_text(unseen, aliases)} stayed hidden."
    return text


def battle_chapter(log: Log, for_players: bool, records: Records) -> Chapter:
    story = Story(log, len(log.history.steps)) if for_players else None
    end = story.battle if story else log.history.battle
    party = [c for c in end.side("hero") if c.of_party and not c.long_dead]
    _add_to_records(log, party, for_players, records)
    assert end.outcome
    return Chapter(
        title=story.title if story else end.opening.name,
        date=local(log.header.root.started),
        outcome=OUTCOME_NAMES[end.outcome],
        tone=OUTCOME_TONES[end.outcome],
        rounds=rounds_fought(log, story),
        who_fought=_who_fought(log, story, party),
        moments=_most_telling(list(_turning_points(log, story, records))),
        gains=[line.text for line in goods_lines(log.history.steps, end)],
        notes=[] if for_players else [note for note in (end.opening.notes, *end.notes) if note],
    )
