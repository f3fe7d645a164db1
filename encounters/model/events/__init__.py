"""The events that every game shares."""

from functools import cache

from encounters.model.events.abilities import Spent, Used, UsedUp
from encounters.model.events.base import Event
from encounters.model.events.conditions import ConditionActed, Marked, Unmarked
from encounters.model.events.dice import Rolled
from encounters.model.events.endings import Adopted, Ended, Reopened
from encounters.model.events.party import Handed, SheetChanged
from encounters.model.events.roster import (
    AliasSet,
    Hid,
    Joined,
    Noted,
    NotesSet,
    Removed,
    Renamed,
    Revealed,
    StatusChanged,
    Turned,
)
from encounters.model.events.spoils import Gained, Lost, XpChanged

# A game's own union adds its `Joined`, `SheetChanged`, `Marked` and `Earned`, which hold its own records.
SharedEvent = (
    Ended
    | Reopened
    | Adopted
    | StatusChanged
    | Unmarked
    | Rolled
    | Removed
    | Renamed
    | Turned
    | Hid
    | Revealed
    | Noted
    | NotesSet
    | XpChanged
    | Gained
    | Lost
    | AliasSet
    | ConditionActed
    | Used
    | Spent
    | UsedUp
    | Handed
)


@cache
def is_shared(kind: type[Event]) -> bool:
    """Whether a kind of event is every game's, and not one game's own."""
    return issubclass(kind, SharedEvent | Joined | SheetChanged | Marked)
