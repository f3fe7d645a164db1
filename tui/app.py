"""The Textual shell: it hands every key, in order, to the navigator, and shows the screen that it is on."""

import asyncio
import gc
import os
import signal
import sys
from functools import partial
from io import StringIO
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, cast

from rich.console import Console
from textual import events
from textual.app import App, SuspendNotSupported
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from encounters.model.errors import Refused
from tui.config import THEMES
from tui.controllers.controller import Controller
from tui.controllers.navigator import Navigator, read_ahead
from tui.input.mode import Prompt
from tui.screens.base import BaseScreen, messages_handled
from tui.terminal.drivers import with_ordered_keys, write_at_once
from tui.terminal.keys import key_of
from tui.themes import PALETTES

# By the shell's convention, a program that a signal ends exits with this plus the signal's number.
SIGNALLED = 128
# The screen for each controller's context. It is imported when first shown, which shortens the launch.
_SCREENS = {
    "play": "tui.screens.battle:BattleScreen",
    "replay": "tui.screens.replay:ReplayScreen",
    "home": "tui.screens.home:HomeScreen",
    "prepare": "tui.screens.prepare:PrepareScreen",
    "players": "tui.screens.players:PlayersScreen",
}


class Changed(Message):
    """Something other than a key has changed what is to be shown."""


class GmScreen(App[None], inherit_bindings=False):
    """If a bug stops it, `crash_report` has the traceback once it has run."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "gmscreen"

    def __init__(self, navigator: Navigator) -> None:
        self.DEFAULT_MODE = navigator.controller.context  # type: ignore[misc]
        # Textual makes NO_COLOR into greys, black on black among them, unless it starts on the terminal's colours.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.navigator = navigator
        navigator.host = self
        self.crash_report = StringIO()
        self.error_console = Console(file=self.crash_report, width=120, force_terminal=False)
        # Whether the navigator may have changed since the screen was last shown.
        self._stale = False
        self._drawn_at: Size | None = None
        # The controller that files were last read ahead for. None until the first frame is out.
        self._read_ahead_for: Controller | None = None
        for context in _SCREENS:
            self.add_mode(context, partial(self._make_screen, context))
        for palette in PALETTES:
            self.register_theme(palette)
        self.theme = self._styled_theme = self._wanted_theme()
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def shown(self) -> BaseScreen[Any]:
        return cast("BaseScreen[Any]", self.screen)

    def get_driver_class(self) -> type[Driver]:
        return with_ordered_keys(super().get_driver_class())

    def _wanted_theme(self) -> str:
        if self.no_color:
            return THEMES["ansi"]
        few_colours = self.console.color_system in ("standard", "windows")
        return THEMES[self.navigator.config.theme or ("ansi" if few_colours else "dark")]

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would read the styles again as it starts and for each new screen. Only another theme changes them."""
        if self.theme != self._styled_theme:
            self._styled_theme = self.theme
            super().refresh_css(animate)

    # Starting.

    def _make_screen(self, context: str) -> Any:
        screen = resolve_name(_SCREENS[context])()
        if self._drawn_at is None:
            # With its data in place from the start, the first layout is the only one.
            self._drawn_at = self.navigator.size = self.size
            screen.is_first = True
            screen.show(self.navigator.controller, self.navigator.too_small)
        return screen

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self.refresh())

    def on_ready(self) -> None:
        if self.is_headless:
            return
        for number in signal.SIGTERM, signal.SIGINT:
            signal.signal(number, partial(self._exit_on_signal, asyncio.get_running_loop()))
        # All that is loaded by now lives to the end, and scanning it for garbage would stall a key now and then.
        gc.freeze()
        gc.set_threshold(700, 10, 1000)
        gc.enable()
        # Otherwise a key waits at each of its system calls for a thread that is reading files.
        sys.setswitchinterval(0.0005)
        if self.navigator.controller.context != "players":
            self.call_after_refresh(self._read_ahead)

    def _read_ahead(self) -> None:
        self._read_ahead_for = self.navigator.controller
        read_ahead(self._read_ahead_for)

    def _exit_on_signal(self, loop: asyncio.AbstractEventLoop, number: int, _: object) -> None:
        # Once the screen has gone, the program is only finishing a recap.
        if self.is_running and not loop.is_closed():
            loop.call_soon_threadsafe(self.exit, None, SIGNALLED + number)

    # Input.

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, ahead of bindings and focus, which can reorder or lose those typed ahead."""
        if self.return_code == 1:
            # Textual has caught a bug, so what is still queued must not act.
            self.navigator.finished = True
        if isinstance(event, events.Key):
            if key := key_of(event):
                self.navigator.press(key, event.time)
        elif isinstance(event, events.Paste):
            self.navigator.paste(event.text)
        elif isinstance(event, events.MouseDown | events.MouseScrollDown | events.MouseScrollUp):
            await self._take_mouse(event)
        elif isinstance(event, events.Resize):
            await self._take_size(event)
            return
        else:
            # Nothing here looks different for being hovered over or out of focus.
            hovering = isinstance(event, events.MouseMove) and not self.mouse_captured
            if not (hovering or isinstance(event, events.AppBlur | events.AppFocus)):
                await super().on_event(event)
            return
        self._stale = True

    async def _take_mouse(self, event: events.MouseEvent) -> None:
        """Give the mouse its turn among the keys: after those before it are laid out, and before those after it."""
        await self._follow_navigator()
        await super().on_event(event)
        for widget, _ in list(self.screen.get_widgets_at(event.x, event.y)):
            await messages_handled(widget)

    async def _take_size(self, event: events.Resize) -> None:
        """Draw everything afresh."""
        unchanged = event.size == self._drawn_at
        self._drawn_at = self.navigator.size = event.size
        await super().on_event(event)
        if unchanged:
            # The same size comes again at the start, and when the terminal is handed back.
            self.screen.refresh()
            self._stale = True
            return
        self.shown.clear()
        # Textual would tell the screen only after a pause, and a frame would be drawn meanwhile at the old size.
        with self.batch_update():
            self.screen.post_message(events.Resize(event.size, event.size))
            await messages_handled(self.screen)
        self._stale = True
        await self._follow_navigator()

    def on_changed(self) -> None:
        if not self.navigator.finished:
            self.navigator.background.hand_over()
        self._stale = True

    async def on_idle(self) -> None:
        """Keys already queued have been handled by now, so a burst is drawn once."""
        await self._follow_navigator()
        if self.navigator.searching:
            # By way of the event loop, so that a key can come between two turns.
            asyncio.get_running_loop().call_soon(self.call_later, self._search_on)

    def _search_on(self) -> None:
        self.navigator.search_on()
        if not self.navigator.searching:
            self._stale = True

    # Showing.

    async def _follow_navigator(self) -> None:
        """Show the navigator's controller. If the panes move, the next key waits until they have."""
        if not self._stale:
            return
        self._stale = False
        if self.navigator.finished:
            self.exit(return_code=self.return_code or 0)
            return
        self.theme = self._wanted_theme()
        # No frame is drawn in a batch, so none shows the new data in the old layout.
        with self.batch_update():
            if self.current_mode != self.navigator.controller.context:
                await self._switch_screen()
            self.shown.show(self.navigator.controller, self.navigator.too_small)
            moving = await self.shown.redraw()
        if moving:
            await self.shown.frame_drawn()
        if self._read_ahead_for not in (None, self.navigator.controller):
            self._read_ahead()

    async def _switch_screen(self) -> None:
        # A scrollbar that is being dragged would never hear the button come up, and would keep the mouse.
        self.capture_mouse(None)
        self.shown.clear()
        await self.switch_mode(self.navigator.controller.context)
        await messages_handled(self.screen)

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual hides a change of screen behind a fixed delay. Our batch does that, and ends sooner."""

    # What the navigator asks of its host.

    def wake(self) -> None:
        self.post_message(Changed())

    def say_at_once(self, words: str) -> None:
        """Textual draws only between keys, so these words go straight to the terminal, if there is one."""
        prompt_line = self.shown.prompt_line
        if prompt_line.region and not (self.is_headless or self.is_web):
            prompt_line.show(Prompt(words))
            write_at_once(prompt_line.region.offset, prompt_line.strips(), self.console)

    def edit(self, path: Path) -> None:
        from tui.terminal.user_editor import editor_command, run_editor

        try:
            command = editor_command()
            # Textual takes the terminal back only if the block ends without an exception.
            with self.suspend():
                failure = run_editor(command, path)
        except Refused as refusal:
            failure = str(refusal)
        except SuspendNotSupported:
            failure = "this terminal cannot be lent to an editor"
        if failure:
            raise Refused(f"{failure}; set $EDITOR, or open {path} yourself")
