"""The one projection of a battle for players. It names what may be seen; all else stays secret."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import to_builtins

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.terms import Frozen, Outcome, Segment, Side, Stance, Status
from encounters.session.log_reader import Log
from encounters.views import words as w
from encounters.views.open_narration import of_party
from encounters.views.players_story import Story
from encounters.views.words import Told

_RECENT_LINES = 60


class Figure(Frozen, frozen=True):
    """A combatant whose numbers are secret."""

    name: str
    side: Side
    status: Status
    word: str
    conditions: tuple[str, ...]


class Hero(Figure, frozen=True):
    """One of the players' own."""

    agility: int
    max_agility: int
    endurance: int
    max_endurance: int
    wounds: int
    xp: int


class PlayersView(Frozen, frozen=True):
    """All that players may know. There are no letters and no step numbers, whose gaps would tell."""

    name: str
    moment: str
    round: int
    segment: Segment
    stance: Stance | None
    outcome: Outcome | None
    combatants: tuple[Figure, ...]
    spoils: tuple[Told, ...]
    log: tuple[Told, ...]


def word_for(c: Combatant) -> str:
    if c.status != "active":
        return c.status
    if c.wounds or c.endurance < c.stats.endurance:
        return "hurt"
    return "winded" if c.agility < c.stats.agility else "fresh"


def _figure(c: Combatant) -> Figure:
    if not of_party(c):
        return Figure(c.name, c.side, c.status, word_for(c), tuple(condition.name for condition in c.conditions))
    conditions = tuple(map(w.condition_text, c.conditions))
    pools = c.agility, c.stats.agility, c.endurance, c.stats.endurance
    return Hero(c.name, c.side, c.status, word_for(c), conditions, *pools, c.wounds, c.xp)


def open_spoils(battle: Battle) -> Iterator[Told]:
    for award in battle.awards:
        yield Told(f"{battle.combatants[award.who].name}: {award.xp} XP")
    if battle.loot:
        yield Told(f"Loot: {w.holdings_text(battle.loot)}", "good")
    if battle.losses:
        yield Told(f"Lost: {'; '.join(map(w.loss_text, battle.losses))}", "bad")
    yield w.party_line(battle)


def _recent(story: Story) -> Iterator[Told]:
    """Narration from the newest line backwards."""
    count = story.count
    while count > story.start:
        # States are cheap in rising order, so steps are taken a run at a time.
        run = range(max(story.start, count - 32), count)
        told = [story.lines(i + 1) for i in run]
        yield from (line for lines in reversed(told) for line in reversed(lines))
        count = run.start


def in_sight(story: Story) -> list[Combatant]:
    """Heroes, then foes in the order in which they were first seen."""
    foes = sorted((foe for foe in story.battle.side("foe") if not foe.hidden), key=lambda foe: story.seen_order(foe.id))
    return [*story.battle.side("hero"), *foes]


def players_view(log: Log, count: int) -> PlayersView:
    """The battle after so many steps, with the last lines of its story."""
    story = Story(log, count)
    battle = story.battle
    return PlayersView(
        name=story.title,
        moment=w.moment_text(battle),
        round=battle.round,
        segment=battle.segment,
        stance=battle.stance if battle.fighting("foe") else None,
        outcome=battle.outcome,
        combatants=tuple(map(_figure, in_sight(story))),
        spoils=tuple(open_spoils(battle)),
        log=tuple(islice(_recent(story), _RECENT_LINES))[::-1],
    )


def players_blocks(view: PlayersView) -> list[w.Block]:
    rows = [["", "Agility", "Endurance", "Wounds", ""]]
    for c in view.combatants:
        said = ", ".join((c.word, *c.conditions))
        if isinstance(c, Hero):
            pools = f"{c.agility}/{c.max_agility}", f"{c.endurance}/{c.max_endurance}"
            rows.append([c.name, *pools, str(c.wounds or ""), said])
        else:
            rows.append([c.name, "", "", "", said])
    return [[[f"{view.name}: {view.moment}"]], rows, [[told.text] for told in view.spoils]]


def players_json(view: PlayersView) -> dict[str, Any]:
    def lines(told: Sequence[Told]) -> list[str]:
        return [f"{line.text} ({line.working})" if line.working else line.text for line in told]

    return {**to_builtins(view), "spoils": lines(view.spoils), "log": lines(view.log)}
