"""Events of the party's own affairs: who is in it, and who carries what."""

from typing import Generic, Literal

from msgspec.structs import replace

from encounters.model.events.base import B, Bookkeeping
from encounters.model.events.roster import N
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.patch import Patch
from encounters.model.terms import Id

SheetChange = Literal["recruited", "changed", "benched", "unbenched", "retired"]


class SheetChanged(Bookkeeping, Generic[N], frozen=True, tag="sheet_changed"):
    """Between battles, a hero's entry in campaign.yaml was changed by `patch`, which undo takes back.

    The `entrant` has the new sheet, and the harm and XP with which they came into this log.
    """

    who: Id
    entrant: N
    change: SheetChange
    patch: Patch
    was: str = ""
    details: str = ""

    def apply(self, battle: B) -> B:
        if self.who == len(battle.combatants):
            return battle.joined_by((self.entrant,))
        c = battle.combatants[self.who]
        anew = replace(self.entrant, harm=c.harm, xp=c.xp, status=c.status).arrive(c.id)
        anew = replace(anew, entrant=self.entrant, raised=c.raised, granted=c.granted, removed=self.change == "retired")
        return (battle.having(anew) if anew.name == c.name else battle.naming(anew)).reordered()


class Handed(Bookkeeping, frozen=True, tag="handed"):
    """Goods pass between two heroes, or a hero and the party, which is None. Some may come out of the `loot`."""

    goods: Holdings
    giver: Id | None
    taker: Id | None
    loot: Holdings = NOTHING

    def apply(self, battle: B) -> B:
        battle = replace(battle, party=battle.party + self.loot, loot=battle.loot - self.loot)
        for who, change in (self.giver, -self.goods), (self.taker, self.goods):
            if who is None:
                battle = replace(battle, party=battle.party + change)
            else:
                hero = battle.combatants[who]
                battle = battle.having(replace(hero, belongings=hero.belongings + change))
        return battle
