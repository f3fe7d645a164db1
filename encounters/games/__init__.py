"""The games. Only this file names one."""

from encounters.game import Game
from encounters.games.segments import display
from encounters.model.battle import Battle

DEFAULT_GAME = Game(display=display)


def game_of(battle: Battle) -> Game:
    """The game that a battle is played by."""
    return DEFAULT_GAME
