"""An edit as the lines that it replaced, so that it can be taken back, or made in text that has changed since."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from encounters.model.patch import Patch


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
