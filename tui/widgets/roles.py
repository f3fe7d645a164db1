"""From the roles of a span of text to its style in app.tcss."""

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui.text.lines import Span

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
