"""The bottom line: the keys that are of use just now."""

from functools import lru_cache

from tui.input.keymap import Hint, key_name
from tui.text.lines import Line, joined, line_cells
from tui.widgets.lines_view import LinesView

_GAP = "  "


def _is_range(key: str) -> bool:
    """Whether it stands for many keys, as `a-z` does."""
    return key[1:2] == "-"


@lru_cache(maxsize=64)
def _fitting(hints: tuple[Hint, ...], width: int) -> list[tuple[str, Line]]:
    """As many hints as fit, and always the last, each with its key."""
    parts: list[tuple[str, Line]] = []
    for key, label in hints:
        name = key if _is_range(key) else key_name(key)
        parts.append((key, ((name, "key"), (f" {label}" if key else label, "dim"))))
    while len(parts) > 1 and sum(line_cells(part) + len(_GAP) for _, part in parts) > width + 1:
        del parts[-2]
    return parts


class Footer(LinesView[tuple[Hint, ...]]):
    """A click's target is the hint's key."""

    def draw(self, hints: tuple[Hint, ...], width: int, height: int) -> list[Line]:
        return [((" ", ""), *joined((part for _, part in _fitting(hints, width)), (_GAP, "")))]

    def target_at(self, x: int, y: int) -> str | None:
        for key, part in _fitting(self.data or (), self.outer_size.width):
            x -= line_cells(part) + len(_GAP)
            if x < 0:
                return key if key and not _is_range(key) else None
        return None
