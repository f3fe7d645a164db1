"""The Textual shell: it hands every key, in order, to the navigator, and shows the screen that it is on."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from textual import events
from textual.app import App, SuspendNotSupported
from textual.driver import Driver
from textual.message import Message

from encounters.model.errors import Refused
from tui.config import THEMES
from tui.controllers.background import read_ahead
from tui.controllers.controller import Controller
from tui.controllers.navigator import Navigator
from tui.screens.base import BaseScreen, drained
from tui.screens.painting import Painter
from tui.screens.registry import mount_ahead, screen_makers
from tui.terminal.keys import key_of, ordered_driver
from tui.themes import PALETTES

# The shell's convention: this plus the number of the signal.
SIGNALLED = 128
_MOUSE_SECONDS = 5
# Long enough for the first frame to be out.
_AHEAD_SECONDS = 0.02


class Changed(Message):
    """Something other than a key has changed what is to be shown."""


class GmScreen(App[None], inherit_bindings=False):
    """`bug` is the exception that stopped it, if one did."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "gmscreen"
    # The theme that the stylesheet was made for.
    _styled_for = ""

    def __init__(self, navigator: Navigator) -> None:
        self.DEFAULT_MODE = navigator.controller.context  # type: ignore[misc]
        # Textual makes NO_COLOR into greys, black on black among them, unless it starts on the terminal's colours.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.navigator, navigator.host = navigator, self
        self.bug: Exception | None = None
        # Whether the navigator may have changed since the screen was last shown.
        self._stale = False
        self._painter = Painter()
        # The controller that files were last read ahead for. None until the first frame is out.
        self._read_for: Controller | None = None
        for context, make in screen_makers(self._painter).items():
            self.add_mode(context, make)
        # Neither is used, and each would add a widget to every screen.
        self._disable_tooltips = self._disable_notifications = True
        for palette in PALETTES:
            self.register_theme(palette)
        # Assigning the theme would have the stylesheet parsed and applied a second time.
        self._styled_for = self._wanted_theme()
        self.set_reactive(App.theme, self._styled_for)
        self.stylesheet.set_variables(self.get_css_variables())
        self._refresh_truecolor_filter(self.ansi_theme)

    def get_css_variables(self) -> dict[str, str]:
        # Textual first asks for those of its own default theme, which is never shown.
        return super().get_css_variables() if self._styled_for else {}

    def get_driver_class(self) -> type[Driver]:
        return ordered_driver()

    def _wanted_theme(self) -> str:
        usual = "ansi" if self.console.color_system in ("standard", "windows") else "dark"
        return THEMES["ansi" if self.no_color else self.navigator.config.theme or usual]

    def _watch_theme(self, theme_name: str) -> None:
        if self._styled_for != theme_name:
            self._styled_for = theme_name
            super()._watch_theme(theme_name)

    def on_mount(self) -> None:
        self._show()

    def on_ready(self) -> None:
        if self.is_headless:
            return
        for number in signal.SIGTERM, signal.SIGINT:
            signal.signal(number, self._on_signal)
        # All that is loaded by now lives to the end, and scanning it again would stall a key now and then.
        gc.freeze()
        gc.set_threshold(700, 10, 1000)
        gc.enable()
        # A key would wait 5 ms at each of its system calls for a thread that is reading files.
        sys.setswitchinterval(0.0005)
        if self.navigator.controller.context != "players":
            self.set_timer(_AHEAD_SECONDS, self._get_ahead)

    def _get_ahead(self) -> None:
        self._read_ahead()
        # The event loop holds a task only weakly.
        self._mounting = asyncio.create_task(mount_ahead(self))

    def _read_ahead(self) -> None:
        self._read_for = self.navigator.controller
        read_ahead(self._read_for)

    def _on_signal(self, number: int, _: object) -> None:
        # Once the screen has gone, the program is only finishing a recap.
        if self._loop and self.is_running:
            self._loop.call_soon_threadsafe(self.exit, None, SIGNALLED + number)

    def _handle_exception(self, error: Exception) -> None:
        """Stop as Textual does, but leave the report to the launcher, which says how to carry on."""
        self.bug = self.bug or error
        self.navigator.finished = True
        super()._handle_exception(error)
        self._exit_renderables.clear()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, ahead of bindings and focus, which can reorder or lose those typed ahead."""
        if isinstance(event, events.Key):
            if key := key_of(event):
                self.navigator.press(key, event.time)
            if self._message_queue.empty():
                # The way round by `on_idle` is a thirtieth of a key's time.
                self._stale = True
                await self._follow_navigator()
                return
        elif isinstance(event, events.Paste):
            self.navigator.paste(event.text)
        elif isinstance(event, events.MouseDown | events.MouseScrollDown | events.MouseScrollUp):
            await self._point(event)
        elif isinstance(event, events.Resize):
            self.navigator.size = event.size
            # It also comes when the program is brought back from the background.
            self._painter.forget()
            await super().on_event(event)
        else:
            # Nothing here looks different for being hovered over or out of focus.
            idle_pointer = isinstance(event, events.MouseMove) and not self.mouse_captured
            if not (idle_pointer or isinstance(event, events.AppBlur | events.AppFocus)):
                await super().on_event(event)
            return
        self._stale = True

    async def _point(self, event: events.MouseEvent) -> None:
        """Give the mouse its turn among the keys: after those before it are laid out, and before those after it."""
        # This is not timed, since a terminal that has stopped reading holds the painting up.
        await self._follow_navigator()
        # A widget that a bug has stopped would never answer.
        with suppress(TimeoutError):
            async with asyncio.timeout(_MOUSE_SECONDS):
                await self.catch_up()
                await super().on_event(event)
                for widget, _ in list(self.screen.get_widgets_at(event.x, event.y)):
                    await drained(widget)

    async def catch_up(self) -> None:
        """Wait until the screen is laid out for all that has happened."""
        await self._follow_navigator()
        await cast("BaseScreen[Any]", self.screen).laid_out()

    def wake(self) -> None:
        self.post_message(Changed())

    def say_at_once(self, words: str) -> None:
        if not self.is_headless:
            cast("BaseScreen[Any]", self.screen).say_at_once(words)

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
        self._stale = self._stale or not self.navigator.searching

    async def _follow_navigator(self) -> None:
        stale, self._stale = self._stale, False
        if not stale:
            return
        if self.navigator.finished:
            self.exit()
            return
        if switching := self.current_mode != self.navigator.controller.context:
            await self._switch_screen()
        if self._styled_for != (theme := self._wanted_theme()):
            self.theme = theme
        self._show().paint(afresh=switching)
        if self._read_for not in (None, self.navigator.controller):
            self._read_ahead()

    async def _switch_screen(self) -> None:
        # A scrollbar that is being dragged would never hear the button come up, and would keep the mouse.
        self.capture_mouse(None)
        with self.batch_update():
            await self.switch_mode(self.navigator.controller.context)
            # It may be one that is being mounted ahead.
            await self.screen._mounted_event.wait()

    def _show(self) -> BaseScreen[Any]:
        screen = cast("BaseScreen[Any]", self.screen)
        screen.show(self.navigator.controller, self.navigator.too_small)
        return screen

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual would hold the first frame of another screen back, which needs no more than one batch."""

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
        self._painter.forget()
        if failure:
            raise Refused(f"{failure}; set $EDITOR, or open {path} yourself")
