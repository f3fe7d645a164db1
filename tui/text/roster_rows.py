"""A roster's rows and their headings as lines. Every row has the same columns, and takes one line."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from encounters.view_models.combatants import IN_TURN, Columns, Danger, Figure, RosterRow
from encounters.view_models.formatting import Tag
from tui.text.lines import Line, apart, cells, cut_line, cut_name, fit, joined, line_cells, padded, tinted
from tui.text.paragraphs import digits_of, gauge_line

# The mark of its side, the pointer, the gap after the label, and the mark after its name with a gap.
_AROUND_NAME = 5
# Where Textual starts a border's title, counted from the pane's first inner column.
_TITLE_OFFSET = 2
_RULE = ("─", "border")
# Rows narrower than these are cramped, and those wider are roomy.
_CRAMPED, _ROOMY = 62, 84
_LEAST_WITH_USES = 44
_SIDE_MARKS = {"hero": "▌", "ally": "+", "foe": " "}


class Widths(NamedTuple):
    """A row's columns in cells. Each gauge has the digits of its figures. With no room for `uses`, that is 0."""

    row: int
    label: int
    name: int
    digits: tuple[int, ...]
    bar: int
    gauges: tuple[int, ...]
    figures: tuple[int, ...]
    status: int
    uses: int


class Shown(NamedTuple):
    """A row with all that decides its look. `short` has briefer wordings of some of its tags."""

    row: RosterRow
    side: str
    danger: Danger
    gone: bool
    short: tuple[tuple[str, str], ...]


def _heading(figure: Figure, width: int) -> str:
    return figure.name if len(figure.name) <= width else figure.mark


def _figure_width(figure: Figure, row: int) -> int:
    """With its gap, or 0 if there is no room for it."""
    if figure.minor and row < _CRAMPED:
        return 0
    heading = figure.mark if figure.mark and row < _ROOMY else figure.name
    return max(2, figure.width, len(heading)) + 1


@lru_cache(maxsize=16)
def column_widths(width: int, label: int, longest_name: int, columns: Columns) -> Widths:
    """The numbers come first, then the name, and the status has what is left."""
    cramped = width < _CRAMPED
    bar = 8 if width >= _ROOMY else 5 - len(columns.gauges) if cramped else 5
    digits = tuple(map(digits_of, columns.gauges))
    gauges = tuple(max(digits_of(gauge) + 1 + bar, 0 if cramped else len(gauge.name)) + 1 for gauge in columns.gauges)
    figures = tuple(_figure_width(figure, width) for figure in columns.figures)
    room = width - label - _AROUND_NAME - sum(gauges) - sum(figures)
    # Enough to say how near to death a hero is.
    least_status = 16 if room >= 26 else 13
    name = max(7, min(longest_name, 28, room - least_status, max(14, room // 2)))
    room = max(0, room - name)
    uses = room // 3 if room >= _LEAST_WITH_USES else 0
    return Widths(width, label, name, digits, bar, gauges, figures, room - uses, uses)


@lru_cache(maxsize=16)
def headings(title: str, columns: Columns, widths: Widths) -> Line:
    """For the pane's top border, each over its column."""

    def over(text: str, width: int) -> Line:
        return fit(((f"{text} "[:width], "dim"),), width, _RULE)

    line = fit(((f"{title} ", "title"),), widths.label + widths.name + _AROUND_NAME - _TITLE_OFFSET - 1, _RULE)
    line += ((" ", ""),)
    for gauge, width in zip(columns.gauges, widths.gauges, strict=True):
        line += (*over(gauge.name if len(gauge.name) < width else gauge.name[:3], width - 1), (" ", ""))
    for figure, width in zip(columns.figures, widths.figures, strict=True):
        if width:
            line += ((_heading(figure, width - 1).rjust(width - 1) + " ", "dim"),)
    if widths.uses:
        return (*line, *over("Status", widths.status - 1), (" Uses", "dim"))
    return (*line, ("Status", "dim"))


def _fitted(tags: Sequence[Tag], short: dict[str, str], width: int) -> Line:
    """Tags in full if they fit, and else in brief. Those that still do not fit are counted, as in …+2."""
    between = (", ", "dim")
    if line_cells(line := joined([(tag,) for tag in tags], between)) <= width:
        return line
    brief: list[Line] = [((short.get(text, text), tone),) for text, tone in tags]
    more: Line
    for count in range(len(brief), 0, -1):
        line, more = joined(brief[:count], between), ()
        if count < len(brief):
            # Without the dots, +2 reads as the last condition's modifier.
            line, more = (*line, ("…", "warn")), ((f"+{len(brief) - count}", "warn"),)
        if line_cells(line) + line_cells(more) <= width:
            break
    return (*cut_line(line, width - line_cells(more)), *more)


def _status(shown: Shown, widths: Widths) -> Line:
    row, tags = shown.row, list(shown.row.tags)
    short = dict(shown.short)
    if shown.danger == "low":
        tags.insert(0, ("LOW", "bad"))
    elif shown.danger == "down" and tags:
        urgent = [text for text, _ in takewhile(lambda tag: tag[1] == "bad", tags)] or [tags[0][0]]
        state, gap, outlook = " ".join(urgent).partition(" ")
        tags[: len(urgent)] = [(state.upper() + gap + outlook, "bad")]
    if not widths.uses:
        line = _fitted(tags, short, widths.status)
        room = widths.status - line_cells(line) - 2 * bool(line)
        extras = [tag for tag in row.extras[:1] if cells(tag[0]) <= room]
        return joined([line, tuple(extras)], (", ", "dim"))
    return (*fit(_fitted(tags, short, widths.status - 1), widths.status), *_fitted(row.extras, {}, widths.uses))


def _name_role(shown: Shown, picked: bool) -> str:
    if picked:
        return "picked"
    if shown.danger:
        return "alarm" if shown.danger == "down" else "bad"
    if shown.row.mark == IN_TURN:
        return "turn"
    if shown.gone:
        return "dim"
    return "" if shown.side == "foe" else "hero"


@lru_cache(maxsize=1024)
def row_line(shown: Shown, widths: Widths, cursor: bool, picked: bool, was: RosterRow | None) -> Line:
    """With `was`, whatever differs from it is picked out."""
    row = shown.row
    line: Line = (
        (_SIDE_MARKS[shown.side], "bad" if shown.danger else "hero"),
        ("▸" if cursor else "•" if picked else " ", "accent"),
        (f"{row.label:>{widths.label}} ", "dim" if shown.gone else "key"),
        (padded(cut_name(row.name, widths.name), widths.name), _name_role(shown, picked)),
        ("◆ ", "accent") if was else (f"{row.mark or ' '} ", "now" if row.mark == IN_TURN else "good"),
    )
    earlier = was or row
    for gauge, old, digits, width in zip(row.gauges, earlier.gauges, widths.digits, widths.gauges, strict=True):
        line += fit(gauge_line(gauge, digits, widths.bar, shown.gone, gauge.left != old.left), width)
    for figure, before, width in zip(row.figures, earlier.figures, widths.figures, strict=True):
        if not width:
            continue
        text = figure.value + figure.mark if figure.value else ""
        role = "changed" if figure != before else "dim" if shown.gone else figure.tone
        line += ((" " * max(0, width - 1 - cells(text)), ""), (text, role), (" " * (cells(text) < width), ""))
    line = fit((*line, *_status(shown, widths)), widths.row)
    return tinted(line, "cursor") if cursor else line


def fold_line(names: Sequence[str], count: int, unfolded: bool, cursor: bool, widths: Widths) -> Line:
    """The line that stands for fallen foes, or heads their rows."""
    lead = " " * widths.label + ("▾" if unfolded else " ")
    text = f"{lead}{count} fallen" + ("" if unfolded else f": {', '.join(names)}")
    hint: Line = ((" Enter lists them ", "key"),) if cursor else ()
    line = apart(((" ▸" if cursor else "  ", "accent"), (text, "dim")), hint, widths.row)
    return tinted(line, "cursor") if cursor else line
