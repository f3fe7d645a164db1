"""The roster's rows: two pools, mortal wounds, and what else there is to say."""

from collections.abc import Sequence
from typing import Any

from encounters.dice.goods import entry_text
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.fighter import Fighter, SegmentBlock
from encounters.games.segments.odds.exact import death_odds
from encounters.games.segments.terms import COMBAT_RATINGS, REACTION_RATINGS
from encounters.games.segments.words import ability_terms
from encounters.model.text import counted
from encounters.view_models.combatants import (
    Brief,
    Columns,
    Figure,
    Gauge,
    RosterOrder,
    RosterRow,
    Section,
    Stat,
    StatSheet,
    reserve_tags,
    shared_sections,
    shared_tags,
    status_tone,
)
from encounters.view_models.formatting import Tag, Tone, percent

_NO_WOUNDS = Figure("Wounds", mark="†")
_RATINGS_OF = {
    "magic": ("magic", "resistance"),
    "missiles": ("missile", "evasion", "armor"),
    "brawl": ("brawl", "armor"),
}


def _pools(agility: tuple[int, int], endurance: tuple[int, int]) -> tuple[Gauge, ...]:
    return Gauge("Agility", *agility, vital=False), Gauge("Endurance", *endurance)


def gauges(c: Fighter) -> tuple[Gauge, ...]:
    return _pools((c.agility, c.stats.agility), (c.endurance, c.stats.endurance))


def figures(c: Fighter) -> tuple[Figure, ...]:
    if not c.wounds:
        return (_NO_WOUNDS,)
    tone: Tone = "bad" if c.side == "hero" else "dim"
    return (Figure(_NO_WOUNDS.name, str(c.wounds), _NO_WOUNDS.mark, tone, counted(c.wounds, "wound")),)


def _tags(battle: SegmentBattle, c: Fighter) -> list[Tag]:
    """The most pressing comes first."""
    tags: list[Tag] = []
    if c.status != "active":
        tags.append((c.status, status_tone(c)))
    if c.side == "hero" and c.wounds and c.status != "dead":
        odds = death_odds(c, battle.opening.rules.die)
        tags.append(("dying" if odds is None else f"{percent(odds)} to die", "bad"))
    if c.hidden:
        tags.append(("hidden", "warn"))
    if (forms := c.form + len(c.later_forms)) > 1:
        tags.append((f"Form {c.form}/{forms}", "plain"))
    tags += shared_tags(c)
    if c.prepared:
        tags.append((f"prepared {c.prepared:+}", "good"))
    if c.ally:
        tags.append(("ally", "dim"))
    if c.robbed:
        tags.append(("robbed", "dim"))
    return tags


def _ratings_in_play(battle: SegmentBattle, c: Fighter) -> list[Tag]:
    """The ratings that this segment uses, less any that it lacks."""
    if battle.over or c.status != "active":
        return []
    tags: list[Tag] = []
    for name in _RATINGS_OF.get(battle.segment) or REACTION_RATINGS[c.side]:
        value = getattr(c.stats, name)
        if value is not None and not (name == "armor" and value == 0):
            tags.append((f"{name} {value}", "dim"))
    return tags


def columns(combatants: Sequence[Fighter]) -> Columns:
    agility = max([c.stats.agility for c in combatants], default=0)
    endurance = max([c.stats.endurance for c in combatants], default=0)
    return Columns(_pools((agility, agility), (endurance, endurance)), (_NO_WOUNDS,))


def order(battle: SegmentBattle) -> RosterOrder:
    return RosterOrder(battle.heroes + battle.foes, divider=len(battle.heroes))


def in_turn(battle: SegmentBattle) -> int | None:
    """Nobody has a turn of their own."""
    return None


def roster_row(battle: SegmentBattle, c: Fighter) -> RosterRow:
    out = c.status != "active" or c.hidden
    mark = "✓" if battle.has_attacked(c.id) else ""
    extras = (*reserve_tags(c), *_ratings_in_play(battle, c)) if c.in_reach else ()
    return RosterRow(c.label, c.name, c.side, out, mark, gauges(c), figures(c), tuple(_tags(battle, c)), extras)


def legend() -> tuple[str, str]:
    return "✓ †", "In the roster: has attacked in this visit; mortal wounds"


def brief(battle: SegmentBattle, c: Fighter) -> Brief:
    remarks = [text for text, _ in _tags(battle, c)]
    if c.stats.rank != "normal":
        remarks.insert(0, c.stats.rank)
    if c.xp:
        remarks.append(f"{c.xp} XP")
    return Brief(c.name, " ".join(gauge.text for gauge in gauges(c)), ", ".join(remarks))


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


def battle_json(battle: SegmentBattle) -> dict[str, Any]:
    return {"segment": battle.segment, "stance": battle.stance, "extra_attack": battle.extra_attack}


def combatant_json(c: Fighter) -> dict[str, Any]:
    keys = {
        "agility": c.agility,
        "endurance": c.endurance,
        "max_agility": c.stats.agility,
        "max_endurance": c.stats.endurance,
        "wounds": c.wounds,
        "prepared": c.prepared,
    }
    if c.side == "foe":
        keys["form"] = c.form
    return keys
