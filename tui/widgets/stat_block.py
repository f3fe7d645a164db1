"""The stat block of the combatant under the cursor."""

from collections.abc import Mapping
from typing import NamedTuple

from encounters.view_models.combatants import StatSheet
from tui.text.lines import Line, joined
from tui.text.paragraphs import stat_lines
from tui.widgets.lines_view import LinesView


class StatBlockData(NamedTuple):
    """`keys` are its abilities', after `use_keys`. `whole_key` shows the whole block."""

    block: StatSheet
    keys: Mapping[str, str]
    use_keys: str
    whole_key: str


class StatBlockView(LinesView[StatBlockData]):
    def draw(self, data: StatBlockData, width: int, height: int) -> list[Line]:
        lines = stat_lines(data.block, width, keys=data.keys)
        if len(lines) > height:
            lines = stat_lines(data.block, width, brief=True, keys=data.keys)
        self.title = ((data.block.heading, "title"),)
        hints: list[Line] = []
        if any(data.keys.values()):
            hints.append(((data.use_keys, "key"), (" to use", "dim")))
        if len(lines) > height:
            hints.append(((data.whole_key, "key"), (f" ↓{len(lines) - height} more", "dim")))
        self.note = joined(hints, ("  ", ""))
        return lines[:height]
