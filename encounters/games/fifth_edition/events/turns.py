"""Events of the clock: initiative, turns, rounds and rests."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.events.rolls import D20
from encounters.model.events.base import Bookkeeping, Event
from encounters.model.terms import Id, Whole


class InitiativeSet(Event, frozen=True, tag="initiative_set"):
    """Those who share a `roll` each add their own bonus to it."""

    initiatives: tuple[tuple[Id, Whole], ...]
    roll: D20 | None = None

    def apply(self, battle: FifthBattle) -> FifthBattle:
        everyone = battle.combatants
        return battle.seating([replace(everyone[who], initiative=count, rank=0) for who, count in self.initiatives])


class Moved(Event, frozen=True, tag="moved"):
    """It goes `past` another in the order, and takes that one's initiative. `tied` is the order of all who have it."""

    who: Id
    past: Id
    earlier: bool
    tied: tuple[Id, ...]

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        everyone, ranks = battle.combatants, enumerate(self.tied, -len(self.tied))
        count = everyone[self.past].initiative
        return battle.seating([replace(everyone[who], initiative=count, rank=rank) for rank, who in ranks])


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: Whole
    reopened: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle = battle.noting_turn()
        seen_round = self.round if self.reopened else battle.seen_round
        return replace(battle, round=self.round, turn=None, had=frozenset(), seen_round=seen_round)


class TurnBegan(Event, frozen=True, tag="turn_began"):
    """It `opens` a round for the players if it is the first in their sight."""

    moves_on: ClassVar[bool] = True

    who: Id
    opens: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        told_round = battle.round if self.opens else battle.told_round
        begun = replace(battle.noting_turn(), turn=self.who, had=battle.had | {self.who}, told_round=told_round)
        return begun.noting_turn()


class TurnMissed(Event, frozen=True, tag="turn_missed"):
    """It is passed over in this round or, if it is `late`, arrived after its place."""

    who: Id
    late: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        return replace(battle, had=battle.had | {self.who})


class Rested(Bookkeeping, frozen=True, tag="rested"):
    length: Literal["short", "long"]
