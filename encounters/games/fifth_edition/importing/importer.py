"""Fifth edition's importer, which tells the format from the content."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from encounters.files.importer import Entry, FindFoe, Found, Importer
from encounters.games.fifth_edition.importing.entry import entry_of, hero_entry
from encounters.games.fifth_edition.importing.formats.fight_club import fight_club_monster, monster_elements
from encounters.games.fifth_edition.importing.formats.five_e_tools import (
    five_e_tools_monster,
    is_five_e_tools,
    with_lairs,
)
from encounters.games.fifth_edition.importing.formats.improved_initiative import (
    exported_blocks,
    initiative_monster,
    is_player,
)
from encounters.games.fifth_edition.importing.formats.obsidian import Vault, blocks_in, note_monster
from encounters.games.fifth_edition.importing.formats.page_lines import page_lines
from encounters.games.fifth_edition.importing.formats.pages import page_blocks, page_monster, read_passages
from encounters.games.fifth_edition.importing.formats.records import Record, record, words
from encounters.games.fifth_edition.importing.formats.web_apis import Repository, api_monster
from encounters.games.fifth_edition.importing.monster import HEADINGS, SPELLINGS, Monster, fact_named, kind_under
from encounters.model.terms import Side
from encounters.model.text import name_key

T = TypeVar("T")
_PASTE = "copy the stat block's text, and paste or import that"
_WHOLE_BLOCK = "stat block"
_COLUMNS = {name_key(heading): heading for heading in HEADINGS} | {
    "abilities": "actions",
    **dict.fromkeys(("statblock", "fulltext", "text", "statblocktext"), _WHOLE_BLOCK),
}


def _entry_from(read: Callable[[T], Monster], source: T) -> Entry:
    return entry_of(read(source))


def _why_unsupported(source: Record) -> str | None:
    """For the files of a program that is known but not read: which it is, and what to do instead."""
    system = record(source.get("system") or source.get("data"))
    if "abilities" in system and "attributes" in system:
        return f"is an actor of Foundry VTT, which import does not read; open its sheet, {_PASTE}"
    if source.keys() >= {"strPoints", "hitDice"}:
        return "is a file of Tetra-cube, which import does not read; use View Markdown there, and import that"
    # D&D Beyond wraps a character or a page of monsters in `data`.
    inner = source.get("data", source)
    first = record(inner[0] if isinstance(inner, list) and inner else inner)
    if first.keys() >= {"baseHitPoints", "stats"}:
        return "is a character of D&D Beyond, which import does not read; list the party in CSV, and use --party"
    if first.keys() & {"averageHitPoints", "challengeRatingId"}:
        return f"is a monster of D&D Beyond, which import does not read; open its page, {_PASTE}"
    return None


def _name_in(source: Record) -> str:
    return words(source.get("name") or source.get("Name") or record(source.get("fields")).get("name"))


class FifthEditionImporter(Importer):
    signed = "attack", "initiative"

    def __init__(self) -> None:
        # A monster may need what another file of the same import holds, so each is read once all are found.
        self._vault = Vault()
        self._repository = Repository()

    def _reader_of(self, source: Record) -> Callable[[Record], Monster] | None:
        if source.keys() & {"HP", "AC", "Abilities"} and "Name" in source:
            return initiative_monster
        if "model" in source and "hit_points" in record(source.get("fields")):
            return lambda row: api_monster(self._repository.monster(row))
        if source.keys() & {"hit_points", "armor_class", "challenge_rating"}:
            return api_monster
        if is_five_e_tools(source):
            return five_e_tools_monster
        return note_monster if source.keys() & {"hp", "stats"} else None

    def _record_entry(self, source: Record) -> Entry:
        if not (read := self._reader_of(source)):
            raise ValueError("is only a link, with no numbers" if "url" in source else "is not a stat block")
        return hero_entry(read(source)) if is_player(source) else entry_of(read(source))

    def in_data(self, data: object) -> Iterator[Found]:
        whole = record(data)
        listed = with_lairs(whole) if isinstance(whole.get("monster"), list) else None
        entries = whole.get("results") or listed or exported_blocks(whole) or data
        sources = [record(source) for source in (entries if isinstance(entries, list) else [entries])]
        if sources and (reason := _why_unsupported(sources[0])):
            raise ValueError(reason)
        sources = [source for source in sources if not self._repository.keep_part(source)]
        if any(self._reader_of(source) or source.keys() >= {"name", "url"} for source in sources):
            for number, source in enumerate(sources, 1):
                read = partial(self._record_entry, source)
                yield Found(_name_in(source) or f"entry {number}", 0, read, "hero" if is_player(source) else "foe")

    def in_text(self, text: str, find_foe: FindFoe) -> Iterator[Found]:
        if (elements := monster_elements(text)) is not None:
            for element in elements:
                yield Found(
                    element.findtext("name") or "a monster", 0, partial(_entry_from, fight_club_monster, element)
                )
            return
        blocks = list(blocks_in(text.splitlines())) if "statblock" in text.lower() else []
        for line, yaml in blocks:
            yield Found(self._vault.add(yaml) or "the statblock", line, partial(self._vault.entry, yaml, find_foe))
        if not blocks:
            for lines in page_blocks(text):
                yield Found(lines[0].text, lines[0].number, partial(_entry_from, page_monster, lines))

    def column(self, heading: str) -> str | None:
        return fact_named(heading) or _COLUMNS.get(name_key(heading))

    def from_row(self, cells: Mapping[str, str], side: Side) -> Entry:
        whole = cells.get(_WHOLE_BLOCK, "")
        blocks = page_blocks(whole) if whole else []
        monster = page_monster(blocks[0]) if blocks else Monster("", notes=[whole])
        monster.name = cells.get("name", monster.name)
        monster.notes.append(cells.get("notes", ""))
        others = {}
        for column, cell in cells.items():
            if column in SPELLINGS:
                monster.facts[column] = cell
            elif kind := kind_under(column):
                if blocks:
                    # A column of its own replaces that part of the whole block.
                    monster.passages = [passage for passage in monster.passages if passage.kind != kind]
                read_passages(monster, [line._replace(apart=True) for line in page_lines(cell)], kind)
            elif column not in ("name", "notes", _WHOLE_BLOCK):
                others[column] = cell
        entry = entry_of(monster, side)
        return entry._replace(fields=entry.fields | others)
