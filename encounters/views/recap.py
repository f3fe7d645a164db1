"""A battle summed up: its rounds, turning points, figures and the course of each pool."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from encounters.display.text import Narrated
from encounters.games import game_of
from encounters.model import events as e
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.session.format import Step
from encounters.session.log_reader import Log
from encounters.views import words as w
from encounters.views.narration import narrate
from encounters.views.open_narration import of_party
from encounters.views.players import in_sight, open_spoils
from encounters.views.players_story import Story
from encounters.views.words import Told


@dataclass
class Record:
    """One combatant's battle. `course` has its agility, endurance and wounds from each moment on."""

    name: str
    state: str
    exact: bool
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    faces: list[int] = field(default_factory=list)
    course: list[tuple[int, int, int, int]] = field(default_factory=list)


@dataclass
class Round:
    """`moment` is where it starts on the charts."""

    number: int
    moment: int
    aftermath: bool = False
    lines: list[Told] = field(default_factory=list)


@dataclass
class Recap:
    """With `for_players`, it holds only what their view shows."""

    name: str
    started: datetime
    outcome: str
    for_players: bool
    rewards: Sequence[Narrated]
    notes: list[str]
    records: dict[int, Record]
    rounds: list[Round] = field(default_factory=lambda: [Round(1, 0)])
    turning_points: list[tuple[int, Told]] = field(default_factory=list)
    moments: int = 0

    @property
    def rounds_fought(self) -> int:
        return sum(not round_.aftermath for round_ in self.rounds)


def _count(recap: Recap, step: Step, battle: Battle) -> None:
    records, nobody = recap.records, Record("", "", False)
    for event in step.events:
        record = records.get(getattr(event, "who", -1), nobody)
        if isinstance(event, e.Damaged | e.FormTaken):
            record.taken += event.amount
        elif isinstance(event, e.Attacked):
            record.attacks += 1
            record.hits += event.damage > 0
            record.dealt += event.damage
        for roll in getattr(event, "roll", None), getattr(event, "against", None):
            if roll and not recap.for_players:
                records.get(roll.who, nobody).faces.append(roll.face)
    touched = {getattr(event, "who", -1) for event in step.events} & records.keys()
    if any(isinstance(event, e.Joined) for event in step.events):
        touched = {who for who, record in records.items() if not record.course and who < len(battle.combatants)}
    for who in touched:
        _plot(recap, battle.combatants[who])


def _plot(recap: Recap, c: Combatant) -> None:
    record, pools = recap.records[c.id], (c.agility, c.endurance, c.wounds)
    if record.exact and (not record.course or record.course[-1][1:] != pools):
        record.course.append((recap.moments, *pools))


def recap_of(log: Log, for_players: bool) -> Recap:
    history = log.history
    story = Story(log, len(history.steps)) if for_players else None
    end, start = (story.battle, story.start) if story else (history.battle, 0)
    state_at = story.after if story else history.state_at
    records = {}
    for c in in_sight(story) if story else end.roster:
        exact = of_party(c) or not for_players
        records[c.id] = Record(
            c.name, w.pools_text(c) if exact else game_of(end).display.public_row(c, False).word, exact
        )
    recap = Recap(
        name=story.title if story else end.opening.name,
        started=w.local(log.header.started),
        outcome=w.moment_text(end) if end.segment == "aftermath" else f"Unfinished: {w.moment_text(end).lower()}",
        for_players=for_players,
        rewards=list(open_spoils(end)) if for_players else game_of(end).display.spoils(end),
        notes=[] if for_players else [note for note in (end.opening.notes, *end.notes) if note],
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
        if battle.round != current.number and not (current.aftermath and battle.segment == "aftermath"):
            ended_now = any(isinstance(event, e.Ended) for event in step.events)
            aftermath = battle.segment == "aftermath" and not ended_now
            recap.rounds.append(current := Round(battle.round, recap.moments, aftermath))
        current.lines += lines
        recap.turning_points += [(battle.round, told) for told in lines if told.turning]
    return recap
