"""The foes that an encounter can `use` and a GM can `add`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import Protocol

from encounters.files.combatant_lists import block_schema, read_block
from encounters.files.disk import signatures
from encounters.files.document import Document, Node
from encounters.files.game_fields import AnyFields
from encounters.model.battle import Opening
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Refused, quoted, unknown
from encounters.model.text import name_key

# Stat blocks, by the keys of their names.
Blocks = Mapping[str, StatBlock]
# All that stands before the first entry of a plain list of foes.
_LIST_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?"  # a byte-order mark
    rb"(?:(?:game: *\w+|foes:|---)? *(?:#[^\r\n]*)?\r?\n)*+"  # these lines, comments and blank lines
    rb"(?=(?P<indent> *)-\s)"
)


def merged(files: Iterable[Blocks]) -> dict[str, StatBlock]:
    """The entries of several files, in which a later one takes the place of any of the same name."""
    return {key: block for blocks in files for key, block in blocks.items()}


def _find(files: Sequence[Blocks], name: str) -> StatBlock:
    for blocks in reversed(files):
        if block := blocks.get(name_key(name)):
            return block
    raise Refused(unknown("bestiary entry", name, (block.name for block in merged(files).values())))


def _entries(document: Document, game: AnyFields) -> list[Node]:
    """A list of foes, alone or under `foes`; or one bare foe."""
    root = document.root
    if not root.mapping:
        return document.entries(root, "foes")
    keys = document.pairs(root, "a bestiary").keys()
    if "foes" not in keys and keys & {*block_schema(game), "use"}:
        return [root]
    return document.entries(document.fields(root, "a bestiary", {"foes": None, "game": None}).get("foes"), "foes")


def read_bestiary(earlier: Sequence[Blocks], document: Document, game: AnyFields) -> Blocks:
    """The entries of one file, which may build on those of `earlier` files."""
    blocks, lines = dict[str, StatBlock](), dict[str, int]()
    find = partial(_find, [*earlier, blocks])
    for node in _entries(document, game):
        is_bare_foe = node is document.root
        block, _ = read_block(document, node, "foe", find, game, {"game": None} if is_bare_foe else None)
        if (key := name_key(block.name)) in lines:
            raise document.error(node.line, f"two entries are named {quoted(block.name)} (see line {lines[key]})")
        blocks[key], lines[key] = block, node.line
    return blocks


def builds_on_others(document: Document, game: AnyFields) -> bool:
    return any("use" in document.pairs(node, "a foe") for node in _entries(document, game))


def _has_rare_line_breaks(data: bytes) -> bool:
    """YAML knows others than LF and CRLF, which could hide a line from our patterns."""
    return bool(re.search(rb"\r(?!\n)", data)) or any(mark.encode() in data for mark in "\x85\u2028\u2029")


def file_for_each_foe(data: bytes) -> list[bytes]:
    """A bestiary's bytes as files of one foe each, or nothing unless it is laid out as a plain list.

    A part does not parse if the cut fell inside quotes or brackets, or if it needs an anchor of another part.
    """
    head = _LIST_HEAD.match(data)
    if not head or _has_rare_line_breaks(data):
        return []
    indent, listing = head["indent"], b"\n" + data[head.end() :]
    # Each line must begin an entry, be indented under one, be a comment, or be blank.
    line_outside_list = rb"\n(?!%b(?: |-\s)| *(?:[#\r\n]|\Z))" % indent
    if re.search(line_outside_list, listing):
        return []
    before_entry = rb"\n(?=%b-\s)" % indent
    _, *entries, last = re.split(before_entry, listing)
    return [*(head[0] + entry + b"\n" for entry in entries), head[0] + last]


class FoeFiles(Protocol):
    """Where a bestiary's files are, and the encounters that can be brought in as a wave."""

    def foes_by_file(self, game: AnyFields) -> list[Blocks]:
        """The bundled foes, then those of each file that may take their place."""

    def bestiary_files(self) -> list[Path]: ...

    def wave_names(self, game: AnyFields) -> Iterable[str]: ...

    def wave(self, game: AnyFields, name: str, seed: int) -> tuple[str, Opening]: ...


class _Reading:
    """What a bestiary's files held at one time. Another thread may be reading them, so it is replaced, never reset."""

    def __init__(self, game: AnyFields, files: FoeFiles) -> None:
        self._game, self._files = game, files
        self._by_file: list[Blocks] | BadFile | None = None
        self._signatures: object = None
        self._blocks: dict[str, StatBlock] | None = None
        self._lock = Lock()

    def by_file(self) -> list[Blocks]:
        with self._lock:
            if self._by_file is None:
                self._signatures = signatures(self._files.bestiary_files())
                try:
                    self._by_file = self._files.foes_by_file(self._game)
                except BadFile as error:
                    self._by_file = error
            if isinstance(self._by_file, BadFile):
                raise BadFile(str(self._by_file))
            return self._by_file

    def blocks(self) -> dict[str, StatBlock]:
        if self._blocks is None:
            self._blocks = merged(self.by_file())
        return self._blocks

    def is_outdated(self) -> bool:
        return self._signatures is not None and signatures(self._files.bestiary_files()) != self._signatures


class Bestiary:
    """The foes of one game. Its files are read when they are first needed."""

    def __init__(self, game: AnyFields, files: FoeFiles) -> None:
        self.game = game
        self.wave = partial(files.wave, game)
        self.wave_names = cache(partial(files.wave_names, game))
        self._files = files
        self._reading = _Reading(game, files)

    @property
    def blocks(self) -> dict[str, StatBlock]:
        """Every entry, by the key of its name."""
        return self._reading.blocks()

    def notice_edits(self) -> None:
        """If a file has changed, read them again when they are next needed."""
        self.wave_names.cache_clear()
        if self._reading.is_outdated():
            self._reading = _Reading(self.game, self._files)

    def find(self, name: str) -> StatBlock:
        return _find(self._reading.by_file(), name)
