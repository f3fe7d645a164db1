"""One line of text being typed, with the usual editing keys."""

import re

from encounters.model import limits
from encounters.model.text import printable

_WORD_BEFORE = re.compile(r"[^ ,]*[ ,]*$")
_WORD_AFTER = re.compile(r"[ ,]*[^ ,]*")


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        # One past the limit is kept, so that an overlong paste is refused and not silently cut.
        text = printable(text[: max(0, limits.COMMAND_LENGTH + 1 - len(self.text))])
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def _word_start(self) -> int:
        found = _WORD_BEFORE.search(self.text, max(0, self.cursor - 200), self.cursor)
        return found.start() if found else 0

    def _word_end(self) -> int:
        found = _WORD_AFTER.match(self.text, self.cursor)
        return found.end() if found else len(self.text)

    def _delete_to(self, position: int) -> None:
        start, stop = sorted((self.cursor, max(0, position)))
        self.text, self.cursor = self.text[:start] + self.text[stop:], start

    def press(self, key: str) -> bool:
        """False if the key is not for editing."""
        match key:
            case "space":
                self.insert(" ")
            case "backspace":
                self._delete_to(self.cursor - 1)
            case "delete" | "ctrl+d":
                self._delete_to(self.cursor + 1)
            case "ctrl+w" | "ctrl+backspace" | "alt+backspace":
                self._delete_to(self._word_start())
            case "ctrl+delete" | "alt+delete" | "alt+d":
                self._delete_to(self._word_end())
            case "ctrl+u":
                self._delete_to(0)
            case "ctrl+k":
                self._delete_to(len(self.text))
            case "left" | "ctrl+b":
                self.cursor = max(0, self.cursor - 1)
            case "right" | "ctrl+f":
                self.cursor = min(len(self.text), self.cursor + 1)
            case "ctrl+left" | "alt+left" | "alt+b":
                self.cursor = self._word_start()
            case "ctrl+right" | "alt+right" | "alt+f":
                self.cursor = self._word_end()
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(self.text)
            case _ if len(key) == 1:
                self.insert(key)
            case _:
                return False
        return True
