"""Containers: the frame round a view, with its scrollbar, and a plain box for layout."""

from typing import Any

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.message import Message
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.strip import Strip
from textual.widget import Widget

from tui.text.lines import Line, cut_line
from tui.widgets.lines_view import LinesView, cropped

# The corners, and the gaps that Textual leaves round a title.
_TITLE_MARGIN = 6


class Box(Widget):
    """It only arranges its children."""

    BLANK = True


class ViewScrollBar(ScrollBar):
    """Textual's scrollbar, for a view's `extent`, in whole cells. It is blank while all is in sight."""

    class Moved(Message):
        """It has scrolled its view."""

    def __init__(self, view: LinesView[Any]) -> None:
        super().__init__()
        self.view = view
        # With these two equal, a drag moves `position` by one for each cell.
        self.set_reactive(ScrollBar.window_size, self.window_virtual_size)
        # The rows that the thumb covers.
        self.thumb = range(0)
        self._drawn_for: object = None
        self._strips: list[Strip] = []

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn_for = None

    def _thumb_rows(self) -> range:
        height = len(self.view.strips())
        total, top, shown, _ = self.view.extent
        if shown >= total or height < 2:
            return range(0)
        length = max(1, min(height - 1, round(height * shown / total)))
        start = round((height - length) * top / (total - shown))
        return range(start, start + length)

    def _cell(self, roles: str, action: str) -> Strip:
        # Textual runs the action that the style under the pointer names.
        style = self.view.styled_screen.style_of(roles) + Style.from_meta({"@mouse.down": action})
        return Strip([Segment("▐" if roles else " ", style)], 1)

    def redraw(self) -> None:
        thumb, height = self._thumb_rows(), self.outer_size.height
        if self._drawn_for == (thumb, height):
            return
        self._drawn_for = thumb, height
        self.set_reactive(ScrollBar.position, thumb.start)
        self._strips = [self._cell("", "scroll_up")] * thumb.start
        self._strips += [self._cell("thumb", "grab")] * len(thumb)
        self._strips += [self._cell("", "scroll_down")] * (height - thumb.stop)
        if thumb != self.thumb:
            self.thumb = thumb
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.redraw()
        return cropped(self._strips, self.outer_size, crop)

    def _move_view(self, top: float) -> None:
        extent = self.view.extent
        if self.thumb:
            extent.drag_to(max(0, min(extent.total - extent.shown, round(top))))
            self.view.invalidate()
            self.post_message(self.Moved())

    def on_scroll_to(self, message: ScrollTo) -> None:
        extent = self.view.extent
        travel = max(1, self.view.outer_size.height - len(self.thumb))
        self._move_view((extent.total - extent.shown) * (message.y or 0) / travel)

    def on_scroll_up(self, _: ScrollUp) -> None:
        self._move_view(self.view.extent.top - self.view.extent.shown)

    def on_scroll_down(self, _: ScrollDown) -> None:
        self._move_view(self.view.extent.top + self.view.extent.shown)


class Pane(Widget):
    """A CSS border round a view. It shows the view's title and note, and a scrollbar while there is more to see."""

    ALLOW_SELECT = False

    def __init__(self, view: LinesView[Any], *, id: str, classes: str = "") -> None:
        self.view = view
        self._bars = [ViewScrollBar(view)] if view.SCROLLS else []
        super().__init__(view, *self._bars, id=id, classes=classes)
        self._labelled_for: object = None
        # Its border as Textual last rendered it. Every key paints over it, and few change it.
        self._frame: list[Strip] = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.view.get_content_height(container, viewport, width - self.view.styles.margin.width)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._labelled_for = None

    def _label(self, line: Line) -> Text | None:
        spans = cut_line(line, self.outer_size.width - _TITLE_MARGIN)
        style_of = self.view.styled_screen.style_of
        # A Text, because Textual would read a string as markup.
        return Text.assemble(*((text, style_of(roles)) for text, roles in spans)) if spans else None

    def redraw(self) -> None:
        view = self.view
        # Drawing the view is what sets its title, note and extent.
        view.redraw()
        if self._labelled_for != (labels := (self.outer_size, view.title, view.note)):
            self._labelled_for, self._frame = labels, []
            self.border_title, self.border_subtitle = self._label(view.title), self._label(view.note)
        for bar in self._bars:
            bar.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.redraw()
        self._frame = self._frame or super().render_lines(self.outer_size.region)
        return cropped(self._frame, self.outer_size, crop)

    def render_line(self, y: int) -> Strip:
        """Its children cover it, so it has only its border to render."""
        return Strip([], 0)

    def on_view_scroll_bar_moved(self) -> None:
        self.redraw()
