"""Fifth edition's importer, which tells the format from the content."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from encounters.files.importer import Fields, Found, Importer
from encounters.games.fifth_edition.importing.entry import entry_of
from encounters.games.fifth_edition.importing.formats.improved_initiative import exported_blocks, initiative_monster
from encounters.games.fifth_edition.importing.formats.obsidian import block_record, blocks_in, note_monster
from encounters.games.fifth_edition.importing.formats.pages import (
    PageLine,
    blocks_on,
    page_lines,
    page_monster,
    read_passages,
)
from encounters.games.fifth_edition.importing.formats.records import Record, record, words
from encounters.games.fifth_edition.importing.formats.run_together import with_breaks_restored
from encounters.games.fifth_edition.importing.formats.web_apis import api_monster
from encounters.games.fifth_edition.importing.monster import HEADINGS, SPELLINGS, Monster, fact_named, kind_under
from encounters.model.text import name_key

_HEADINGS = {name_key(heading): heading for heading in HEADINGS} | {"abilities": "actions"}


def _reader_of(source: Record) -> Callable[[Record], Monster] | None:
    if source.keys() & {"HP", "AC", "Abilities"} and "Name" in source:
        return initiative_monster
    if source.keys() & {"hit_points", "armor_class", "challenge_rating"}:
        return api_monster
    return note_monster if source.keys() & {"hp", "stats"} else None


def _record_entry(value: object) -> Fields:
    source = record(value)
    if not (read := _reader_of(source)):
        raise ValueError("is only a link, with no numbers" if "url" in source else "is not a stat block")
    return entry_of(read(source))


def _note_entry(yaml: str) -> Fields:
    return entry_of(note_monster(block_record(yaml)))


def _page_entry(lines: Sequence[PageLine]) -> Fields:
    return entry_of(page_monster(lines))


def _name_in(yaml: str) -> str:
    return next((line[5:].strip(" \"'") for line in yaml.splitlines() if line.startswith("name:")), "")


class FifthEditionImporter(Importer):
    signed = "attack", "initiative"

    def in_data(self, data: object) -> Iterator[Found]:
        whole = record(data)
        entries = whole.get("results") or exported_blocks(whole) or data
        sources = entries if isinstance(entries, list) else [entries]
        if any(_reader_of(source) or source.keys() >= {"name", "url"} for source in map(record, sources)):
            for number, source in enumerate(sources, 1):
                name = words(record(source).get("name") or record(source).get("Name"))
                yield Found(name or f"entry {number}", 0, partial(_record_entry, source))

    def in_text(self, text: str) -> Iterator[Found]:
        blocks = list(blocks_in(text.splitlines())) if "statblock" in text.lower() else []
        for line, yaml in blocks:
            yield Found(_name_in(yaml) or "the statblock", line, partial(_note_entry, yaml))
        if not blocks:
            page = page_lines(text)
            for lines in list(blocks_on(page)) or blocks_on(with_breaks_restored(page)):
                yield Found(lines[0].text, lines[0].number, partial(_page_entry, lines))

    def column(self, heading: str) -> str | None:
        return fact_named(heading) or _HEADINGS.get(name_key(heading))

    def from_row(self, cells: Mapping[str, str]) -> Fields:
        monster = Monster(cells.get("name", ""), notes=[cells.get("notes", "")])
        others = {}
        for column, cell in cells.items():
            if column in SPELLINGS:
                monster.facts[column] = cell
            elif kind := kind_under(column):
                lines = [line._replace(apart=True) for line in page_lines(cell)]
                read_passages(monster, lines, kind)
            elif column not in ("name", "notes"):
                others[column] = cell
        return entry_of(monster) | others
