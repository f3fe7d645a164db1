"""Events that change XP and holdings."""

from msgspec.structs import replace

from encounters.model.battle import Award, Battle, Loss, Share
from encounters.model.combatant import Id
from encounters.model.events.base import Fact
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Whole


class Robbed(Fact, frozen=True, tag="robbed"):
    """A try at Steal; `found` is nothing on a 4."""

    who: Id
    target: Id
    face: Whole
    found: Holdings
    success: bool
    typed: bool = False

    def apply(self, battle: Battle) -> Battle:
        battle.expect(self.who)
        battle = battle.having(replace(battle.combatants[self.target], robbed=self.success))
        return replace(
            battle,
            loot=battle.loot + self.found,
            stolen=battle.stolen + self.found,
            busy=battle.busy | {self.who},
        )


class Dropped(Fact, frozen=True, tag="dropped"):
    who: Id
    face: Whole
    found: Holdings
    typed: bool = False

    def apply(self, battle: Battle) -> Battle:
        battle = battle.having(replace(battle.combatants[self.who], dropped=True))
        return replace(battle, loot=battle.loot + self.found)


class XpChanged(Fact, frozen=True, tag="xp_changed"):
    who: Id
    xp: Whole

    def apply(self, battle: Battle) -> Battle:
        hero = battle.combatants[self.who]
        return battle.having(replace(hero, xp=hero.xp + self.xp))


class Earned(XpChanged, frozen=True, tag="earned"):
    shares: tuple[Share, ...]

    def apply(self, battle: Battle) -> Battle:
        awards = (*battle.awards, Award(self.who, self.xp, self.shares))
        return replace(XpChanged.apply(self, battle), awards=awards)


class Gained(Fact, frozen=True, tag="gained"):
    party: Holdings = NOTHING
    loot: Holdings = NOTHING

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, party=battle.party + self.party, loot=battle.loot + self.loot)


class Lost(Fact, frozen=True, tag="lost"):
    loss: Loss

    def apply(self, battle: Battle) -> Battle:
        loss = self.loss
        return replace(
            battle,
            party=battle.party - loss.party,
            loot=battle.loot - loss.loot,
            losses=(*battle.losses, loss),
        )
