"""The replay's timeline."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from encounters.views.timeline import Landmark
from tui.lines import Line, Span, joined

# Where several fall in one cell, the first here shows.
_MARKS: dict[Landmark, Span] = {
    "ending": ("■", "good"),
    "death": ("†", "bad"),
    "form": ("◆", "accent"),
    "down": ("▼", "warn"),
    "round": ("┃", ""),
}
LEGEND: Line = joined(
    (((glyph, role), (f" {kind}", "dim")) for kind, (glyph, role) in reversed(_MARKS.items())), ("  ", "")
)


def cell_of(step: int, count: int, width: int) -> int:
    return step * (width - 1) // max(1, count)


def step_at(cell: int, count: int, width: int) -> int:
    """The first step that is drawn in or after a cell."""
    return -(-cell * max(1, count) // max(1, width - 1))


def timeline(marks: Mapping[Landmark, Sequence[int]], count: int, position: int, width: int) -> list[Line]:
    here, track = cell_of(position, count, width), list[Span]()
    for cell in range(width):
        first, beyond = step_at(cell, count, width), step_at(cell + 1, count, width)
        found = (m for kind, m in _MARKS.items() if bisect_left(marks[kind], first) < bisect_left(marks[kind], beyond))
        track.append(next(found, ("━", "agility") if cell <= here else ("─", "border")))
    return [tuple(track), ((" " * here + "▲", "accent"),)]
