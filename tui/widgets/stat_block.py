"""The stat block of the combatant under the cursor."""

from typing import NamedTuple

from encounters.display.combatants import StatSheet
from tui.text.lines import Line, cut_name
from tui.text.stat_sheet import stat_lines
from tui.widgets.lines_view import FittedView

# The lines of a screen that are not the roster's or this pane's: the title, the tracker, borders, prompt and footer.
_OTHER_LINES = 11


class StatBlockData(NamedTuple):
    """`rows` is how many lines the roster wants, with which it shares a pane. `key` shows the whole block."""

    block: StatSheet
    rows: int
    key: str


class StatBlockView(FittedView[StatBlockData]):
    def height_for(self, data: StatBlockData, width: int, room: int) -> int:
        """All that the roster leaves. It is the same for every combatant, so nothing jumps as the cursor moves."""
        shared = room - _OTHER_LINES
        return max(2, shared // 7, shared - data.rows)

    def draw(self, data: StatBlockData, width: int, height: int) -> list[Line]:
        lines = stat_lines(data.block, width)
        if len(lines) > height:
            lines = stat_lines(data.block, width, brief=True)
        self.title = ((f" {data.block.heading} ", "title"),)
        if len(lines) > height:
            more = f" ↓{len(lines) - height} more ({data.key}) "
            self.title = ((f" {cut_name(data.block.heading, width - len(more) - 7)}", "title"), (more, "warn"))
        return lines[:height]
