"""Putting new text in the place of a file's, all at once or not at all."""

import os
import shutil
import stat
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable
from difflib import SequenceMatcher
from io import FileIO
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

from encounters.files.disk import (
    already_exists,
    despite_readers,
    explained,
    make_folder_for,
    read_bytes,
    sync_name,
    too_large,
    write_synced,
)
from encounters.files.document import decode
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.model.events import Patch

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


def _places(text: str, lines: str) -> list[int]:
    """Where some whole lines stand in a text; it stops at the second."""
    places: list[int] = []
    position = text.find(lines)
    while position >= 0 and len(places) < 2:
        end = position + len(lines)
        if text[position - 1 : position] in "\r\n" and (lines[-1:] in "\r\n" or end == len(text)):
            places.append(position)
        position = text.find(lines, position + 1)
    return places


def _shared_start(one: list[str], other: list[str]) -> int:
    differing = (number for number, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def patch_between(before: str, after: str) -> Patch:
    """The lines that differ and the one above them, with as many more as it takes to find them in either text."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    # The line above is wanted so that a like line of another entry is not mistaken for one that has changed.
    above, below = 1, 0
    while True:
        start, kept = max(0, head - above), max(0, tail - below)
        patch = Patch("".join(old[start : len(old) - kept]), "".join(new[start : len(new) - kept]))
        if (start, kept) == (0, 0) or len(_places(before, patch.old)) == len(_places(after, patch.new)) == 1:
            return patch
        above, below = above * 2, below * 2 + 1


def patches_between(before: str, after: str) -> list[Patch]:
    """A patch for each run of lines that differ, so that the lines between runs are free to change."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    stages = ["".join([*new[:new_end], *old[old_end:]]) for kind, _, old_end, _, new_end in runs if kind != "equal"]
    return [patch_between(*pair) for pair in pairwise([before, *stages])]


def patched(text: str, patches: Iterable[Patch]) -> str | None:
    """None if the lines of any patch are no longer there, or are there twice."""
    for patch in patches:
        places = [0] if text == patch.old else _places(text, patch.old)
        if len(places) != 1:
            return None
        text = text[: places[0]] + patch.new + text[places[0] + len(patch.old) :]
    return text
