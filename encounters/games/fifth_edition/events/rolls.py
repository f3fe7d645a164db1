"""Events of the d20, and of the die that recharges."""

from typing import Literal

from msgspec.structs import replace

from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.terms import Save
from encounters.model.events.base import Aimed, Bookkeeping, Event
from encounters.model.terms import Count, Frozen, Id, Rating, Whole


class D20(Frozen, frozen=True, omit_defaults=True):
    """One roll, of which `face` counts. `edge` says why it had two `faces`, or why it did not.

    A player `announced` only the total, so that the face is what the bonus leaves of it.
    The dice of its roller's conditions `added` so much, by this `working`.
    """

    face: Whole
    bonus: Whole
    faces: tuple[Whole, ...] = ()
    edge: str = ""
    typed: bool = False
    announced: bool = False
    added: Whole = 0
    working: str = ""

    @property
    def total(self) -> int:
        return self.face + self.bonus + self.added


class Attacked(Aimed, frozen=True, tag="attacked"):
    name: str
    roll: D20
    ac: Rating
    result: Literal["miss", "hit", "critical"]

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(max(self.who, self.target))
        return battle


class Saved(Event, frozen=True, tag="saved"):
    """A saving throw. With no `roll`, a condition failed it. `about` is the condition that it is to end or to keep."""

    who: Id
    save: Save
    roll: D20 | None
    made: bool
    about: str = ""
    secret: bool = False
    # It failed, and legendary resistance made it.
    resisted: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        c = battle.combatants[self.who]
        return battle.having(replace(c, resisting=c.resisting - 1)) if self.resisted else battle


class Resisting(Event, frozen=True, tag="resisting"):
    """Its next failed save is made."""

    who: Id

    def apply(self, battle: FifthBattle) -> FifthBattle:
        c = battle.combatants[self.who]
        return battle.having(replace(c, resisting=c.resisting + 1))


class RechargeRolled(Event, frozen=True, tag="recharge_rolled"):
    who: Id
    name: str
    face: Count
    needed: Count
    typed: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        return battle


class Unaffected(Bookkeeping, frozen=True, tag="unaffected"):
    """It is immune to the condition that it was given."""

    who: Id
    name: str

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        return battle
