"""Dice that are rolled for an amount, or for their own sake."""

from encounters.model.events.base import Bookkeeping
from encounters.model.terms import Whole


class Rolled(Bookkeeping, frozen=True, tag="rolled"):
    """Dice notation rolled for an amount or for its own sake."""

    notation: str
    working: str
    total: Whole
    label: str = ""
