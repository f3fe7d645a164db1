"""A step being played: the battle so far, its dice and the events recorded."""

from collections.abc import Callable
from typing import Any, Generic

from typing_extensions import TypeVar

from encounters.dice.source import Dice
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events import Event, Revealed, evolve
from encounters.model.terms import Frozen
from encounters.rules.game_rules import GameRules


class Who(Frozen, frozen=True):
    """The combatants that a command is for, in roster order.

    If the command cannot affect one who was `named`, it is refused. One who came in with a group is passed over.
    """

    ids: tuple[int, ...]
    named: frozenset[int] = frozenset()

    @property
    def single(self) -> bool:
        return len(self.ids) == 1 and bool(self.named)

    def as_group_if_several(self) -> "Who":
        """The same combatants, of whom any may be passed over, unless one alone was named."""
        return self if self.single else Who(self.ids)


def only(who: int) -> Who:
    """One combatant, by name."""
    return Who((who,), frozenset((who,)))


B = TypeVar("B", bound=Battle, default=Battle, covariant=True)
C = TypeVar("C", bound=Combatant)


def chosen(battle: Battle[C], who: Who, objection: Callable[[C], str | None]) -> list[C]:
    """Those of `who` to whom there is no objection; at least one, or the step is refused."""
    found, reason = [], "nobody of that group is in play"
    for i in who.ids:
        combatant = battle.combatants[i]
        if objected := objection(combatant):
            reason = objected
            if i in who.named:
                raise Refused(reason)
        else:
            found.append(combatant)
    if not found:
        raise Refused(reason)
    return found


class Play(Generic[B]):
    """Rules record events here. If one refuses, the whole play is thrown away."""

    __slots__ = ("battle", "dice", "events", "rules")

    def __init__(self, battle: B, dice: Dice, rules: GameRules[Any, Any]) -> None:
        self.battle = battle
        self.rules = rules
        self.dice = dice
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        # Once anyone has acted, `evolve` has nothing to add, and a forecast records a great many events.
        self.battle = event.apply(self.battle) if self.battle.anyone_acted else evolve(self.battle, (event,))
        self.events.append(event)

    def each(self: "Play[Battle[C]]", who: Who, objection: Callable[[C], str | None]) -> list[C]:
        return chosen(self.battle, who, objection)

    def one(self: "Play[Battle[C]]", who: int, objection: Callable[[C], str | None]) -> C:
        return self.each(only(who), objection)[0]

    def reveal(self, combatant: Combatant, company: bool = False) -> None:
        """Acting or being hit brings a hidden foe into sight."""
        if combatant.hidden and self.battle.combatants[combatant.id].hidden:
            self.record(Revealed(combatant.id, company))
