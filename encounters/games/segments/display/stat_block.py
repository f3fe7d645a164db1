"""The ratings, items and notes of one combatant, and a bestiary entry in brief."""

from encounters.dice.goods import entry_text
from encounters.display.combatants import Brief, Section, Stat, StatSheet
from encounters.display.shared_parts import shared_sections
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.fighter import Fighter, SegmentBlock
from encounters.games.segments.terms import COMBAT_RATINGS, REACTION_RATINGS
from encounters.games.segments.words import ability_terms
from encounters.model.text import counted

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


def _heading(c: Fighter) -> str:
    parts = [f"{c.name}, {c.stats.title}" if c.stats.title else c.name]
    if c.side == "foe":
        parts.append(c.stats.rank)
    else:
        parts.append("ally" if c.ally else f"{c.xp} XP")
    parts.append(f"tier {c.stats.tier}")
    if c.stats.thief:
        parts.append("thief")
    return " · ".join(parts)


def _ratings(c: Fighter) -> tuple[Stat, ...]:
    names = [*COMBAT_RATINGS[:3], "armor", *COMBAT_RATINGS[3:], *REACTION_RATINGS[c.side]]
    if c.side == "foe":
        names.remove("health")
    if not c.stats.armor:
        names.remove("armor")
    values = {name: getattr(c.stats, name) for name in names}
    return tuple([Stat(name, str(value), _SHORT.get(name, "")) for name, value in values.items() if value is not None])


def stat_block(battle: SegmentBattle, c: Fighter) -> StatSheet:
    sections = [Section(stats=_ratings(c))]
    if c.stats.items:
        table = enumerate((entry_text(item, battle.opening.coinage) for item in c.stats.items), 1)
        sections.append(Section(stats=tuple(Stat(f"{face}:", item) for face, item in table)))
    sections += shared_sections(c, battle.opening.coinage, ability_terms)
    for number, form in enumerate(c.later_forms, c.form + 1):
        title = f", {form.title}" if form.title else ""
        text = f"Form {number}{title}: agility {form.agility}, endurance {form.endurance}"
        sections.append(Section(text=text, tone="dim"))
    return StatSheet(_heading(c), tuple(sections))


def bestiary_line(block: SegmentBlock) -> Brief:
    stats, remarks = block.stats, list[str]()
    if block.side == "hero":
        remarks.append("hero")
    elif stats.rank != "normal":
        remarks.append(stats.rank)
    if block.later_forms:
        remarks.append(counted(len(block.later_forms) + 1, "Form"))
    return Brief(block.name, f"{stats.agility:>2}+{stats.endurance:<2} t{stats.tier}", ", ".join(remarks))
