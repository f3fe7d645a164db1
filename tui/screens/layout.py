"""Laying a screen out at once.

Left to itself, Textual passes each request for layout through its messages and waits for its next frame. A view that
then wants another height takes a second frame, and the panes are seen to jump.
"""

from typing import Any

from textual.screen import Screen
from textual.widget import Widget

from tui.screens.painting import Place, places_on
from tui.widgets.lines_view import FittedView, LinesView


def _family(parent: Widget) -> list[Widget]:
    """Hidden ones included. It runs at every key, and takes a fifth of the time of `walk_children`."""
    family = [parent]
    for widget in family:
        family += widget._nodes._nodes
    return family


class Layout:
    """Where a screen's widgets are."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._visible: object = None
        self._places: list[Place] = []
        self._views: list[LinesView[Any]] = []

    def settled(self, afresh: bool = False) -> list[Place]:
        """The places, once every view has the height that it wants. Drawing one may change what another wants."""
        self._lay_out(afresh)
        for view in self._views:
            view.strips()
        self._lay_out(afresh=False)
        return self._places

    def _lay_out(self, afresh: bool) -> None:
        screen = self._screen
        family = _family(screen)
        for widget in family:
            if isinstance(widget, FittedView):
                widget.refit()
        asking = [widget for widget in family if widget._layout_required]
        if asking or afresh:
            for widget in asking:
                widget._check_refresh()
            with screen.app.batch_update():
                screen._refresh_layout(screen.app.size)
            # Being given a size makes each ask again.
            for widget in family:
                widget._layout_required = False
        self._follow_compositor()

    def _follow_compositor(self) -> None:
        if (visible := self._screen._compositor.visible_widgets) is not self._visible:
            self._visible, self._places = visible, places_on(self._screen)
            self._views = [widget for widget, _, _ in self._places if isinstance(widget, LinesView)]
