"""From the roles of a span of text to its style in app.tcss."""

from rich.segment import Segment
from rich.style import Style
from textual.screen import Screen

_ROLES = "dim border title head key accent good warn bad hero vital shield now cursor bar picked changed caret"


class StyledScreen(Screen[None]):
    """A screen whose component classes are the roles. Its widgets share them, since each costs time at launch."""

    COMPONENT_CLASSES = set(_ROLES.split())  # noqa: RUF012 - Textual's own convention

    def __init__(self) -> None:
        super().__init__()
        self._role_styles: dict[str, Style] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}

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
