"""Containers: the frame round a view, and a plain box for layout."""

from typing import Any

from rich.text import Text
from textual.geometry import Size
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.strip import Strip
from textual.widget import Widget

from tui.text.lines import Line, cut_line
from tui.widgets.lines_view import LinesView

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
        super().__init__(view, *others, id=id, classes=classes)
        self.view = view
        view.after_draw = self._follow_view
        self._labels: tuple[Line, Line] | None = None
        self._bar: ScrollBar | None = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.view.get_content_height(container, viewport, width - self.view.styles.margin.width)

    def render_line(self, y: int) -> Strip:
        """Its children cover it, so it has nothing of its own to render."""
        return _NOTHING

    def notify_style_update(self) -> None:
        super().notify_style_update()
        if self._labels:
            self._labels = None
            self.call_later(self._follow_view)

    def _label(self, line: Line) -> Text | None:
        # A Text, because Textual would read a string as markup.
        return Text.assemble(*((text, self.view.style_of(roles)) for text, roles in line)) if line else None

    def _follow_view(self) -> None:
        room = self.outer_size.width - _TITLE_MARGIN
        labels = cut_line(self.view.title, room), cut_line(self.view.note, room)
        if labels != self._labels:
            self._labels = labels
            self.border_title, self.border_subtitle = map(self._label, labels)
        self._place_bar()

    def _place_bar(self) -> None:
        (total, top, shown), height = self.view.extent, self.view.outer_size.height
        needed = shown < total and height > 1
        if needed and not self._bar:
            self._bar = ScrollBar()
            self.call_later(self.mount, self._bar)
        if not (bar := self._bar):
            return
        if bar.window_size != height:
            bar.window_size = bar.styles.height = height
        if needed:
            # In whole cells, so that the bar is repainted only when it would look different.
            thumb = max(1, min(height - 1, round(height * shown / total)))
            offset = round((height - thumb) * top / (total - shown))
            bar.window_virtual_size = round(height * height / thumb)
            bar.position = offset * bar.window_virtual_size / height
        else:
            # With nothing to scroll it is blank. Hiding it would lay out the whole screen again.
            bar.window_virtual_size = height

    def _drag(self, top: float) -> None:
        total, _, shown = self.view.extent
        self.view.drag_to(max(0, min(total - shown, round(top))))
        self.view.redraw()
        self.view.refresh()

    def on_scroll_to(self, message: ScrollTo) -> None:
        message.stop()
        if self._bar and self._bar.window_virtual_size > self._bar.window_size and message.y is not None:
            total, _, shown = self.view.extent
            self._drag((total - shown) * message.y / (self._bar.window_virtual_size - self._bar.window_size))

    def on_scroll_up(self, message: ScrollUp) -> None:
        message.stop()
        self._drag(self.view.extent.top - self.view.extent.shown)

    def on_scroll_down(self, message: ScrollDown) -> None:
        message.stop()
        self._drag(self.view.extent.top + self.view.extent.shown)


class Overlay(Pane):
    """A pane that covers others."""


def reveal(widget: Widget, parent: Widget, shown: bool) -> None:
    """Show or hide a widget that is mounted only when first needed, which spares the launch."""
    if shown and widget.parent is None:
        parent.mount(widget)
    if widget.parent is not None and widget.display != shown:
        widget.display = shown
