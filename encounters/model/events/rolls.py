"""Events that hold dice and their arithmetic."""

from msgspec.structs import replace

from encounters.model.battle import Battle, Maneuver
from encounters.model.combatant import Count, Id, Rating
from encounters.model.events.base import Fact
from encounters.model.terms import Frozen, Segment, Side, Stance, Status, Whole


class Roll(Frozen, frozen=True, omit_defaults=True):
    """One side of a challenge. `who` is None for a sum or a plain number."""

    who: Id | None
    rating: str
    base: Whole
    face: Whole
    modifier: Whole = 0
    prepared: Whole = 0
    typed: bool = False

    @property
    def total(self) -> int:
        return self.base + self.modifier + self.prepared + self.face


def _spent(battle: Battle, who: int, roll: Roll) -> Battle:
    """The battle after a roll, which uses up any preparation."""
    roller = battle.combatants[who]
    return battle.having(replace(roller, prepared=0)) if roll.prepared else battle


class Reacted(Fact, frozen=True, tag="reacted"):
    roll: Roll
    against: Roll
    result: Whole
    stance: Stance

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, reaction=self.result, sway=None, stance=self.stance)


class Swayed(Fact, frozen=True, tag="swayed"):
    who: Id
    roll: Roll
    shift: Whole
    result: Whole
    stance: Stance

    def apply(self, battle: Battle) -> Battle:
        battle = _spent(battle, self.who, self.roll)
        return replace(battle, sway=self.shift, stance=self.stance, busy=battle.busy | {self.who})


class Maneuvered(Fact, frozen=True, tag="maneuvered"):
    who: Id
    side: Side
    party: tuple[Id, ...]
    roll: Roll
    against: Roll
    result: Whole

    def apply(self, battle: Battle) -> Battle:
        battle.expect(max((*self.party, self.against.who or 0)))
        maneuver = Maneuver(self.side, frozenset(self.party), self.result)
        return replace(_spent(battle, self.who, self.roll), maneuver=maneuver)


class Attacked(Fact, frozen=True, tag="attacked"):
    who: Id
    target: Id
    segment: Segment
    roll: Roll
    against: Roll
    result: Whole
    armor: Whole
    damage: Whole

    def apply(self, battle: Battle) -> Battle:
        battle.expect(self.target)
        who = {self.who}
        return replace(_spent(battle, self.who, self.roll), acted=battle.acted | who, busy=battle.busy | who)


class Challenged(Fact, frozen=True, tag="challenged"):
    who: Id
    roll: Roll
    against: Roll
    result: Whole

    def apply(self, battle: Battle) -> Battle:
        return replace(_spent(battle, self.who, self.roll), busy=battle.busy | {self.who})


class HealthChallenged(Fact, frozen=True, tag="health_challenged"):
    """`first` marks the challenge made on being wounded."""

    who: Id
    roll: Roll
    against: Roll
    result: Whole
    wounds: Count
    status: Status
    first: bool = False
    extra_attack: bool = False

    def apply(self, battle: Battle) -> Battle:
        hero = replace(battle.combatants[self.who], wounds=self.wounds, status=self.status, prepared=0)
        return replace(battle.having(hero), extra_attack=battle.extra_attack or self.extra_attack)


class Prepared(Fact, frozen=True, tag="prepared"):
    who: Id
    rating: Rating

    def apply(self, battle: Battle) -> Battle:
        return battle.having(replace(battle.combatants[self.who], prepared=self.rating))


class Rolled(Fact, frozen=True, tag="rolled"):
    """Dice notation cast for an amount or for its own sake."""

    notation: str
    working: str
    total: Whole
    label: str = ""
