"""What may be said late in the segment game."""

from collections.abc import Iterator, Sequence

from encounters.commands.second_thoughts import Interruption, Moment, Reroll, SecondThoughts, Thought, ThoughtKind
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import Damaged, HealthChallenged, Roll
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.events import Event


def _last_rolls(events: Sequence[Event]) -> dict[int, Roll]:
    """The last ability roll of each who made one, the latest first."""
    rolls: dict[int, Roll] = {}
    for event in reversed(events):
        for roll in getattr(event, "against", None), getattr(event, "roll", None):
            if roll and roll.who is not None:
                rolls.setdefault(roll.who, roll)
    return rolls


def _taking_time(moment: Moment[SegmentBattle]) -> Iterator[Thought]:
    """Heroes may take time over their first health challenge, if it came in battle and unprepared."""
    challenges = (event for event in moment.events if isinstance(event, HealthChallenged))
    wounded = [moment.battle.combatants[e.who] for e in challenges if e.first and not e.roll.prepared]
    if not wounded or moment.before().over:
        return
    for heroes in [wounded, *([hero] for hero in wounded if wounded[1:])]:
        names = listed((hero.name for hero in heroes), "and", 4)
        yield Thought(
            moment.step,
            f"{names} {'take' if heroes[1:] else 'takes'} time",
            f"insert {moment.step} prepare {','.join(hero.label for hero in heroes)}",
            asks="the bonus for the time taken",
            who=tuple(hero.id for hero in heroes),
            hint=f"{{key}} gives {names} a bonus on that roll, but the foes then strike again.",
        )


def _rolling_again(moment: Moment[SegmentBattle]) -> Iterator[Thought]:
    everyone, rolls = moment.battle.combatants, _last_rolls(moment.events)
    for who in sorted(rolls, key=lambda who: everyone[who].side != "hero"):
        c, roll = everyone[who], rolls[who]
        if not c.removed:
            label = f"{c.name} rolls {roll.rating} again, for the {roll.face}"
            yield Thought(moment.step, label, f"interrupt {c.label} reroll at {moment.step}", who=(who,))


def _had_rolls_or_damage(moment: Moment[SegmentBattle]) -> bool:
    return any(isinstance(event, Damaged) or hasattr(event, "roll") for event in moment.events)


def _condition(moment: Moment[SegmentBattle]) -> Iterator[Thought]:
    if _had_rolls_or_damage(moment):
        yield Thought(moment.step, "A forgotten condition", begins="mark")


def _ability(moment: Moment[SegmentBattle]) -> Iterator[Thought]:
    if _had_rolls_or_damage(moment):
        yield Thought(moment.step, "A forgotten ability or item", begins="use")


class SegmentSecondThoughts(SecondThoughts[SegmentBattle]):
    kinds = (
        ThoughtKind("t", _taking_time, by_digit=True),
        ThoughtKind("r", _rolling_again),
        ThoughtKind("c", _condition),
        ThoughtKind("a", _ability),
    )

    def words(self, c: Combatant) -> Sequence[str]:
        return ("reroll",)

    def interruption(self, battle: SegmentBattle, who: int, words: str) -> Interruption:
        if words.lower() != "reroll":
            return super().interruption(battle, who, words)

        def answer(events: Sequence[Event]) -> Reroll | None:
            roll = _last_rolls(events).get(who)
            return Reroll(who, roll.face) if roll else None

        name = battle.combatants[who].name
        return Interruption(f"{name} rolls again", f"{name} made an ability roll", answer)
