"""Events of plunder and XP."""

from msgspec.structs import replace

from encounters.games.segments.battle import SegmentAward, SegmentBattle, Share
from encounters.model.events.base import Event
from encounters.model.events.spoils import Earned
from encounters.model.holdings import Holdings
from encounters.model.terms import Id, Whole


class Robbed(Event, frozen=True, tag="robbed"):
    """A try at Steal; `found` is nothing on a 4."""

    who: Id
    target: Id
    face: Whole
    found: Holdings
    success: bool
    typed: bool = False

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        battle = battle.having(replace(battle.combatants[self.target], robbed=self.success))
        return replace(
            battle,
            loot=battle.loot + self.found,
            stolen=battle.stolen + self.found,
            busy=battle.busy_with(self.who),
        )


class Dropped(Event, frozen=True, tag="dropped"):
    who: Id
    face: Whole
    found: Holdings
    typed: bool = False

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        battle = battle.having(replace(battle.combatants[self.who], dropped=True))
        return replace(battle, loot=battle.loot + self.found) if self.found else battle


class EarnedByShares(Earned, frozen=True, tag="earned"):
    shares: tuple[Share, ...]

    def award(self) -> SegmentAward:
        return SegmentAward(self.who, self.xp, self.shares)
