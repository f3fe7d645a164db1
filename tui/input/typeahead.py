"""Dropping what is typed after a key that failed, since it was typed for something that did not happen."""

from encounters.model.errors import shortened

_PAUSE_SECONDS = 0.5


class Typeahead:
    """`reason` is why letters are being dropped; it is empty while they are not."""

    def __init__(self) -> None:
        self.reason = self._dropped = ""
        self._last = 0.0

    def fail(self, reason: str, at: float) -> None:
        self.reason, self._dropped, self._last = reason, "", at

    def drop(self, key: str, at: float) -> str:
        """What to tell the GM if this key is dropped, and nothing if it is to act."""
        reason, paused = self.reason, at - self._last >= _PAUSE_SECONDS
        self.reason, self._last = "", at
        if not reason or paused:
            return ""
        if len(key) == 1 or key in ("space", "backspace", "tab"):
            self.reason = reason
            self._dropped += key if len(key) == 1 else " "
        elif key not in ("enter", "escape"):
            return ""
        dropped = shortened(self._dropped.strip(), 40) or "Space"
        return f"{reason} · Dropped what was typed next: {dropped}" if self._dropped else reason
