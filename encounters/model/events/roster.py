"""Events of bookkeeping: who is in the battle, and as what."""

from typing import ClassVar, Generic, TypeVar

from msgspec.structs import replace

from encounters.model.combatant import Entrant
from encounters.model.events.base import B, Bookkeeping, Event
from encounters.model.terms import Id, Side, Status

N = TypeVar("N", bound=Entrant, covariant=True)


class RosterEdit(Bookkeeping, frozen=True):
    """A change to who is in this one battle, or as what."""

    carries: ClassVar[bool] = False


class Joined(RosterEdit, Generic[N], frozen=True, tag="joined"):
    entrants: tuple[N, ...]

    def apply(self, battle: B) -> B:
        return battle.joined_by(self.entrants)


class Removed(RosterEdit, frozen=True, tag="removed"):
    who: Id

    def apply(self, battle: B) -> B:
        return replace(
            battle.having(replace(battle.combatants[self.who], removed=True)),
            heroes=tuple(filter(self.who.__ne__, battle.heroes)),
            foes=tuple(filter(self.who.__ne__, battle.foes)),
        )


class Renamed(RosterEdit, frozen=True, tag="renamed"):
    who: Id
    name: str
    was: str

    def apply(self, battle: B) -> B:
        return battle.naming(replace(battle.combatants[self.who], name=self.name))


class Turned(RosterEdit, frozen=True, tag="turned"):
    who: Id
    side: Side
    ally: bool

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], side=self.side, ally=self.ally)).reordered()


class Hid(RosterEdit, frozen=True, tag="hid"):
    who: Id

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], hidden=True))


class Revealed(RosterEdit, frozen=True, tag="revealed"):
    """In `company`, others of its name come into sight with it."""

    who: Id
    company: bool = False

    def apply(self, battle: B) -> B:
        return battle.naming(replace(battle.combatants[self.who], hidden=False), self.company)


class Noted(Bookkeeping, frozen=True, tag="noted"):
    text: str

    def apply(self, battle: B) -> B:
        return replace(battle, notes=(*battle.notes, self.text))


class NotesSet(RosterEdit, frozen=True, tag="notes_set"):
    who: Id
    text: str

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], notes=self.text))


class StatusChanged(Event, frozen=True, tag="status_changed"):
    who: Id
    status: Status

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], status=self.status))


class AliasSet(RosterEdit, frozen=True, tag="alias_set"):
    """With no alias, it is unmasked."""

    who: Id
    alias: str = ""

    def apply(self, battle: B) -> B:
        return battle.naming(replace(battle.combatants[self.who], alias=self.alias))
