"""The lines of a page of text or Markdown, and how those that a narrow column broke are joined again."""

import re
from typing import NamedTuple

from encounters.games.fifth_edition.importing.wording import clean, without_markup

_QUOTE = re.compile(r"[>\s]*")
_HEADING = re.compile(r"(#{1,6}) ")
_BULLET = re.compile(r"[-*+•] ")
# Rules, and the marks of Homebrewery's frames and columns.
_ORNAMENT = re.compile(r"[-_*=:| ]*|\{\{[\w, -]*|\}\}|\\(?:page|column)|`{3,}\w*|<[bh]r ?/?>")
_BOLD_START = re.compile(r"[*_]{2,3}([^*_]{1,150})[*_]{1,3}")
_COMPOUND = re.compile(r"(?i)(?:\d|\b(?:foot|feet|non|half|self|two|one|well|ft\.))-$")
_HYPHENS = "-", "‐", "\xad"


class PageLine(NamedTuple):
    """A line without its markup. `level` is a heading's, `bold` is what it starts with in bold, and `apart` says that
    a blank line is above it."""

    number: int
    text: str
    level: int = 0
    bold: str = ""
    bullet: bool = False
    apart: bool = False


def joined(before: str, after: str) -> str:
    """Two lines as one. A word that a hyphen broke is made whole."""
    if not before.endswith(_HYPHENS) or before[-2:-1] in ("", " "):
        return f"{before} {after}".strip()
    broken = after[:1].islower() and not _COMPOUND.search(before[-8:])
    return before[:-1] + after if broken else before + after


def page_lines(text: str) -> list[PageLine]:
    lines: list[PageLine] = []
    apart = False
    for number, written in enumerate(text.splitlines(), 1):
        quote = _QUOTE.match(written)
        line = clean(re.sub("\xad$", "-", written[quote.end() if quote else 0 :].rstrip()))
        if _ORNAMENT.fullmatch(line):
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
            lines.append(PageLine(number, line, level, bold[1].strip() if bold else "", bullet is not None, apart))
        apart = False
    return lines
