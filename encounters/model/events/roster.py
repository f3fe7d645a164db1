"""Events of bookkeeping: who is in the battle, and as what."""

from msgspec.structs import replace

from encounters.model.battle import Battle
from encounters.model.combatant import Entrant, Id, Stats
from encounters.model.events.base import Fact
from encounters.model.terms import Side


class Joined(Fact, frozen=True, tag="joined"):
    entrants: tuple[Entrant, ...]

    def apply(self, battle: Battle) -> Battle:
        return battle.joined_by(self.entrants)


class Removed(Fact, frozen=True, tag="removed"):
    who: Id

    def apply(self, battle: Battle) -> Battle:
        return replace(
            battle.having(replace(battle.combatants[self.who], removed=True)),
            heroes=tuple(filter(self.who.__ne__, battle.heroes)),
            foes=tuple(filter(self.who.__ne__, battle.foes)),
        )


class Renamed(Fact, frozen=True, tag="renamed"):
    who: Id
    name: str
    was: str

    def apply(self, battle: Battle) -> Battle:
        battle = battle.naming(replace(battle.combatants[self.who], name=self.name))
        return replace(battle, former_names=(*battle.former_names, self.was))


class StatsSet(Fact, frozen=True, tag="stats_set"):
    who: Id
    field: str
    stats: Stats

    def apply(self, battle: Battle) -> Battle:
        return battle.having(replace(battle.combatants[self.who], stats=self.stats))


class Turned(Fact, frozen=True, tag="turned"):
    who: Id
    side: Side
    ally: bool

    def apply(self, battle: Battle) -> Battle:
        return battle.having(replace(battle.combatants[self.who], side=self.side, ally=self.ally)).reordered()


class Hid(Fact, frozen=True, tag="hid"):
    who: Id

    def apply(self, battle: Battle) -> Battle:
        return battle.having(replace(battle.combatants[self.who], hidden=True))


class Revealed(Fact, frozen=True, tag="revealed"):
    """In `company`, others of its name come into sight with it."""

    who: Id
    company: bool = False

    def apply(self, battle: Battle) -> Battle:
        return battle.naming(replace(battle.combatants[self.who], hidden=False), self.company)


class Noted(Fact, frozen=True, tag="noted"):
    text: str

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, notes=(*battle.notes, self.text))


class NotesSet(Fact, frozen=True, tag="notes_set"):
    who: Id
    text: str

    def apply(self, battle: Battle) -> Battle:
        return battle.having(replace(battle.combatants[self.who], notes=self.text))
