"""The `statblock` blocks of Obsidian notes, as the Fantasy Statblocks plugin writes them."""

import re
from collections.abc import Iterator
from pathlib import Path

from encounters.files.document import Node, decode, parse_document
from encounters.games.fifth_edition.importing.formats.records import (
    Record,
    bonuses,
    facts_in,
    listing,
    named_texts,
    record,
    words,
)
from encounters.games.fifth_edition.importing.monster import SCORES, Monster, Passage, kind_under, without_markup
from encounters.model.errors import BadFile, quoted

_FENCE = re.compile(r"([> \t]{0,20})(`{3,9}|~{3,9}) ?statblock\s*", re.IGNORECASE)
_IS_STAT_BLOCK = re.compile(r"statblock: *[\"']?true")
_PROSE = "description", "desc", "legendary_description", "mythic_description"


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
    return {words(key): value for key, value in zip(values[::2], values[1::2], strict=True)} if node.mapping else values


def block_record(yaml: str) -> Record:
    try:
        return record(_value(parse_document(Path("block"), decode(yaml.encode(errors="replace"), "block")).root))
    except BadFile as error:
        raise ValueError(f"has a mistake on its line {str(error).removeprefix('block:')}") from None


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
    lines = (
        "\n".join(f"{level}: {words(spells)}" for level, spells in entry.items()) if record(entry) else words(entry)
        for entry in listing(entries)
    )
    return "\n".join(lines)


def note_monster(source: Record) -> Monster:
    source = {key.lower(): value for key, value in source.items()}
    other = words(source.get("monster") or source.get("creature") or source.get("extends"))
    if other and not ("hp" in source and "stats" in source):
        raise ValueError(f"only refers to the plugin's own {quoted(other)}; import that monster's file")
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
    facts = {fact: without_markup(text) for fact, text in facts.items()}
    monster = Monster(words(source.get("name")), facts, notes=[words(source.get(key), "\n") for key in _PROSE])
    for key, entries in source.items():
        if kind := kind_under(key):
            for passage in named_texts(kind, entries):
                if passage.title:
                    monster.passages.append(passage._replace(title=without_markup(passage.title)))
                else:
                    monster.notes.append(passage.text)
    if spells := _spells(source.get("spells")):
        monster.passages.append(Passage("trait", "Spells", spells))
    return monster
