"""A battle summed up: its rounds, turning points, figures and the course of each pool."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from encounters.campaign.log_selection import replaced
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.events import Event, Joined, Used
from encounters.model.terms import Side
from encounters.session.log_reader import BIN, LOGS, Log, scan
from encounters.view_models.formatting import OUTCOME_TONES, NarrationLine, Tone, local, party_line
from encounters.view_models.narrator import Levels, Narrator
from encounters.views.gm.narration import moment_text, with_previous
from encounters.views.gm.state import xp_by_hand
from encounters.views.players.spoils import goods_lines, open_spoils
from encounters.views.reports.right_to_left import right_to_left_texts
from encounters.views.reports.telling import Telling, ToldStep


@dataclass
class CombatantRecord:
    """One combatant's battle. The reader may know its numbers if it is `exact`.

    `used` counts its abilities and items. `course` has each moment at which its levels changed, for its chart.
    """

    name: str
    side: Side
    state: str
    exact: bool
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    used: Counter[str] = field(default_factory=Counter)
    faces: list[int] = field(default_factory=list)
    course: list[tuple[int, Levels]] = field(default_factory=list)


@dataclass
class Round:
    """`moment` is where it starts on the charts."""

    number: int
    moment: int
    aftermath: bool = False
    lines: list[NarrationLine] = field(default_factory=list)

    @cached_property
    def title(self) -> str:
        return "Aftermath" if self.aftermath else f"Round {self.number}"

    @property
    def story(self) -> list[NarrationLine]:
        """Its lines, less the heading of any turn or segment in which nothing happened."""
        kept: list[NarrationLine] = []
        for line in reversed(self.lines):
            if line.tone != "head" or (kept and kept[-1].tone != "head"):
                kept.append(line)
        return kept[::-1]

    @property
    def turning_points(self) -> list[NarrationLine]:
        return [line for line in self.lines if line.turning]

    def add(self, line: NarrationLine, moves_on: bool) -> None:
        """Only a turn or a segment gets a heading. The dice log's heading for the round gives way to the `title`."""
        if line.tone != "head":
            self.lines.append(line)
        elif line.text.partition(":")[0] != self.title:
            self.lines.append(line if moves_on else line._replace(tone="plain"))


@dataclass
class Recap:
    """With `for_players`, it tells only what their view shows.

    A `caveat` says why the rewards do not count. `moments` is the length of the charts, in steps that were told.
    """

    name: str
    started: datetime
    outcome: str
    tone: Tone
    for_players: bool
    rounds_fought: int
    rewards: Sequence[NarrationLine]
    caveat: str
    right_to_left: set[str]
    notes: list[str]
    narrator: Narrator[Any, Any]
    records: dict[int, CombatantRecord]
    rounds: list[Round]
    moments: int = 0


def _add_to_figures(recap: Recap, event: Event, previous: Event | None) -> None:
    records = recap.records
    if isinstance(event, Used) and event.who in records and (event.told == "name" or not recap.for_players):
        records[event.who].used[event.name] += 1
    for deed in recap.narrator.deeds(event, previous):
        if record := records.get(deed.who):
            record.dealt += deed.dealt
            record.taken += deed.taken
            record.attacks += deed.attacks
            record.hits += deed.hits
            if deed.face is not None and not recap.for_players:
                record.faces.append(deed.face)


def _add_reactions(recap: Recap, events: Sequence[Event]) -> None:
    """Like its abilities, a foe's reactions are not listed for the players."""
    for who, name in recap.narrator.reactions(events):
        if (record := recap.records.get(who)) and record.exact:
            record.used[name] += 1


def _plot(recap: Recap, who: int, battle: Battle) -> None:
    record = recap.records.get(who)
    if record and record.exact:
        levels = recap.narrator.levels(battle.combatants[who])
        if not record.course or record.course[-1][1] != levels:
            record.course.append((recap.moments, levels))


def _plot_newcomers(recap: Recap, battle: Battle) -> None:
    for who, record in recap.records.items():
        if not record.course and who < len(battle.combatants):
            _plot(recap, who, battle)


def _round(recap: Recap, number: int, aftermath: bool) -> Round:
    """The last round, or a new one if time has moved on. The rounds that pass after an ending are all one aftermath."""
    last = recap.rounds[-1]
    if aftermath != last.aftermath or (number != last.number and not aftermath):
        recap.rounds.append(Round(number, recap.moments, aftermath))
    return recap.rounds[-1]


def _add_step(recap: Recap, told: ToldStep) -> None:
    # For players, time passes only when something is seen to happen.
    if any(told.lines):
        recap.moments += 1
    _add_reactions(recap, told.events)
    for place, (previous, event) in enumerate(with_previous(told.events)):
        _add_to_figures(recap, event, previous)
        if type(event) is Joined:
            _plot_newcomers(recap, told.battle)
        elif (who := getattr(event, "who", None)) is not None:
            _plot(recap, who, told.battle)
        for line in told.lines[place]:
            _round(recap, told.rounds[place], told.aftermath).add(line, event.moves_on)


def _caveat(log: Log) -> str:
    if log.header.kind_when(log.history.battle.adopted) == "practice":
        kind = "a branch that has not been adopted" if log.header.branched_from else "a practice battle"
        return f"This is {kind}, so its rewards do not count."
    # A log may be in a subfolder, so the nearest of the two folders decides.
    folder = next((folder for folder in log.path.absolute().parents if folder.name in (BIN, LOGS)), None)
    if folder and folder.name == BIN:
        return "This battle was discarded, so its rewards do not count."
    if folder and log.header.battle in replaced(scan(folder).good):
        return "An adopted branch has replaced this battle, so its rewards do not count."
    return ""


def _rewards(telling: Telling) -> list[NarrationLine]:
    steps, end = telling.log.history.steps, telling.end
    if telling.for_players:
        return list(open_spoils(steps, end))
    earned = () if end.opening.downtime else game_of(end).display.rewards(end)
    return [*earned, *xp_by_hand(end), *goods_lines(steps, end), party_line(end)]


def _records(telling: Telling) -> dict[int, CombatantRecord]:
    game, records = game_of(telling.end), {}
    for c in telling.present:
        exact = c.of_party or not telling.for_players
        state = game.narrator.state_text(c) if exact else game.display.public_row(c, False).word
        records[c.id] = CombatantRecord(c.name, c.side, state, exact)
    if telling.for_players:
        records |= {c.id: CombatantRecord(c.name, c.side, "out of sight", exact=False) for c in telling.hid}
    return records


def recap_of(log: Log, for_players: bool) -> Recap:
    telling = Telling(log, for_players)
    end = telling.end
    recap = Recap(
        name=telling.title,
        started=local(log.header.started),
        outcome=moment_text(end) if end.over else f"Unfinished: {moment_text(end)}",
        tone=OUTCOME_TONES[end.outcome] if end.outcome else "plain",
        for_players=for_players,
        rounds_fought=telling.rounds_fought(),
        rewards=_rewards(telling),
        caveat=_caveat(log),
        right_to_left=right_to_left_texts(end),
        notes=telling.notes,
        narrator=game_of(end).narrator,
        records=_records(telling),
        rounds=[Round(1, 0, aftermath=end.opening.downtime)],
    )
    _plot_newcomers(recap, telling.after(telling.start))
    for number in range(telling.start + 1, len(log.history.steps) + 1):
        _add_step(recap, telling.step(number))
    return recap
