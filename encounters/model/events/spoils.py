"""Events that change XP and holdings."""

from msgspec.structs import replace

from encounters.model.battle import Award, Loss
from encounters.model.events.base import B, Bookkeeping
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Id, Whole


class XpChanged(Bookkeeping, frozen=True, tag="xp_changed"):
    who: Id
    xp: Whole

    def apply(self, battle: B) -> B:
        hero = battle.combatants[self.who]
        return battle.having(replace(hero, xp=hero.xp + self.xp, granted=hero.granted + max(0, self.xp)))


class Earned(XpChanged, frozen=True, tag="earned"):
    """XP for the battle, which reopening takes back."""

    def award(self) -> Award:
        return Award(self.who, self.xp)

    def apply(self, battle: B) -> B:
        hero, awards = battle.combatants[self.who], (*battle.awards, self.award())
        return replace(battle.having(replace(hero, xp=hero.xp + self.xp)), awards=awards)


class Gained(Bookkeeping, frozen=True, tag="gained"):
    party: Holdings = NOTHING
    loot: Holdings = NOTHING

    def apply(self, battle: B) -> B:
        return replace(battle, party=battle.party + self.party, loot=battle.loot + self.loot)


class Lost(Bookkeeping, frozen=True, tag="lost"):
    loss: Loss

    def apply(self, battle: B) -> B:
        loss = self.loss
        return replace(
            battle,
            party=battle.party - loss.party,
            loot=battle.loot - loss.loot,
            losses=(*battle.losses, loss),
        )
