"""What terminals send, as keys. These run on Windows too, whose driver feeds the same parser."""

import ctypes
import sys

import pytest
from textual import events

from tui.terminal.keys import key_of
from tui.terminal.parser import OrderedParser

LONG_COMMIT = "小鬼の王が目を覚ます"
SENT = [
    ("da9\x1b\r", "d a 9 escape enter"),
    ("\x1b:\x1bu\x1b1\x1b\x1b\t", "escape : escape u escape 1 escape escape tab"),
    (
        "\x1bb\x1bf\x1b\x7f\x1b[1;3D\x1b[1;3C\x1b\x1b[D",
        "alt+left alt+right alt+backspace alt+left alt+right alt+left",
    ),
    ("\x1b[A\x1bOB\x1b[Z\x1b[3~\x1bOP\x1b[[B\x1bOM\x1bOq\x10", "up down shift+tab delete f1 f2 enter 1 ctrl+p"),
    ("\x1b[27u\x1b[97;2u\x1b[32;2u\x1b[97;2;65u", "escape A space A"),
    ("\x1b[117;9u\x1b[117;9;117u\x1b[117;3u\x1b[13;5u\x1b[3;2~", "super+u super+u alt+u ctrl+enter shift+delete"),
    ("\x1b[57441;2u\x1b[57444;9u\x1b[57358u", ""),
    (f"\x1b[0;;{':'.join(str(ord(c)) for c in LONG_COMMIT)}u", " ".join(LONG_COMMIT)),
    ("\x1b[117~\x1b[?62;22c\x1b[Muuu\x1b[99999999999u\x1b[117;1:3ux", "x"),
    ("\x1b[200~a\x1bu\r\x1b[201~x", "'a\\x1bu\\r' x"),
    ("\x1bOzx\x1b[", "escape O z x escape ["),
]


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr("tui.terminal.parser.monotonic", lambda: now[0])
    return now


def names(messages):
    named = [repr(m.text) if isinstance(m, events.Paste) else key_of(m) for m in messages]
    return " ".join(filter(None, named))


@pytest.mark.parametrize("piece", [1, 3, 1000])
@pytest.mark.parametrize(("sent", "keys"), SENT, ids=range(len(SENT)))
def test_the_keys_are_the_same_however_the_input_is_cut(sent, keys, piece, clock):
    parser = OrderedParser()
    messages = [message for at in range(0, len(sent), piece) for message in parser.feed(sent[at : at + piece])]
    clock[0] = 1
    assert names([*messages, *parser.tick()]) == keys


def test_a_letter_soon_after_escape_is_a_key_of_its_own(clock):
    parser = OrderedParser()
    assert names(parser.feed("\x1b")) == ""
    clock[0] = 0.05
    assert names(parser.feed("f")) == "escape f"


@pytest.mark.skipif(sys.platform != "win32", reason="it reads a Windows console")
@pytest.mark.parametrize(
    ("reads", "keys"),
    [(["da9\x1b\r"], "d a 9 escape enter"), (["\0Y"], "Y"), (["a\ud83d", "\udc09"], "a 🐉")],
    ids=["Escape and then Enter", "Shift and then a letter", "an emoji in two reads"],
)
def test_windows_reads_the_keys_that_were_typed(monkeypatch, reads, keys):
    from textual.drivers import win32

    from tui.terminal.windows_driver import new_decoder, read_console

    waiting = iter(reads)

    def fill(_handle, records, _most, count):
        records = ctypes.cast(records, ctypes.POINTER(win32.INPUT_RECORD))
        text = next(waiting)
        for index, character in enumerate(text):
            records[index].EventType = 1
            records[index].Event.KeyEvent.bKeyDown = True
            records[index].Event.KeyEvent.uChar.UnicodeChar = character
        ctypes.cast(count, ctypes.POINTER(win32.wintypes.DWORD))[0] = len(text)

    monkeypatch.setattr(win32, "wait_for_handles", lambda handles, _: handles[0] or 1)
    monkeypatch.setattr(win32.KERNEL32, "ReadConsoleInputW", fill)
    parser, decoder = OrderedParser(), new_decoder()
    assert names([key for _ in reads for key in read_console(parser, decoder)]) == keys
