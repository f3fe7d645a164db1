"""Every event, and the fold that turns them into state."""

from collections.abc import Iterable

from encounters.model.battle import Battle
from encounters.model.events.flow import (
    Adopted,
    Ended,
    Reopened,
    RoundBegan,
    StanceSet,
    StanceTaken,
    SwayDiscarded,
    VisitBegan,
    VisitUsed,
)
from encounters.model.events.harm import (
    Damaged,
    FormTaken,
    Healed,
    Marked,
    PoolsSet,
    Recovered,
    Revived,
    StatusChanged,
    Unmarked,
)
from encounters.model.events.rolls import (
    Attacked,
    Challenged,
    HealthChallenged,
    Maneuvered,
    Prepared,
    Reacted,
    Rolled,
    Swayed,
)
from encounters.model.events.roster import (
    Hid,
    Joined,
    Noted,
    NotesSet,
    Removed,
    Renamed,
    Revealed,
    StatsSet,
    Turned,
)
from encounters.model.events.spoils import Dropped, Earned, Gained, Lost, Robbed, XpChanged

__all__ = [
    "Adopted",
    "Attacked",
    "Challenged",
    "Damaged",
    "Dropped",
    "Earned",
    "Ended",
    "Event",
    "FormTaken",
    "Gained",
    "Healed",
    "HealthChallenged",
    "Hid",
    "Joined",
    "Lost",
    "Maneuvered",
    "Marked",
    "Noted",
    "NotesSet",
    "PoolsSet",
    "Prepared",
    "Reacted",
    "Recovered",
    "Removed",
    "Renamed",
    "Reopened",
    "Revealed",
    "Revived",
    "Robbed",
    "Rolled",
    "RoundBegan",
    "StanceSet",
    "StanceTaken",
    "StatsSet",
    "StatusChanged",
    "SwayDiscarded",
    "Swayed",
    "Turned",
    "Unmarked",
    "VisitBegan",
    "VisitUsed",
    "XpChanged",
    "evolve",
]

Event = (
    VisitBegan
    | VisitUsed
    | RoundBegan
    | StanceTaken
    | StanceSet
    | SwayDiscarded
    | Ended
    | Reopened
    | Adopted
    | Damaged
    | Healed
    | Recovered
    | Revived
    | PoolsSet
    | FormTaken
    | StatusChanged
    | Marked
    | Unmarked
    | Reacted
    | Swayed
    | Maneuvered
    | Attacked
    | Challenged
    | HealthChallenged
    | Prepared
    | Rolled
    | Joined
    | Removed
    | Renamed
    | StatsSet
    | Turned
    | Hid
    | Revealed
    | Noted
    | NotesSet
    | Robbed
    | Dropped
    | XpChanged
    | Earned
    | Gained
    | Lost
)


def evolve(battle: Battle, events: Iterable[Event]) -> Battle:
    """The battle after `events`. The one given is left as it was."""
    for event in events:
        battle = event.apply(battle)
    return battle
