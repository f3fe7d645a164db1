"""Painting a screen: the lines that differ from those in the terminal, back to front.

Textual's compositor would wait for its next frame, and then cut every container under each line into pieces. Our
widgets only nest or cover each other whole, so they can simply be written one over another.
"""

from operator import itemgetter
from typing import Any

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.pane import Box, Overlay, Pane

# A widget, where it shows on the screen, and which part of it that is.
Place = tuple[Widget, Region, Region]


class _Lines(CompositorUpdate):
    """Strips, each with its row and column. Row by row, so that a line is covered as soon as it is written."""

    def __init__(self, placed: list[tuple[int, int, Strip]]) -> None:
        self._placed = sorted(placed, key=itemgetter(0))

    def render_segments(self, console: Console) -> str:
        return "".join([f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for y, x, strip in self._placed])


def places_on(screen: Screen[Any]) -> list[Place]:
    """Where each widget is that has something to show, back to front."""
    places, covered = [], list[Region]()
    for widget, (region, clip) in screen._compositor.visible_widgets.items():
        shown = region.intersection(clip)
        if shown and not (isinstance(widget, Box) or any(cover.contains_region(shown) for cover in covered)):
            places.append((widget, shown, shown.translate(-region.offset)))
        if isinstance(widget, Overlay):
            covered.append(shown)
    return places[::-1]


class Painter:
    """It knows what the terminal shows."""

    def __init__(self) -> None:
        self._places: list[Place] = []
        self._painted: dict[Widget, list[Strip]] = {}

    def forget(self) -> None:
        """Something else has written to the terminal."""
        self._places = []

    def paint(self, screen: Screen[Any], places: list[Place]) -> None:
        """Strips are compared by identity, so a widget must hand back the very same one for a line that stays."""
        if places != self._places:
            self._places, self._painted = places, {}
        changes: list[tuple[int, int, Strip]] = []
        # Rows where a frame or the background has been written over what stands in front of it.
        wiped: set[int] = set()
        for widget, (x, top, _, _), part in places:
            strips, before = widget.render_lines(part), self._painted.get(widget)
            if strips is before and not wiped:
                continue
            self._painted[widget] = strips
            rows = [y for y, strip in enumerate(strips) if not before or strip is not before[y] or top + y in wiped]
            changes += [(top + y, x, strips[y]) for y in rows]
            if isinstance(widget, Pane | Screen):
                wiped.update([top + y for y in rows])
        if changes:
            screen.app._display(screen, _Lines(changes))  # type: ignore[arg-type]
