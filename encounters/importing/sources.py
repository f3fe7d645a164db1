"""The files, folders and streams that are imported, as text."""

import json
import os
from pathlib import Path
from typing import BinaryIO

from encounters.files.disk import read_bytes, too_large
from encounters.model import limits
from encounters.model.errors import BadFile

_SUFFIXES = ".md", ".markdown", ".txt", ".json", ".csv", ".tsv"
_OTHER_FILES = {
    b"%PDF": "is a PDF; copy the stat blocks out of it, into a text file",
    b"PK\x03\x04": "is a workbook or an archive; save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "is a workbook; save the sheet as CSV",
}


def files_under(folder: Path) -> list[Path]:
    """The files in and below a folder that may hold stat blocks. Hidden ones, such as Obsidian's own, are left."""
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


def file_text(path: Path) -> str:
    return _decoded(read_bytes(path, limits.IMPORT_BYTES), path)


def stream_text(stream: BinaryIO, name: str) -> str:
    if len(data := stream.read(limits.IMPORT_BYTES + 1)) > limits.IMPORT_BYTES:
        raise too_large(name, limits.IMPORT_BYTES)
    return _decoded(data, name)
