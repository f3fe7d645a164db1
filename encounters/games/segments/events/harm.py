"""Events that change a combatant's pools and numbers."""

from typing import ClassVar

from msgspec.structs import replace

from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.fighter import Stats
from encounters.model.events.base import Event
from encounters.model.events.roster import RosterEdit
from encounters.model.terms import Count, Id, Status, Whole


class PoolsChanged(Event, frozen=True):
    """The pools, wounds and status that a change left."""

    who: Id
    agility: Count
    endurance: Count
    wounds: Count
    status: Status

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        was = battle.combatants[self.who]
        changed = replace(
            was,
            raised=was.raised_with(self.status),
            agility=self.agility,
            endurance=self.endurance,
            wounds=self.wounds,
            status=self.status,
        )
        return battle.having(changed)


class PoolsEdited(PoolsChanged, frozen=True):
    """A change that is no blow."""

    fights: ClassVar[bool] = False


class Damaged(PoolsChanged, frozen=True, tag="damaged"):
    """`felled` marks the blow that dealt the first mortal wound. `by` is whoever dealt it with no attack."""

    amount: Count
    felled: bool = False
    by: Id | None = None


class Healed(PoolsEdited, frozen=True, tag="healed"):
    amount: Count


class Recovered(PoolsChanged, frozen=True, tag="recovered"):
    amount: Count


class Revived(PoolsEdited, frozen=True, tag="revived"):
    pass


class PoolsSet(PoolsEdited, frozen=True, tag="pools_set"):
    by_hand: ClassVar[bool] = True


class FormTaken(Event, frozen=True, tag="form_taken"):
    """`amount` is the damage that ended the Form before, less the `excess`. `by` is as in `Damaged`."""

    who: Id
    form: Whole
    stats: Stats
    amount: Count
    excess: Count = 0
    by: Id | None = None

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        foe, stats = battle.combatants[self.who], self.stats
        fallen = (*foe.fallen_forms, foe.stats)
        return battle.having(
            replace(foe, stats=stats, agility=stats.agility, endurance=stats.endurance, fallen_forms=fallen)
        )


class StatsSet(RosterEdit, frozen=True, tag="stats_set"):
    who: Id
    field: str
    stats: Stats

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return battle.having(replace(battle.combatants[self.who], stats=self.stats))
