"""The base of every pane's widget: data in, and lines out. Only the lines that change are painted again."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, cast

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.text.lines import BLANK, Line, Span, fit

_ROLES = (
    "dim border title head key accent good warn bad hero vital shield now "
    "cursor bar picked changed caret thumb acting turn alarm"
)
_MOST_STRIPS_KEPT = 256
Data = TypeVar("Data")


class StyledScreen(Screen[None]):
    """A screen whose component classes are the roles of text. Its widgets share them, so each is styled once."""

    COMPONENT_CLASSES = set(_ROLES.split())  # noqa: RUF012 - Textual's own convention

    def __init__(self) -> None:
        super().__init__()
        self._role_styles: dict[str, Style] = {}
        self.segment_of = lru_cache(maxsize=4096)(self._segment_of)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}
        self.segment_of.cache_clear()

    def _segment_of(self, span: Span) -> Segment:
        text, roles = span
        return Segment(text, self.style_of(roles))

    def style_of(self, roles: str) -> Style:
        """The style of space-separated roles, after Textual's colour filters."""
        if roles not in self._role_styles:
            known = [role for role in roles.split() if role in StyledScreen.COMPONENT_CLASSES]
            parts = [self.get_component_rich_style(role, partial=True) for role in known]
            segments = [Segment(" ", Style.combine([self.rich_style, *parts]))]
            for line_filter in self.get_line_filters():
                segments = line_filter.apply(segments, self.background_colors[1])
            self._role_styles[roles] = segments[0].style or Style.null()
        return self._role_styles[roles]


class Extent(NamedTuple):
    """How much of a view is in sight, in any one unit: `shown` of `total`, from `top` on. `drag_to` sets `top`."""

    total: int = 0
    top: int = 0
    shown: int = 0
    drag_to: Callable[[int], None] = lambda top: None


def cropped(strips: list[Strip], size: Size, crop: Region) -> list[Strip]:
    """The part of a widget's strips that Textual asks for."""
    if crop.size == size:
        return strips
    return [strip.crop(crop.x, crop.right) for strip in strips[crop.y : crop.bottom]]


class _FromView(Message):
    def __init__(self, view: "LinesView[Any]", value: Any) -> None:
        super().__init__()
        self.view, self.value = view, value

    @property
    def control(self) -> Widget:
        return self.view


class LinesView(Widget, Generic[Data]):
    """A subclass writes `draw`, which may also set the `title`, `note` and `extent` that its pane shows.

    It hands Textual finished strips, so CSS gives it only a size and a margin. A border or padding goes on its pane.
    """

    ALLOW_SELECT = False
    # Whether its pane has a scrollbar.
    SCROLLS = False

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
        # The size that its strips were drawn for, or None if they are out of date.
        self._drawn_for: Size | None = None
        self._strips: list[Strip] = []
        self._strip_of: dict[Line, Strip] = {}

    def draw(self, data: Data, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def target_at(self, x: int, y: int) -> object:
        return self.targets[y] if y < len(self.targets) else None

    def show(self, data: Data) -> None:
        """Take new data. A view that scrolls is drawn again regardless, since its place may have moved."""
        if data != self.data or self.extent.total:
            self.data = data
            self.invalidate()

    def clear(self) -> None:
        self.data = None
        self.invalidate()

    def invalidate(self) -> None:
        self._drawn_for = None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strip_of = {}
        self.invalidate()

    @cached_property
    def styled_screen(self) -> StyledScreen:
        return cast(StyledScreen, self.screen)

    def redraw(self) -> None:
        """Draw it if its data or its size has changed, and have Textual paint the lines that differ."""
        if self._drawn_for == self.outer_size:
            return
        self._drawn_for = self.outer_size
        width, height = self.outer_size
        lines = self.draw(self.data, width, height)[:height] if self.data is not None and width and height else []
        before = self._strips
        same_width = bool(before) and before[0].cell_length == width
        if not same_width or len(self._strip_of) > _MOST_STRIPS_KEPT:
            self._strip_of = {}
        self._strips = [self._strip(line, width) for line in [*lines, *[BLANK] * (height - len(lines))]]
        # After a change of size, Textual paints all of it anyway.
        if same_width and len(before) == height:
            changed = [Region(0, y, width, 1) for y in range(height) if self._strips[y] is not before[y]]
            if changed:
                self.refresh(*changed)

    def _strip(self, line: Line, width: int) -> Strip:
        if (strip := self._strip_of.get(line)) is None:
            strip = self._strip_of[line] = Strip(map(self.styled_screen.segment_of, fit(line, width)), width)
        return strip

    def strips(self) -> list[Strip]:
        self.redraw()
        return self._strips

    def render_lines(self, crop: Region) -> list[Strip]:
        return cropped(self.strips(), self.outer_size, crop)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (target := self.target_at(event.x, event.y)) is not None:
            self.post_message(self.Clicked(self, target))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(self, 1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(self, -1))


class FittedView(LinesView[Data]):
    """A view whose height depends on its data. A subclass writes `height_for`, and app.tcss says `height: auto`."""

    # What the last layout offered it, and the height that it asked for.
    _offered_width = _offered_room = _asked_height = 0

    def height_for(self, data: Data, width: int, room: int) -> int:
        """The lines that it wants, where there is `room` for so many. It must not depend on any view being drawn."""
        raise NotImplementedError

    def _height_wanted(self) -> int:
        if self.data is None or not self._offered_width:
            return 0
        return self.height_for(self.data, self._offered_width, self._offered_room)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._offered_width, self._offered_room = width, viewport.height
        self._asked_height = self._height_wanted()
        return self._asked_height

    def refit(self) -> bool:
        """Ask for a layout if it now wants another height, and say whether it did."""
        wanted = self._height_wanted()
        if wanted == self._asked_height:
            return False
        self._asked_height = wanted
        self.refresh(layout=True)
        return True
