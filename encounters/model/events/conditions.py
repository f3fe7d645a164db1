"""Events that give and end conditions."""

from typing import Generic, TypeVar

from msgspec.structs import replace

from encounters.model.conditions import Condition
from encounters.model.events.base import B, Bookkeeping, Event
from encounters.model.terms import Id

T = TypeVar("T", bound=Condition, covariant=True)


def _conditioned(battle: B, who: int, name: str, new: Condition | None) -> B:
    """The battle with the condition of that name replaced, added or, with no `new` one, gone."""
    bearer = battle.combatants[who]
    by_name = {c.name: c for c in bearer.conditions}
    if new:
        by_name[name] = new
    else:
        by_name.pop(name, None)
    modifier = 0
    for condition in by_name.values():
        modifier += condition.modifier
    return battle.having(replace(bearer, conditions=tuple(by_name.values()), modifier=modifier))


class Marked(Bookkeeping, Generic[T], frozen=True, tag="marked"):
    """The `cause` is `gm`, `countdown`, which is not worth telling, or a word of the game's."""

    who: Id
    condition: T
    cause: str

    def apply(self, battle: B) -> B:
        if self.condition.name not in battle.conditions_used:
            battle = replace(battle, conditions_used=(*battle.conditions_used, self.condition.name))
        return _conditioned(battle, self.who, self.condition.name, self.condition)


class Unmarked(Bookkeeping, frozen=True, tag="unmarked"):
    """The `cause` is `gm`, `expired`, `moot`, which is not worth telling, or a word of the game's."""

    who: Id
    name: str
    cause: str
    secret: bool = False

    def apply(self, battle: B) -> B:
        return _conditioned(battle, self.who, self.name, None)


class ConditionActed(Event, frozen=True, tag="condition_acted"):
    """What follows is the work of a condition."""

    who: Id
    name: str
    secret: bool = False

    def apply(self, battle: B) -> B:
        battle.expect(self.who)
        return battle
