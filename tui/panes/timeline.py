"""The replay's timeline."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import groupby

from encounters.views.timeline import Landmark
from tui.lines import Line, Span, apart, joined, line_cells

# Where several fall in one cell, the first here shows.
_MARKS: dict[Landmark, Span] = {
    "ending": ("■", "good"),
    "death": ("†", "bad"),
    "form": ("◆", "accent"),
    "down": ("▼", "warn"),
    "round": ("┃", ""),
}
_LEGEND: Line = joined(
    (((glyph, role), (f" {kind}", "dim")) for kind, (glyph, role) in reversed(_MARKS.items())), ("  ", "")
)


def step_at(cell: int, count: int, width: int) -> int:
    """The first step that is drawn in or after a cell."""
    return -(-cell * max(1, count) // max(1, width - 1))


class Timeline:
    def __init__(self, marks: Mapping[Landmark, Sequence[int]], count: int) -> None:
        self._marks, self._count = marks, count
        self._cells: list[Span | None] = []

    def _mark_in(self, cell: int, width: int) -> Span | None:
        first, beyond = step_at(cell, self._count, width), step_at(cell + 1, self._count, width)
        for kind, mark in _MARKS.items():
            if bisect_left(self._marks[kind], first) < bisect_left(self._marks[kind], beyond):
                return mark
        return None

    def draw(self, position: int, width: int) -> list[Line]:
        """The track, and under it the pointer with the legend on whichever side has room."""
        if len(self._cells) != width:
            self._cells = [self._mark_in(cell, width) for cell in range(width)]
        here, legend = position * (width - 1) // max(1, self._count), line_cells(_LEGEND)
        cells = (mark or (("━", "agility") if x <= here else ("─", "border")) for x, mark in enumerate(self._cells))
        track = tuple((glyph * len(list(run)), role) for (glyph, role), run in groupby(cells))
        pointer: Line = ((" " * here + "▲", "accent"),)
        if here < width - legend - 2:
            pointer = apart(pointer, _LEGEND, width)
        elif here > legend + 2:
            pointer = (*_LEGEND, (" " * (here - legend) + "▲", "accent"))
        return [track, pointer]
