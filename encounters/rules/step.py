"""Playing one whole step."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from encounters.model.errors import Refused
from encounters.model.events.conditions import Marked
from encounters.model.events.endings import Reopened
from encounters.rules.endings import check_ending
from encounters.rules.play import Play

P = TypeVar("P", bound=Play)
Values = TypeVarTuple("Values")


def play_step(play: P, rule: Callable[[P, *Values], None], *values: *Values) -> P:
    """Follow a rule, then see whether the battle has ended."""
    was_over = play.battle.over
    rule(play, *values)
    if play.battle.opening.downtime and any(not event.carries or isinstance(event, Marked) for event in play.events):
        raise Refused("only harm, XP and holdings carry between battles; change the heroes in campaign.yaml")
    # A reopened battle gets one more command, in which to revive or add someone.
    if not (was_over and isinstance(play.events[0] if play.events else None, Reopened)):
        check_ending(play)
    return play
