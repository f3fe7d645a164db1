"""A step being played: the battle so far, its dice and the events recorded."""

from collections.abc import Callable

from encounters.dice.source import Dice
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events import Event, Revealed
from encounters.model.terms import Frozen


class Who(Frozen, frozen=True):
    """Combatants in roster order. A group passes over those it cannot affect; a name is refused."""

    ids: tuple[int, ...]
    named: frozenset[int] = frozenset()

    @property
    def single(self) -> bool:
        return len(self.ids) == 1 and bool(self.named)


def only(who: int) -> Who:
    """One combatant, by name."""
    return Who((who,), frozenset((who,)))


Objection = Callable[[Combatant], str | None]


class Play:
    """Rules record events here. If one refuses, the whole play is thrown away."""

    __slots__ = ("battle", "dice", "events")

    def __init__(self, battle: Battle, dice: Dice) -> None:
        self.battle = battle
        self.dice = dice
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.battle = event.apply(self.battle)
        self.events.append(event)

    def each(self, who: Who, objection: Objection) -> list[Combatant]:
        """Those of `who` to whom there is no objection; at least one, or the step is refused."""
        chosen, reason = [], "nobody of that group is in play"
        for i in who.ids:
            combatant = self.battle.combatants[i]
            if objected := objection(combatant):
                reason = objected
                if i in who.named:
                    raise Refused(reason)
            else:
                chosen.append(combatant)
        if not chosen:
            raise Refused(reason)
        return chosen

    def one(self, who: int, objection: Objection) -> Combatant:
        return self.each(only(who), objection)[0]

    def reveal(self, combatant: Combatant, company: bool = False) -> None:
        """Acting or being hit brings a hidden foe into sight."""
        if combatant.hidden and self.battle.combatants[combatant.id].hidden:
            self.record(Revealed(combatant.id, company))


def anyone(_: Combatant) -> None:
    """No objection."""


def _state(combatant: Combatant) -> str:
    verb = "has" if combatant.status in ("left", "surrendered") else "is"
    return f"{combatant.name} {verb} {combatant.status}"


def unless_active(combatant: Combatant) -> str | None:
    if combatant.status == "active":
        return None
    return f"{_state(combatant)}; pick someone active, or revive first"


def unless_in_reach(combatant: Combatant) -> str | None:
    return None if combatant.in_reach else f"{_state(combatant)}; pick someone else, or revive first"


def unless_hero(combatant: Combatant) -> str | None:
    return None if combatant.side == "hero" else f"{combatant.name} is a foe; pick a hero"


def unless_foe(combatant: Combatant) -> str | None:
    return None if combatant.side == "foe" else f"{combatant.name} is a hero; pick a foe"


def unless_present(battle: Battle, combatant: Combatant) -> str | None:
    """In the aftermath only heroes are hit, healed or rolled for."""
    if battle.segment == "aftermath" and combatant.side == "foe":
        return f"the battle is over; reopen it to deal with {combatant.name}"
    return None
