"""Every event that a log of the segment game can hold."""

from encounters.games.segments.events.flow import (
    Busied,
    RoundBegan,
    StanceSet,
    StanceTaken,
    SwayDiscarded,
    VisitBegan,
    VisitUsed,
)
from encounters.games.segments.events.harm import Damaged, FormTaken, Healed, PoolsSet, Recovered, Revived, StatsSet
from encounters.games.segments.events.rolls import (
    Attacked,
    Challenged,
    HealthChallenged,
    Maneuvered,
    Prepared,
    Reacted,
    Swayed,
)
from encounters.games.segments.events.spoils import Dropped, EarnedByShares, Robbed
from encounters.games.segments.fighter import SegmentEntrant
from encounters.model.conditions import Condition
from encounters.model.events import SharedEvent
from encounters.model.events.conditions import Marked
from encounters.model.events.party import SheetChanged
from encounters.model.events.roster import Joined

OwnEvent = (
    VisitBegan
    | VisitUsed
    | Busied
    | RoundBegan
    | StanceTaken
    | StanceSet
    | SwayDiscarded
    | Damaged
    | Healed
    | Recovered
    | Revived
    | PoolsSet
    | FormTaken
    | StatsSet
    | Reacted
    | Swayed
    | Maneuvered
    | Attacked
    | Challenged
    | HealthChallenged
    | Prepared
    | Robbed
    | Dropped
)
SegmentEvent = (
    OwnEvent | SharedEvent | Joined[SegmentEntrant] | SheetChanged[SegmentEntrant] | Marked[Condition] | EarnedByShares
)
