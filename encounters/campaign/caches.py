"""What this machine keeps so as not to work it out again. A cache that is lost or damaged costs only time."""

import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import get_ident
from typing import TypeVar
from zlib import crc32

import msgspec

T = TypeVar("T")
_PACKAGE = Path(__file__).parent.parent
# Nothing in these reads a file.
_NOT_READERS = "__pycache__", "examples", "display", "editing", "events", "importing", "odds"


@cache
def code_stamp(folder: str | Path) -> bytes:
    """What changes with any code in a folder of this package, so that a new version never trusts an old one's work."""
    stamp = sha256()
    for parent, folders, names in os.walk(_PACKAGE / folder):
        folders[:] = sorted(name for name in folders if name not in _NOT_READERS)
        for name in sorted(names):
            status = os.stat(f"{parent}/{name}")  # noqa: PTH116 - making a Path costs more than the call
            stamp.update(f"{name} {status.st_size} {status.st_mtime_ns}".encode())
    return stamp.digest()


def replace_quietly(path: Path, data: bytes) -> None:
    """Write one of this machine's own files, whole or not at all. Work goes on without it."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        beside = path.with_suffix(f".{os.getpid()}-{get_ident()}")
        beside.write_bytes(data)
        beside.replace(path)


def _checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(4)


def load_cache(path: Path, kind: type[T]) -> T | None:
    with suppress(OSError, msgspec.DecodeError):
        saved = memoryview(path.read_bytes())
        if saved[:4] == _checksum(saved[4:]):
            return msgspec.msgpack.decode(saved[4:], type=kind)
    return None


def save_cache(path: Path, value: object) -> None:
    data = msgspec.msgpack.encode(value)
    replace_quietly(path, _checksum(data) + data)
