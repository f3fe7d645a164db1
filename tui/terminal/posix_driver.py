"""Textual's driver for Linux and macOS, reading through our parser and writing at once."""

import os
import select
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import NoReturn

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui.terminal.parser import OrderedParser

# Textual asks the kitty protocol for every key, a bare Shift included. We want only Escape told apart from Alt.
_REPORT_ALL_KEYS, _DISAMBIGUATE = "\x1b[>25u", "\x1b[>1u"
_HUNG_UP = 129
_STANDARD_OUTPUT = 1


def _hang_up() -> NoReturn:
    """The terminal is gone and all is saved. Staying would only keep the log locked."""
    os._exit(_HUNG_UP)


class OrderedDriver(LinuxDriver):
    def write(self, data: str) -> None:
        """Textual would hand it to a thread, and draw on standard error, which may have been redirected."""
        unwritten = (_DISAMBIGUATE if data == _REPORT_ALL_KEYS else data).encode(errors="replace")
        while unwritten:
            try:
                unwritten = unwritten[os.write(_STANDARD_OUTPUT, unwritten) :]
            except BlockingIOError:
                # Another program has left the terminal in a mode that does not wait.
                select.select([], [_STANDARD_OUTPUT], [])
            except OSError:
                _hang_up()

    def send_message(self, message: Message) -> None:
        # The stock way starts a task for each key.
        self._app.post_message(message)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        _hang_up()

    def run_input_thread(self) -> None:
        parser, decode = OrderedParser(), getincrementaldecoder("utf-8")("replace").decode
        data = b""
        while not self.exit_event.is_set():
            # Just after input, an Escape may be waiting to be told from the start of a sequence.
            data = self._read(0.03 if data else 0.1)
            for message in parser.feed(decode(data)) if data else parser.tick():
                self.process_message(message)
