"""Textual's driver for Linux and macOS, reading through our parser and writing at once."""

import asyncio
import os
import select
import signal
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui.terminal.parser import OrderedParser

# Textual asks the kitty protocol for every key, a bare Shift included. We want only Escape told apart from Alt.
_REPORT_ALL_KEYS, _DISAMBIGUATE = "\x1b[>25u", "\x1b[>1u"
_HUNG_UP = 128 + signal.SIGHUP
_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2


class PosixDriver(LinuxDriver):
    """When the terminal closes, the app ends as on any other quit: the log is let go, and a recap is finished."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.loop = app, asyncio.get_running_loop()
        self._has_terminal = self._terminal_is_lent = False
        signal.signal(signal.SIGHUP, self._leave)
        signal.signal(signal.SIGCONT, self._continue)
        # Once the loop has any handler, every signal wakes it. Otherwise one that lands on another thread waits.
        self.loop.add_signal_handler(signal.SIGURG, lambda: None)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._has_terminal = True

    def stop_application_mode(self) -> None:
        self._has_terminal = False
        super().stop_application_mode()

    @contextmanager
    def no_automatic_restart(self) -> Iterator[None]:
        """Textual is in this block while the user's editor has the terminal."""
        self._terminal_is_lent = True
        try:
            with super().no_automatic_restart():
                yield
        finally:
            self._terminal_is_lent = False

    def _continue(self, *_: object) -> None:
        """Textual's handler assumes that SIGTSTP came first. After any other stop it starts a second input thread."""
        if self.app.is_running and not self._terminal_is_lent:
            if self._has_terminal:
                self.suspend_application_mode()
            self.resume_application_mode()

    def _leave(self, *_: object) -> None:
        if not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.app.exit, None, _HUNG_UP)

    def _hang_up(self) -> None:
        """The terminal is gone, so whatever is still to be written goes nowhere."""
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, _STANDARD_OUTPUT)
        os.dup2(nowhere, _STANDARD_ERROR)
        self._leave()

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
                self._hang_up()

    def send_message(self, message: Message) -> None:
        # The stock way starts a task for each key.
        self.app.post_message(message)

    def _read(self, seconds: float) -> bytes | None:
        """What is typed within that time, or None if the terminal is gone."""
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        return None

    def run_input_thread(self) -> None:
        parser, decode = OrderedParser(), getincrementaldecoder("utf-8")("replace").decode
        data: bytes | None = b""
        while not self.exit_event.is_set():
            # Just after input, an Escape may be waiting to be told from the start of a sequence.
            data = self._read(0.03 if data else 0.1)
            if data is None:
                self._hang_up()
                return
            for message in parser.feed(decode(data)) if data else parser.tick():
                self.process_message(message)
