"""Asking which game is meant."""

from collections.abc import Callable
from functools import partial

from encounters.game import Game
from encounters.games import FOLDERS, game_named
from tui.input.dialogs import Item, Menu
from tui.input.mode import Keyboard
from tui.text.lines import padded


def ask_game(keyboard: Keyboard, chosen: Callable[[Game], None]) -> None:
    items = []
    for game in map(game_named, FOLDERS):
        line = (padded(game.name, 12), "title"), (game.summary, "dim")
        items.append(Item(game.name, game.summary, line, partial(chosen, game)))
    keyboard.mode = Menu(keyboard, "Game", items)
