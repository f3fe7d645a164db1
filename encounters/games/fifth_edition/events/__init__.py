"""Every event that a log of the fifth-edition game can hold."""

from encounters.games.fifth_edition.abilities import TimedCondition
from encounters.games.fifth_edition.creature import FifthEntrant
from encounters.games.fifth_edition.events.harm import Damaged, DeathSaved, Healed, Looted, StatsSet, VitalsSet
from encounters.games.fifth_edition.events.rolls import Attacked, RechargeRolled, Resisting, Saved, Unaffected
from encounters.games.fifth_edition.events.turns import InitiativeSet, Moved, Rested, RoundBegan, TurnBegan, TurnMissed
from encounters.model.events import SharedEvent
from encounters.model.events.conditions import Marked
from encounters.model.events.party import SheetChanged
from encounters.model.events.roster import Joined
from encounters.model.events.spoils import Earned

OwnEvent = (
    InitiativeSet
    | Moved
    | RoundBegan
    | TurnBegan
    | TurnMissed
    | Rested
    | Attacked
    | Saved
    | Resisting
    | RechargeRolled
    | Unaffected
    | Damaged
    | DeathSaved
    | Healed
    | VitalsSet
    | StatsSet
    | Looted
)
FifthEvent = (
    OwnEvent | SharedEvent | Joined[FifthEntrant] | SheetChanged[FifthEntrant] | Marked[TimedCondition] | Earned
)
