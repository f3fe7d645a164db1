"""The games, by name. A game is one folder here and one line in `FOLDERS`; it is imported when first played."""

from functools import cache
from importlib import import_module
from pathlib import Path

from encounters.game import Game
from encounters.model.battle import Battle

FOLDERS = {"segments": "segments", "5e": "fifth_edition"}
DEFAULT_GAME = "segments"


@cache
def game_named(name: str) -> Game:
    game: Game = import_module(f"{__name__}.{FOLDERS[name]}.game").GAME
    game.fields.others = lambda: [game_named(other).fields for other in FOLDERS if other != name]
    return game


def game_of(battle: Battle) -> Game:
    return game_named(battle.opening.game)


def examples_of(name: str) -> Path:
    """The folder of a game's bundled bestiary, encounters, logs and campaign."""
    return Path(__file__).parent / FOLDERS[name] / "examples"
