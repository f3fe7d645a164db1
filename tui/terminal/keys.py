"""Textual's key events under the names that the keymap uses, and the driver that makes them."""

import sys

from textual.driver import Driver
from textual.events import Key

from tui.input.keymap import NAMED_KEYS


def key_of(event: Key) -> str | None:
    """A character, a name such as `enter`, or a chord such as `ctrl+p`. None for a bare Shift, and the like."""
    *modifiers, name = event.key.split("+")
    if set(modifiers) - {"shift"}:
        return event.key
    if event.character and event.character.isprintable():
        return "space" if event.character == " " else event.character
    if len(name) == 1:
        return name.upper() if modifiers else name
    if name in ("space", "backspace"):
        # Shift is often still down from the letter before.
        return name
    return event.key if name in NAMED_KEYS else None


def ordered_driver() -> type[Driver]:
    if sys.platform == "win32":
        from textual.drivers import win32, windows_driver

        from tui.terminal.parser import OrderedParser

        # Its input thread makes its own parser, and offers no other way in.
        win32.XTermParser = OrderedParser
        return windows_driver.WindowsDriver
    from tui.terminal.posix_driver import OrderedDriver

    return OrderedDriver
