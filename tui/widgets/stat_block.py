"""The stat block of the combatant under the cursor."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Size

from encounters.view_models.combatants import StatSheet
from tui.text.lines import Line, cut_name
from tui.text.paragraphs import stat_lines
from tui.widgets.lines_view import FittedView


class StatBlockData(NamedTuple):
    """`key` shows the whole block."""

    block: StatSheet
    key: str


class StatBlockView(FittedView[StatBlockData]):
    """`roster_lines` says how many lines the roster, whose pane it shares, wants at a width."""

    def __init__(self, roster_lines: Callable[[int], int]) -> None:
        super().__init__()
        self._roster_lines = roster_lines

    def height_for(self, data: StatBlockData, width: int, room: int) -> int:
        """All that the roster leaves. It is the same for every combatant, so nothing jumps as the cursor moves."""
        # The roster is wider by the column of its pointer.
        return max(2, room // 7, room - self._roster_lines(width + 1))

    def room_in(self, container: Size, viewport: Size) -> int:
        return container.height

    def draw(self, data: StatBlockData, width: int, height: int) -> list[Line]:
        lines = stat_lines(data.block, width)
        if len(lines) > height:
            lines = stat_lines(data.block, width, brief=True)
        self.title = ((f" {data.block.heading} ", "title"),)
        if len(lines) > height:
            more = f" ↓{len(lines) - height} more ({data.key}) "
            self.title = ((f" {cut_name(data.block.heading, width - len(more) - 7)}", "title"), (more, "warn"))
        return lines[:height]
