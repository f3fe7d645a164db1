"""The choice of driver, and the one write that does not wait for Textual."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pkgutil import resolve_name
from typing import cast

from rich.console import Console
from rich.control import Control
from textual.driver import Driver
from textual.geometry import Offset
from textual.strip import Strip

# Our subclass of each of Textual's drivers. They are named, since each can be imported only where it can run.
_SUBCLASSES = {
    "textual.drivers.linux_driver:LinuxDriver": "tui.terminal.posix_driver:PosixDriver",
    "textual.drivers.windows_driver:WindowsDriver": "tui.terminal.windows_driver:ConsoleDriver",
    "textual.drivers.web_driver:WebDriver": "tui.terminal.web_driver:BrowserDriver",
}


def with_ordered_keys(driver: type[Driver]) -> type[Driver]:
    """The driver that Textual or TEXTUAL_DRIVER chose, reading through our parser. An unknown one is used as it is."""
    ours = _SUBCLASSES.get(f"{driver.__module__}:{driver.__name__}")
    return cast("type[Driver]", resolve_name(ours)) if ours else driver


def write_at_once(corner: Offset, strips: Iterable[Strip], console: Console) -> None:
    """Put lines on the terminal from their top left corner, while the event loop is busy."""
    text = "".join(f"{Control.move_to(corner.x, y)}{strip.render(console)}" for y, strip in enumerate(strips, corner.y))
    # The driver deals with a terminal that has gone, at its next write.
    with suppress(OSError):
        print(text, end="", file=sys.__stdout__, flush=True)
