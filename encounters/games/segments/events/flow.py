"""Events of the clock: visits, rounds and the stance."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.terms import Segment, Stance
from encounters.model.events.base import Bookkeeping, Event
from encounters.model.terms import Id, Whole

Way = Literal["on", "back", "again", "goto", "round"]


class VisitBegan(Event, frozen=True, tag="visit_began"):
    moves_on: ClassVar[bool] = True

    segment: Segment
    way: Way

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return battle.visiting(self.segment)


class VisitUsed(Event, frozen=True, tag="visit_used"):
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


class StanceTaken(Event, frozen=True, tag="stance_taken"):
    stance: Stance
    cause: Literal["reaction", "provoked"]

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, stance=self.stance)


class StanceSet(Bookkeeping, frozen=True, tag="stance_set"):
    stance: Stance

    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, stance=self.stance, reaction=None, sway=None)


class SwayDiscarded(Event, frozen=True, tag="sway_discarded"):
    def apply(self, battle: SegmentBattle) -> SegmentBattle:
        return replace(battle, sway=None)
