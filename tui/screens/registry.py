"""The screen for each controller's context. Each is imported when it is needed, which spares the launch."""

import asyncio
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any, cast

from textual.app import App

from tui.screens.base import BaseScreen
from tui.screens.painting import Painter

_CLASSES: dict[str, str] = {
    "play": "tui.screens.battle:BattleScreen",
    "replay": "tui.screens.battle:ReplayScreen",
    "home": "tui.screens.home:HomeScreen",
    "prepare": "tui.screens.prepare:PrepareScreen",
    "players": "tui.screens.players:PlayersScreen",
}
# A key leads from any of these to any other.
_THE_GMS = "play", "home", "replay", "prepare"


def _make(context: str, painter: Painter) -> Any:
    return resolve_name(_CLASSES[context])(painter)


def screen_makers(painter: Painter) -> dict[str, Callable[[], Any]]:
    return {context: partial(_make, context, painter) for context in _CLASSES}


async def mount_ahead(app: App[None]) -> None:
    """Mount the GM's screens, a little at a time between keys, so that a key has only to show one."""
    for context in dict.fromkeys([app.current_mode, *_THE_GMS]):
        await asyncio.to_thread(resolve_name, _CLASSES[context])
        if app._exit or not app.is_running:
            return
        app._init_mode(context)
        screen = cast("BaseScreen[Any]", app.get_screen_stack(context)[0])
        # What `_init_mode` returns would not wait for a screen that a key had asked for first.
        await screen._mounted_event.wait()
        if screen.is_running:
            screen.mount_ahead()
