"""The base of every pane's widget: data in, lines out, and only changed lines repainted."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.text.lines import BLANK, Line, fit
from tui.widgets.roles import StyledScreen

Data = TypeVar("Data")


class Extent(NamedTuple):
    """How much of a view is in sight, in any one unit: `shown` of `total`, from `top` on."""

    total: int = 0
    top: int = 0
    shown: int = 0


class _FromView(Message):
    def __init__(self, view: "LinesView[Any]", value: Any) -> None:
        super().__init__()
        self.view, self.value = view, value

    @property
    def control(self) -> Widget:
        return self.view


class LinesView(Widget, Generic[Data]):
    """A subclass writes `draw`, which may also set the `title`, `note` and `extent` that its pane shows.

    It has no border or padding of its own, which would cost a third more for each key.
    """

    ALLOW_SELECT = False

    class Clicked(_FromView):
        """Its `value` is whatever `target_at` found under the pointer."""

    class Wheeled(_FromView):
        """Its `value` is 1 for a turn downwards and -1 for one upwards."""

    def __init__(self) -> None:
        super().__init__()
        self.data: Data | None = None
        self.title: Line = BLANK
        self.note: Line = BLANK
        self.extent = Extent()
        # What a click on each line means.
        self.targets: Sequence[object] = ()
        # The lines that have changed, which its screen is to paint.
        self.unpainted: set[int] = set()
        self.after_draw: Callable[[], None] = lambda: None
        self._drawn_for: Size | None = None
        self._lines: list[Line] = []
        self._strips: dict[Line, Strip] = {}

    def draw(self, data: Data, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def target_at(self, x: int, y: int) -> object:
        return self.targets[y] if y < len(self.targets) else None

    def drag_to(self, top: int) -> None:
        """Scroll to a place in the units of its `extent`."""

    def show(self, data: Data) -> None:
        """Take new data. A view that scrolls is drawn again regardless, since its place may have moved."""
        if data != self.data or self.extent.total:
            self.data = data
            self.redraw()

    def redraw(self) -> None:
        if self._drawn_for != self.outer_size:
            self._drawn_for = None
            self.refresh()
            return
        before = self._lines
        self._draw_lines()
        self.unpainted.update(y for y, line in enumerate(self._lines) if line != before[y])

    def style_of(self, roles: str) -> Style:
        return cast(StyledScreen, self.screen).style_of(roles)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def _draw_lines(self) -> None:
        self._drawn_for = width, height = size = self.outer_size
        lines = [] if self.data is None or not size.area else self.draw(self.data, width, height)[:height]
        self._lines = [*lines, *[BLANK] * (height - len(lines))]
        # A line that has only moved, as in a log, keeps its strip.
        self._strips = {line: strip for line in lines if (strip := self._strips.get(line)) is not None}
        self.after_draw()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y]
        if (strip := self._strips.get(line)) is None:
            width, style_of = self.outer_size.width, cast(StyledScreen, self.screen).style_of
            segments = [Segment(text, style_of(roles)) for text, roles in fit(line, width) if text]
            strip = self._strips[line] = Strip(segments, width)
        return strip

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.outer_size:
            self._strips = {}
            self.unpainted.clear()
            self._draw_lines()
        strips = [self.render_line(y) for y in crop.line_range]
        return strips if crop.width == self.outer_size.width else [s.crop(crop.x, crop.right) for s in strips]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (target := self.target_at(event.x, event.y)) is not None:
            self.post_message(self.Clicked(self, target))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(self, 1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(self, -1))


class FittedView(LinesView[Data]):
    """A view whose height goes by its data."""

    _wanted: int | None = None
    _room = 0

    def show(self, data: Data) -> None:
        if data != self.data:
            wanted = self.height_for(data, self.outer_size.width, self._room)
            if wanted != self._wanted:
                self.refresh(layout=True)
        super().show(data)

    def height_for(self, data: Data, width: int, room: int) -> int:
        """The lines that it wants, where there is `room` for so many."""
        raise NotImplementedError

    def room_in(self, container: Size, viewport: Size) -> int:
        return viewport.height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._room = self.room_in(container, viewport)
        self._wanted = 0 if self.data is None else self.height_for(self.data, width, self._room)
        return self._wanted
