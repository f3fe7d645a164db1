"""Narration, tables and gauges as lines."""

from collections.abc import Iterable

from encounters.display.combatants import Brief, Gauge
from encounters.display.text import NarrationLine, Table
from tui.text.lines import Line, cut, line_cells, padded, table, wrap


def narration_lines(narration: Iterable[NarrationLine], width: int) -> list[Line]:
    """Narration wrapped, each line with its arithmetic beside it or, where that does not fit, below it."""
    rows: list[Line] = []
    for told in narration:
        beside = (told.text, told.tone), (f"  {told.working}", "dim")
        if told.working and line_cells(beside) <= width:
            rows.append(beside)
            continue
        rows += wrap(((told.text, told.tone),), width, 1)
        if told.working:
            working = told.working if len(told.working) + 2 <= width else told.brief or told.working
            rows += wrap(((f"  {working}", "dim"),), width, 2)
    return rows


def table_lines(tables: Iterable[Table], width: int) -> list[Line]:
    """Tables one under another, the very first row as a heading."""
    heading, *rows = [row for block in tables for row in ("", *table(block))][1:]
    lines: list[Line] = [((heading, "title"),), *(((row, ""),) for row in rows)]
    return [part for line in lines for part in wrap(line, width, 2)]


def brief_line(brief: Brief, name_width: int, numbers_width: int = 0, role: str = "") -> Line:
    name = padded(cut(brief.name, name_width), name_width)
    return (name, role), (f" {padded(brief.numbers, numbers_width)} ", ""), (brief.remarks, "dim")


def digits_of(gauge: Gauge) -> int:
    """The cells that `12/12` needs."""
    return 2 * len(str(gauge.most)) + 1


def gauge_line(gauge: Gauge, digits: int, length: int, greyed: bool = False, changed: bool = False) -> Line:
    """Its figures, then a bar with a cell to a point where that fits. Anything left shows, and so does any loss."""
    used = min(gauge.most, length)
    full = min(used, -(-gauge.left * used // gauge.most)) if gauge.most else 0
    if gauge.left < gauge.most and full == used > 1:
        full -= 1
    figures_role = "" if gauge.left else "dim"
    bar_role = "vital" if gauge.vital else "shield"
    return (
        (gauge.text.rjust(digits), "changed" if changed else figures_role),
        (" " + "■" * full, "dim" if greyed else bar_role),
        ("·" * (used - full) + " " * (length - used), "dim"),
    )
