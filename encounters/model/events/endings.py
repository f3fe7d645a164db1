"""Events that end a battle, or take its ending back."""

from msgspec.structs import replace

from encounters.model.events.base import B, Event
from encounters.model.terms import Outcome


class Ended(Event, frozen=True, tag="ended"):
    outcome: Outcome

    def apply(self, battle: B) -> B:
        return battle.ended(self.outcome)


class Reopened(Event, frozen=True, tag="reopened"):
    """The ending no longer stands: its XP and its forfeit are taken back."""

    def apply(self, battle: B) -> B:
        for award in battle.awards:
            hero = battle.combatants[award.who]
            battle = battle.having(replace(hero, xp=hero.xp - award.xp))
        party = sum((loss.party for loss in battle.losses if loss.forfeit), battle.party)
        losses = tuple(loss for loss in battle.losses if not loss.forfeit)
        return replace(battle, outcome=None, awards=(), party=party, losses=losses)


class Adopted(Event, frozen=True, tag="adopted"):
    """This branch now counts in place of the battle it came from."""

    def apply(self, battle: B) -> B:
        return replace(battle, adopted=True)
