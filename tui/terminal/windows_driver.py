"""Textual's driver for Windows, reading through our parser."""

from codecs import IncrementalDecoder, getincrementaldecoder
from ctypes import byref, wintypes
from threading import Event, Thread

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver
from textual.events import Resize
from textual.geometry import Size
from textual.message import Message

from tui.terminal.parser import OrderedParser

_KEY_EVENT, _SIZE_EVENT = 1, 4
_MOST_RECORDS = 1024
_WAIT_MILLISECONDS = 30


def new_decoder() -> IncrementalDecoder:
    """A character such as an emoji comes as two halves, and a read may end between them."""
    return getincrementaldecoder("utf-16-le")("replace")


def read_console(parser: OrderedParser, decoder: IncrementalDecoder) -> list[Message]:
    """What the console reports within a short wait."""
    handle = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
    if win32.wait_for_handles([handle], _WAIT_MILLISECONDS) is None:
        return list(parser.tick())
    records, count = (win32.INPUT_RECORD * _MOST_RECORDS)(), wintypes.DWORD(0)
    win32.KERNEL32.ReadConsoleInputW(handle, byref(records), _MOST_RECORDS, byref(count))
    typed = ""
    resizes: list[Message] = []
    for record in records[: count.value]:
        if record.EventType == _KEY_EVENT:
            key = record.Event.KeyEvent
            # Textual's own reader also skips a record that has modifiers and no key.
            if key.bKeyDown and (key.wVirtualKeyCode or not key.dwControlKeyState):
                typed += key.uChar.UnicodeChar
        elif record.EventType == _SIZE_EVENT:
            cells = record.Event.WindowBufferSizeEvent.dwSize
            resizes = [Resize(Size(cells.X, cells.Y), Size(cells.X, cells.Y))]
    # A key with no character, such as Shift, is reported as NUL.
    typed = decoder.decode(typed.replace("\0", "").encode("utf-16-le", "surrogatepass"))
    return [*(parser.feed(typed) if typed else parser.tick()), *resizes]


class ConsoleDriver(WindowsDriver):
    """Textual's input thread makes its own parser, so ours runs in its place."""

    _reader: Thread | None = None

    def start_application_mode(self) -> None:
        # Textual's thread is given an event that is already set, and so ends before it reads anything.
        self.exit_event.set()
        super().start_application_mode()
        self.exit_event = Event()
        self._stop_reading = Event()
        self._reader = Thread(target=self._read_until_stopped)
        self._reader.start()

    def _read_until_stopped(self) -> None:
        parser, decoder = OrderedParser(), new_decoder()
        while not self._stop_reading.is_set():
            for message in read_console(parser, decoder):
                self.process_message(message)

    def disable_input(self) -> None:
        if self._reader:
            self._stop_reading.set()
            self._reader.join()
        super().disable_input()
