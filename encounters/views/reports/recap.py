"""A battle summed up: its rounds, turning points, figures and the course of each pool."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from encounters.display.formatting import local
from encounters.display.narrator import Levels, Narrator
from encounters.display.text import NarrationLine
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.events.endings import Ended
from encounters.model.events.roster import Joined
from encounters.session.format import Step
from encounters.session.log_reader import Log
from encounters.views.gm.narration import moment_text, narrate
from encounters.views.gm.spoils import spoils
from encounters.views.players.story import Story
from encounters.views.players.view import in_sight, open_spoils


@dataclass
class CombatantRecord:
    """One combatant's battle. `course` has its levels from each moment on."""

    name: str
    state: str
    exact: bool
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    faces: list[int] = field(default_factory=list)
    course: list[tuple[int, Levels]] = field(default_factory=list)


@dataclass
class Round:
    """`moment` is where it starts on the charts."""

    number: int
    moment: int
    aftermath: bool = False
    lines: list[NarrationLine] = field(default_factory=list)


@dataclass
class Recap:
    """With `for_players`, it holds only what their view shows."""

    name: str
    started: datetime
    outcome: str
    for_players: bool
    rewards: Sequence[NarrationLine]
    notes: list[str]
    narrator: Narrator[Any, Any]
    records: dict[int, CombatantRecord]
    rounds: list[Round] = field(default_factory=lambda: [Round(1, 0)])
    turning_points: list[tuple[int, NarrationLine]] = field(default_factory=list)
    moments: int = 0

    @property
    def rounds_fought(self) -> int:
        return sum(not round_.aftermath for round_ in self.rounds)


def _count(recap: Recap, step: Step, battle: Battle) -> None:
    records = recap.records
    for event in step.events:
        for deed in recap.narrator.deeds(event):
            if record := records.get(deed.who):
                record.dealt += deed.dealt
                record.taken += deed.taken
                record.attacks += deed.attacks
                record.hits += deed.hits
                if deed.face is not None and not recap.for_players:
                    record.faces.append(deed.face)
    touched = {getattr(event, "who", -1) for event in step.events} & records.keys()
    if any(isinstance(event, Joined) for event in step.events):
        touched = {who for who, record in records.items() if not record.course and who < len(battle.combatants)}
    for who in touched:
        _plot(recap, battle.combatants[who])


def _plot(recap: Recap, c: Combatant) -> None:
    record, levels = recap.records[c.id], recap.narrator.levels(c)
    if record.exact and (not record.course or record.course[-1][1] != levels):
        record.course.append((recap.moments, levels))


def recap_of(log: Log, for_players: bool) -> Recap:
    history = log.history
    story = Story(log, len(history.steps)) if for_players else None
    end, start = (story.battle, story.start) if story else (history.battle, 0)
    state_at = story.after if story else history.state_at
    narrator, records = game_of(end).narrator, {}
    for c in in_sight(story) if story else end.roster:
        exact = c.of_party or not for_players
        records[c.id] = CombatantRecord(
            c.name, narrator.state_text(c) if exact else game_of(end).display.public_row(c, False).word, exact
        )
    recap = Recap(
        name=story.title if story else end.opening.name,
        started=local(log.header.started),
        outcome=moment_text(end) if end.over else f"Unfinished: {moment_text(end).lower()}",
        for_players=for_players,
        rewards=list(open_spoils(end)) if for_players else spoils(end),
        notes=[] if for_players else [note for note in (end.opening.notes, *end.notes) if note],
        narrator=narrator,
        records=records,
    )
    for c in state_at(start).combatants:
        if c.id in records:
            _plot(recap, c)
    for number, step in enumerate(history.steps[start:], start + 1):
        battle = state_at(number)
        lines = story.lines(number) if story else narrate(step.events, end)
        # For players, time passes only when something is seen to happen.
        recap.moments += bool(lines)
        _count(recap, step, battle)
        current = recap.rounds[-1]
        if battle.round != current.number and not (current.aftermath and battle.over):
            ended_now = any(isinstance(event, Ended) for event in step.events)
            aftermath = battle.over and not ended_now
            recap.rounds.append(current := Round(battle.round, recap.moments, aftermath))
        current.lines += lines
        recap.turning_points += [(battle.round, told) for told in lines if told.turning]
    return recap
