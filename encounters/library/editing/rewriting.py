"""Putting new text in the place of a file's, all at once or not at all."""

import os
import shutil
import stat
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from io import FileIO
from pathlib import Path
from uuid import uuid4

from encounters.library.files import (
    already_exists,
    despite_readers,
    explained,
    make_folder_for,
    read_bytes,
    sync_name,
    too_large,
    write_synced,
)
from encounters.library.yaml_parser import decode
from encounters.model import limits
from encounters.model.errors import BadFile

_ENCODINGS = {BOM_UTF8: "utf-8", BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}


def read_text(path: Path) -> str:
    """A YAML file's text, with its own line endings."""
    return decode(read_bytes(path, limits.YAML_BYTES), path)


def _held(path: Path) -> bytes | None:
    return read_bytes(path, limits.YAML_BYTES) if os.path.lexists(path) else None


def _check_writable(path: Path) -> None:
    # Replacing a file asks nothing of its own permissions, so they are looked at here.
    if not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise BadFile(f"{path}: is read-only, and stays as it is; make it writable, and try again")


def rewrite(path: Path, old: str | None, new: str) -> None:
    """Replace the `old` text of a file, in its encoding. With None, there must be no such file yet."""
    held = _held(path)
    if old is None and held is not None:
        raise already_exists(path)
    if old is not None and (held is None or decode(held, path) != old):
        raise BadFile(f"{path}: has just been changed by another program; try again")
    mark = next(mark for mark in _ENCODINGS if (held or b"").startswith(mark))
    data = mark + new.encode(_ENCODINGS[mark])
    if len(data) > limits.YAML_BYTES:
        raise too_large(path, limits.YAML_BYTES)
    make_folder_for(path)
    target = path.resolve()
    beside = target.with_name(f".{uuid4().hex[:8]}.tmp")
    with explained(path, "write it"):
        if held is not None:
            _check_writable(path)
        try:
            with FileIO(beside, "x") as file:
                write_synced(file, data)
            if held is not None:
                shutil.copymode(target, beside)
            if beside.read_bytes() != data or _held(path) != held:
                raise BadFile(f"{path}: changed while it was being written, and stays as it is; try again")
            despite_readers(lambda: beside.replace(target))
            sync_name(target)
        finally:
            beside.unlink(missing_ok=True)
