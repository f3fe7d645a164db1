"""Painting the lines that a key changed, at once.

Left to itself, Textual passes each widget's change through its messages, waits for the next frame, and cuts every
container under those lines into pieces. That is half of a key's time, and is needed only where panes move or overlap.
"""

from typing import Any

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.screen import Screen
from textual.strip import Strip

from tui.widgets.lines_view import LinesView
from tui.widgets.pane import Overlay


class _Lines(CompositorUpdate):
    """Strips, each with its place on the screen."""

    def __init__(self) -> None:
        self.placed: list[tuple[int, int, Strip]] = []

    def render_segments(self, console: Console) -> str:
        return "".join([f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self.placed])


def paint_changes(screen: Screen[Any]) -> None:
    visible = screen._compositor.visible_widgets
    unsettled = screen.app._batch_count or any(widget._layout_required for widget in visible)
    overlays = [(widget, region) for widget, (region, _) in visible.items() if isinstance(widget, Overlay)]
    update = _Lines()
    for view, (region, clip) in visible.items():
        if isinstance(view, LinesView) and view.unpainted:
            covered = any(over.overlaps(region) and overlay not in view.ancestors for overlay, over in overlays)
            if unsettled or covered or not clip.contains_region(region):
                view.refresh()
            else:
                update.placed += [(region.x, region.y + y, view.render_line(y)) for y in view.unpainted]
            view.unpainted.clear()
    if update.placed:
        screen.app._display(screen, update)  # type: ignore[arg-type]
