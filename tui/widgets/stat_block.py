"""The stat block of the combatant under the cursor."""

from typing import NamedTuple

from encounters.display.combatants import Section, StatSheet
from tui.text.lines import Line, clipped, joined, wrapped
from tui.widgets.lines_view import FittedView

# The lines of a screen that are not the roster's: the title, the tracker, borders, the prompt and the footer.
_OTHER_LINES = 10


class StatBlockData(NamedTuple):
    """`rows` is the length of the roster, with which it shares a pane."""

    block: StatSheet
    rows: int


def _section(section: Section, brief: bool) -> Line:
    parts: list[Line] = [((section.title, "title"),)] if section.title else []
    for stat in section.stats:
        name = stat.short if brief and stat.short else stat.name
        # A no-break space keeps each name with its value.
        parts.append(((f"{name}\xa0", "dim"), (stat.value, "")))
    if section.text:
        parts.append(((section.text, section.tone),))
    return joined(parts, ("  ", ""))


class StatBlockView(FittedView[StatBlockData]):
    def height_for(self, data: StatBlockData, width: int, room: int) -> int:
        """The same for every combatant, so that the roster holds still as the cursor moves."""
        shared = room - _OTHER_LINES
        left_over = shared - data.rows - 2
        return max(2, shared // 8, min(left_over, max(4, shared // 5)))

    def draw(self, data: StatBlockData, width: int, height: int) -> list[Line]:
        self.title = ((f" {data.block.heading} ", "title"),)
        brief = height < 4 and width < 100
        return clipped(wrapped([_section(section, brief) for section in data.block.sections], width), height)
