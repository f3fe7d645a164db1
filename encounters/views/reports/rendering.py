"""A recap as Markdown or as one self-contained page."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from encounters.library.files import explained
from encounters.model.errors import BadFile
from encounters.model.text import counted, printable
from encounters.views.reports.recap import CombatantRecord, Recap

_WIDTH, _HEIGHT = 600, 60
# Whatever Markdown, or a notes app's dialect of it, could read as markup or turn into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^@{}]|^[-+=]|(?<=[0-9])[.)](?= )|(?<==)=|(?<=%)%|:(?=\S)|(?<=www)\.")


class _Verbatim(str):
    """Markdown that needs no escaping."""


def _markdown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, _Verbatim):
        return _MARKUP.sub(r"\\\g<0>", printable(value))
    return value


def _code(text: str) -> _Verbatim:
    return _Verbatim(f"`{printable(text).replace('`', '')}`")


def environment(folder: Path, html: bool = True) -> Environment:
    """Templates in which every value stays text."""
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=html,
        finalize=(lambda value: printable(value) if type(value) is str else value) if html else _markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"code": _code, "counted": counted}
    return templates


@dataclass(frozen=True)
class Chart:
    """SVG paths of one combatant's levels, over and under a baseline."""

    upper: str
    lower: str
    below: str
    baseline: float
    peak: int


def _x(recap: Recap, moment: int) -> int:
    return round(moment * _WIDTH / (recap.moments + 1))


def _chart(recap: Recap, record: CombatantRecord) -> Chart:
    # A long battle has more changes than the chart has columns; the last in each column stands.
    points = {_x(recap, moment): levels for moment, levels in record.course}
    top = max(1, *(levels.upper + levels.lower for levels in points.values()))
    depth = min(top, max(levels.below for levels in points.values()))
    scale = _HEIGHT / (top + depth)

    def area(heights: list[int]) -> str:
        levels = (f"H{x}V{(top - max(-depth, height)) * scale:.1f}" for x, height in zip(points, heights, strict=True))
        return f"M{next(iter(points))} {top * scale:.1f}{''.join(levels)}H{_WIDTH}V{top * scale:.1f}Z"

    course = points.values()
    return Chart(
        area([levels.upper + levels.lower for levels in course]),
        area([levels.lower for levels in course]),
        area([-levels.below for levels in course]),
        top * scale,
        top,
    )


def _signature(text: str) -> str:
    """A closing comment that shows the text above it to be a recap that nobody has edited."""
    return f"<!-- gmscreen recap {crc32(text.strip().encode()):08x} -->"


def render(recap: Recap, kind: Literal["md", "html"]) -> str:
    template = environment(Path(__file__).parent / "templates", kind == "html").get_template(f"recap.{kind}.j2")
    records = list(recap.records.values())
    charted = [record for record in records if record.course and kind == "html"]
    text = template.render(
        recap=recap,
        records=records,
        charts=[(record, _chart(recap, record)) for record in charted],
        rounds={_x(recap, round_.moment): round_ for round_ in recap.rounds[:: 1 + len(recap.rounds) // 12]},
        width=_WIDTH,
        height=_HEIGHT,
    )
    return f"{text}\n{_signature(text)}\n"


def save(path: Path, text: str) -> None:
    """Write a recap. It replaces an earlier one, but never a log or anything that the GM wrote."""
    with explained(path, "write it"):
        old = path.read_text(encoding="utf-8", errors="replace").strip() if path.is_file() else ""
        body, _, last = old.rpartition("\n")
        if old and last != _signature(body):
            raise BadFile(f"{path}: already exists, and is not an unedited recap; pick another name")
        path.write_text(text, encoding="utf-8")
