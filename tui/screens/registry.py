"""The screen for each controller's context. Each is imported when it is needed, which spares the launch."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from tui.screens.painting import Painter

_CLASSES: dict[str, str] = {
    "play": "tui.screens.battle:BattleScreen",
    "replay": "tui.screens.replay:ReplayScreen",
    "home": "tui.screens.home:HomeScreen",
    "prepare": "tui.screens.prepare:PrepareScreen",
    "players": "tui.screens.players:PlayersScreen",
}


# A key leads from any of these to any other.
GM_SCREENS = "play", "home", "replay", "prepare"


def screen_class(context: str) -> Any:
    return resolve_name(_CLASSES[context])


def _make(context: str, painter: Painter) -> Any:
    return screen_class(context)(painter)


def screen_makers(painter: Painter) -> dict[str, Callable[[], Any]]:
    return {context: partial(_make, context, painter) for context in _CLASSES}
