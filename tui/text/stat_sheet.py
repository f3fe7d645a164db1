"""A stat block as lines."""

from encounters.display.combatants import Section, StatSheet
from tui.text.lines import Line, joined, wrapped


def _paragraphs(section: Section, brief: bool) -> list[Line]:
    parts: list[Line] = [((section.title, "title"),)] if section.title else []
    for stat in section.stats:
        name = stat.short if brief and stat.short else stat.name
        # A no-break space keeps each name with its value.
        parts.append(((f"{name}\xa0", "dim"), (stat.value, "")))
    texts: list[Line] = [((text, section.tone),) for text in section.text.splitlines()]
    return [joined([*parts, *texts[:1]], ("  ", "")), *texts[1:]]


def stat_lines(block: StatSheet, width: int, brief: bool = False) -> list[Line]:
    return list(wrapped([line for section in block.sections for line in _paragraphs(section, brief)], width))
