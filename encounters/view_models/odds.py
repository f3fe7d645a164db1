"""How a battle is likely to go."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from encounters.model.terms import Frozen
from encounters.view_models.formatting import Table, Tone


class Forecast(Frozen, frozen=True):
    """How a battle is likely to go: a verdict, what it rests on, and the figures."""

    headline: str
    tone: Tone
    basis: str
    tables: tuple[Table, ...]
    json: dict[str, Any]
    # How many battles have been played so far. For exact odds it is the number that was asked for.
    battles: int
    # What a GM wants to know at a glance, each with its name. They stand in for `tables` outside `odds`.
    figures: tuple[tuple[str, str], ...] = ()

    @property
    def in_full(self) -> list[Table]:
        return [[[self.headline], [self.basis]], *self.tables]


class Odds(ABC):
    """A game's way of judging a battle. It may hold other processes, until it is closed."""

    # It rolls no dice, so that its one forecast comes at once and no seed matters.
    exact = False

    @abstractmethod
    def check(self, battle: Any) -> None:
        """Refuse a battle that it cannot judge."""

    @abstractmethod
    def forecast(self, battle: Any, battles: int, seed: int) -> Iterator[Forecast]:
        """Forecasts from more and more battles. The last is always the same for one seed."""

    def close(self) -> None:  # noqa: B027 - exact odds hold nothing
        """Stop any other processes."""
