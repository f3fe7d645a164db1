"""The Textual shell: it hands every key, in order, to the stage, and shows what the stage draws."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

import click
from textual import events
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.driver import Driver

from encounters.model.errors import Refused
from tui.canvas import Canvas
from tui.config import THEMES
from tui.lines import Patch
from tui.screens.stage import Stage
from tui.terminal.keys import key_of, ordered_driver
from tui.themes import PALETTES

T = TypeVar("T")
# The shell's convention: this plus the number of the signal.
SIGNALLED = 128


class GmScreen(App[Exception], inherit_bindings=False):
    """It exits with the exception, if a bug stops it."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "gmscreen"

    def __init__(self, stage: Stage) -> None:
        # Textual makes NO_COLOR into greys, black on black among them, unless it starts on the terminal's colours.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.stage, stage.host = stage, self
        self.canvas = Canvas(self._draw)
        self._redraw_due = False
        self._tick: tuple[float, asyncio.TimerHandle] | None = None
        for palette in PALETTES:
            self.register_theme(palette)
        self._take_theme()

    def get_driver_class(self) -> type[Driver]:
        return ordered_driver()

    def _take_theme(self) -> None:
        usual = "ansi" if self.console.color_system in ("standard", "windows") else "dark"
        self.theme = THEMES["ansi" if self.no_color else self.stage.config.theme or usual]

    def compose(self) -> ComposeResult:
        self._events, self._own_context = asyncio.get_running_loop(), copy_context()
        if not self.is_headless:
            for number in signal.SIGTERM, signal.SIGINT:
                signal.signal(number, self._on_signal)
        yield self.canvas

    def _on_signal(self, number: int, _: object) -> None:
        self._events.call_soon_threadsafe(self.exit, None, SIGNALLED + number, context=self._own_context)

    def on_ready(self) -> None:
        # All that is loaded by now lives to the end, and scanning it again would stall a key now and then.
        gc.freeze()
        gc.set_threshold(700, 10, 1000)
        gc.enable()

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here, ahead of bindings and focus, which can reorder or lose typed-ahead keys."""
        stage = self.stage
        if isinstance(event, events.Key):
            if key := key_of(event):
                self._input(stage.press, key, event.time)
        elif isinstance(event, events.Paste):
            self._input(stage.paste, event.text)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._input(stage.wheel, event.x, event.y, 1 if isinstance(event, events.MouseScrollDown) else -1)
        elif isinstance(event, events.MouseDown) and event.button == 1:
            self._input(stage.click, event.x, event.y)
        elif not isinstance(event, events.MouseEvent):
            await super().on_event(event)

    def _guarded(self, work: Callable[..., T], *arguments: object) -> T | None:
        try:
            return work(*arguments)
        except Exception as error:
            self.stage.finished = True
            self.exit(error)
            return None

    def _input(self, handle: Callable[..., None], *arguments: object) -> None:
        if self.stage.finished:
            return
        self._guarded(handle, *arguments)
        if not self.stage.finished:
            self._ask_for_redraw()
        elif self.return_value is None:
            self.exit()

    def _ask_for_redraw(self) -> None:
        # Keys already queued are handled first, so a burst is drawn once.
        if not self._redraw_due:
            self._redraw_due = True
            self._events.call_soon(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        if not self.stage.finished:
            self._take_theme()
            self.canvas.redraw()

    def _draw(self, width: int, height: int) -> list[Patch]:
        patches = None if self.stage.finished else self._guarded(self.stage.draw, width, height)
        self._keep_time()
        return patches or []

    def _keep_time(self) -> None:
        seconds = None if self.stage.finished else self.stage.screen.tick_seconds()
        if self._tick and self._tick[0] != seconds:
            self._tick[1].cancel()
            self._tick = None
        if seconds and not self._tick:
            self._tick = seconds, self._events.call_later(seconds, self._on_tick)

    def _on_tick(self) -> None:
        self._tick = None
        if self.stage.screen.tick_seconds() and self._guarded(self.stage.screen.tick):
            self._ask_for_redraw()
        self._keep_time()

    def wake(self) -> None:
        with suppress(RuntimeError):  # The app has already stopped.
            self._events.call_soon_threadsafe(self._ask_for_redraw, context=self._own_context)

    def edit(self, path: Path) -> None:
        failure = None
        try:
            with self.suspend():
                # Textual takes the terminal back only if the block ends without an exception.
                try:
                    click.edit(filename=str(path))
                except click.ClickException as error:
                    failure = error.message
        except SuspendNotSupported:
            failure = "this terminal cannot be lent to an editor"
        if failure:
            raise Refused(f"{failure}; set $EDITOR, or open {path} yourself")
