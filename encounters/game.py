"""What a game supplies."""

from dataclasses import dataclass

from encounters.display.protocol import GameDisplay
from encounters.odds.forecast import Tally


@dataclass(frozen=True)
class Game:
    """One set of rules, as everything outside its folder reaches it."""

    display: GameDisplay[Tally]
