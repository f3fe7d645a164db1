"""An Obsidian block that builds on a foe which the GM has already."""

from typing import Any

from encounters.files.ability_lists import ability_fields
from encounters.files.encounter_writer import combatant_fields
from encounters.files.importer import Entry, Fields
from encounters.games.fifth_edition.files.fields import FIELDS
from encounters.games.fifth_edition.importing.abilities import read_title
from encounters.games.fifth_edition.importing.entry import entry_of
from encounters.games.fifth_edition.importing.formats.obsidian import note_monster
from encounters.games.fifth_edition.importing.formats.records import Record, named_texts
from encounters.games.fifth_edition.importing.monster import kind_under
from encounters.games.fifth_edition.model.creature import FifthBlock
from encounters.model.text import name_key


def _as_lists(value: Any) -> Any:
    """Fields with each tuple as a list, which is what an entry holds."""
    if isinstance(value, dict):
        return {key: _as_lists(one) for key, one in value.items()}
    return [*map(_as_lists, value)] if isinstance(value, (tuple, list)) else value


def _abilities_kept(base: FifthBlock, source: Record, new: list[Fields]) -> list[Fields]:
    """The base's abilities, less those of a list that is given anew, and those that are removed or replaced."""
    gone = {name_key(ability["name"]) for ability in new}
    kinds_replaced = set()
    for key, entries in source.items():
        if key.endswith("-"):
            gone |= {name_key(read_title(one.title or one.text).name) for one in named_texts("", entries)}
        elif not key.endswith("+"):
            kinds_replaced.add(kind_under(key))
    kept = [one for one in base.abilities if one.kind not in kinds_replaced and name_key(one.name) not in gone]
    attacks = {one.name for one in kept} | {one["name"] for one in new if "attack" in one}
    abilities = []
    for ability in kept:
        fields = ability_fields(ability)
        if not attacks.issuperset(ability.multiattack):
            fields["unread"] = f"It made these attacks, of which one is gone: {', '.join(fields.pop('multiattack'))}."
        abilities.append(_as_lists(fields))
    return abilities


def extended_foe(base: FifthBlock, source: Record) -> Entry:
    """The foe, with what a block says in place of its own."""
    creature = base.entrant(base.name, name_key(base.name)).arrive(0)
    inherited = _as_lists(combatant_fields(creature, FIELDS))
    own, _, companions = entry_of(note_monster({"name": base.name, "hp": inherited.get("hp"), **source}))
    new = own.get("abilities", [])
    if "cr" in own:
        inherited.pop("xp", None)
    fields = {"name": own["name"]} | inherited | own
    fields["counters"] = inherited.get("counters", {}) | own.get("counters", {})
    fields["abilities"] = _abilities_kept(base, source, new) + new
    fields["notes"] = "\n".join(filter(None, (inherited.get("notes"), own.get("notes"))))
    return Entry({field: value for field, value in fields.items() if value not in ("", [], {})}, (), companions)
