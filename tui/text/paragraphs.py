"""Narration, tables and gauges as lines."""

from collections.abc import Container, Iterable, Mapping, Sequence
from math import ceil

from encounters.view_models.combatants import Brief, Gauge, Section, Stat, StatSheet
from encounters.view_models.formatting import NarrationLine, Table
from tui.text.lines import BLANK, Line, cells, cut, cut_line, line_cells, padded, table, wrap, wrapped

_GAP = 2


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
    """Its figures, then a bar of its share. Anything left shows, and so does any loss."""
    if gauge.blank:
        return ()
    full = min(length, ceil(gauge.left * length / gauge.most)) if gauge.most else 0
    if gauge.left < gauge.most and full == length:
        full -= 1
    healthy = gauge.tone == "good" or not gauge.most
    bar_role = ("vital" if gauge.vital else "shield") if healthy else gauge.tone
    figures_role = "" if healthy else gauge.tone
    if not gauge.vital and not healthy:
        # Running out of what only shields is no emergency.
        bar_role = figures_role = "warn"
    if greyed:
        bar_role = figures_role = "dim"
    return (
        (gauge.text.rjust(digits), "changed" if changed else figures_role),
        (" " + "■" * full, bar_role),
        ("·" * (length - full), "border" if healthy or greyed else figures_role),
    )


def _grid(stats: Sequence[Stat], width: int) -> list[Line]:
    """Named values, in columns that line up."""
    texts = [f"{stat.name} {stat.value}".rstrip() for stat in stats]
    # One line that is a little tight reads better than two.
    gap = 1 if cells(" ".join(texts)) <= width < cells("  ".join(texts)) else _GAP
    for across in range(len(stats), 0, -1):
        widths = [max(map(cells, texts[column::across])) + gap for column in range(across)]
        if sum(widths) - gap <= width:
            break
    parts: list[Line] = []
    for index, stat in enumerate(stats):
        value = padded(stat.value, widths[index % across] - cells(stat.name) - 1)
        parts.append(((f"{stat.name} ", "dim"), (value, "title")))
    rows = [sum(parts[start : start + across], BLANK) for start in range(0, len(parts), across)]
    return [line for row in rows for line in wrap((*row[:-1], (row[-1][0].rstrip(), "title")), width, 2)]


def _keyed_list(entries: Sequence[Stat], keys: Mapping[str, str], width: int) -> list[Line]:
    """Each entry after its key. A line breaks between entries, so that none is parted from its key."""
    lines = [BLANK]
    for entry in entries:
        key = keys.get(entry.name, "")
        part: Line = ((f"{key} ", "key"), (entry.value, "plain")) if key else ((entry.value, "dim"),)
        longer = (*lines[-1], (" " * _GAP, ""), *part) if lines[-1] else part
        if lines[-1] and line_cells(longer) > width:
            lines.append(part)
        else:
            lines[-1] = longer
    return wrapped(lines, width, 2)


def _section_lines(section: Section, width: int, keys: Mapping[str, str], brief: bool) -> list[Line]:
    """An ability has a key, which is empty if it cannot be used now. In `brief` it has one line."""
    if any(entry.name in keys for entry in section.listed):
        return _keyed_list(section.listed, keys, width)
    key = keys.get(section.ability)
    if section.stats:
        title = [Stat(section.title, "")] if section.title else []
        return _grid([*title, *section.stats], width)
    lead: Line = () if key is None else ((f"{key or ' '} ", "key"),)
    if section.title:
        lead += ((section.title, "dim" if key == "" else "title"), ("  ", ""))
    first, *others = section.text.splitlines() or [""]
    role = "dim" if key == "" else section.tone
    if brief and key is not None:
        return [cut_line((*lead, (first, role)), width)]
    return wrapped([(*lead, (first, role)), *(((text, role),) for text in others)], width, 2 if lead else 0)


def _passive_last(sections: Sequence[Section], playable: Container[str]) -> tuple[Section, ...]:
    """A heading stays with the section under it."""
    first, last = list[Section](), list[Section]()
    for section, following in zip(sections, (*sections[1:], None), strict=False):
        ability = following.ability if section.is_heading and following else section.ability
        (last if ability and ability not in playable else first).append(section)
    return *first, *last


def stat_lines(block: StatSheet, width: int, brief: bool = False, keys: Mapping[str, str] | None = None) -> list[Line]:
    """`keys` has those of the abilities that can be played. Any other ability is passive, and comes last."""
    playable = keys or {}
    sections = block.sections
    if playable:
        sections = _passive_last(sections, playable)
    parts = [_section_lines(each, width, playable, brief) for each in sections]
    if brief and playable and sections[0].stats:
        # Only the first row of numbers comes before what it can do.
        last = max((index for index, each in enumerate(sections) if each.ability in playable), default=0)
        parts[0], more = parts[0][:1], parts[0][1:]
        parts.insert(last + 1, more)
    return [line for lines in parts for line in lines]
