"""The `statblock` blocks of Obsidian notes, as the Fantasy Statblocks plugin writes them."""

import re
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

from encounters.files.ability_lists import ability_fields
from encounters.files.document import Node, decode, parse_document
from encounters.files.encounter_writer import combatant_fields
from encounters.files.importer import Entry, Fields, FindFoe
from encounters.games.fifth_edition.files.fields import FIELDS
from encounters.games.fifth_edition.importing.abilities import read_title
from encounters.games.fifth_edition.importing.entry import entry_of
from encounters.games.fifth_edition.importing.formats.records import (
    Record,
    bonuses,
    facts_in,
    listing,
    named_texts,
    record,
    words,
)
from encounters.games.fifth_edition.importing.monster import (
    LAIR,
    SCORES,
    Monster,
    Passage,
    kind_under,
    without_links,
    without_markup,
)
from encounters.games.fifth_edition.model.creature import FifthBlock
from encounters.model import limits
from encounters.model.errors import BadFile, quoted
from encounters.model.text import name_key

_FENCE = re.compile(r"([> \t]{0,20})(`{3,9}|~{3,9}) ?statblock\s*", re.IGNORECASE)
_IS_STAT_BLOCK = re.compile(r"statblock: *[\"']?true")
_PROSE = "description", "desc", "legendary_description", "mythic_description"
_BASE_KEYS = "extends", "monster", "creature"


def blocks_in(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The line and the YAML of each block of a note. Its front matter may be one."""
    if lines[:1] == ["---"] and "---" in lines[1:]:
        front = lines[1 : lines.index("---", 1)]
        if any(map(_IS_STAT_BLOCK.match, front)):
            yield 1, "\n".join(front)
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if fence := _FENCE.fullmatch(line):
            inside = []
            for _, following in numbered:
                if following.lstrip("> \t").startswith(fence[2]):
                    break
                inside.append(following.removeprefix(fence[1]) if following.strip("> \t") else "")
            yield number, "\n".join(inside)


def _value(node: Node) -> object:
    if node.text is not None:
        return None if node.blank else node.text
    values = [_value(child) for child in node.children]
    if not node.mapping:
        return values
    return {words(key): value for key, value in zip(values[::2], values[1::2], strict=True)}


def _block_record(yaml: str) -> Record:
    try:
        # The plugin replaces links before it reads the YAML, so they need no quotes.
        text = decode(without_links(yaml).encode(errors="replace"), "block")
        source = record(_value(parse_document(Path("block"), text).root))
    except BadFile as error:
        raise ValueError(f"has a mistake on its line {str(error).removeprefix('block:')}") from None
    return {key.lower(): value for key, value in source.items()}


def _base_name(source: Record) -> str:
    """The name of the monster that a block builds on, if any."""
    return next((words(source[key]) for key in _BASE_KEYS if source.get(key)), "")


def _name_of(entry: object) -> str:
    return next((name_key(passage.title or passage.text) for passage in named_texts("", [entry])), "")


def _with_changes(base: Record, changes: Record) -> Record:
    """A block over its base. `actions+` adds to the base's list, and `actions-` removes from it by name."""
    whole = dict(base) | {key: value for key, value in changes.items() if key not in _BASE_KEYS}
    for key, entries in changes.items():
        stem = key[:-1]
        if key.endswith("-") and stem in whole:
            gone = {*map(_name_of, listing(entries))}
            whole[stem] = [entry for entry in listing(whole[stem]) if _name_of(entry) not in gone]
    for key, entries in changes.items():
        stem = key[:-1]
        if key.endswith("+") and stem in whole:
            whole[stem] = [*listing(whole[stem]), *listing(whole.pop(key))]
        elif key.endswith(("+", "-")):
            whole[key] = [*listing(base.get(key)), *listing(entries)]
    return whole


class Vault:
    """The blocks of one import, any of which may build on another."""

    def __init__(self) -> None:
        self._by_name: dict[str, str] = {}

    def add(self, yaml: str) -> str:
        """Note a block, and return its name."""
        name = next((line[5:].strip(" \"'") for line in yaml.splitlines() if line.startswith("name:")), "")
        self._by_name.setdefault(name_key(name), yaml)
        return name

    def _resolved(self, yaml: str) -> Record:
        """A block over each of its bases that is here. It still names a base that is not."""
        chain, seen = [_block_record(yaml)], {yaml}
        while (name := _base_name(chain[-1])) and (base := self._by_name.get(name_key(name))) and base not in seen:
            if len(chain) > limits.NESTING:
                raise ValueError(f"builds on more than {limits.NESTING} others")
            seen.add(base)
            chain.append(_block_record(base))
        return reduce(_with_changes, reversed(chain))

    def entry(self, yaml: str, find_foe: FindFoe) -> Entry:
        source = self._resolved(yaml)
        if not (name := _base_name(source)):
            return entry_of(note_monster(source))
        if isinstance(base := find_foe(name), FifthBlock):
            return _extended_foe(base, source)
        if "hp" in source and "stats" in source:
            entry = entry_of(note_monster(source))
            return entry._replace(doubts=(*entry.doubts, f"It builds on {quoted(name)}, which was not found"))
        raise ValueError(f"builds on {quoted(name)}, which is neither here nor in your bestiary; import that first")


def _bonuses(entries: object) -> str:
    """Saves or skills, as one map, a list of maps, or words."""
    parts = []
    for entry in listing(entries):
        if isinstance(entry, dict):
            parts.append(bonuses({words(entry["name"]): entry.get("desc")} if "name" in entry else entry))
        else:
            parts.append(words(entry, " "))
    return ", ".join(parts)


def _spells(entries: object) -> str:
    lines = []
    for entry in listing(entries):
        if record(entry):
            lines += [f"{level}: {words(spells)}" for level, spells in entry.items()]
        else:
            lines.append(words(entry))
    return "\n".join(lines)


def _facts(source: Record) -> dict[str, str]:
    facts = facts_in(source)
    if scores := source.get("stats"):
        if isinstance(scores, dict):
            facts |= facts_in(scores)
        elif len(listing(scores)) == len(SCORES):
            facts |= dict(zip(SCORES, map(words, scores), strict=True))
        else:
            raise ValueError("needs six scores under stats")
    facts |= {
        "saves": _bonuses(source.get("saves")),
        "skills": _bonuses(source.get("skillsaves") or source.get("skills")),
    }
    if "modifier" in source:
        facts.setdefault("initiative", words(source["modifier"]))
    if facts.get("ac") and source.get("ac_class"):
        facts["ac"] += f" ({words(source['ac_class'])})"
    return {fact: without_markup(text) for fact, text in facts.items()}


def note_monster(source: Record) -> Monster:
    source = {key.lower(): value for key, value in source.items()}
    notes = [words(source.get(key), "\n") for key in _PROSE]
    monster = Monster(words(source.get("name")), _facts(source), notes=notes)
    for key, entries in source.items():
        if (kind := kind_under(key.removesuffix("+"))) and not key.endswith("-"):
            removed = {*map(_name_of, listing(source.get(f"{key}-")))}
            for passage in named_texts(kind, entries):
                if name_key(passage.title) in removed:
                    continue
                if passage.title or kind == LAIR:
                    monster.passages.append(passage._replace(title=without_markup(passage.title)))
                else:
                    monster.notes.append(passage.text)
    if spells := "\n".join(_spells(source.get(key)) for key in ("spellsnotes", "spells", "spells+")).strip():
        monster.passages.append(Passage("trait", "Spellcasting", spells))
    return monster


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
        abilities.append(fields)
    return abilities


def _extended_foe(base: FifthBlock, source: Record) -> Entry:
    """A foe that the GM has already, with what a block says in place of its own."""
    creature = base.entrant(base.name, name_key(base.name)).arrive(0)
    inherited = combatant_fields(creature, FIELDS)
    own, _, companions = entry_of(note_monster({"name": base.name, "hp": inherited.get("hp"), **source}))
    new = own.get("abilities", [])
    if "cr" in own:
        inherited.pop("xp", None)
    fields = {"name": own["name"]} | inherited | own
    fields["counters"] = inherited.get("counters", {}) | own.get("counters", {})
    fields["abilities"] = _abilities_kept(base, source, new) + new
    fields["notes"] = "\n".join(filter(None, (inherited.get("notes"), own.get("notes"))))
    return Entry({field: value for field, value in fields.items() if value not in ("", [], (), {})}, (), companions)
