"""The screen for each controller's context. Each is imported when it is first shown, which spares the launch."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from tui.input.keymap import Context

_CLASSES: dict[Context, str] = {
    "play": "tui.screens.battle:BattleScreen",
    "replay": "tui.screens.replay:ReplayScreen",
    "home": "tui.screens.home:HomeScreen",
    "prepare": "tui.screens.prepare:PrepareScreen",
    "players": "tui.screens.players:PlayersScreen",
}


def _make(name: str) -> Any:
    return resolve_name(name)()


SCREENS: dict[str, str | Callable[[], Any]] = {context: partial(_make, name) for context, name in _CLASSES.items()}
