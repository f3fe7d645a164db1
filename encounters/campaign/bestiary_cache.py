"""A folder's bestiary files, each read again only when it has changed. Thousands of foes take seconds as YAML."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import msgspec

from encounters.library.bestiary import Blocks, builds_on_others, read_bestiary
from encounters.library.document import Document
from encounters.library.files import read_bytes
from encounters.library.game_fields import AnyFields
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.session.places import state_file


@cache
def _readers_stamp() -> bytes:
    """What changes with any code that reads a foe, so that a new version never trusts an old one's reading."""
    package, stamp = Path(__file__).parent.parent, sha256()
    for part in "model", "dice", "library", "games":
        for parent, folders, names in os.walk(package / part):
            folders[:] = sorted(folder for folder in folders if folder not in ("__pycache__", "examples"))
            for name in sorted(names):
                status = os.stat(f"{parent}/{name}")  # noqa: PTH116 - making a Path costs more than the call
                stamp.update(f"{name} {status.st_size} {status.st_mtime_ns}".encode())
    return stamp.digest()


_Packed = dict[str, msgspec.Raw]


def _checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(4)


def _packed(blocks: Blocks) -> _Packed:
    return {key: msgspec.Raw(msgspec.msgpack.encode(block)) for key, block in blocks.items()}


class _Unpacking(Mapping[str, StatBlock]):
    """The entries of a file, each decoded when it is asked for. A battle needs only a few."""

    def __init__(self, packed: _Packed, decode: Callable[[msgspec.Raw], StatBlock]) -> None:
        self._packed, self._decode = packed, decode

    def __getitem__(self, key: str) -> StatBlock:
        return self._decode(self._packed[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


class BestiaryCache:
    """One game's foes in one folder, by a digest of each file. `usual_game` is that of a file which names none."""

    def __init__(self, root: Path, game: AnyFields, usual_game: str) -> None:
        self._game, self._path = game, state_file(f"bestiary-{game.opening_type.game}", root)
        self._salt = _readers_stamp() + usual_game.encode()
        self._decode = msgspec.msgpack.Decoder(game.block_type).decode
        self._kept: dict[bytes, _Packed] = {}
        with suppress(OSError, msgspec.DecodeError):
            saved = memoryview(self._path.read_bytes())
            if saved[:4] == _checksum(saved[4:]):
                self._kept = msgspec.msgpack.decode(saved[4:], type=dict[bytes, _Packed])

    def _digest(self, data: bytes) -> bytes:
        return sha256(self._salt + sha256(data).digest()).digest()

    def read(self, paths: Iterable[Path], is_of_game: Callable[[Document], bool]) -> list[Blocks]:
        """The entries of each file, in order."""
        wanted: dict[bytes, _Packed] = {}
        files: list[Blocks] = []
        so_far = b""
        for path in paths:
            data = read_bytes(path, limits.YAML_BYTES)
            alone = self._digest(data)
            # A file with `use` in it holds good only after the same files as before.
            so_far = self._digest(so_far + alone)
            key = alone if alone in self._kept else so_far
            if (packed := self._kept.get(key)) is None:
                from encounters.library.yaml_parser import decode, parse_document

                document = parse_document(path, decode(data, path))
                blocks = read_bestiary(files, document, self._game) if is_of_game(document) else {}
                key = so_far if blocks and builds_on_others(document, self._game) else alone
                packed = _packed(blocks)
            wanted[key] = packed
            files.append(_Unpacking(packed, self._decode))
        if wanted.keys() != self._kept.keys():
            self._kept = wanted
            self._save()
        return files

    def expect(self, data: bytes, blocks: Blocks) -> None:
        """Note what a file that has just been written holds."""
        self._kept[self._digest(data)] = _packed(blocks)
        self._save()

    def _save(self) -> None:
        # Without it the files are only read again.
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft = self._path.with_suffix(f".{os.getpid()}")
            data = msgspec.msgpack.encode(self._kept)
            draft.write_bytes(_checksum(data) + data)
            draft.replace(self._path)
