"""Lines of text with roles for styles, measured in terminal cells. Nothing here is ever read as markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from encounters.model.text import printable, split_number

# Text, and the space-separated roles that app.tcss gives its style.
Span = tuple[str, str]
Line = tuple[Span, ...]
BLANK: Line = ()
_WORDS = re.compile(r"[^ ]+ *| +")


@lru_cache(maxsize=8192)
def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(printable(text))


def line_cells(line: Line) -> int:
    return sum(cells(text) for text, _ in line)


def text_of(line: Line) -> str:
    return "".join(text for text, _ in line)


def cut(text: str, width: int) -> str:
    """Text in at most `width` cells, visibly shortened if need be."""
    if cells(text) <= width:
        return text
    return set_cell_size(printable(text), width - 1) + "…" if width > 0 else ""


def cut_name(name: str, width: int) -> str:
    """A name shortened in its middle if it ends in a number, which is what tells it from its fellows."""
    stem, number = split_number(name)
    ending = name[len(stem) :]
    if cells(name) <= width or number is None or width < len(ending) + 3:
        return cut(name, width)
    return cut(stem, width - len(ending)) + ending


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


@lru_cache(maxsize=4096)
def fit(line: Line, width: int, fill: Span = (" ", "")) -> Line:
    """A line of exactly `width` cells and no control character. Everything drawn passes through here."""
    if not text_of(line).isprintable():
        line = tuple((printable(text), role) for text, role in line)
    if (room := width - line_cells(line)) >= 0:
        return (*line, (fill[0] * room, fill[1])) if room else line
    spans: list[Span] = []
    room = width
    for text, role in line:
        if cells(text) >= room:
            return (*spans, (cut(text + " ", room), role))
        spans.append((text, role))
        room -= cells(text)
    return tuple(spans)


def cut_line(line: Line, width: int) -> Line:
    """A line of at most `width` cells and no control character."""
    return fit(line, max(0, min(width, line_cells(line))))


def tinted(line: Line, role: str) -> Line:
    return tuple((text, f"{own} {role}") for text, own in line)


def joined(parts: Iterable[Line], between: Span) -> Line:
    return tuple(span for part in parts if part for span in (between, *part))[1:]


@lru_cache(maxsize=2048)
def wrap(line: Line, width: int, indent: int = 0) -> tuple[Line, ...]:
    """A line broken at spaces, with later parts indented."""
    if line_cells(line) <= width or width - indent < 2:
        return (line,)
    spans = [(printable(text), role) for text, role in line]
    whole = text_of(tuple(spans))
    rows: list[Line] = []
    # The row that is being filled is `whole[start:position]`, and takes `used` cells.
    start = position = used = 0
    for word in _WORDS.findall(whole):
        too_long = cells(word.rstrip(" ")) > width - indent
        for piece in chop_cells(word, width - indent) if too_long else [word]:
            if used + cells(piece.rstrip(" ")) > width and piece.strip(" "):
                rows.append(_between(spans, start, start + len(whole[start:position].rstrip(" "))))
                start, used = position, indent
            used += cells(piece)
            position += len(piece)
    rows.append(_between(spans, start, len(whole.rstrip(" "))))
    return (rows[0], *(((" " * indent, ""), *row) for row in rows[1:]))


def _between(spans: Sequence[Span], start: int, stop: int) -> Line:
    """The spans, cut down to some of their characters."""
    parts, position = [], 0
    for text, role in spans:
        if part := text[max(0, start - position) : max(0, stop - position)]:
            parts.append((part, role))
        position += len(text)
    return tuple(parts)


def wrapped(lines: Iterable[Line], width: int, indent: int = 0) -> list[Line]:
    return [row for line in lines for row in wrap(line, width, indent)]


def clipped(lines: Sequence[Line], height: int) -> list[Line]:
    """At most `height` lines, the last of which shows that more were left out."""
    if len(lines) <= height or height < 1:
        return list(lines[: max(0, height)])
    return [*lines[: height - 1], (*lines[height - 1], (" …", "dim"))]


def apart(left: Line, right: Line, width: int, fill: Span = (" ", "")) -> Line:
    """Two lines at opposite ends of one. The left gives way."""
    return (*fit(left, max(0, width - line_cells(right)), fill), *right)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of text, with their columns lined up."""
    widths = [max(cells(row[i]) for row in rows if i < len(row)) for i in range(max(map(len, rows), default=0))]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]
