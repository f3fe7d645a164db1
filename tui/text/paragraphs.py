"""Narration, tables and gauges as lines."""

from collections.abc import Iterable
from math import ceil

from encounters.view_models.combatants import Brief, Gauge, Section, StatSheet
from encounters.view_models.formatting import NarrationLine, Table
from tui.text.lines import Line, cut, joined, line_cells, padded, table, wrap, wrapped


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
    spaced = [row for block in tables for row in ("", *table(block))]
    heading, *rows = spaced[1:]
    lines: list[Line] = [((heading, "title"),), *(((row, ""),) for row in rows)]
    return wrapped(lines, width, 2)


def brief_line(brief: Brief, name_width: int, numbers_width: int = 0, role: str = "") -> Line:
    name = padded(cut(brief.name, name_width), name_width)
    return (name, role), (f" {padded(brief.numbers, numbers_width)} ", ""), (brief.remarks, "dim")


def digits_of(gauge: Gauge) -> int:
    """The cells that `12/12` needs."""
    return 2 * len(str(gauge.most)) + 1


def gauge_line(gauge: Gauge, digits: int, length: int, greyed: bool = False, changed: bool = False) -> Line:
    """Its figures, then a bar with a cell to a point where that fits. Anything left shows, and so does any loss."""
    used = min(gauge.most, length)
    full = min(used, ceil(gauge.left * used / gauge.most)) if gauge.most else 0
    if gauge.left < gauge.most and full == used > 1:
        full -= 1
    figures_role = "" if gauge.left else "dim"
    bar_role = "vital" if gauge.vital else "shield"
    return (
        (gauge.text.rjust(digits), "changed" if changed else figures_role),
        (" " + "■" * full, "dim" if greyed else bar_role),
        ("·" * (used - full) + " " * (length - used), "dim"),
    )


def _paragraphs(section: Section, brief: bool) -> list[Line]:
    parts: list[Line] = [((section.title, "title"),)] if section.title else []
    for stat in section.stats:
        name = stat.short if brief and stat.short else stat.name
        # A no-break space keeps each name with its value.
        parts.append(((f"{name}\xa0", "dim"), (stat.value, "")))
    texts: list[Line] = [((text, section.tone),) for text in section.text.splitlines()]
    return [joined([*parts, *texts[:1]], ("  ", "")), *texts[1:]]


def stat_lines(block: StatSheet, width: int, brief: bool = False) -> list[Line]:
    return wrapped((line for section in block.sections for line in _paragraphs(section, brief)), width)
