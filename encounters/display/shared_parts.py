"""The parts of a roster row and of a stat block that are the same in every game."""

from collections.abc import Callable

from encounters.display.combatants import Section, Stat
from encounters.display.formatting import condition_text, holdings_text, price_text, reserve_text
from encounters.display.text import Tag, Tone
from encounters.model.abilities import Ability
from encounters.model.combatant import Combatant
from encounters.model.conditions import Condition
from encounters.model.holdings import Coinage


def shared_tags(c: Combatant, text_of: Callable[[Condition], str] = condition_text) -> list[Tag]:
    """Its alias, any absence from the party, and its conditions."""
    tags: list[Tag] = [(f"as {c.alias}", "warn")] if c.alias else []
    if c.entrant.block.absence:
        tags.append((c.entrant.block.absence, "warn"))
    return tags + [(text_of(condition), "warn") for condition in c.conditions]


def status_tone(c: Combatant) -> Tone:
    """The tone of one who is not active. Only a hero who has fallen is bad news."""
    return "bad" if c.side == "hero" and c.status != "left" else "dim"


def reserve_tags(c: Combatant) -> list[Tag]:
    """What it has left to spend."""
    if not c.in_reach:
        return []
    return [(f"{r.name} {c.left(r)}/{r.allowance.most}", "dim") for r in c.entrant.block.reserves]


def state_sections(c: Combatant, text_of: Callable[[Condition], str] = condition_text) -> list[Section]:
    """Notes, conditions and counters."""
    sections = [Section(text=c.notes, tone="head")] if c.notes else []
    if tags := shared_tags(c, text_of):
        sections.append(Section(text=", ".join(text for text, _ in tags), tone="warn"))
    if counters := c.entrant.block.counters:
        sections.append(Section(stats=tuple(Stat(counter.name, reserve_text(c, counter)) for counter in counters)))
    return sections


def ability_section(c: Combatant, ability: Ability, terms_of: Callable[[Ability], list[str]]) -> Section:
    """`terms_of` puts an ability's numbers in words."""
    price, terms = price_text(c, ability), ", ".join(terms_of(ability))
    title = f"{ability.name} ({price})" if price else ability.name
    return Section(title, text=". ".join(filter(None, (terms, ability.text))))


def shared_sections(c: Combatant, coinage: Coinage, terms_of: Callable[[Ability], list[str]]) -> list[Section]:
    """Its state, abilities and belongings."""
    sections = [*state_sections(c), *(ability_section(c, ability, terms_of) for ability in c.entrant.block.abilities)]
    if c.belongings:
        sections.append(Section("Carries", text=holdings_text(c.belongings, coinage)))
    return sections
