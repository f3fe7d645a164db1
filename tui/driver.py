"""Textual's terminal driver, changed so that Escape is never lost. Windows keeps the stock one.

The stock reader holds back whatever follows Escape until typing pauses for a tenth of a second, and may then drop
the Escape: the keys meant for the next command would run as part of the cancelled one.
"""

import os
import re
import select
from codecs import getincrementaldecoder
from contextlib import suppress

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key

# Every sequence that a terminal sends us starts with Escape and one of these.
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O])")
_REST_OF_SEQUENCE_SECONDS = 0.025
_HUNG_UP = 129


class OrderedDriver(LinuxDriver):
    def _read(self, seconds: float) -> bytes:
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        # The terminal is gone and all is saved. Staying would only keep the log locked.
        os._exit(_HUNG_UP)

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            data = self._read(0.1)
            while data.endswith(b"\x1b") and (more := self._read(_REST_OF_SEQUENCE_SECONDS)):
                data += more
            for escapes, text in enumerate(_LONE_ESCAPE.split(decode(data))):
                if escapes:
                    self.process_message(Key("escape", "\x1b"))
                for message in parser.feed(text) if text else ():
                    self.process_message(message)
            for message in parser.tick():
                self.process_message(message)
