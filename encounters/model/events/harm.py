"""Events that change a combatant's pools, status and conditions."""

from typing import Literal

from msgspec.structs import replace

from encounters.model.battle import Battle
from encounters.model.combatant import Condition, Count, Id, Stats
from encounters.model.events.base import Fact
from encounters.model.terms import Status, Whole


class PoolsChanged(Fact, frozen=True):
    """The pools, wounds and status that a change left."""

    who: Id
    agility: Count
    endurance: Count
    wounds: Count
    status: Status

    def apply(self, battle: Battle) -> Battle:
        was = battle.combatants[self.who]
        changed = replace(
            was,
            raised=was.raised or (was.status == "dead" and self.status != "dead"),
            agility=self.agility,
            endurance=self.endurance,
            wounds=self.wounds,
            status=self.status,
        )
        return battle.having(changed)


class Damaged(PoolsChanged, frozen=True, tag="damaged"):
    """`felled` marks the blow that dealt the first mortal wound."""

    amount: Count
    felled: bool = False


class Healed(PoolsChanged, frozen=True, tag="healed"):
    amount: Count


class Recovered(PoolsChanged, frozen=True, tag="recovered"):
    amount: Count


class Revived(PoolsChanged, frozen=True, tag="revived"):
    pass


class PoolsSet(PoolsChanged, frozen=True, tag="pools_set"):
    pass


class FormTaken(Fact, frozen=True, tag="form_taken"):
    """`amount` is the damage that ended the Form before, less the excess."""

    who: Id
    form: Whole
    stats: Stats
    amount: Count

    def apply(self, battle: Battle) -> Battle:
        foe, stats = battle.combatants[self.who], self.stats
        fallen = (*foe.fallen_forms, foe.stats)
        return battle.having(
            replace(foe, stats=stats, agility=stats.agility, endurance=stats.endurance, fallen_forms=fallen)
        )


class StatusChanged(Fact, frozen=True, tag="status_changed"):
    who: Id
    status: Status

    def apply(self, battle: Battle) -> Battle:
        return battle.having(replace(battle.combatants[self.who], status=self.status))


def _conditioned(battle: Battle, who: int, name: str, new: Condition | None) -> Battle:
    bearer = battle.combatants[who]
    by_name: dict[str, Condition | None] = {c.name: c for c in bearer.conditions}
    conditions = tuple(c for c in (by_name | {name: new}).values() if c)
    return battle.having(replace(bearer, conditions=conditions, modifier=sum(c.modifier for c in conditions)))


class Marked(Fact, frozen=True, tag="marked"):
    who: Id
    condition: Condition
    cause: Literal["gm", "maneuver", "countdown"]

    def apply(self, battle: Battle) -> Battle:
        if self.condition.name not in battle.conditions_used:
            battle = replace(battle, conditions_used=(*battle.conditions_used, self.condition.name))
        return _conditioned(battle, self.who, self.condition.name, self.condition)


class Unmarked(Fact, frozen=True, tag="unmarked"):
    who: Id
    name: str
    cause: Literal["gm", "expired", "ending"]

    def apply(self, battle: Battle) -> Battle:
        return _conditioned(battle, self.who, self.name, None)
