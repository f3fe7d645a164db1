"""Textual's input parser, changed so that no key is lost or mistaken.

The stock one holds back whatever follows Escape and may then drop the Escape, so that the keys meant for the next
command run as part of the cancelled one. It also types out any sequence that it does not know.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from time import monotonic

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.constants import ESCAPE_DELAY
from textual.events import Key, Paste
from textual.keys import Keys
from textual.message import Message

ESCAPE = "\x1b"
# Option or Alt with an arrow or Backspace. Escape before any other key is Escape, and then that key.
_WORD_KEYS = {
    "\x1bb": "alt+left",
    "\x1bf": "alt+right",
    "\x1b\x1b[D": "alt+left",
    "\x1b\x1b[C": "alt+right",
    "\x1b\x7f": "alt+backspace",
    "\x1b\x08": "alt+backspace",
}
_KNOWN_SEQUENCES = [*_WORD_KEYS, *(sequence for sequence in ANSI_SEQUENCES_KEYS if sequence.startswith("\x1bO"))]
_SEQUENCE = re.compile(
    "|".join(
        [
            *map(re.escape, _KNOWN_SEQUENCES),
            r"\x1b\[M...",  # An old terminal's mouse.
            r"\x1b\[\[[A-E]",  # The Linux console's function keys.
            r"\x1b\[\d+\$",  # rxvt's shifted keys.
            r"\x1b\[[0-?]*[ -/]*[@-~]",  # The standard form.
        ]
    ),
    re.DOTALL,
)
# The start of any of those.
_UNFINISHED = re.compile(r"\x1b(?:\x1b\[?|O|\[(?:M.{0,2}|\[|[0-?]*[ -/]*))?", re.DOTALL)
# The mouse, focus, a new size, and the answers to Textual's questions.
_REPORT = re.compile(r"\x1b\[(?:<\d+;-?\d+;-?\d+[Mm]|[IO]|48(?:;\d+(?::[\d:]*)?){4}t|\?\d+;\d\$y)")
_LONGEST_REPORT = 32
_NUMBERED_KEY = re.compile(r"\x1b\[(\d*)(?:;\d*(?:;[\d:]*)?)?([u~A-HP-S])")
# How long a lone Escape, and a sequence that has begun, wait for more. A slow link needs ESCDELAY to be longer.
_ESCAPE_SECONDS = ESCAPE_DELAY if os.environ.get("ESCDELAY") else 0.025
_SEQUENCE_SECONDS = max(0.25, _ESCAPE_SECONDS)


class OrderedParser(XTermParser):
    """It cuts the input into whole sequences, and has Textual read only those that it knows."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        # Input that may be the start of a sequence, and when to stop waiting for the rest.
        self._held = ""
        self._held_until = 0.0
        self._pasting = False

    def feed(self, data: str) -> Iterable[Message]:
        # A busy machine may be late with the rest of a sequence, but a letter after a pause is a key of its own.
        late = list(self.tick()) if self._held == ESCAPE and not data.startswith("[") else []
        self._held += data
        messages = [*late, *self._take_whole()]
        self._held_until = monotonic() + (_SEQUENCE_SECONDS if self._held.strip(ESCAPE) else _ESCAPE_SECONDS)
        return messages

    def tick(self) -> Iterable[Message]:
        """Stop waiting, if it is time. Escape and at most one character were typed; more is a broken sequence."""
        if self._pasting or not self._held or monotonic() < self._held_until:
            return []
        held, self._held = self._held, ""
        return self._typed(held) if len(held.lstrip(ESCAPE)) < 2 else []

    def _take_whole(self) -> Iterator[Message]:
        while held := self._held:
            if self._pasting:
                text, ended, rest = held.partition(BRACKETED_PASTE_END)
                if not ended:
                    return
                self._held, self._pasting = rest, False
                yield Paste(text)
            elif not held.startswith(ESCAPE):
                text, escape, rest = held.partition(ESCAPE)
                self._held = escape + rest
                yield from self._typed(text)
            elif _UNFINISHED.fullmatch(held):
                return
            elif found := _SEQUENCE.match(held):
                self._held = held[found.end() :]
                yield from self._sequence(found[0])
            else:
                self._held = held[1:]
                yield from self._typed(ESCAPE)

    def _typed(self, text: str) -> list[Message]:
        return [key for character in text for key in self._sequence_to_key_events(character)]

    def _sequence(self, sequence: str) -> Iterable[Message]:
        if sequence == BRACKETED_PASTE_START:
            self._pasting = True
            return []
        if sequence in _WORD_KEYS:
            return [Key(_WORD_KEYS[sequence], None)]
        if _REPORT.fullmatch(sequence):
            return super().feed(sequence) if len(sequence) <= _LONGEST_REPORT else []
        if found := _NUMBERED_KEY.fullmatch(sequence):
            return self._numbered_key(sequence, found[1] or "1", found[2])
        # Textual's table spells Alt with some keys as two keys, the first of them Escape.
        keys = ANSI_SEQUENCES_KEYS.get(sequence)
        if isinstance(keys, tuple):
            return [Key(keys[0].value, None)] if len(keys) == 1 and keys[0] != Keys.Ignore else []
        return self._typed(keys) if isinstance(keys, str) else []

    def _numbered_key(self, sequence: str, number: str, ending: str) -> list[Key]:
        # Textual would read an unknown function key's number as a character.
        if ending == "u" or number + ending in FUNCTIONAL_KEYS:
            with suppress(ValueError, OverflowError):
                return [key.copy() for key in self._parse_extended_key(sequence) or ()]
        return []
