"""The ratings, items and notes of one combatant, and a bestiary entry in brief."""

from functools import lru_cache

from encounters.model.combatant import Block, Combatant
from encounters.model.terms import COMBAT_RATINGS, REACTION_RATINGS
from encounters.model.text import counted
from encounters.views.words import condition_text
from tui.lines import Line, cut, joined, padded, wrap

_SHORT = {
    "evasion": "eva",
    "resistance": "res",
    "maneuver": "mnv",
    "health": "hea",
    "leadership": "lead",
    "interact": "int",
    "danger": "dan",
    "bravery": "brv",
}


def heading(c: Combatant) -> str:
    sort = c.stats.rank if c.side == "foe" else "ally" if c.ally else f"{c.xp} XP"
    name = f"{c.name}, {c.stats.title}" if c.stats.title else c.name
    return " · ".join((name, sort, f"tier {c.stats.tier}", *(["thief"] * c.stats.thief)))


@lru_cache(maxsize=64)
def stat_lines(c: Combatant, width: int, brief: bool) -> tuple[Line, ...]:
    names = [*COMBAT_RATINGS[:3], "armor", *COMBAT_RATINGS[3:], *REACTION_RATINGS[c.side]]
    # A no-break space keeps each rating with its number.
    ratings: list[Line] = [
        ((f"{_SHORT.get(name, name) if brief else name}\xa0", "dim"), (str(value), ""))
        for name in names
        if (value := getattr(c.stats, name)) is not None
        and (name != "health" or c.side == "hero")
        and (value or name != "armor")
    ]
    lines = [joined(ratings, ("  ", ""))]
    if c.stats.items:
        lines.append(
            joined([((f"{n}:\xa0", "dim"), (item, "")) for n, item in enumerate(c.stats.items, 1)], ("  ", ""))
        )
    if c.notes:
        lines.append(((c.notes, "accent"),))
    if c.conditions:
        lines.append(((", ".join(map(condition_text, c.conditions)), "warn"),))
    for number, form in enumerate(c.later_forms, c.form + 1):
        title = f", {form.title}" if form.title else ""
        lines.append(((f"Form {number}{title}: agility {form.agility}, endurance {form.endurance}", "dim"),))
    return tuple(row for line in lines for row in wrap(line, width))


def kind_line(block: Block, width: int) -> Line:
    stats, room = block.stats, min(24, max(15, width - 32))
    forms = f", {counted(len(block.later_forms) + 1, 'Form')}" if block.later_forms else ""
    sort = "hero" if block.side == "hero" else "" if stats.rank == "normal" else stats.rank
    about = f" {stats.agility:>2}+{stats.endurance:<2} t{stats.tier} {sort}{forms}".rstrip()
    return ((padded(cut(block.name, room), room), ""), (about, "dim"))
