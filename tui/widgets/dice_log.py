"""The dice log. It is anchored at a step, so only what is in view is ever narrated."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from encounters.model.battle import Battle
from encounters.model.events import Event
from encounters.session.format import Change, Step
from encounters.views.gm.narration import narrate, tell_changes
from tui.input.scrolling import LogScroll
from tui.text.lines import Line, fit, tinted
from tui.text.paragraphs import narration_lines
from tui.widgets.lines_view import Extent, LinesView

_MOST_KEPT = 512
# A step, and how many of its lines lie below the bottom edge.
Anchor = tuple[int, int]


class DiceLogData(Struct, eq=False):
    """The first `count` steps, with the `lit` one picked out and in view, and then any `unsaved` events.

    `changes` gives what an amendment changed, to go under the step that was then the last.
    """

    title: str
    steps: Sequence[Step]
    count: int
    battle: Battle
    scroll: LogScroll
    lit: int | None
    unsaved: Sequence[Event] = ()
    changes: Callable[[int], Sequence[Change]] = lambda _: ()


class _Window(Struct):
    """The `height` lines that are in view of a log of `count` steps."""

    lines_of: Callable[[int], list[Line]]
    count: int
    height: int

    def rows(self, anchor: Anchor) -> list[tuple[int, Line]]:
        """The lines in view, each with the number of its step."""
        number, below = anchor
        rows: list[tuple[int, Line]] = []
        while number and len(rows) < self.height:
            own = self.lines_of(number)
            end = len(own) - below
            rows[:0] = [(number, line) for line in own[max(0, end - self.height) : end]]
            number, below = number - 1, 0
        return rows[-self.height :]

    def moved(self, anchor: Anchor, down: int) -> Anchor:
        number, below = anchor[0], anchor[1] - down
        while below < 0 and number < self.count:
            number += 1
            below += len(self.lines_of(number))
        while number > 1 and below >= len(self.lines_of(number)):
            below -= len(self.lines_of(number))
            number -= 1
        return number, max(0, min(below, len(self.lines_of(number)) - 1))

    def settle(self, scroll: LogScroll, lit: int | None) -> list[tuple[int, Line]]:
        """Apply the moves that are waiting, and give the rows in view."""
        latest = self.count, 0
        # An undo may have taken away the step that the view was anchored at.
        start = scroll.anchor if scroll.anchor and scroll.anchor[0] <= self.count else latest
        anchor = self.moved(start, scroll.moved)
        if lit and lit != self.count and (lit, self.lines_of(lit)[0]) not in self.rows(anchor):
            # Bring the lit step's first line to the middle.
            anchor = self.moved((lit, len(self.lines_of(lit)) - 1), self.height // 2)
        rows = self.rows(anchor)
        if len(rows) < self.height and anchor != latest:
            anchor = self.moved(anchor, self.height - len(rows))
            rows = self.rows(anchor)
        scroll.anchor = None if anchor == latest else anchor
        return rows


class DiceLog(LinesView[DiceLogData]):
    """A click's target is the number of a step."""

    SCROLLS = True

    def __init__(self) -> None:
        super().__init__()
        self._kept: dict[int, tuple[Step, Sequence[Change], list[Line]]] = {}
        self._kept_for: tuple[object, ...] = ()

    def draw(self, data: DiceLogData, width: int, height: int) -> list[Line]:
        self.title = ((data.title, "title"),)
        gutter, scroll = max(2, len(str(len(data.steps)))), data.scroll
        kept_for = width, gutter, data.battle.namings
        if self._kept_for != kept_for or len(self._kept) > _MOST_KEPT:
            self._kept, self._kept_for = {}, kept_for

        def lines_of(number: int) -> list[Line]:
            step, changes = data.steps[number - 1], data.changes(number)
            kept = self._kept.get(number)
            if not kept or kept[0] is not step or kept[1] != changes:
                told = narrate(step.events, data.battle) + tell_changes(changes)
                lines = narration_lines(told, width - gutter - 2)
                self._kept[number] = step, changes, _numbered(lines, number, gutter)
            return self._kept[number][2]

        unsaved = _unsaved_lines(data, width, gutter)[-height:]
        room = height - len(unsaved)
        rows = _Window(lines_of, data.count, room).settle(scroll, data.lit) if data.count and room else []
        scroll.moved, scroll.page = 0, max(1, height - 1)
        self.targets = [number for number, _ in rows]
        self.note, self.extent = (), Extent()
        if unsaved:
            self.note = (("┆ not saved yet", "warn"),)
        if not rows:
            return unsaved or [((" No steps yet.", "dim"),)]
        first, last = rows[0][0], rows[-1][0]
        self.extent = Extent(data.count, first - 1, last - first + 1, partial(self._drag_to, scroll))
        if scroll.anchor and not unsaved:
            self.note = ((f"↓ {data.count - last or 'more'} later", "dim"),)
        return [_lit(line, width) if number == data.lit else line for number, line in rows] + unsaved

    def _drag_to(self, scroll: LogScroll, top: int) -> None:
        # An anchor is at the bottom edge. For the very top, step 1 will do, since `settle` then fills the pane.
        scroll.anchor = (top + self.extent.shown if top else 1), 0


def _numbered(lines: Sequence[Line], number: int, gutter: int) -> list[Line]:
    """A step's lines, with its number beside the first."""
    first, later = f" {number:>{gutter}} ", " " * (gutter + 2)
    return [((later if index else first, "border"), *line) for index, line in enumerate(lines)]


def _unsaved_lines(data: DiceLogData, width: int, gutter: int) -> list[Line]:
    if not data.unsaved:
        return []
    lines = narration_lines(narrate(data.unsaved, data.battle), width - gutter - 2)
    return [((f" {'┆':>{gutter}} ", "warn"), *line) for line in lines]


def _lit(line: Line, width: int) -> Line:
    (number, role), *rest = line
    return tinted(fit((("▌", "accent"), (number[1:], role), *rest), width), "cursor")
