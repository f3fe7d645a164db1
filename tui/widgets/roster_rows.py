"""A roster's rows and column titles as lines."""

from functools import lru_cache
from typing import NamedTuple

from encounters.display.combatants import Columns, RosterRow
from tui.text.lines import Line, cells, clipped, cut_name, fit, joined, line_cells, padded, tinted, wrap
from tui.text.paragraphs import digits_of, gauge_line

# The pointer, the gap after the label, and the mark with a gap on each side.
_ROUND_THE_NAME = 5
# Where Textual starts a border's title, counted from the pane's first inner column.
_TITLE_OFFSET = 2
_RULE = ("─", "border")


class Widths(NamedTuple):
    """A row's columns in cells. Each gauge has those of its figures and of its bar."""

    row: int
    label: int
    name: int
    gauges: tuple[tuple[int, int], ...]


@lru_cache(maxsize=16)
def share_out(width: int, label: int, longest_name: int, columns: Columns) -> Widths:
    """The name comes first, then room for tags, and the bars take what is left."""
    fixed = sum(digits_of(gauge) + 2 for gauge in columns.gauges) + sum(max(2, f.width + 1) for f in columns.figures)
    room = width - label - _ROUND_THE_NAME - fixed
    name = max(7, min(longest_name, 32, room - 12 if room < 40 else room // 2))
    spare = room - name - min(22, (room - name) * 2 // 3)
    gauges = []
    for gauge in columns.gauges:
        length = max(5, min(gauge.most, 24, spare)) if gauge.vital else max(3, min(gauge.most, 12, spare * 2 // 5))
        gauges.append((digits_of(gauge), length))
        spare -= length
    return Widths(width, label, name, tuple(gauges))


@lru_cache(maxsize=16)
def column_titles(columns: Columns, widths: Widths) -> Line:
    """For the pane's top border, each over its column."""
    line = fit((("Roster ", "title"),), widths.label + widths.name + _ROUND_THE_NAME - _TITLE_OFFSET, _RULE)
    for gauge, (digits, length) in zip(columns.gauges, widths.gauges, strict=True):
        line += fit(((gauge.name, "dim"),), digits + length + 2, _RULE)
    in_full = " ".join(f"{figure.mark} {figure.name}".strip().rjust(figure.width) for figure in columns.figures)
    in_brief = " ".join(figure.mark or figure.name for figure in columns.figures)
    fits = line_cells(line) + len(in_full) + 2 * _TITLE_OFFSET <= widths.row
    return (*line, (in_full if fits else in_brief, "dim"))


def _extras(row: RosterRow, room: int) -> Line:
    """As many as fit, at the right, where they are not taken for a column's value."""
    shown: Line = ()
    gap = 1 if row.tags else 0
    room -= gap
    for text, tone in row.extras:
        text = f" · {text}" if shown else text
        if cells(text) > room:
            break
        room -= cells(text)
        shown += ((text, tone),)
    return ((" " * (room + gap), ""), *shown) if shown else ()


@lru_cache(maxsize=1024)
def row_lines(row: RosterRow, widths: Widths, cursor: bool, picked: bool, was: RosterRow | None) -> tuple[Line, ...]:
    """One line, or up to three if its tags need them. With `was`, whatever differs from it is picked out."""
    pointer = "▸" if cursor else "•" if picked else " "
    name_role = "dim" if row.out and row.side == "foe" else row.side
    line: Line = (
        (pointer, "accent"),
        (f"{row.label:>{widths.label}} ", "key"),
        (padded(cut_name(row.name, widths.name), widths.name), "picked" if picked else name_role),
        (" ◆ ", "accent") if was else (f" {row.mark or ' '} ", "good"),
    )
    earlier = was or row
    for gauge, old, (digits, length) in zip(row.gauges, earlier.gauges, widths.gauges, strict=True):
        line += (*gauge_line(gauge, digits, length, row.out, gauge.left != old.left), (" ", ""))
    for figure, before in zip(row.figures, earlier.figures, strict=True):
        if figure.value or figure.width:
            line += (
                ((figure.value + figure.mark).rjust(figure.width), figure.tone if figure == before else "changed"),
                (" ", ""),
            )
    tags = joined([(tag,) for tag in row.tags], (", ", "dim"))
    if line_cells(line) + line_cells(tags) <= widths.row:
        lines = [line + tags + _extras(row, widths.row - line_cells(line) - line_cells(tags))]
    else:
        indent = widths.label + 4
        lines = [line, *clipped(wrap(((" " * indent, ""), *tags), widths.row, indent), 2)]
    return tuple(tinted(fit(line, widths.row), "cursor") if cursor else line for line in lines)
