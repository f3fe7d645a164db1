"""Laying a screen out at once.

Left to itself, Textual passes each request for layout through its messages and waits for its next frame. A view that
then wants another height takes a second frame, and the panes are seen to jump.
"""

from typing import Any

from textual.screen import Screen
from textual.widget import Widget

from tui.screens.painting import Place, places_on
from tui.widgets.lines_view import FittedView, LinesView


class Layout:
    """Where a screen's widgets are."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        # Kept from key to key: all its widgets, until one is mounted, and those that show, until a layout.
        self._registered = 0
        self._widgets: list[Widget] = []
        self._fitted: list[FittedView[Any]] = []
        self._visible: object = None
        self._places: list[Place] = []
        self._views: list[LinesView[Any]] = []

    def settled(self, afresh: bool = False) -> list[Place]:
        """The places, once every view has the height that it wants. Drawing one may change what another wants."""
        self._follow_mounts()
        afresh = afresh or self._screen.outer_size != self._screen.app.size
        if self._refit() or afresh or any(widget._layout_required for widget in self._widgets):
            self._lay_out()
        self._follow_compositor()
        for view in self._views:
            view.strips()
        if self._refit():
            self._lay_out()
            self._follow_compositor()
        return self._places

    def _refit(self) -> bool:
        asked = [view.refit() for view in self._fitted]
        return any(asked)

    def _lay_out(self) -> None:
        screen = self._screen
        for widget in self._widgets:
            if widget._layout_required:
                widget._check_refresh()
        with screen.app.batch_update():
            screen._refresh_layout()
        # Being given a size makes each ask again.
        for widget in self._widgets:
            widget._layout_required = False

    def _follow_mounts(self) -> None:
        # No widget is ever removed, so the app's count of them tells when one has been mounted.
        if (registered := len(self._screen.app._registry)) != self._registered:
            self._registered, self._widgets = registered, self._screen.walk_children(Widget, with_self=True)
            self._fitted = [widget for widget in self._widgets if isinstance(widget, FittedView)]

    def _follow_compositor(self) -> None:
        if (visible := self._screen._compositor.visible_widgets) is not self._visible:
            self._visible, self._places = visible, places_on(self._screen)
            self._views = [widget for widget, _, _ in self._places if isinstance(widget, LinesView)]
