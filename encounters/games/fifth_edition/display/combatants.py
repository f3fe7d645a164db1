"""How a combatant is shown: in the roster, as a stat block, and to the players."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from encounters.dice.goods import entry_text
from encounters.games.fifth_edition.display.words import (
    ability_terms,
    death_saves_in_words,
    death_saves_text,
    marked_text,
    regeneration_text,
    standing_text,
    timed_text,
)
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature, FifthBlock
from encounters.games.fifth_edition.model.spells import KnownSpell
from encounters.games.fifth_edition.model.stats import Stats
from encounters.games.fifth_edition.model.terms import COINAGE, SCORES, Kind, modifier_of, skill_text
from encounters.games.fifth_edition.odds.exact import chance_to_die
from encounters.games.fifth_edition.rules.d20 import passive_perception
from encounters.games.fifth_edition.rules.reactions import has_reacted
from encounters.model.abilities import Ability, Condition
from encounters.view_models.combatants import (
    IN_TURN,
    Brief,
    Columns,
    Figure,
    Gauge,
    PublicRow,
    RosterOrder,
    RosterRow,
    Section,
    Stat,
    StatSheet,
    ability_section,
    reserve_tags,
    shared_tags,
    state_sections,
    status_tone,
)
from encounters.view_models.formatting import Tag, condition_text, holdings_text, percent, price_text, reserve_text
from encounters.view_models.game_display import CombatantDisplay

# The most used first.
_HEADINGS: dict[Kind, str] = {
    "action": "",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "trait": "Traits",
}
_AC, _INITIATIVE = Figure("AC", width=2), Figure("Init", width=4, tone="dim", minor=True)


def _level_or_challenge(c: Creature) -> str:
    if c.entrant.of_party:
        return f"level {c.stats.level}"
    return f"CR {c.stats.cr}" if c.stats.cr else ""


def _heading(c: Creature) -> str:
    xp = c.xp if c.side == "hero" else c.worth
    parts = [c.name, "ally" if c.ally else "", _level_or_challenge(c), f"{xp:,} XP" if xp else ""]
    if c.dying:
        parts.append(f"{percent(chance_to_die(c))} to die if left alone")
    return " · ".join(filter(None, parts))


def _perception_is_known(c: Creature) -> bool:
    """A hero's sheet may say nothing of it."""
    return not c.entrant.of_party or bool(c.stats.modifier("wis")) or "perception" in dict(c.stats.skills)


def _numbers(c: Creature) -> list[Section]:
    """Saves, AC, HP and initiative. A hero's save of +0 is left out, as only the player may know it."""
    stats = c.stats
    if c.is_hazard:
        return []
    basics = {"AC": str(c.ac), "HP": f"{c.hp}/{stats.hp}", "initiative": f"{stats.initiative_bonus:+}"}
    known = [score for score in SCORES if not c.entrant.of_party or stats.save_bonus(score)]
    saves = tuple(Stat(score.capitalize(), f"{c.save_bonus(score):+}") for score in known)
    sections = [Section("Saves", saves)] if saves else []
    if _perception_is_known(c):
        basics["passive Perception"] = str(passive_perception(c))
    sections.append(Section(stats=tuple(Stat(name, value) for name, value in basics.items())))
    if stats.skills:
        skills = tuple(Stat(skill_text(skill), f"{bonus:+}") for skill, bonus in stats.skills)
        sections.append(Section("Skills", skills))
    return sections


def _scores(stats: Stats) -> Section:
    shown = [Stat(score.capitalize(), f"{value} ({modifier_of(value):+})") for score, value in stats.by_score.items()]
    return Section("Scores", tuple(shown))


def _defences(stats: Stats) -> list[Section]:
    lists = {
        "immune": stats.immunities,
        "resists": (*stats.resistances, "magic") if stats.magic_resistance else stats.resistances,
        "vulnerable": stats.vulnerabilities,
    }
    given = tuple(Stat(name, ", ".join(entries)) for name, entries in lists.items() if entries)
    return [Section(stats=given)] if given else []


def _traits(battle: FifthBattle, c: Creature) -> list[Section]:
    """The traits that the program plays by itself."""
    given = [Stat("always", ", ".join(timed_text(each, battle) for each in c.always))] if c.always else []
    if c.stats.regeneration:
        given.append(Stat("regenerates", regeneration_text(c.stats.regeneration)))
    if c.stats.fortitude:
        given.append(Stat("fortitude", "may stay at 1 HP on a Con save"))
    return [Section(stats=tuple(given))] if given else []


def _abilities(c: Creature) -> Iterator[Section]:
    for kind, heading in _HEADINGS.items():
        abilities = [ability for ability in c.block.abilities if ability.kind == kind]
        if abilities and heading:
            yield Section(text=heading, tone="dim", is_heading=True)
        for ability in abilities:
            yield ability_section(c, replace(ability, text=marked_text(ability)), ability_terms)
        if kind == "action":
            yield from _spellcasting(c)


def _spellcasting(c: Creature) -> Iterator[Section]:
    """Only the names of its spells. The menu of what it can use says what each does."""
    if not (casting := c.block.spellcasting):
        return
    slots = [
        Stat(f"level {level}", reserve_text(c, r))
        for level, r in enumerate(casting.slot_reserves, 1)
        if r.allowance.most
    ]
    yield Section("Spellcasting", (Stat("DC", str(casting.dc)), Stat("attack", f"{casting.attack_bonus:+}"), *slots))
    if casting.spells:
        spells = tuple([Stat(spell.name, _known_spell_text(c, spell)) for spell in casting.spells])
        yield Section(text=", ".join(spell.value for spell in spells), listed=spells)


def _known_spell_text(c: Creature, spell: KnownSpell) -> str:
    price = "at will" if spell.at_will else price_text(c, Ability(name=spell.name, uses=spell.uses, cost=spell.cost))
    remarks = ", ".join(filter(None, (f"level {spell.level}" if spell.level else "", price)))
    return f"{spell.name} ({remarks})" if remarks else spell.name


def _condition_text(condition: Condition, battle: FifthBattle) -> str:
    """The GM, and nobody else, is shown the spell on which someone concentrates."""
    if isinstance(condition, TimedCondition) and condition.spell:
        condition = replace(condition, name=f"{condition.name} on {condition.spell.name}")
    return timed_text(condition, battle)


def _gauges(c: Creature) -> tuple[Gauge, ...]:
    return (Gauge("HP", 0, 0, blank=True) if c.is_hazard else Gauge("HP", c.hp, c.stats.hp),)


def _figures(c: Creature) -> tuple[Figure, ...]:
    ac = _AC if c.is_hazard else Figure(_AC.name, str(c.ac), words=f"AC {c.ac}", width=_AC.width)
    if c.initiative is None:
        return ac, _INITIATIVE
    return ac, replace(_INITIATIVE, value=str(c.initiative), words=f"initiative {c.initiative}")


def _tags(battle: FifthBattle, c: Creature) -> list[Tag]:
    """The most pressing comes first."""
    tags: list[Tag] = []
    if c.dying:
        tags.append((f"dying {death_saves_text(c.vitals)}", "bad"))
    elif c.status != "active":
        tags.append((standing_text(c.vitals, c.undying), status_tone(c)))
    if c.hidden:
        tags.append(("hidden", "warn"))
    if c.status == "dead":
        return tags
    if c.is_hazard:
        tags.append(("hazard", "dim"))
    if c.shape:
        tags.append((f"{c.shape.kind.name} shape", "good"))
    if c.temp:
        tags.append((f"{c.temp} temp", "good"))
    tags += shared_tags(c, lambda condition: _condition_text(condition, battle))
    if c.max_change:
        tags.append((f"max {c.max_change:+}", "warn"))
    if c.seared:
        tags.append(("will not regenerate", "good"))
    if has_reacted(c, battle.over):
        tags.append(("reacted", "dim"))
    tags += [(f"next blow: {reaction}", "warn") for reaction in c.readied if reaction.kind != "counter"]
    if c.resisting:
        tags.append(("resisting", "warn"))
    if c.in_reach and (slots := c.slots_left):
        tags.append((f"slots {' '.join(map(str, slots))}", "dim"))
    if c.entrant.summoner is not None:
        tags.append((f"summoned by {battle.combatants[c.entrant.summoner].name}", "dim"))
    elif c.ally:
        tags.append(("ally", "dim"))
    if battle.opening.downtime and _perception_is_known(c):
        tags.append((f"passive Perception {passive_perception(c)}", "dim"))
    return tags


def _vitals_json(c: Creature) -> dict[str, Any]:
    return {
        "hp": None if c.is_hazard else c.hp,
        "max_hp": None if c.is_hazard else c.stats.hp,
        "temp": c.temp,
        "ac": None if c.is_hazard else c.ac,
        "initiative": c.initiative,
        "stable": c.stable,
        "successes": c.successes,
        "failures": c.failures,
        "exhaustion": c.exhaustion,
        "shape": c.shape.kind.name if c.shape else None,
    }


def _appearance(c: Creature) -> Tag:
    if c.status != "active":
        return standing_text(c.vitals, c.undying), status_tone(c)
    if 2 * c.hp <= c.stats.hp:
        return "bloodied", "bad"
    return ("hurt", "warn") if c.hp < c.stats.hp else ("unhurt", "good")


class FifthCombatantDisplay(CombatantDisplay[FifthBattle, Creature, FifthBlock]):
    ability_terms = staticmethod(ability_terms)
    # A foe who is down may get up again.
    fallen_statuses = "dead", "left", "surrendered"

    def columns(self, combatants: Sequence[Creature]) -> Columns:
        most = max([c.stats.hp for c in combatants], default=0)
        return Columns((Gauge("HP", most, most),), (_AC, _INITIATIVE))

    def order(self, battle: FifthBattle) -> RosterOrder:
        """Those with no initiative come last, under a line."""
        # If everyone has an initiative and nobody was removed, `seats` is already the whole order.
        if len(battle.seats) == len(battle.heroes) + len(battle.foes) == len(battle.combatants):
            return RosterOrder(battle.seats, divider=len(battle.seats))
        ranked = [c.id for c in battle.order]
        others = [c.id for c in battle.roster if c.initiative is None]
        return RosterOrder((*ranked, *others), divider=len(ranked) or len(battle.heroes))

    def roster_row(self, battle: FifthBattle, c: Creature) -> RosterRow:
        out = c.status != "active" or c.hidden
        mark = IN_TURN if c.id in battle.acting and (c.takes_turns or len(battle.acting) == 1) else ""
        # Reversed, since a legendary counter matters most, and counters are the last of its reserves.
        extras = tuple(reversed(reserve_tags(c)))
        return RosterRow(c.label, c.name, c.side, out, mark, _gauges(c), _figures(c), tuple(_tags(battle, c)), extras)

    def legend(self) -> tuple[str, str]:
        return "◀ ✓ ✗", "In the roster: whose turn it is; death saves made and failed"

    def stat_block(self, battle: FifthBattle, c: Creature) -> StatSheet:
        stats = c.stats
        state = state_sections(c, lambda condition: _condition_text(condition, battle))
        # Notes of several lines, as an imported monster's are, would push its attacks and counters out of sight.
        long_notes = [state.pop(0)] if "\n" in c.notes else []
        # In its own turn its abilities come first. In anyone else's, its defences do.
        if c.id in battle.acting:
            sections = [*_abilities(c), *state, *_defences(stats), *_traits(battle, c), *_numbers(c)]
        else:
            sections = [*_defences(stats), *_traits(battle, c), *_numbers(c), *state, *_abilities(c)]
        sections += long_notes
        if set(stats.scores) != {10}:
            sections.append(_scores(stats))
        carried = [entry_text(entry, COINAGE) for entry in stats.items]
        if c.belongings:
            carried.append(holdings_text(c.belongings, COINAGE))
        if carried:
            sections.append(Section("Carries", text=", ".join(carried)))
        return StatSheet(_heading(c), tuple(sections))

    def brief(self, battle: FifthBattle, c: Creature) -> Brief:
        if c.is_hazard:
            return Brief(c.name, "", f"hazard on {c.initiative}")
        remarks = [_level_or_challenge(c), f"AC {c.ac}", *(text for text, _ in _tags(battle, c))]
        return Brief(c.name, f"{c.hp}/{c.stats.hp}", ", ".join(dict.fromkeys(filter(None, remarks))))

    def bestiary_line(self, block: FifthBlock) -> Brief:
        stats = block.stats
        if stats.hazard is not None:
            return Brief(block.name, "", f"hazard on {stats.hazard}")
        remarks = ["hero"] if block.side == "hero" else []
        if stats.type:
            remarks.append(stats.type)
        if any(ability.kind == "legendary" for ability in block.abilities):
            remarks.append("legendary")
        return Brief(block.name, f"CR {stats.cr or '-':<3} {stats.hp:>3} HP  AC {stats.ac:<2}", ", ".join(remarks))

    def public_row(self, c: Creature, their_own: bool) -> PublicRow:
        if c.is_hazard:
            return PublicRow(c.name, c.side, c.status, "hazard" if c.status == "active" else "gone", "dim", ())
        c = c.openly()
        word, tone = _appearance(c)
        if not their_own:
            row = PublicRow(c.name, c.side, c.status, word, tone, tuple(condition.name for condition in c.conditions))
            # The name of its shape may be the GM's secret.
            return replace(row, remarks=("in another shape",)) if c.shape else row
        facts = (*_vitals_json(c).items(), ("xp", c.xp))
        conditions = tuple(map(condition_text, c.conditions))
        remarks = [f"death saves: {death_saves_in_words(c.vitals)}"] if c.dying else []
        if c.shape:
            remarks.append(f"{c.shape.kind.name} shape")
        if c.temp and c.status != "dead":
            remarks.append(f"{c.temp} temp")
        return PublicRow(
            c.name, c.side, c.status, word, tone, conditions, _gauges(c), _figures(c), facts, tuple(remarks)
        )

    def combatant_json(self, c: Creature) -> dict[str, Any]:
        grade = {"level": c.stats.level} if c.side == "hero" else {"cr": c.stats.cr or None}
        return _vitals_json(c) | {"reacted": c.reacted, "slots": c.slots_left} | grade
