"""The foes that an encounter can `use` and a GM can `add`."""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from threading import Lock
from typing import Protocol

from encounters.library.combatant_lists import read_block
from encounters.library.document import Document, Node
from encounters.library.game_fields import AnyFields
from encounters.library.stat_blocks import block_schema
from encounters.model.battle import Opening
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Refused, quoted, unknown
from encounters.model.text import name_key


def _find(blocks: Mapping[str, StatBlock], name: str) -> StatBlock:
    if block := blocks.get(name_key(name)):
        return block
    raise Refused(unknown("bestiary entry", name, (block.name for block in blocks.values())))


def _entries(document: Document, game: AnyFields) -> list[Node]:
    """A list of foes, alone or under `foes`; or one bare foe."""
    root = document.root
    if not root.mapping:
        return document.entries(root, "foes")
    keys = document.pairs(root, "a bestiary").keys()
    if "foes" not in keys and keys & {*block_schema(game), "use"}:
        return [root]
    return document.entries(document.fields(root, "a bestiary", {"foes": None, "game": None}).get("foes"), "foes")


def read_bestiary(earlier: Mapping[str, StatBlock], document: Document, game: AnyFields) -> dict[str, StatBlock]:
    """`earlier` with the entries of one file, which take the place of any of the same name."""
    blocks, lines = dict(earlier), dict[str, int]()
    for node in _entries(document, game):
        block, _ = read_block(
            document, node, "foe", partial(_find, blocks), game, {"game": None} if node is document.root else None
        )
        if (key := name_key(block.name)) in lines:
            raise document.error(node.line, f"two entries are named {quoted(block.name)} (see line {lines[key]})")
        blocks[key], lines[key] = block, node.line
    return blocks


class FoeFiles(Protocol):
    """Where a bestiary's files are, and the encounters that can be brought in as a wave."""

    def bestiary_documents(self, game: AnyFields) -> Iterable[Document]: ...

    def wave_names(self, game: AnyFields) -> Iterable[str]: ...

    def wave(self, game: AnyFields, name: str, seed: int) -> tuple[str, Opening]: ...


class Bestiary:
    """The foes of one game. Its files are read when they are first needed."""

    def __init__(self, game: AnyFields, files: FoeFiles) -> None:
        self.game = game
        self.wave = partial(files.wave, game)
        self.wave_names = cache(partial(files.wave_names, game))
        self._files = files
        self._read: dict[str, StatBlock] | BadFile | None = None
        self._lock = Lock()

    @property
    def blocks(self) -> dict[str, StatBlock]:
        """Every entry, by the key of its name."""
        with self._lock:
            if self._read is None:
                self._read = self._read_all()
        if isinstance(self._read, BadFile):
            raise BadFile(str(self._read))
        return self._read

    def _read_all(self) -> dict[str, StatBlock] | BadFile:
        blocks: dict[str, StatBlock] = {}
        try:
            for document in self._files.bestiary_documents(self.game):
                blocks = read_bestiary(blocks, document, self.game)
        except BadFile as error:
            return error
        return blocks

    def find(self, name: str) -> StatBlock:
        return _find(self.blocks, name)
