"""The replay's screen: the battle's panes, and a timeline under them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from textual import on
from textual.timer import Timer
from textual.widget import Widget

from encounters.view_models.progress import Landmark
from tui.controllers.replay import ReplayController
from tui.input.mode import Prompt
from tui.screens.battle import BattleScreen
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


class ReplayScreen(BattleScreen[ReplayController]):
    def __init__(self) -> None:
        super().__init__()
        self.timeline = Timeline()
        self._pace: float | None = None
        self._autoplay: Timer | None = None

    def compose_body(self) -> Iterable[Widget]:
        yield from super().compose_body()
        yield self.timeline

    def show_body(self, prompt: Prompt) -> None:
        super().show_body(prompt)
        replay = self.controller
        self.timeline.show(TimelineData(replay.landmarks, replay.total, replay.position))
        self._play_at(replay.steps_a_second if replay.playing else None)

    def on_screen_suspend(self) -> None:
        self._play_at(None)

    def _play_at(self, pace: float | None) -> None:
        if pace != self._pace:
            if self._autoplay:
                self._autoplay.stop()
            self._pace = pace
            self._autoplay = self.set_interval(1 / pace, self._play_on) if pace else None

    def _play_on(self) -> None:
        self.controller.play_on()

    @on(LinesView.Clicked, "Timeline")
    def _timeline_clicked(self, message: LinesView.Clicked) -> None:
        self.controller.seek(message.value)

    @on(LinesView.Wheeled, "Timeline")
    def _timeline_wheeled(self, message: LinesView.Wheeled) -> None:
        self.controller.seek(self.controller.position + message.value)
