"""The state of a battle in the segment game."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from encounters.games.segments.fighter import Fighter, SegmentAbility, SegmentEntrant
from encounters.games.segments.terms import COINAGE, HouseRules, Rank, Segment, Stance
from encounters.model import limits
from encounters.model.battle import Award, Battle, Opening, Wave
from encounters.model.holdings import NOTHING, Coinage, Holdings
from encounters.model.terms import Frozen, Outcome, Side, Whole
from encounters.rules.play import Play

# A set of combatants, as one bit for each id. A frozenset would be copied at every attack.
Crowd = int
NOBODY: Crowd = 0


class Maneuver(Frozen, frozen=True):
    """A maneuver that waits for `next`."""

    side: Side
    who: frozenset[int]
    result: Whole


class Share(Frozen, frozen=True):
    """What `count` foes of one sort are each worth to a hero, before and after the limits."""

    rank: Rank
    count: Whole
    forms: Whole
    base: Whole
    tiers: Whole
    each: Whole


class SegmentAward(Award, frozen=True):
    shares: tuple[Share, ...]


class SegmentOpening(Opening, frozen=True, kw_only=True):
    game: ClassVar[str] = "segments"
    coinage: ClassVar[Coinage] = COINAGE

    entrants: Annotated[tuple[SegmentEntrant, ...], Meta(max_length=limits.COMBATANTS)] = ()
    usables: tuple[SegmentAbility, ...] = ()
    waves: tuple[Wave[SegmentEntrant], ...] = ()
    rules: HouseRules = HouseRules()
    extended: bool = False
    stance: Stance | None = None
    segment: Segment = "distant"

    @property
    def downtime(self) -> bool:
        """Time between battles is an aftermath with no fight before it."""
        return self.segment == "aftermath"

    def as_downtime(self) -> Self:
        return replace(self, segment="aftermath", extended=False)

    def begin(self) -> "SegmentBattle":
        empty = SegmentBattle(opening=self, segment=self.segment, stance=self.stance, party=self.party)
        return empty.joined_by(self.entrants)


class SegmentBattle(Battle[Fighter], frozen=True, kw_only=True):
    opening: SegmentOpening
    awards: tuple[SegmentAward, ...] = ()
    segment: Segment = "distant"
    stance: Stance | None = None
    reaction: int | None = None
    sway: int | None = None
    stolen: Holdings = NOTHING
    # Someone has attacked, or been hit, in this round.
    fought: bool = False
    # The segments that this round has left behind, having visited them.
    visited: tuple[Segment, ...] = ()
    # These five last for one visit. The `acted` have attacked, and the `busy` have done anything else but maneuver.
    used: bool = False
    acted: Crowd = NOBODY
    busy: Crowd = NOBODY
    maneuver: Maneuver | None = None
    extra_attack: bool = False

    @property
    def over(self) -> bool:
        return self.segment == "aftermath"

    def has_attacked(self, who: int) -> bool:
        return self.acted >> who & 1 == 1

    def is_busy(self, who: int) -> bool:
        """Whether it has done something in this visit that a maneuver would pay for."""
        return (self.acted | self.busy) >> who & 1 == 1

    def busy_with(self, who: int) -> Crowd:
        """The `busy` set with one more combatant in it."""
        self.expect(who)
        return self.busy | 1 << who

    def visiting(self, segment: Segment) -> Self:
        """This battle at the start of a visit."""
        visited = self.visited if self.segment in self.visited else (*self.visited, self.segment)
        return replace(
            self,
            segment=segment,
            visited=visited,
            used=False,
            acted=NOBODY,
            busy=NOBODY,
            maneuver=None,
            extra_attack=False,
        )

    def ended(self, outcome: Outcome) -> Self:
        return replace(self.visiting("aftermath"), outcome=outcome)


SegmentPlay = Play[SegmentBattle]
