"""Containers: the frame round a view, and a plain box for layout."""

from typing import Any

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.strip import Strip
from textual.widget import Widget

from tui.text.lines import Line, cut_line
from tui.widgets.lines_view import LinesView, cropped


class ViewScrollBar(ScrollBar):
    """Textual's scrollbar, for a view's `extent`, in whole cells. It is blank while all is in sight."""

    def __init__(self, view: LinesView[Any]) -> None:
        super().__init__()
        self.view = view
        # A drag then moves its `position` a cell for each cell.
        self.set_reactive(ScrollBar.window_size, self.window_virtual_size)
        self.thumb = range(0)
        self._made_for: object = None
        self._strips: list[Strip] = []

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._made_for = None

    def _thumb(self) -> range:
        height, (total, top, shown) = len(self.view.strips()), self.view.extent
        if shown >= total or height < 2:
            return range(0)
        length = max(1, min(height - 1, round(height * shown / total)))
        start = round((height - length) * top / (total - shown))
        return range(start, start + length)

    def _cell(self, roles: str, action: str) -> Strip:
        # Textual runs the action that the style under the pointer names.
        style = self.view.styled.style_of(roles) + Style.from_meta({"@mouse.down": action})
        return Strip([Segment(" ", style)], 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        self.thumb = thumb = self._thumb()
        size = self.outer_size
        if self._made_for != (thumb, size):
            self._made_for = thumb, size
            self.set_reactive(ScrollBar.position, thumb.start)
            self._strips = [self._cell("", "scroll_up")] * thumb.start
            self._strips += [self._cell("thumb", "grab")] * len(thumb)
            self._strips += [self._cell("", "scroll_down")] * (size.height - thumb.stop)
        return cropped(self._strips, size, crop)

    def _drag(self, top: float) -> None:
        total, _, shown = self.view.extent
        if self.thumb:
            self.view.drag_to(max(0, min(total - shown, round(top))))
            self.view.outdate()
            self.view.refresh()

    def on_scroll_to(self, message: ScrollTo) -> None:
        total, _, shown = self.view.extent
        travel = max(1, self.view.outer_size.height - len(self.thumb))
        self._drag((total - shown) * (message.y or 0) / travel)

    def on_scroll_up(self, _: ScrollUp) -> None:
        self._drag(self.view.extent.top - self.view.extent.shown)

    def on_scroll_down(self, _: ScrollDown) -> None:
        self._drag(self.view.extent.top + self.view.extent.shown)


# The corners, and the gaps that Textual leaves round a title.
_TITLE_MARGIN = 6
_NOTHING = Strip([], 0)


class Box(Widget):
    """It only arranges its children, which cover it."""

    BLANK = True


class Pane(Widget):
    """A CSS border round a view. It shows the view's title and note, and a scrollbar while there is more to see."""

    ALLOW_SELECT = False

    def __init__(self, view: LinesView[Any], *others: Widget, id: str, classes: str = "") -> None:
        bars = [ViewScrollBar(view)] if view.SCROLLS else []
        super().__init__(view, *others, *bars, id=id, classes=classes)
        self.view = view
        self._made_for: object = None
        self._frame: list[Strip] = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.view.get_content_height(container, viewport, width - self.view.styles.margin.width)

    def render_line(self, y: int) -> Strip:
        """Its children cover it, so it has nothing of its own to render."""
        return _NOTHING

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._made_for = None

    def place_as(self, classes: dict[str, bool]) -> None:
        """Set classes that only place it. Textual would style all that is in it again, and so draw that afresh."""
        if any(self.has_class(name) != wanted for name, wanted in classes.items()):
            self.update_classes(classes, update=False)
            self.app.stylesheet.apply(self)

    def _label(self, line: Line) -> Text | None:
        spans = cut_line(line, self.outer_size.width - _TITLE_MARGIN)
        # A Text, because Textual would read a string as markup.
        return Text.assemble(*((text, self.view.styled.style_of(roles)) for text, roles in spans)) if spans else None

    def _make_frame(self, width: int, height: int) -> list[Strip]:
        """Every row between the top and the bottom is the same, so Textual renders only one."""
        self.border_title, self.border_subtitle = self._label(self.view.title), self._label(self.view.note)
        top, *sides = super().render_lines(Region(0, 0, width, min(2, height)))
        bottom = super().render_lines(Region(0, height - 1, width, 1))
        return [top, *sides * (height - 2), *bottom][:height]

    def render_lines(self, crop: Region) -> list[Strip]:
        view, size = self.view, self.outer_size
        # Drawing is what sets its title and note.
        view.strips()
        if self._made_for != (size, view.title, view.note):
            self._made_for = size, view.title, view.note
            self._frame = self._make_frame(*size)
        return cropped(self._frame, size, crop)


class Overlay(Pane):
    """A pane that covers others."""


def reveal(widget: Widget, parent: Widget, shown: bool) -> None:
    """Show or hide a widget that need not be mounted at launch."""
    if shown and widget.parent is None:
        parent.mount(widget)
    if widget.parent is not None and widget.display != shown:
        widget.display = shown


def mount_hidden(widget: Widget, parent: Widget) -> None:
    """Mount a widget ahead of its first `reveal`."""
    if widget.parent is None:
        widget.display = False
        parent.mount(widget)
