"""Events that change a creature's hit points and numbers, or take what it carried."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Stats, Vitals
from encounters.games.fifth_edition.events.rolls import D20
from encounters.model.events.base import Event
from encounters.model.events.roster import RosterEdit
from encounters.model.holdings import Holdings
from encounters.model.terms import Count, Id


class VitalsChanged(Event, frozen=True):
    """How a change `left` someone."""

    who: Id
    left: Vitals

    def apply(self, battle: FifthBattle) -> FifthBattle:
        was, left = battle.combatants[self.who], self.left
        changed = replace(
            was,
            raised=was.raised_with(left.status),
            hp=left.hp,
            status=left.status,
            temp=left.temp,
            stable=left.stable,
            successes=left.successes,
            failures=left.failures,
        )
        return battle.having(changed)


class VitalsEdited(VitalsChanged, frozen=True):
    """A change that is no blow."""

    fights: ClassVar[bool] = False


class Damaged(VitalsChanged, frozen=True, tag="damaged"):
    """One blow. `felled` marks the one that took the last hit point. `defences` says what changed its amount."""

    amount: Count
    working: str = ""
    defences: str = ""
    felled: bool = False
    by: Id | None = None


class DeathSaved(VitalsChanged, frozen=True, tag="death_saved"):
    roll: D20


class Healed(VitalsEdited, frozen=True, tag="healed"):
    amount: Count


class VitalsSet(VitalsEdited, frozen=True, tag="vitals_set"):
    by_hand: ClassVar[bool] = True

    cause: Literal["temp", "stabilize", "revive", "rest", "gm"]


class StatsSet(RosterEdit, frozen=True, tag="stats_set"):
    who: Id
    field: str
    stats: Stats

    def apply(self, battle: FifthBattle) -> FifthBattle:
        return battle.seating([replace(battle.combatants[self.who], stats=self.stats)])


class Looted(Event, frozen=True, tag="looted"):
    who: Id
    found: Holdings

    def apply(self, battle: FifthBattle) -> FifthBattle:
        looted = battle.having(replace(battle.combatants[self.who], looted=True))
        return replace(looted, loot=battle.loot + self.found)
