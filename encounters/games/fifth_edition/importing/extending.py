"""An Obsidian block that builds on a foe which the GM has already."""

from encounters.files.ability_lists import ability_fields, allowance_text
from encounters.files.importer import Entry, Fields
from encounters.games.fifth_edition.creature import FifthBlock
from encounters.games.fifth_edition.importing.abilities import read_title
from encounters.games.fifth_edition.importing.entry import entry_of
from encounters.games.fifth_edition.importing.formats.obsidian import note_monster
from encounters.games.fifth_edition.importing.formats.records import Record, named_texts
from encounters.games.fifth_edition.importing.monster import kind_under
from encounters.model.text import name_key


def _fields_of(block: FifthBlock) -> Fields:
    fields = {
        "name": block.name,
        **block.stats.as_fields(),
        **dict(block.rolled),
        "counters": {counter.name: allowance_text(counter.allowance) for counter in block.counters},
        "notes": block.notes,
    }
    return {field: list(value) if isinstance(value, tuple) else value for field, value in fields.items()}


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
        abilities.append({field: list(one) if isinstance(one, tuple) else one for field, one in fields.items()})
    return abilities


def extended_foe(base: FifthBlock, source: Record) -> Entry:
    """The foe, with what a block says in place of its own."""
    inherited = _fields_of(base)
    own = entry_of(note_monster({"name": base.name, "hp": inherited["hp"], **source})).fields
    new = own.get("abilities", [])
    if "cr" in own:
        inherited.pop("xp", None)
    fields = inherited | own
    fields["counters"] = inherited["counters"] | own.get("counters", {})
    fields["abilities"] = _abilities_kept(base, source, new) + new
    fields["notes"] = "\n".join(filter(None, (inherited["notes"], own.get("notes"))))
    return Entry({field: value for field, value in fields.items() if value not in ("", [], {})})
