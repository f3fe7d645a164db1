"""Every event that a log of the segment game can hold."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from encounters.games.segments.battle import Maneuver, SegmentAward, SegmentBattle, SegmentOpening, Share
from encounters.games.segments.fighter import SegmentEntrant, Stats
from encounters.games.segments.terms import Segment, Stance
from encounters.model.abilities import Condition
from encounters.model.events import (
    Aimed,
    Bookkeeping,
    CaughtUp,
    Earned,
    Event,
    Fate,
    Joined,
    Marked,
    Preliminary,
    Rest,
    RosterEdit,
    SettingsChanged,
    SharedEvent,
    SheetChanged,
)
from encounters.model.holdings import Holdings
from encounters.model.terms import Count, Frozen, Id, Rating, Side, Status, Whole

Way = Literal["on", "back", "again", "goto", "round"]


class VisitBegan(Event, frozen=True, tag="visit_began"):
    moves_on: ClassVar[bool] = True

    segment: Segment
    way: Way

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        battle = battle.visiting(self.segment)
        # What conditions did as the round began was no combat.
        return replace(battle, fought=False, visited=()) if self.way == "round" else battle


class VisitUsed(Preliminary, frozen=True, tag="visit_used"):
    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, used=True)


class Busied(Event, frozen=True, tag="busied"):
    """Someone has done something else in this visit, which a maneuver would pay for."""

    who: Id

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, busy=battle.busy_with(self.who))


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: Whole
    kind: Literal["extended", "quiet", "reopened"]

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, round=self.round)


class StanceTaken(Preliminary, frozen=True, tag="stance_taken"):
    stance: Stance
    cause: Literal["reaction", "provoked"]

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, stance=self.stance)


class StanceSet(Bookkeeping, frozen=True, tag="stance_set"):
    stance: Stance

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, stance=self.stance, reaction=None, sway=None)


class SwayDiscarded(Preliminary, frozen=True, tag="sway_discarded"):
    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, sway=None)


class PoolsChanged(Event, frozen=True):
    """The pools, wounds and status that a change left."""

    who: Id
    agility: Count
    endurance: Count
    wounds: Count
    status: Status

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        was = battle.combatants[self.who]
        now = replace(was, agility=self.agility, endurance=self.endurance, wounds=self.wounds, status=self.status)
        return battle.having(now)


class PoolsEdited(PoolsChanged, frozen=True):
    """A change that is no blow. Only such a one can raise the dead."""

    fights: ClassVar[bool] = False

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        was = battle.combatants[self.who]
        if was.raised_with(self.status):
            battle = battle.having(replace(was, raised=True))
        return PoolsChanged.apply(self, battle)


class Damaged(PoolsChanged, frozen=True, tag="damaged"):
    """`felled` marks the blow that dealt the first mortal wound. `by` is whoever dealt it with no attack."""

    amount: Count
    felled: bool = False
    by: Id | None = None
    # The GM downed it, and the amount is only what that took.
    outright: bool = False

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return PoolsChanged.apply(self, battle if battle.fought else replace(battle, fought=True))

    @property
    def fate(self) -> Fate | None:
        return "fall" if self.felled else None


class Healed(PoolsEdited, frozen=True, tag="healed"):
    amount: Count


class Recovered(PoolsChanged, frozen=True, tag="recovered"):
    amount: Count


class Revived(PoolsEdited, frozen=True, tag="revived"):
    @property
    def fate(self) -> Fate | None:
        return "return"


class PoolsSet(PoolsEdited, frozen=True, tag="pools_set"):
    by_hand: ClassVar[bool] = True


class NightPassed(Rest, frozen=True, tag="night_passed"):
    pass


class Slept(PoolsEdited, frozen=True, tag="slept"):
    """A night's rest has filled both pools."""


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
        return replace(battle, fought=True).having(
            replace(foe, stats=stats, agility=stats.agility, endurance=stats.endurance, fallen_forms=fallen)
        )


class StatsSet(RosterEdit, frozen=True, tag="stats_set"):
    who: Id
    field: str
    stats: Stats

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return battle.having(replace(battle.combatants[self.who], stats=self.stats))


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


class Reacted(Preliminary, frozen=True, tag="reacted"):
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
        return replace(battle, acted=battle.acted | 1 << self.who, fought=True)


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

    @property
    def fate(self) -> Fate | None:
        if self.status == "dead":
            return "death"
        return None if self.wounds else "return"

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        hero = replace(battle.combatants[self.who], wounds=self.wounds, status=self.status, prepared=0)
        return replace(battle.having(hero), extra_attack=battle.extra_attack or self.extra_attack)


class Prepared(Event, frozen=True, tag="prepared"):
    who: Id
    rating: Rating

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return battle.having(replace(battle.combatants[self.who], prepared=self.rating))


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


OwnEvent = (
    VisitBegan
    | VisitUsed
    | Busied
    | RoundBegan
    | StanceTaken
    | StanceSet
    | SwayDiscarded
    | Damaged
    | Healed
    | Recovered
    | Revived
    | PoolsSet
    | NightPassed
    | Slept
    | FormTaken
    | StatsSet
    | Reacted
    | Swayed
    | Maneuvered
    | Attacked
    | Challenged
    | HealthChallenged
    | Prepared
    | Robbed
    | Dropped
)
SegmentEvent = (
    OwnEvent
    | SharedEvent
    | Joined[SegmentEntrant]
    | SheetChanged[SegmentEntrant]
    | SettingsChanged[SegmentOpening]
    | CaughtUp[SegmentEntrant]
    | Marked[Condition]
    | EarnedByShares
)
