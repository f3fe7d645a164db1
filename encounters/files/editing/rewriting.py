"""Putting new text in the place of a file's, and patches that carry a change over to a text edited since."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from encounters.files.disk import create_bytes, read_bytes, replace_bytes, too_large
from encounters.files.document import decode
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.model.events import Patch

_ENCODINGS = {BOM_UTF8: "utf-8", BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}


def read_text(path: Path) -> str:
    """A YAML file's text, with its own line endings."""
    return decode(read_bytes(path, limits.YAML_BYTES), path)


def rewrite(path: Path, old: str | None, new: str) -> None:
    """Replace the `old` text of a file, in its encoding. With None, there must be no such file yet."""
    held = read_bytes(path, limits.YAML_BYTES) if old is not None and path.exists() else None
    if old is not None and (held is None or decode(held, path) != old):
        raise BadFile(f"{path}: has just been changed by another program; try again")
    mark = next(mark for mark in _ENCODINGS if (held or b"").startswith(mark))
    data = mark + new.encode(_ENCODINGS[mark])
    if len(data) > limits.YAML_BYTES:
        raise too_large(path, limits.YAML_BYTES)
    if held is None:
        create_bytes(path, data)
    else:
        replace_bytes(path, held, data, padding="\n".encode(_ENCODINGS[mark]))


def _places(text: str, lines: str) -> list[int]:
    """The first two places where some whole lines stand in a text, which tell whether they are unique."""
    places: list[int] = []
    position = text.find(lines)
    while position >= 0 and len(places) < 2:
        end = position + len(lines)
        starts_a_line = position == 0 or text[position - 1] in "\r\n"
        ends_a_line = not lines or lines[-1] in "\r\n" or end == len(text)
        if starts_a_line and ends_a_line:
            places.append(position)
        position = text.find(lines, position + 1)
    return places


def _shared_start(one: list[str], other: list[str]) -> int:
    """How many lines two texts begin with in common."""
    differing = (number for number, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def patch_between(before: str, after: str) -> Patch:
    """The lines that differ and the one above them, with as many more as it takes to find them in either text."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    # The line above keeps the patch from matching the same line in another entry.
    above, below = 1, 0
    while True:
        start, left_off = max(0, head - above), max(0, tail - below)
        patch = Patch("".join(old[start : len(old) - left_off]), "".join(new[start : len(new) - left_off]))
        is_whole_text = start == left_off == 0
        if is_whole_text or len(_places(before, patch.old)) == len(_places(after, patch.new)) == 1:
            return patch
        above, below = above * 2, below * 2 + 1


def patches_between(before: str, after: str) -> list[Patch]:
    """A patch for each run of lines that differ, so that the lines between runs are free to change."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    # The text as it is after each run has been changed, from the top down.
    stages = ["".join([*new[:new_end], *old[old_end:]]) for kind, _, old_end, _, new_end in runs if kind != "equal"]
    return [patch_between(*pair) for pair in pairwise([before, *stages])]


def undoing(patches: Sequence[Patch]) -> list[Patch]:
    return [patch.reversed() for patch in reversed(patches)]


def patched(text: str, patches: Iterable[Patch]) -> str | None:
    """None if the lines of any patch are no longer there, or are there twice."""
    for patch in patches:
        places = [0] if text == patch.old else _places(text, patch.old)
        if len(places) != 1:
            return None
        text = text[: places[0]] + patch.new + text[places[0] + len(patch.old) :]
    return text
