"""The one widget: it shows a screen's patches line by line, and repaints only what changed."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.lines import BLANK, Line, Patch, fit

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
        self._segments = lru_cache(maxsize=512)(self._segments_of)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._style.cache_clear()
        self._segments.cache_clear()

    def _style_of(self, roles: str) -> Style:
        known = (role for role in roles.split() if role in self.COMPONENT_CLASSES)
        return Style.combine([self.rich_style, *(self.get_component_rich_style(role, partial=True) for role in known)])

    def _segments_of(self, line: Line, width: int) -> list[Segment]:
        # Strips are not what is kept: each holds seven caches, and a thousand of them slow the collector.
        segments = list(Segment.simplify(Segment(text, self._style(roles)) for text, roles in fit(line, width) if text))
        for line_filter in self.get_line_filters():
            segments = line_filter.apply(segments, self.background_colors[1])
        return segments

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
        pieces = self._rows[y] or [(0, self._drawn_for[0], BLANK)]
        return Strip(
            [segment for _, width, line in pieces for segment in self._segments(line, width)], self._drawn_for[0]
        )

    def render_lines(self, crop: Region) -> list[Strip]:
        """The stock method adds borders and padding, of which there are none, at a third of a key's time."""
        if self._drawn_for != self.size:
            self._compose_rows()
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
