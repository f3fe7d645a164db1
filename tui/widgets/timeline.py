"""The replay's timeline."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from encounters.view_models.progress import Landmark
from tui.text.lines import Line, Span, apart, joined, line_cells
from tui.widgets.lines_view import LinesView


class TimelineData(NamedTuple):
    """At `position`, of `total` steps."""

    landmarks: Sequence[Landmark]
    total: int
    position: int


def _step_at(cell: int, count: int, width: int) -> int:
    """The first step that is drawn in or after a cell."""
    return ceil(cell * max(1, count) / max(1, width - 1))


def _mark_between(kinds: Sequence[Landmark], first: int, beyond: int) -> Span | None:
    for kind in kinds:
        if bisect_left(kind.steps, first) < bisect_left(kind.steps, beyond):
            return kind.glyph, kind.tone
    return None


class Timeline(LinesView[TimelineData]):
    """The track, and under it the pointer with the legend on whichever side has room. A click's target is a step."""

    def draw(self, data: TimelineData, width: int, height: int) -> list[Line]:
        kinds = [kind for kind in data.landmarks if kind.glyph]
        here = data.position * (width - 1) // max(1, data.total)
        track: list[Span] = []
        for x in range(width):
            mark = _mark_between(kinds, _step_at(x, data.total, width), _step_at(x + 1, data.total, width))
            track.append(mark or (("━", "shield") if x <= here else ("─", "border")))
        runs = tuple((glyph * len(list(run)), role) for (glyph, role), run in groupby(track))
        legend = joined((((k.glyph, k.tone), (f" {k.name}", "dim")) for k in reversed(kinds)), ("  ", ""))
        pointer: Line = ((" " * here + "▲", "accent"),)
        if here < width - line_cells(legend) - 2:
            pointer = apart(pointer, legend, width)
        elif here > line_cells(legend) + 2:
            pointer = (*legend, (" " * (here - line_cells(legend)) + "▲", "accent"))
        return [runs, pointer]

    def target_at(self, x: int, y: int) -> int | None:
        return _step_at(x, self.data.total, self.outer_size.width) if self.data else None
