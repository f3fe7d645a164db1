"""Playing one whole step."""

from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

from encounters.model.errors import Refused
from encounters.model.events.base import Event
from encounters.model.events.conditions import Marked
from encounters.model.events.endings import Reopened
from encounters.rules.endings import check_ending
from encounters.rules.play import Play

P = TypeVar("P", bound=Play)
Values = TypeVarTuple("Values")


def _check_that_it_carries(events: Sequence[Event]) -> None:
    """Between battles, a change that the next battle would not see is refused."""
    for event in events:
        if isinstance(event, Marked) and not event.condition.lasting:
            raise Refused("only a condition with lasting=yes carries between battles")
        if not event.carries:
            raise Refused(
                "that would not carry into the next battle; the party's add, set and retire change campaign.yaml"
            )


def play_step(play: P, rule: Callable[[P, *Values], None], *values: *Values) -> P:
    """Follow a rule, then see whether the battle has ended."""
    was_over = play.battle.over
    rule(play, *values)
    if was_over and play.battle.opening.downtime:
        _check_that_it_carries(play.events)
    # A reopened battle gets one more command, in which to revive or add someone.
    elif not (was_over and play.events and isinstance(play.events[0], Reopened)):
        check_ending(play)
    return play
