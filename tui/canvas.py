"""The one widget: it shows a screen's patches line by line, and repaints only what changed."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.lines import Line, Patch, fit

Piece = tuple[int, int, Line]
_ROLES = "dim border title head key accent good warn bad hero foe agility endurance now cursor bar picked changed caret"


class Canvas(Widget):
    COMPONENT_CLASSES = set(_ROLES.split())  # noqa: RUF012 - Textual's own convention
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Patch]]) -> None:
        super().__init__()
        self._draw = draw
        self._rows: list[list[Piece]] = []
        self._drawn_for = 0, 0
        self._style = lru_cache(maxsize=None)(self._style_of)
        self._segments = lru_cache(maxsize=1024)(self._segments_of)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._style.cache_clear()
        self._segments.cache_clear()

    def _style_of(self, roles: str) -> Style:
        known = (role for role in roles.split() if role in self.COMPONENT_CLASSES)
        return Style.combine([self.rich_style, *(self.get_component_rich_style(role, partial=True) for role in known)])

    def _segments_of(self, line: Line, width: int) -> list[Segment]:
        return [Segment(text, self._style(roles)) for text, roles in fit(line, width) if text]

    def _compose_rows(self) -> None:
        self._drawn_for = width, height = self.size
        self._rows = [[] for _ in range(height)]
        for patch in sorted(self._draw(width, height), key=lambda patch: patch.x):
            for row, line in zip(self._rows[patch.y :], patch.lines, strict=False):
                row.append((patch.x, patch.width, line))

    def redraw(self) -> None:
        before, size = self._rows, self._drawn_for
        if size != self.size or not size[1]:
            self.refresh()
            return
        self._compose_rows()
        changed = [
            Region(x, y, width, 1)
            for y, (old, new) in enumerate(zip(before, self._rows, strict=True))
            if old != new
            for x, width, line in new
            if (x, width, line) not in old
        ]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        if self._drawn_for != self.size:
            self._compose_rows()
        segments = [segment for _, width, line in self._rows[y] for segment in self._segments(line, width)]
        return Strip(segments, self._drawn_for[0]) if segments else Strip.blank(self._drawn_for[0], self.rich_style)
