"""The events that every game shares."""

from encounters.model.events.abilities import Spent, Used, UsedUp
from encounters.model.events.conditions import ConditionActed, Unmarked
from encounters.model.events.dice import Rolled
from encounters.model.events.endings import Adopted, Ended, Reopened
from encounters.model.events.party import Handed
from encounters.model.events.roster import (
    AliasSet,
    Hid,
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
