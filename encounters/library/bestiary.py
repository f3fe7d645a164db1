"""The foes that an encounter can `use` and a GM can `add`."""

from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path
from threading import Lock

from encounters.model.combatant import Block
from encounters.model.errors import BadFile, Refused, quoted, unknown
from encounters.model.text import name_key

BUNDLED = Path(__file__).parent / "bundled"


def _find(blocks: Mapping[str, Block], name: str) -> Block:
    if block := blocks.get(name_key(name)):
        return block
    raise Refused(unknown("bestiary entry", name, (block.name for block in blocks.values())))


def read_bestiary(earlier: Mapping[str, Block], path: Path) -> dict[str, Block]:
    """`earlier` with the entries of one file, which take the place of any of the same name. It may be one bare foe."""
    # Resuming a battle reads no YAML, and so does not pay for loading it.
    from encounters.library.blocks import BLOCK, read_block
    from encounters.library.document import Document

    document = Document(path)
    root = document.root
    keys = document.pairs(root, "a bestiary").keys() if root.mapping else set()
    if "foes" not in keys and keys & BLOCK.keys():
        nodes = [root]
    elif root.mapping:
        nodes = document.entries(document.fields(root, "a bestiary", {"foes": None}).get("foes"), "foes")
    else:
        nodes = document.entries(root, "foes")
    blocks, lines = dict(earlier), dict[str, int]()
    for node in nodes:
        block, _ = read_block(document, node, "foe", lambda name: _find(blocks, name), BLOCK)
        if (key := name_key(block.name)) in lines:
            raise document.error(node.line, f"two entries are named {quoted(block.name)} (see line {lines[key]})")
        blocks[key], lines[key] = block, node.line
    return blocks


class Bestiary:
    """The bundled foes and the GM's own, read when first needed."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self.paths = (BUNDLED / "bestiary.yaml", *paths)
        self._read: dict[str, Block] | BadFile | None = None
        self._lock = Lock()

    @property
    def blocks(self) -> dict[str, Block]:
        """Every entry, by the key of its name."""
        with self._lock:
            if self._read is None:
                try:
                    self._read = reduce(read_bestiary, self.paths, dict[str, Block]())
                except BadFile as error:
                    self._read = error
        if isinstance(self._read, BadFile):
            raise BadFile(str(self._read))
        return self._read

    def find(self, name: str) -> Block:
        return _find(self.blocks, name)
