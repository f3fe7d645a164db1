"""Events of the clock: visits, rounds, the stance and the ending."""

from typing import Literal

from msgspec.structs import replace

from encounters.model.battle import NOBODY, Battle
from encounters.model.events.base import Fact
from encounters.model.terms import Outcome, Segment, Stance, Whole

Way = Literal["on", "back", "again", "goto", "round"]


def _new_visit(battle: Battle, segment: Segment) -> Battle:
    return replace(battle, segment=segment, used=False, acted=NOBODY, busy=NOBODY, maneuver=None, extra_attack=False)


class VisitBegan(Fact, frozen=True, tag="visit_began"):
    segment: Segment
    way: Way

    def apply(self, battle: Battle) -> Battle:
        return _new_visit(battle, self.segment)


class VisitUsed(Fact, frozen=True, tag="visit_used"):
    def apply(self, battle: Battle) -> Battle:
        return replace(battle, used=True)


class RoundBegan(Fact, frozen=True, tag="round_began"):
    round: Whole
    kind: Literal["extended", "quiet", "reopened"]

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, round=self.round)


class StanceTaken(Fact, frozen=True, tag="stance_taken"):
    stance: Stance
    cause: Literal["reaction", "provoked"]

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, stance=self.stance)


class StanceSet(Fact, frozen=True, tag="stance_set"):
    stance: Stance

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, stance=self.stance, reaction=None, sway=None)


class SwayDiscarded(Fact, frozen=True, tag="sway_discarded"):
    def apply(self, battle: Battle) -> Battle:
        return replace(battle, sway=None)


class Ended(Fact, frozen=True, tag="ended"):
    outcome: Outcome

    def apply(self, battle: Battle) -> Battle:
        return replace(_new_visit(battle, "aftermath"), outcome=self.outcome)


class Reopened(Fact, frozen=True, tag="reopened"):
    """The ending no longer stands: its XP and its forfeit are taken back."""

    def apply(self, battle: Battle) -> Battle:
        for award in battle.awards:
            hero = battle.combatants[award.who]
            battle = battle.having(replace(hero, xp=hero.xp - award.xp))
        party = sum((loss.party for loss in battle.losses if loss.forfeit), battle.party)
        losses = tuple(loss for loss in battle.losses if not loss.forfeit)
        return replace(battle, outcome=None, awards=(), party=party, losses=losses)


class Adopted(Fact, frozen=True, tag="adopted"):
    """This branch now counts in place of the battle it came from."""

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, adopted=True)
