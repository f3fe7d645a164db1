"""A pane's scrollbar."""

from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.strip import Strip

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
