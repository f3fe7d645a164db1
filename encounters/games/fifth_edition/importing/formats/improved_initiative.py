"""Improved Initiative's stat blocks, and its export of everything."""

import json
import re
from contextlib import suppress

from encounters.games.fifth_edition.importing.formats.records import (
    Record,
    bonuses,
    facts_in,
    listing,
    record,
    titled,
    words,
)
from encounters.games.fifth_edition.importing.monster import Monster, kind_under
from encounters.games.fifth_edition.model.terms import modifier_of

_CREATURE_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(?:Creatures|(?P<player>PlayerCharacters|PersistentCharacters))\..+"
)


def exported_blocks(export: Record) -> list[object]:
    """The blocks of an export, in which each may be JSON inside a string."""
    blocks = []
    for key, block in export.items():
        if found := _CREATURE_KEY.fullmatch(key):
            with suppress(TypeError, ValueError, RecursionError):
                block = json.loads(block)
            if found["player"] and (character := record(block)):
                block = {"Player": "player", **record(character.get("StatBlock", character))}
            blocks.append(block)
    return blocks


def is_player(source: Record) -> bool:
    return source.get("Player") == "player"


def _noted(value: object) -> str:
    if not isinstance(value, dict):
        return words(value)
    notes = words(value.get("Notes")).strip()
    if notes and not notes.startswith("("):
        notes = f"({notes})"
    return f"{words(value.get('Value'))} {notes}"


def _modifiers(entries: object) -> str:
    return bonuses({words(entry.get("Name")): entry.get("Modifier") for entry in map(record, listing(entries))})


def initiative_monster(source: Record) -> Monster:
    facts = facts_in(source) | facts_in(record(source.get("Abilities")))
    facts |= {"hp": _noted(source.get("HP")), "ac": _noted(source.get("AC"))}
    facts |= {"saves": _modifiers(source.get("Saves")), "skills": _modifiers(source.get("Skills"))}
    # Its lists are a sentence cut at each comma.
    for fact in "resistances", "vulnerabilities", "immunities":
        facts[fact] = words(source.get(f"Damage{fact.capitalize()}"))
    extra, dexterity = facts.get("initiative", ""), facts.get("dex", "10")
    if re.fullmatch(r"[-+]?[0-9]{1,3}", extra) and re.fullmatch("[0-9]{1,3}", dexterity):
        facts["initiative"] = str(int(extra) + modifier_of(int(dexterity)))
    monster = Monster(words(source.get("Name")), facts, notes=[words(source.get("Description"))])
    for key in "Traits", "Actions", "BonusActions", "Reactions", "LegendaryActions", "MythicActions":
        for entry in listing(source.get(key)):
            action = record(entry) or {"Content": entry}
            usage = words(action.get("Usage")).strip()
            monster.passages.append(titled(kind_under(key) or "", action.get("Name"), usage, action.get("Content")))
    return monster
