"""How a game tells its own events, to the GM and to the players, and counts them for a recap."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from encounters.model.abilities import Condition
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.events import Event
from encounters.model.terms import Frozen
from encounters.view_models.formatting import NarrationLine, condition_text

B = TypeVar("B", bound=Battle)
C = TypeVar("C", bound=Combatant)


class Deed(Frozen, frozen=True):
    """What one event adds to a combatant's figures."""

    who: int
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    face: int | None = None


class Verdict(NamedTuple):
    """How a roll came out, as `subject` and `result`: "Bear's Claw", "misses Mira".

    The two combatants and `what` find the same roll when its step is played again.
    """

    who: int
    other: int
    what: str
    subject: str
    result: str


class Levels(Frozen, frozen=True):
    """A combatant on a chart: `upper` is stacked on `lower`, and `below` hangs under the line."""

    upper: int
    lower: int
    below: int


class Narrator(ABC, Generic[B, C]):
    """A game's own events in words. `previous` is the event before, in the same step."""

    # What the chart's three levels are called, and a sentence on how to read `state_text`.
    level_names: tuple[str, str, str]
    state_legend: str
    # For the dice on which a life may hang, by their `why`: what their roller must do.
    ordeals: Mapping[str, str] = {}

    @abstractmethod
    def tell(self, event: Any, previous: Event | None, battle: B) -> Iterator[NarrationLine]:
        """An event for the GM, under the names that `battle` gives."""

    @abstractmethod
    def tell_players(self, event: Any, previous: Event | None, battle: B) -> Iterator[NarrationLine]:
        """An event for the players, less its secrets. It is not about anyone hidden. `battle` is after the step."""

    @abstractmethod
    def state_text(self, combatant: C) -> str:
        """A combatant's numbers and status, in brief."""

    @abstractmethod
    def levels(self, combatant: C) -> Levels:
        """Where a combatant stands on a recap's chart."""

    def change_text(self, was: C, now: C) -> str:
        """How an amendment changes a combatant's numbers and status."""
        return f"{self.state_text(was)} → {self.state_text(now)}"

    def verdicts(self, events: Sequence[Event], battle: B) -> Iterator[Verdict]:
        """The rolls of a step, which an amendment may turn."""
        return iter(())

    def warnings(self, events: Sequence[Event], battle: B) -> Iterator[str]:
        """What the rules forbid in a step, though the GM may allow it. An amendment tells of any that it brings."""
        return iter(())

    def gist(self, events: Sequence[Event], battle: B) -> str:
        """A summary of a step too long for the dice log, or nothing."""
        return ""

    def clock_text(self, battle: B) -> str:
        """Where a battle under way stands, as players may know it."""
        return f"Round {battle.round}"

    def deeds(self, event: Any, previous: Event | None) -> Iterator[Deed]:
        """What an event adds to a recap's figures."""
        return iter(())

    def reactions(self, events: Sequence[Event]) -> Iterator[tuple[int, str]]:
        """Who reacted in a step, and with what, where no `Used` event says so."""
        return iter(())

    def condition_text(self, condition: Condition, battle: B) -> str:
        return condition_text(condition)
