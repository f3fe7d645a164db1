"""How a combatant is shown: in the roster, as a stat block, and to the players."""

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
    PublicRow,
    RosterRow,
    Section,
    Stat,
    StatSheet,
    reserve_tags,
    shared_sections,
    shared_tags,
    status_tone,
)
from encounters.view_models.formatting import (
    Tag,
    Tone,
    condition_text,
    percent,
)
from encounters.view_models.game_display import CombatantDisplay

_NO_WOUNDS = Figure("Wounds", mark="†")


def _pools(agility: tuple[int, int], endurance: tuple[int, int]) -> tuple[Gauge, ...]:
    return Gauge("Agility", *agility, vital=False), Gauge("Endurance", *endurance)


def _gauges(c: Fighter) -> tuple[Gauge, ...]:
    return _pools((c.agility, c.stats.agility), (c.endurance, c.stats.endurance))


def _figures(c: Fighter) -> tuple[Figure, ...]:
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
    return tuple(Stat(name.capitalize(), str(value)) for name, value in values.items() if value is not None)


def _appearance(c: Fighter) -> Tag:
    if c.status != "active":
        return c.status, status_tone(c)
    if c.wounds or c.endurance < c.stats.endurance:
        return "hurt", "bad"
    return ("winded", "warn") if c.agility < c.stats.agility else ("fresh", "good")


class SegmentCombatantDisplay(CombatantDisplay[SegmentBattle, Fighter, SegmentBlock]):
    ability_terms = staticmethod(ability_terms)

    def columns(self, combatants: Sequence[Fighter]) -> Columns:
        agility = max([c.stats.agility for c in combatants], default=0)
        endurance = max([c.stats.endurance for c in combatants], default=0)
        return Columns(_pools((agility, agility), (endurance, endurance)), (_NO_WOUNDS,))

    def roster_row(self, battle: SegmentBattle, c: Fighter) -> RosterRow:
        out = c.status != "active" or c.hidden
        mark = "✓" if battle.has_attacked(c.id) else ""
        extras = tuple(reserve_tags(c))
        return RosterRow(c.label, c.name, c.side, out, mark, _gauges(c), _figures(c), tuple(_tags(battle, c)), extras)

    def legend(self) -> tuple[str, str]:
        return "✓ †", "In the roster: has attacked in this visit; mortal wounds"

    def stat_block(self, battle: SegmentBattle, c: Fighter) -> StatSheet:
        sections, drops = [Section(stats=_ratings(c))], []
        if c.stats.items:
            table = enumerate((entry_text(item, battle.opening.coinage) for item in c.stats.items), 1)
            drops = [Section("Drops", text="  ".join(f"{face}: {item}" for face, item in table))]
        sections += shared_sections(c, battle.opening.coinage, ability_terms) + drops
        for number, form in enumerate(c.later_forms, c.form + 1):
            title = f", {form.title}" if form.title else ""
            text = f"Form {number}{title}: agility {form.agility}, endurance {form.endurance}"
            sections.append(Section(text=text, tone="dim"))
        return StatSheet(_heading(c), tuple(sections))

    def brief(self, battle: SegmentBattle, c: Fighter) -> Brief:
        remarks = [text for text, _ in _tags(battle, c)]
        if c.stats.rank != "normal":
            remarks.insert(0, c.stats.rank)
        if c.xp:
            remarks.append(f"{c.xp} XP")
        return Brief(c.name, " ".join(gauge.text for gauge in _gauges(c)), ", ".join(remarks))

    def bestiary_line(self, block: SegmentBlock) -> Brief:
        stats, remarks = block.stats, list[str]()
        if block.side == "hero":
            remarks.append("hero")
        elif stats.rank != "normal":
            remarks.append(stats.rank)
        if block.later_forms:
            remarks.append(counted(len(block.later_forms) + 1, "Form"))
        return Brief(block.name, f"{stats.agility:>2}+{stats.endurance:<2} t{stats.tier}", ", ".join(remarks))

    def public_row(self, c: Fighter, their_own: bool) -> PublicRow:
        word, tone = _appearance(c)
        if not their_own:
            return PublicRow(c.name, c.side, c.status, word, tone, tuple(condition.name for condition in c.conditions))
        facts = {
            "agility": c.agility,
            "max_agility": c.stats.agility,
            "endurance": c.endurance,
            "max_endurance": c.stats.endurance,
            "wounds": c.wounds,
            "xp": c.xp,
        }
        conditions = tuple(map(condition_text, c.conditions))
        return PublicRow(
            c.name, c.side, c.status, word, tone, conditions, _gauges(c), _figures(c), tuple(facts.items())
        )

    def combatant_json(self, c: Fighter) -> dict[str, Any]:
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
