"""The boxes that panes are drawn in."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from encounters.views.words import Block, Told, terse
from tui.lines import BLANK, Line, apart, fit, table, wrap

RULE = ("─", "border")


def titled(title: str) -> Line:
    return ((f" {title} ", "title"),) if title else ()


@lru_cache(maxsize=256)
def edge(corners: str, left: Line, right: Line, width: int) -> Line:
    """The top, bottom or a divider of a box, with words set into it."""
    return ((corners[0], "border"), *apart(left, right, width - 2, RULE), (corners[1], "border"))


@lru_cache(maxsize=4096)
def inside(line: Line, width: int, margin: str = " ") -> Line:
    return ((f"│{margin}", "border"), *fit(line, width - 2 - len(margin)), ("│", "border"))


def filled(lines: Sequence[Line], width: int, height: int, margin: str = " ") -> list[Line]:
    rows = [inside(line, width, margin) for line in lines[: max(0, height)]]
    return rows + [inside(BLANK, width, margin)] * (height - len(rows))


def box(title: str, lines: Sequence[Line], width: int, height: int, note: str = "", margin: str = " ") -> list[Line]:
    """`lines` have the box's width less 3; `note` goes in the bottom edge."""
    foot: Line = ((f" {note} ", "dim"),) if note else ()
    return [
        edge("╭╮", titled(title), (), width),
        *filled(lines, width, height - 2, margin),
        edge("╰╯", (), foot, width),
    ]


def told_lines(lines: Iterable[Told], width: int) -> list[Line]:
    """Narration wrapped, each line with its arithmetic below it."""
    rows: list[Line] = []
    for told in lines:
        rows += wrap(((told.text, told.tone),), width, 1)
        if told.working:
            working = told.working if len(told.working) + 2 <= width else terse(told.working)
            rows += wrap(((f"  {working}", "dim"),), width, 2)
    return rows


def block_lines(blocks: Iterable[Block], width: int) -> list[Line]:
    """Tables one under another, the very first row as a heading."""
    rows = [row for block in blocks for row in ("", *table(block))][1:]
    return [part for n, row in enumerate(rows) for part in wrap(((row, "" if n else "title"),), width, 2)]
