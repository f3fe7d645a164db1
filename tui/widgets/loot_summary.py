"""The loot summary: the tally so far, then the rewards."""

from typing import NamedTuple

from encounters.view_models.formatting import NarrationLine
from tui.input.scrolling import Scroll
from tui.text.lines import Line, joined
from tui.text.paragraphs import narration_lines
from tui.widgets.lines_view import Extent, FittedView, LinesView


class LootData(NamedTuple):
    """`key` is the one that shows what does not fit."""

    title: str
    lines: tuple[NarrationLine, ...]
    scroll: Scroll
    key: str = ""


class LootSummary(FittedView[LootData]):
    SCROLLS = True

    def height_for(self, data: LootData, width: int, room: int) -> int:
        return len(narration_lines(data.lines[:room], width))

    def draw(self, data: LootData, width: int, height: int) -> list[Line]:
        lines = narration_lines(data.lines, width)
        shown = data.scroll.window(len(lines), height)
        self.title = ((data.title, "title"),)
        self.extent = Extent(len(lines), shown.start, height, data.scroll.drag_to)
        how = f" ({data.key})" if data.key else ""
        self.note = ((f"↓{len(lines) - shown.stop} more{how}", "dim"),) if shown.stop < len(lines) else ()
        return lines[shown.start : shown.stop]


class LootLine(LinesView[LootData]):
    """The same in one line, for a small screen in mid-fight."""

    def draw(self, data: LootData, width: int, height: int) -> list[Line]:
        parts = joined((((line.text.removeprefix("So far: "), line.tone),) for line in data.lines), (" · ", "dim"))
        return [((f" {data.title}: ", "title"), *parts)]
