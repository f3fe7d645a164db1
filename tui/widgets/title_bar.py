"""The top line."""

from tui.controllers.controller import Title
from tui.text.lines import Line, apart, tinted
from tui.widgets.lines_view import LinesView


class TitleBar(LinesView[Title]):
    def draw(self, title: Title, width: int, height: int) -> list[Line]:
        left: Line = ((f" {title.name}", "title"),)
        if title.reminder:
            left += ((f"  {title.reminder}", "warn"),)
        right: Line = ((f"  {title.status} ", ""),) if title.status else ()
        return [tinted(apart(left, right, width), "bar")]
