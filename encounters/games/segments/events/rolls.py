"""Events that hold dice and their arithmetic."""

from msgspec.structs import replace

from encounters.games.segments.battle import Maneuver, SegmentBattle
from encounters.games.segments.terms import Segment, Stance
from encounters.model.events.base import Aimed, Event
from encounters.model.terms import Count, Frozen, Id, Rating, Side, Status, Whole


class Roll(Frozen, frozen=True, omit_defaults=True):
    """One side of a challenge. `who` is None for a sum or a plain number."""

    who: Id | None
    rating: str
    base: Whole
    face: Whole
    modifier: Whole = 0
    prepared: Whole = 0
    typed: bool = False

    def total(self) -> int:
        return self.base + self.modifier + self.prepared + self.face


def _after_roll(battle: SegmentBattle, who: int, roll: Roll) -> SegmentBattle:
    """The battle after a roll, which uses up any preparation."""
    roller = battle.combatants[who]
    return battle.having(replace(roller, prepared=0)) if roll.prepared else battle


class Reacted(Event, frozen=True, tag="reacted"):
    roll: Roll
    against: Roll
    result: Whole
    stance: Stance

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, reaction=self.result, sway=None, stance=self.stance)


class Swayed(Event, frozen=True, tag="swayed"):
    who: Id
    roll: Roll
    shift: Whole
    result: Whole
    stance: Stance

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        battle = _after_roll(battle, self.who, self.roll)
        return replace(battle, sway=self.shift, stance=self.stance, busy=battle.busy_with(self.who))


class Maneuvered(Event, frozen=True, tag="maneuvered"):
    who: Id
    side: Side
    party: tuple[Id, ...]
    roll: Roll
    against: Roll
    result: Whole

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        battle.expect(max((*self.party, self.against.who or 0)))
        maneuver = Maneuver(self.side, frozenset(self.party), self.result)
        return replace(_after_roll(battle, self.who, self.roll), maneuver=maneuver)


class Attacked(Aimed, frozen=True, tag="attacked"):
    segment: Segment
    roll: Roll
    against: Roll
    result: Whole
    armor: Whole
    damage: Whole
    # What an ability adds to a hit.
    extra: Whole = 0

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        battle.expect(self.who if self.who > self.target else self.target)
        if self.roll.prepared:
            battle = _after_roll(battle, self.who, self.roll)
        return replace(battle, acted=battle.acted | 1 << self.who)


class Challenged(Event, frozen=True, tag="challenged"):
    who: Id
    roll: Roll
    against: Roll
    result: Whole

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(_after_roll(battle, self.who, self.roll), busy=battle.busy_with(self.who))


class HealthChallenged(Event, frozen=True, tag="health_challenged"):
    """`first` marks the challenge made on being wounded."""

    who: Id
    roll: Roll
    against: Roll
    result: Whole
    wounds: Count
    status: Status
    first: bool = False
    extra_attack: bool = False

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        hero = replace(battle.combatants[self.who], wounds=self.wounds, status=self.status, prepared=0)
        return replace(battle.having(hero), extra_attack=battle.extra_attack or self.extra_attack)


class Prepared(Event, frozen=True, tag="prepared"):
    who: Id
    rating: Rating

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return battle.having(replace(battle.combatants[self.who], prepared=self.rating))
