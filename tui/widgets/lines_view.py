"""The base of every pane's widget: data in, and lines out. A line that stays keeps its strip."""

from collections.abc import Sequence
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

_ROLES = "dim border title head key accent good warn bad hero vital shield now cursor bar picked changed caret thumb"


class StyledScreen(Screen[None]):
    """A screen whose component classes are the roles. Its widgets share them, since each costs time at launch."""

    COMPONENT_CLASSES = set(_ROLES.split())  # noqa: RUF012 - Textual's own convention

    def __init__(self) -> None:
        super().__init__()
        self._role_styles: dict[str, Style] = {}
        self._background: list[Strip] = []
        self.segment_of = lru_cache(maxsize=4096)(self._segment_of)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles, self._background = {}, []
        self.segment_of.cache_clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        """It is blank. The strips are kept, by which the painter knows that it has not changed."""
        if len(self._background) != crop.height or self._background[0].cell_length != crop.width:
            self._background = [Strip.blank(crop.width, self.style_of(""))] * crop.height
        return self._background

    def _segment_of(self, span: Span) -> Segment:
        text, roles = span
        return Segment(text, self.style_of(roles))

    def style_of(self, roles: str) -> Style:
        """The style of space-separated roles, as it is to be painted."""
        if roles not in self._role_styles:
            known = [role for role in roles.split() if role in StyledScreen.COMPONENT_CLASSES]
            parts = [self.get_component_rich_style(role, partial=True) for role in known]
            segments = [Segment(" ", Style.combine([self.rich_style, *parts]))]
            for line_filter in self.get_line_filters():
                segments = line_filter.apply(segments, self.background_colors[1])
            self._role_styles[roles] = segments[0].style or Style.null()
        return self._role_styles[roles]


Data = TypeVar("Data")
_MOST_KEPT = 256


class Extent(NamedTuple):
    """How much of a view is in sight, in any one unit: `shown` of `total`, from `top` on."""

    total: int = 0
    top: int = 0
    shown: int = 0


def cropped(strips: list[Strip], size: Size, crop: Region) -> list[Strip]:
    """Part of a widget's strips. The whole is the same list, by which the painter knows that nothing has changed."""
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

    It has no border or padding of its own, which would cost a third more for each key.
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
        self._drawn_for: Size | None = None
        self._strips: list[Strip] = []
        self._strip_of: dict[Line, Strip] = {}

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
            self.outdate()

    @cached_property
    def styled(self) -> StyledScreen:
        """Its screen, which Textual would look for among its ancestors each time."""
        return cast(StyledScreen, self.screen)

    def outdate(self) -> None:
        """Have it drawn again for the next frame."""
        self._drawn_for = None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strip_of = {}
        self.outdate()

    def strips(self) -> list[Strip]:
        """All its lines, drawn now if its data or its size has changed."""
        if self._drawn_for != (size := self.outer_size):
            self._drawn_for = width, height = size
            lines = [] if self.data is None or not size.area else self.draw(self.data, width, height)[:height]
            self._make_strips([*lines, *[BLANK] * (height - len(lines))], width)
        return self._strips

    def _make_strips(self, lines: list[Line], width: int) -> None:
        known = self._strip_of if self._strips and self._strips[0].cell_length == width else {}
        self._strips, segment_of = [], self.styled.segment_of
        for line in lines:
            if (strip := known.get(line)) is None:
                strip = known[line] = Strip(map(segment_of, fit(line, width)), width)
            self._strips.append(strip)
        if len(known) > _MOST_KEPT:
            known = dict(zip(lines, self._strips, strict=True))
        self._strip_of = known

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
    """A view whose height goes by its data."""

    _wanted = _width = _room = 0

    def refit(self) -> bool:
        """Ask for a new layout if it wants another height than it did."""
        before, self._wanted = self._wanted, self._height_wanted()
        if self._wanted != before:
            self.refresh(layout=True)
        return self._wanted != before

    def _height_wanted(self) -> int:
        return 0 if self.data is None else self.height_for(self.data, self._width, self._room)

    def height_for(self, data: Data, width: int, room: int) -> int:
        """The lines that it wants, where there is `room` for so many."""
        raise NotImplementedError

    def room_in(self, container: Size, viewport: Size) -> int:
        return viewport.height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._width, self._room = width, self.room_in(container, viewport)
        self._wanted = self._height_wanted()
        return self._wanted
