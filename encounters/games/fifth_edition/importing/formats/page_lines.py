"""The lines of a page of text or Markdown, without the markup of Homebrewery, GM Binder, Obsidian or HTML."""

import re
from typing import NamedTuple

from encounters.games.fifth_edition.importing.monster import clean, without_markup

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<style\b.*?(?:</style>|\Z)", re.DOTALL)
_TABLE_ROW = re.compile(r"<tr\b(?:(?!<tr\b).){0,5000}?</tr>", re.DOTALL)
_QUOTE = re.compile(r"[>\s]*")
_HEADING = re.compile(r"(#{1,6}) ")
_BULLET = re.compile(r"[-*+•] ")
_FENCE = re.compile(r"`{3,}([\w-]*)")
# Rules, and the marks of frames, columns and links to a block.
_ORNAMENT = re.compile(
    r"[-_*=:| ]*|\{\{[^{} ]*|\}\}|\\(?:page|column)\w*|`{3,}[\w-]*|\^[\w-]+|(?:collapse|icon|color): .*|\[!.*\][-+]?"
)
_BOLD_START = re.compile(r"[*_]{2,3}([^*_]{1,150})[*_]{1,3}")
_COMPOUND = re.compile(r"(?i)(?:\d|\b(?:foot|feet|non|half|self|two|one|well|ft\.))-$")
_HYPHENS = "-", "‐", "\xad"


class PageLine(NamedTuple):
    """A line without its markup."""

    number: int
    text: str
    # A heading's level, or 0.
    level: int = 0
    # What it starts with in bold.
    bold: str = ""
    bullet: bool = False
    # Whether a blank line is above it.
    apart: bool = False
    # The line on which its quote, fence or Homebrewery frame starts, or 0.
    frame: int = 0


def joined(before: str, after: str) -> str:
    """Two lines as one. A word that a hyphen broke is made whole."""
    if not before.endswith(_HYPHENS) or before[-2:-1] in ("", " "):
        return f"{before} {after}".strip()
    broken = after[:1].islower() and not _COMPOUND.search(before[-8:])
    return before[:-1] + after if broken else before + after


class _Frames:
    """Follows the quotes, fences and `{{monster … }}` that hold a stat block apart from the page around it."""

    def __init__(self) -> None:
        self._quote = self._fence = self._braces = self._depth = 0
        self._after_blank = True

    def enter(self, number: int, written: str) -> int:
        """The frame of the next line."""
        if not (line := written.strip()):
            self._after_blank = True
            return self._braces or self._fence or self._quote
        if line.startswith(">"):
            self._quote = self._quote or number
        elif self._after_blank:
            self._quote = 0
        self._after_blank = False
        if fence := _FENCE.fullmatch(line):
            self._fence = number if fence[1] else 0
        if line.startswith("{{monster"):
            self._braces, self._depth = number, 0
        frame = self._braces or self._fence or self._quote
        self._depth += line.count("{{") - line.count("}}")
        if self._depth <= 0:
            self._braces = 0
        return frame


def _on_first_line(text: str, found: re.Match[str]) -> str:
    """Text in place of a match, with as many line breaks, so that later lines keep their numbers."""
    return text + "\n" * found[0].count("\n")


def _unquoted(written: str) -> str:
    """A line without the `>` of a quote. A soft hyphen at its end becomes a plain one, so that cleaning keeps it."""
    line = _QUOTE.sub("", written, count=1).rstrip()
    return clean(f"{line[:-1]}-" if line.endswith("\xad") else line)


def page_lines(text: str) -> list[PageLine]:
    if "<" in text:
        text = _COMMENT.sub(lambda comment: _on_first_line("", comment), text)
        text = _TABLE_ROW.sub(lambda row: _on_first_line(" ".join(row[0].replace("><", "> <").split()), row), text)
    lines: list[PageLine] = []
    frames, apart = _Frames(), False
    for number, written in enumerate(text.splitlines(), 1):
        frame = frames.enter(number, written)
        line = _unquoted(written) if written else ""
        if frame == number - 1:
            line = line.removeprefix("title: ")
        if not line or _ORNAMENT.fullmatch(line):
            apart = True
            continue
        last = lines[-1].text if lines else ""
        # A bracket may be broken over two lines, in a title or before the sign of its dice.
        in_bracket = len(last) < 300 and last.rfind("(") > last.rfind(")") and ")" in line.partition("(")[0]
        heading, bullet = _HEADING.match(line), None if in_bracket else _BULLET.match(line)
        if mark := heading or bullet:
            line = line[mark.end() :]
        bold = _BOLD_START.match(line)
        line = clean(without_markup(line).replace("::", " ")).replace("\n", " ")
        if in_bracket and not heading:
            lines[-1] = lines[-1]._replace(text=joined(last, line))
        elif line:
            level = len(heading[1]) if heading else 0
            bold_words = clean(without_markup(bold[1])) if bold else ""
            lines.append(PageLine(number, line, level, bold_words, bullet is not None, apart, frame))
        # A line that was all markup, such as a picture, is as good as blank.
        apart = not line
    return lines
