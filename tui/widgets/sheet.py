"""A list or a page that scrolls: help, a menu, the bestiary, the home screen's battles."""

from tui.input.mode import Sheet
from tui.text.lines import Line, fit, tinted
from tui.widgets.lines_view import Extent, LinesView


def _selectable(line: Line, selected: bool, width: int) -> Line:
    return tinted(fit((("▸", "accent"), *line), width), "cursor") if selected else ((" ", ""), *line)


class SheetView(LinesView[Sheet]):
    """A click's target is the index of the line."""

    SCROLLS = True

    def draw(self, sheet: Sheet, width: int, height: int) -> list[Line]:
        # The first column is the selection's pointer.
        lines = sheet.lines(width - 1)
        self.targets = shown = sheet.scroll.window(len(lines), height, sheet.selected)
        self.title = ((sheet.title, "title"),) if sheet.title else ()
        below = len(lines) - shown.stop
        self.note = ((f"↓{below} more", "dim"),) if below else ()
        self.extent = Extent(len(lines), shown.start, height, sheet.scroll.drag_to)
        rows = [_selectable(lines[index], index == sheet.selected, width) for index in shown]
        return rows or [((f" {sheet.empty}", "dim"),)]
