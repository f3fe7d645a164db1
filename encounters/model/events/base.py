"""What all events share, and the fold that turns them into state."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from encounters.model.battle import Battle
from encounters.model.terms import Frozen, Id

B = TypeVar("B", bound=Battle)


class Event(Frozen, frozen=True, tag_field="event", omit_defaults=True):
    """Something that happened. It holds its results, so applying it neither rolls nor decides."""

    # It is part of a fight, and not of the bookkeeping that can also come before one.
    fights: ClassVar[bool] = True
    # What it changes is carried from one battle to the next.
    carries: ClassVar[bool] = True
    # It moves the game's clock.
    moves_on: ClassVar[bool] = False
    # It may be the GM's word on how someone stands, with no deed behind it.
    by_hand: ClassVar[bool] = False

    def apply(self, battle: Any) -> Any:
        """The battle after this event, which is of the event's own game. Some are only for the record."""
        return battle


class Bookkeeping(Event, frozen=True):
    """An event that starts no fight."""

    fights: ClassVar[bool] = False


class Aimed(Event, frozen=True):
    """An attack of one combatant on another."""

    who: Id
    target: Id


def evolve(battle: B, events: Iterable[Event]) -> B:
    """The battle after `events`. The one given is left as it was."""
    for event in events:
        battle = event.apply(battle)
    return battle
