"""A folder's bestiary files, of which only what has changed is read again. Thousands of foes take seconds as YAML."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import msgspec

from encounters.files.bestiary import Blocks, builds_on_others, file_for_each_foe, read_bestiary
from encounters.files.disk import read_bytes, replace_quietly
from encounters.files.document import Document, document_from
from encounters.files.game_fields import AnyFields
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile
from encounters.session.places import state_file

_PACKAGE = Path(__file__).parent.parent
# Stat blocks as msgpack, by the keys of their names.
_Packed = dict[str, msgspec.Raw]
_IsOfGame = Callable[[Document], bool]


class _File(msgspec.Struct):
    """A bestiary file as it is cached.

    `keys` leads from the digest of one entry's lines to its key in `foes`, so that an edit to one entry spares the
    rest. It leaves out entries that `use` another, and has an empty key for a foe of another game.
    """

    foes: _Packed
    # Only a file that has changed pays for decoding these.
    keys: msgspec.Raw


@cache
def _code_stamp() -> bytes:
    """A digest of this package's source files, so that one version never trusts the cache of another."""
    stamp = sha256()
    for parent, folders, names in os.walk(_PACKAGE):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            status = os.stat(f"{parent}/{name}")  # noqa: PTH116 - making a Path costs more than the call
            stamp.update(f"{name} {status.st_size} {status.st_mtime_ns}".encode())
    return stamp.digest()


def _checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(4)


def _load(path: Path) -> dict[bytes, _File]:
    """A cache that is lost or damaged is as good as empty."""
    with suppress(OSError, msgspec.DecodeError):
        saved = memoryview(path.read_bytes())
        checksum, data = saved[:4], saved[4:]
        if checksum == _checksum(data):
            return msgspec.msgpack.decode(data, type=dict[bytes, _File])
    return {}


def _save(path: Path, files: dict[bytes, _File]) -> None:
    data = msgspec.msgpack.encode(files)
    replace_quietly(path, _checksum(data) + data)


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.msgpack.encode(value))


def _packed(blocks: Blocks) -> _Packed:
    return {key: _raw(block) for key, block in blocks.items()}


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
        name = game.opening_type.game
        self._game, self._path = game, state_file(f"bestiary-{name}", root)
        self._salt = _code_stamp() + usual_game.encode()
        self._decode = msgspec.msgpack.Decoder(game.block_type).decode
        self._cached = _load(self._path)

    def _digest(self, data: bytes) -> bytes:
        return sha256(self._salt + sha256(data).digest()).digest()

    def read(self, paths: Iterable[Path], is_of_game: _IsOfGame) -> list[Blocks]:
        """The entries of each file, in order."""
        wanted: dict[bytes, _File] = {}
        files: list[Blocks] = []
        with_earlier = b""
        for path in paths:
            data = read_bytes(path, limits.YAML_BYTES)
            alone = self._digest(data)
            # A file with `use` in it depends on the files before it, so it is cached under a digest of them all.
            with_earlier = self._digest(with_earlier + alone)
            digest = alone if alone in self._cached else with_earlier
            if (file := self._cached.get(digest)) is None:
                file, stands_alone = self._read_file(path, data, files, is_of_game)
                digest = alone if stands_alone else with_earlier
            wanted[digest] = file
            files.append(_Unpacking(file.foes, self._decode))
        if wanted.keys() != self._cached.keys():
            self._cached = wanted
            _save(self._path, wanted)
        return files

    def _read_file(self, path: Path, data: bytes, earlier: list[Blocks], is_of_game: _IsOfGame) -> tuple[_File, bool]:
        """A file, and whether it builds on no other entry."""
        # After a mistake, or an alias of another foe's anchor, the file is read whole, which gives true line numbers.
        with suppress(BadFile):
            if parts := file_for_each_foe(data):
                return self._read_foe_by_foe(path, parts, earlier, is_of_game)
        foes, stands_alone = self._read_document(document_from(path, data), earlier, is_of_game)
        return _File(foes, _raw({})), stands_alone

    def _read_document(self, document: Document, earlier: list[Blocks], is_of_game: _IsOfGame) -> tuple[_Packed, bool]:
        if not is_of_game(document):
            return {}, True
        return _packed(read_bestiary(earlier, document, self._game)), not builds_on_others(document, self._game)

    @cached_property
    def _known_parts(self) -> dict[bytes, _Packed]:
        """The one foe, or none, that each part of the cached files gave."""
        decode = msgspec.msgpack.Decoder(dict[bytes, str]).decode
        return {
            digest: {key: file.foes[key]} if key else {}
            for file in self._cached.values()
            for digest, key in decode(file.keys).items()
        }

    def _read_foe_by_foe(
        self, path: Path, parts: list[bytes], earlier: list[Blocks], is_of_game: _IsOfGame
    ) -> tuple[_File, bool]:
        foes: _Packed = {}
        keys: dict[bytes, str] = {}
        bases = [*earlier, _Unpacking(foes, self._decode)]
        values, all_stand_alone = 0, True
        for part in parts:
            digest, stands_alone = self._digest(part), True
            if (found := self._known_parts.get(digest)) is None:
                document = document_from(path, part)
                values += document.root.size
                if values > limits.YAML_VALUES:
                    raise BadFile(f"{path}: may have too many values")
                found, stands_alone = self._read_document(document, bases, is_of_game)
            key = next(iter(found), "")
            if key in foes:
                raise BadFile(f"{path}: two entries have one name")
            foes.update(found)
            if stands_alone:
                keys[digest] = key
            else:
                all_stand_alone = False
        return _File(foes, _raw(keys)), all_stand_alone

    def expect(self, data: bytes, blocks: Blocks) -> None:
        """Cache a file that has just been written, whose entries are `blocks` in that order."""
        parts = file_for_each_foe(data) if blocks else []
        keys = dict(zip(map(self._digest, parts), blocks, strict=True)) if parts else {}
        self._cached[self._digest(data)] = _File(_packed(blocks), _raw(keys))
        _save(self._path, self._cached)
