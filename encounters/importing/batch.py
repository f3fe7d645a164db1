"""Finding the stat blocks in the files of one import, and checking each with its game's own reader."""

import json
import os
import re
from collections.abc import Iterable
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import Random
from typing import BinaryIO, NamedTuple

from msgspec.structs import replace

from encounters.campaign.folder import Folder
from encounters.dice.source import Dice
from encounters.files.combatant_lists import entrants_of, read_block, read_entries
from encounters.files.disk import read_bytes, too_large
from encounters.files.document import Document, Node
from encounters.files.importer import Book, Download, Fields, FindFoe, Found
from encounters.game import Game
from encounters.games import FOLDERS, game_named
from encounters.importing.download import Progress, fetch, shown
from encounters.importing.spreadsheets import spreadsheet_in
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Problem, Refused, listed, quoted
from encounters.model.terms import Side
from encounters.model.text import name_key

_SUFFIXES = ".md", ".markdown", ".txt", ".json", ".csv", ".tsv", ".xml"
_OTHER_FILES = {
    b"%PDF": "is a PDF; copy the stat blocks out of it, into a text file",
    b"PK\x03\x04": "is a workbook or an archive; save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "is a workbook; save the sheet as CSV",
}
# A Markdown code fence around a whole file, as when it was copied from a chat or a wiki.
_FENCE = re.compile(r"```(?:json|csv|xml)?(?=\r?\n)")
# How JSON starts, as opposed to a Markdown link or a wiki's [[link]].
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[]{"]|[0-9]+\s*,|null)|\[\s*\[\s*[][{])')


def _files_under(folder: Path) -> list[Path]:
    """The files in and below a folder that may hold stat blocks. Hidden ones, such as Obsidian's own, are skipped."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name.lower().endswith(_SUFFIXES) and name[0] != "."]
        if len(found) > limits.IMPORT_FILES:
            raise BadFile(f"{folder}: holds more than {limits.IMPORT_FILES:,} files; import the folders inside it")
    return sorted(found)


def _decoded(data: bytes, name: object) -> str:
    for start, advice in _OTHER_FILES.items():
        if data.startswith(start):
            raise BadFile(f"{name}: {advice}")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(f"{name}:{line}: these bytes are not Unicode text; save the file as UTF-8") from None


def stream_bytes(stream: BinaryIO, name: str) -> bytes:
    if len(data := stream.read(limits.IMPORT_BYTES + 1)) > limits.IMPORT_BYTES:
        raise too_large(name, limits.IMPORT_BYTES)
    return data


class TooMany(Problem):
    """An import past its limit, of which nothing is kept."""


class Imported(NamedTuple):
    """A combatant that was read: the `fields` to write in a file, and the `block` that they make."""

    game: Game
    fields: Fields
    block: StatBlock
    doubts: tuple[str, ...] = ()
    # What goes in its bracket, if its name is taken.
    label: str = "imported"
    # A companion, such as a lair, came out of the stat block of another.
    is_companion: bool = False
    companions: tuple["Imported", ...] = ()

    def named(self, name: str) -> "Imported":
        return self._replace(fields=self.fields | {"name": name}, block=replace(self.block, name=name))


class _Unfiled(Document):
    """Fields that are in no file yet, so an error has no path or line."""

    def error(self, line: int, message: str) -> BadFile:
        return BadFile(message)


def _node(value: object) -> Node:
    """A value as the YAML reader would give it."""
    if isinstance(value, dict):
        return Node(0, children=[_node(part) for pair in value.items() for part in pair], mapping=True)
    if isinstance(value, list | tuple):
        return Node(0, children=[_node(entry) for entry in value])
    return Node(0, str(value))


def _no_bestiary(name: str) -> StatBlock:
    raise Refused(f"an import cannot build on {quoted(name)}")


def _block_of(game: Game, fields: Fields, side: Side) -> StatBlock:
    """The block that a file with these fields would give."""
    document = _Unfiled(Path(), _node([fields]))
    if side == "foe":
        block, _ = read_block(document, document.root.children[0], side, _no_bestiary, game.fields)
        return block
    dice = Dice(Random(0))
    entries = read_entries(document, {side: document.root}, _no_bestiary, game.fields, dice)
    (hero,) = entrants_of(document, entries, dice)
    if hero.block.rolled:
        raise ValueError("has dice for a number; roll them, and write the total")
    return hero.block


def read_found(game: Game, found: Found) -> Imported:
    """A stat block that was found, or a refusal that starts with its name."""
    name = found.name[: limits.NAME_LENGTH]
    fields: Fields = {}
    try:
        fields, doubts, companions = found.read()
        block = _block_of(game, fields, found.side)
        others = [Imported(game, one, _block_of(game, one, found.side), is_companion=True) for one in companions]
        return Imported(game, fields, block, doubts, companions=tuple(others))
    except ValueError as error:
        raise Refused(f"{name} {error}") from None
    except BadFile as error:
        # The file reader may start with the name too, as in `Eft has no hp`. Once is enough.
        subject = fields.get("name", f"this {found.side}")
        reason = str(error).removeprefix(f"{subject} ")
        if not reason.startswith("has "):
            reason = f"cannot be read: {reason}"
        raise Refused(f"{name} {reason}") from None


def _json(text: str, source: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        reason = error.msg.lower().removesuffix(" at")
        if error.pos >= len(text.rstrip()) or "unterminated" in reason:
            reason += "; is the file cut short?"
        raise BadFile(f"{source}:{error.lineno}: not JSON: {reason}") from None
    except (RecursionError, ValueError):
        raise BadFile(f"{source}: its JSON is nested too deep, or has a number of thousands of digits") from None


class Batch:
    """What one import has found. Where a text would suit either game, it is read as the `usual` one.

    If `side` is "hero", only heroes are taken. Otherwise any players among the foes come too.
    `problems` name what was left out, and `notices` are what else the GM should know.
    A stat block may build on one in the bestiary of `folder`.
    """

    def __init__(self, usual: Game, side: Side = "foe", folder: Folder | None = None) -> None:
        self.side = side
        self._folder = folder
        self.problems: list[str] = []
        self.notices: list[str] = []
        self._games = [usual, *(game_named(name) for name in FOLDERS if name != usual.name)]
        self._importers = {game.name: game.importer() for game in self._games}
        self._digests: set[str] = set()
        self._labels: dict[str, str] = {}
        self.found: list[tuple[str, Game, Found]] = []

    def add_path(self, path: Path) -> None:
        """Find the stat blocks of a file, or of every file in a folder."""
        paths = _files_under(path) if path.is_dir() else [path]
        met_before = len(self.found) + len(self.problems)
        for file in paths:
            try:
                self.add_bytes(read_bytes(file, limits.IMPORT_BYTES), str(file), needed=file == path)
            except BadFile as error:
                self.problems.append(str(error))
        if len(self.found) + len(self.problems) == met_before:
            self.problems.append(f"{path}: no file in this folder holds a stat block")

    @property
    def books(self) -> dict[str, Book]:
        """Every game's books, by name."""
        return {book.name: book for game in self._games for book in game.books}

    @property
    def whole_book(self) -> Book | None:
        """The book whose files are just those that were added."""
        for book in self.books.values():
            if {file.digest for file in book.files} == self._digests:
                return book
        return None

    def add_download(self, download: Download, progress: Progress) -> None:
        self.add_bytes(fetch(download, progress), shown(download.address))

    def add_book(self, book: Book, progress: Progress) -> None:
        """Fetch each of its files. A refusal names them all, for the GM to fetch by hand."""
        for download in book.files:
            try:
                self.add_download(download, progress)
            except BadFile as error:
                others = "".join(f" Also fetch {one.address}" for one in book.files if one is not download)
                raise BadFile(f"{error}{others}") from None

    def add_bytes(self, data: bytes, source: str, needed: bool = True) -> None:
        """A book's file is known by its digest, so one that was fetched by hand comes in just the same."""
        digest = sha256(data).hexdigest()
        self._digests.add(digest)
        for book in self.books.values():
            if any(file.digest == digest for file in book.files):
                self._labels[source] = book.label
                if book.notice not in self.notices:
                    self.notices.append(book.notice)
        self.add_text(_decoded(data, source), source, needed)

    def add_text(self, text: str, source: str, needed: bool = True) -> None:
        """Find the stat blocks of a text. If one is `needed`, a text with none is refused."""
        for game, blocks in self._readings(text, source):
            room = limits.IMPORT_COMBATANTS - len(self.found)
            try:
                found = [one for one in islice(blocks, room + 1) if self.side == "foe" or one.side == "hero"]
            except ValueError as error:
                raise BadFile(f"{source}: {error}") from None
            if len(found) > room:
                raise TooMany(f"{source}: one import takes at most {limits.IMPORT_COMBATANTS:,} stat blocks")
            if found:
                self.found += [(source, game, one) for one in found]
                return
        if not needed:
            return
        if self.side == "hero":
            raise BadFile(f"{source}: a party needs CSV, with headings such as Name, or Improved Initiative's players")
        if not text.strip():
            raise BadFile(f"{source}: is empty")
        wanted = "JSON of a known kind, a statblock, a name over its armor class and hit points, or CSV with headings"
        raise BadFile(f"{source}: holds no stat block; import takes {wanted}")

    def _readings(self, text: str, source: str) -> Iterable[tuple[Game, Iterable[Found]]]:
        """The ways in which the text might be read, the likeliest first."""
        if (fenced := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
            text = text[fenced.end() :].rstrip().removesuffix("```")
        if _JSON.match(text):
            data = _json(text, source)
            if isinstance(data, dict) and data.get("results") and isinstance(data.get("next"), str):
                self.notices.append(f"{source} is one page of a longer list; the next is {data['next'][:300]}")
            return [(game, self._importers[game.name].in_data(data)) for game in self._games]
        if len(text) > limits.IMPORT_TEXT:
            raise too_large(source, limits.IMPORT_TEXT)
        if sheet := spreadsheet_in(text, source, self._games, self.side):
            if unknown := sheet.unknown_headings:
                self.notices.append(f"{source}: no field is called {listed(map(quoted, unknown))}, so see the notes.")
            return [(sheet.game, sheet.rows(text, source))]
        return [(game, self._importers[game.name].in_text(text, self._foe_finder(game))) for game in self._games]

    def _foe_finder(self, game: Game) -> FindFoe:
        return lambda name: self._folder.bestiary(game).blocks.get(name_key(name)) if self._folder else None

    def read(self) -> list[Imported]:
        """Each stat block that was found and can be read. The others become problems."""
        good = []
        for source, game, found in self.found:
            try:
                read = read_found(game, found)
                label = self._labels.get(source, read.label)
                good += [one._replace(label=label) for one in (*read.companions, read)]
            except Refused as refusal:
                place = f"{source}:{found.line}" if found.line else source
                self.problems.append(f"{place}: {refusal}")
        return good
