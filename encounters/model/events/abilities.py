"""Events of abilities, items and counters."""

from typing import Literal

from msgspec.structs import replace

from encounters.model.events.base import B, Bookkeeping, Event
from encounters.model.holdings import Holdings
from encounters.model.terms import Count, Id


class Used(Event, frozen=True, tag="used"):
    """An ability or an item is used. Players are told of it by `name`, only that it was `seen`, or nothing."""

    who: Id
    name: str
    targets: tuple[Id, ...]
    told: Literal["name", "seen", "nothing"]

    def apply(self, battle: B) -> B:
        battle.expect(max((self.who, *self.targets)))
        return battle


class Spent(Bookkeeping, frozen=True, tag="spent"):
    """A counter, or an ability's uses, now has so many `left` of its `most`."""

    who: Id
    name: str
    left: Count
    most: Count
    cause: Literal["gm", "use", "renewal"]

    def apply(self, battle: B) -> B:
        c = battle.combatants[self.who]
        spent = dict(c.spent) | {self.name: self.most - self.left}
        return battle.having(replace(c, spent=tuple(sorted(pair for pair in spent.items() if pair[1] > 0))))


class UsedUp(Event, frozen=True, tag="used_up"):
    """One of an item is gone from the user's own belongings, the party's, or the loot."""

    who: Id
    item: str
    source: Literal["own", "party", "loot"]

    def apply(self, battle: B) -> B:
        one, user = Holdings(items={self.item: 1}), battle.combatants[self.who]
        if self.source == "own":
            return battle.having(replace(user, belongings=user.belongings - one))
        return replace(battle, **{self.source: getattr(battle, self.source) - one})
