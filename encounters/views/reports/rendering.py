"""A recap as Markdown or as one self-contained page."""

import re
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from encounters.library.files import explained
from encounters.model.errors import BadFile
from encounters.model.text import counted, printable
from encounters.views.reports.recap import CombatantRecord, Recap, Round

_WIDTH, _HEIGHT = 600, 60
_PLAYERS_COLUMNS = "Damage taken", "Attacks that hurt"
_COLUMNS = "Damage dealt", *_PLAYERS_COLUMNS, "Rolls", "Mean face"
# Whatever Markdown, or a notes app's dialect of it, could read as markup or turn into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^@{}]|^[-+=]|(?<=[0-9])[.)](?= )|(?<==)=|(?<=%)%|:(?=\S)|(?<=www)\.")
_RIGHT_TO_LEFT = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?:[-'’\" \u200c\u200d]{_RIGHT_TO_LEFT}+)*")
# The least room between two labels of a chart's axis, so that they do not meet on a phone.
_LABEL_ROOM = 66


class _Verbatim(str):
    """Markdown that needs no escaping."""


def _readable(text: str) -> str:
    """One line of text, in which a left-to-right mark keeps a Hebrew or Arabic name from drawing in what follows it."""
    text = printable(text)
    return text if text.isascii() else _RIGHT_TO_LEFT_WORDS.sub("\\g<0>\u200e", text)


def _markdown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, _Verbatim):
        return _MARKUP.sub(r"\\\g<0>", _readable(value))
    return value


def _code(text: str) -> _Verbatim:
    return _Verbatim(f"`{_readable(text).replace('`', '')}`")


def environment(folder: Path, html: bool = True) -> Environment:
    """Templates in which every value stays text."""
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=html,
        finalize=(lambda value: _readable(value) if type(value) is str else value) if html else _markdown,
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


def _axis(recap: Recap) -> dict[int, Round]:
    """The rounds that there is room to mark, by where they start."""
    marked: dict[int, Round] = {}
    free = 0
    for round_ in recap.rounds:
        if free <= (x := _x(recap, round_.moment)) <= _WIDTH - _LABEL_ROOM:
            marked[x], free = round_, x + _LABEL_ROOM
    return marked


def _figures(record: CombatantRecord) -> dict[str, object]:
    return {
        "Damage dealt": record.dealt,
        "Damage taken": record.taken if record.exact else "",
        "Attacks that hurt": f"{record.hits} of {record.attacks}",
        "Rolls": len(record.faces),
        "Mean face": f"{fmean(record.faces):.1f}" if record.faces else "",
    }


def _uses(record: CombatantRecord) -> str:
    return ", ".join(name if times == 1 else f"{name} ×{times}" for name, times in record.used.items())


def _signature(text: str) -> str:
    """A closing comment that shows the text above it to be a recap that nobody has edited."""
    return f"<!-- gmscreen recap {crc32(text.strip().encode()):08x} -->"


def signed(text: str) -> str:
    return f"{text}\n{_signature(text)}\n"


def render(recap: Recap, kind: Literal["md", "html"]) -> str:
    template = environment(Path(__file__).parent / "templates", kind == "html").get_template(f"recap.{kind}.j2")
    records, legend = list(recap.records.values()), recap.narrator.state_legend
    charted = [record for record in records if record.course and kind == "html"]
    text = template.render(
        recap=recap,
        columns=_PLAYERS_COLUMNS if recap.for_players else _COLUMNS,
        rows=[(record, _figures(record)) for record in records],
        legend=legend if recap.for_players else f"Damage dealt counts rolled attacks and abilities. {legend}",
        uses=[(record.name, _uses(record)) for record in records if record.used],
        charts=[(record, _chart(recap, record)) for record in charted],
        rounds=_axis(recap),
        width=_WIDTH,
        height=_HEIGHT,
    )
    return signed(text)


def save(path: Path, text: str) -> None:
    """Write a recap. It replaces an earlier one, but never a log or anything that the GM wrote."""
    with explained(path, "write it"):
        old = path.read_text(encoding="utf-8", errors="replace").strip() if path.is_file() else ""
        body, _, last = old.rpartition("\n")
        if old and last != _signature(body):
            raise BadFile(f"{path}: already exists, and is not an unedited recap; pick another name")
        path.write_text(text, encoding="utf-8")
