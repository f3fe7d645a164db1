"""A folder's bestiary files, of which only what has changed is read again. Thousands of foes take seconds as YAML."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import msgspec

from encounters.campaign.caches import code_stamp, load_cache, save_cache
from encounters.campaign.documents import parsed
from encounters.files.bestiary import Blocks, builds_on_others, file_for_each_foe, read_bestiary
from encounters.files.disk import read_bytes
from encounters.files.document import Document
from encounters.files.game_fields import AnyFields
from encounters.games import examples_of
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile
from encounters.session.places import state_file

_Packed = dict[str, msgspec.Raw]
_IsOfGame = Callable[[Document], bool]


class _File(msgspec.Struct):
    """The foes of a file, and the keys of those that stand alone, by a digest of each one's own lines.

    A foe of another game has an empty key.
    """

    foes: _Packed
    # Only a file that has changed pays for decoding these.
    keys: msgspec.Raw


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
        readers = "model", "dice", "files", examples_of(name).parent
        self._game, self._path = game, state_file(f"bestiary-{name}", root)
        self._salt = b"".join(map(code_stamp, readers)) + usual_game.encode()
        self._decode = msgspec.msgpack.Decoder(game.block_type).decode
        self._kept = load_cache(self._path, dict[bytes, _File]) or {}

    def _digest(self, data: bytes) -> bytes:
        return sha256(self._salt + sha256(data).digest()).digest()

    def read(self, paths: Iterable[Path], is_of_game: _IsOfGame) -> list[Blocks]:
        """The entries of each file, in order."""
        wanted: dict[bytes, _File] = {}
        files: list[Blocks] = []
        so_far = b""
        for path in paths:
            data = read_bytes(path, limits.YAML_BYTES)
            alone = self._digest(data)
            # A file with `use` in it holds good only after the same files as before.
            so_far = self._digest(so_far + alone)
            digest = alone if alone in self._kept else so_far
            if (file := self._kept.get(digest)) is None:
                file, stands_alone = self._read_file(path, data, files, is_of_game)
                digest = alone if stands_alone else so_far
            wanted[digest] = file
            files.append(_Unpacking(file.foes, self._decode))
        if wanted.keys() != self._kept.keys():
            self._kept = wanted
            save_cache(self._path, wanted)
        return files

    def _read_file(self, path: Path, data: bytes, earlier: list[Blocks], is_of_game: _IsOfGame) -> tuple[_File, bool]:
        """A file, and whether it builds on no other entry."""
        # A mistake, or an alias of another foe's anchor, is for the whole file's reader to explain.
        with suppress(BadFile):
            if parts := file_for_each_foe(data):
                return self._read_foe_by_foe(path, parts, earlier, is_of_game)
        foes, stands_alone = self._read_document(parsed(path, data), earlier, is_of_game)
        return _File(foes, _raw({})), stands_alone

    def _read_document(self, document: Document, earlier: list[Blocks], is_of_game: _IsOfGame) -> tuple[_Packed, bool]:
        if not is_of_game(document):
            return {}, True
        return _packed(read_bestiary(earlier, document, self._game)), not builds_on_others(document, self._game)

    @cached_property
    def _known_parts(self) -> dict[bytes, _Packed]:
        """The one foe, or none, that each part of the kept files gave."""
        decode = msgspec.msgpack.Decoder(dict[bytes, str]).decode
        return {
            digest: {key: file.foes[key]} if key else {}
            for file in self._kept.values()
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
                document = parsed(path, part)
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
        """Note what a file that has just been written holds, in its order."""
        parts = file_for_each_foe(data) if blocks else []
        keys = dict(zip(map(self._digest, parts), blocks, strict=True)) if parts else {}
        self._kept[self._digest(data)] = _File(_packed(blocks), _raw(keys))
        save_cache(self._path, self._kept)
