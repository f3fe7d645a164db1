"""One creature's numbers, defences and abilities, and a bestiary entry in brief."""

from collections.abc import Iterator

from encounters.dice.goods import entry_text
from encounters.display.combatants import Brief, Section, Stat, StatSheet
from encounters.display.formatting import holdings_text, percent
from encounters.display.shared_parts import ability_section, state_sections
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature, FifthBlock, Stats
from encounters.games.fifth_edition.odds.exact import chance_to_die
from encounters.games.fifth_edition.terms import COINAGE, SCORES, Kind
from encounters.games.fifth_edition.words import ability_terms, timed_text

# The most used first.
_HEADINGS: dict[Kind, str] = {
    "action": "",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "trait": "Traits",
}


def level_or_challenge(c: Creature) -> str:
    if c.entrant.of_party:
        return f"level {c.stats.level}"
    return f"CR {c.stats.cr}" if c.stats.cr else ""


def _heading(c: Creature) -> str:
    xp = c.xp if c.side == "hero" else c.stats.worth
    parts = [c.name, "ally" if c.ally else "", level_or_challenge(c), f"{xp:,} XP" if xp else ""]
    if c.dying:
        parts.append(f"{percent(chance_to_die(c))} to die if left alone")
    return " · ".join(filter(None, parts))


def _numbers(c: Creature) -> list[Section]:
    """Saves, AC, HP and initiative. A hero's save of +0 is left out, as only the player may know it."""
    stats = c.stats
    basics = {"AC": str(stats.ac), "HP": f"{c.hp}/{stats.hp}", "initiative": f"{stats.initiative_bonus:+}"}
    known = [score for score in SCORES if not c.entrant.of_party or stats.save_bonus(score)]
    saves = tuple(Stat(score.capitalize(), f"{stats.save_bonus(score):+}") for score in known)
    sections = [Section("Saves", saves)] if saves else []
    return [*sections, Section(stats=tuple(Stat(name, value) for name, value in basics.items()))]


def _scores(stats: Stats) -> Section:
    scores = zip(SCORES, stats.scores, strict=True)
    shown = [Stat(score.capitalize(), f"{value} ({stats.modifier(score):+})") for score, value in scores]
    return Section("Scores", tuple(shown))


def _defences(stats: Stats) -> list[Section]:
    lists = {
        "immune": stats.immunities,
        "resists": (*stats.resistances, "magic") if stats.magic_resistance else stats.resistances,
        "vulnerable": stats.vulnerabilities,
    }
    given = tuple(Stat(name, ", ".join(entries)) for name, entries in lists.items() if entries)
    return [Section(stats=given)] if given else []


def _abilities(c: Creature) -> Iterator[Section]:
    for kind, heading in _HEADINGS.items():
        abilities = [ability for ability in c.entrant.block.abilities if ability.kind == kind]
        if abilities and heading:
            yield Section(text=heading, tone="dim")
        yield from (ability_section(c, ability, ability_terms) for ability in abilities)


def stat_block(battle: FifthBattle, c: Creature) -> StatSheet:
    stats = c.stats
    state = state_sections(c, lambda condition: timed_text(condition, battle))
    # Notes of several lines, as an imported monster's are, would push its attacks and counters out of sight.
    long_notes = [state.pop(0)] if "\n" in c.notes else []
    # In its own turn its abilities are wanted first; in another's, what stands between it and harm.
    if c.id == battle.turn:
        sections = [*_abilities(c), *state, *_defences(stats), *_numbers(c)]
    else:
        sections = [*_defences(stats), *_numbers(c), *state, *_abilities(c)]
    sections += long_notes
    if set(stats.scores) != {10}:
        sections.append(_scores(stats))
    carried = [entry_text(entry, COINAGE) for entry in stats.items]
    if c.belongings:
        carried.append(holdings_text(c.belongings, COINAGE))
    if carried:
        sections.append(Section("Carries", text=", ".join(carried)))
    return StatSheet(_heading(c), tuple(sections))


def bestiary_line(block: FifthBlock) -> Brief:
    stats = block.stats
    remarks = ["hero"] if block.side == "hero" else []
    if stats.type:
        remarks.append(stats.type)
    if any(ability.kind == "legendary" for ability in block.abilities):
        remarks.append("legendary")
    return Brief(block.name, f"CR {stats.cr or '-':<3} {stats.hp:>3} HP  AC {stats.ac:<2}", ", ".join(remarks))
