"""The points at which the shared rules hand over to a game's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from encounters.model.abilities import Condition
from encounters.model.combatant import Combatant
from encounters.model.terms import Outcome, Status

P = TypeVar("P")
C = TypeVar("C", bound=Combatant)


class GameRules(ABC, Generic[P, C]):
    """`P` is a play of the game's own battle, and `C` its own combatant."""

    def arrived(self, play: P, newcomers: Sequence[C]) -> None:
        """After combatants have been added."""

    def removing(self, play: P, combatant: C) -> None:
        """Before a combatant is removed from the roster."""

    def turned(self, play: P, combatant: C, /) -> None:
        """After a combatant has changed sides."""

    def fitted(self, play: P, bearer: C, condition: Condition) -> Condition | None:
        """The condition as this bearer takes it, or None if the bearer is immune."""
        return condition

    def marked(self, play: P, bearer: C, condition: Condition) -> None:
        """After a condition has been given."""

    def unmarked(self, play: P, bearer: C, condition: Condition) -> None:
        """After a condition has ended."""

    def before_use(self, play: P, who: int, ability: Any, targets: Any) -> Any:
        """Before an ability is paid for. It may refuse. It returns the targets, and may drop some of them."""
        return targets

    @abstractmethod
    def perform(self, play: P, who: int, ability: Any, targets: Sequence[C]) -> None:
        """What an ability does, once it is paid for."""

    @abstractmethod
    def suffer(self, play: P, who: int, condition: Any) -> None:
        """Roll and deal the damage of a condition."""

    @abstractmethod
    def mend(self, play: P, who: int, amount: int) -> None:
        """Heal someone."""

    def follow(self, play: P, rule: Callable[..., None], values: Sequence[object]) -> None:
        """Play a command's rule, and whatever follows any command. The battle is then checked for its ending."""
        rule(play, *values)

    def settle(self, play: P, outcome: Outcome) -> None:
        """After the ending: those who left come back, and the rewards are given."""

    def resume(self, play: P) -> None:
        """After the ending has been taken back: a new round begins."""

    @abstractmethod
    def status_on_arrival(self, harm: Any, opening: Any) -> Status:
        """How a living hero who carries this harm enters that opening."""
