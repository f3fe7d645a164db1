"""Recaps and chronicles as Markdown, or as one self-contained page with a chart for each combatant."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from encounters.campaign.folder import Folder, date_and_tag, slug
from encounters.files.disk import create, explained, replace_bytes, text_bytes
from encounters.model.errors import BadFile
from encounters.model.text import counted, printable
from encounters.session.log_reader import Log
from encounters.views.reports.chronicle import Chronicle, chronicle_of
from encounters.views.reports.recap import CombatantRecord, Recap, Round, recap_of
from encounters.views.reports.right_to_left import Isolator

Kind = Literal["md", "html"]

_PLAYERS_COLUMNS = "Damage taken", "Attacks that hurt"
_COLUMNS = "Damage dealt", *_PLAYERS_COLUMNS, "Rolls", "Mean face"
# A chart's size, in the units of its SVG.
WIDTH, HEIGHT = 600, 60
# The least room between two labels of a chart's axis, so that they do not meet on a phone.
_LABEL_ROOM = 66
# What hangs below the line has a scale of its own, or three death saves would vanish beside 100 hit points.
_ROOM_BELOW, _LEAST_DEPTH = 21, 3


@dataclass(frozen=True)
class Chart:
    """SVG paths of one combatant's levels, over and under a baseline."""

    upper: str
    lower: str
    below: str
    baseline: int
    peak: int


def _x(recap: Recap, moment: int) -> int:
    return round(moment * WIDTH / (recap.moments + 1))


def _has_levels(record: CombatantRecord) -> bool:
    """A hazard has nothing to chart, and nor has a foe in the players' recap."""
    return any(levels.upper or levels.lower or levels.below for _, levels in record.course)


def chart_of(recap: Recap, record: CombatantRecord) -> Chart:
    # A long battle has more changes than the chart has columns, so each column shows its last.
    points = {_x(recap, moment): levels for moment, levels in record.course}
    top = max(1, *(levels.upper + levels.lower for levels in points.values()))
    depth = max(levels.below for levels in points.values())
    baseline = HEIGHT - _ROOM_BELOW if depth else HEIGHT

    def area(amounts: list[int], scale: float) -> str:
        edge = "".join(f"H{x}V{baseline - amount * scale:.1f}" for x, amount in zip(points, amounts, strict=True))
        return f"M{next(iter(points))} {baseline}{edge}H{WIDTH}V{baseline}Z"

    course = points.values()
    return Chart(
        upper=area([levels.upper + levels.lower for levels in course], baseline / top),
        lower=area([levels.lower for levels in course], baseline / top),
        below=area([-levels.below for levels in course], _ROOM_BELOW / max(_LEAST_DEPTH, depth)),
        baseline=baseline,
        peak=top,
    )


def _axis(recap: Recap) -> dict[int, Round]:
    """The rounds that there is room to mark, by where they start."""
    marked: dict[int, Round] = {}
    free_from = 0
    for round_ in recap.rounds:
        x = _x(recap, round_.moment)
        if free_from <= x <= WIDTH - _LABEL_ROOM:
            marked[x] = round_
            free_from = x + _LABEL_ROOM
    return marked


# Whatever Markdown, or a notes app's dialect of it, could read as markup or turn into a link.
# Naming every such character first lets the search skip all other characters.
_MARKUP = re.compile(
    r"""[-+=.)%:\\`*_\[\]<>#|~&$^@{}] (?:
        (?<![-+=.)%:])        # most are markup anywhere
      | (?<=^[-+=])           # a list, or a heading's underline
      | (?<=[0-9][.)])(?=[ ]) # a numbered list
      | (?<===|%%)            # a highlight, or a comment
      | (?<=:)(?=\S)          # a link, or an emoji
      | (?<=www\.)
    )""",
    re.VERBOSE,
)


class _Verbatim(str):
    """Markdown that needs no escaping."""


def _readable(context: Context, text: str) -> str:
    """One line of text, in the right order."""
    isolator: Isolator = context["isolator"]
    return isolator.isolated(printable(text))


@pass_context
def _html(context: Context, value: object) -> object:
    return _readable(context, value) if type(value) is str else value


@pass_context
def _markdown(context: Context, value: object) -> object:
    if isinstance(value, str) and not isinstance(value, _Verbatim):
        return _MARKUP.sub(lambda found: "\\" + found[0], _readable(context, value))
    return value


@pass_context
def _code(context: Context, text: str) -> _Verbatim:
    return _Verbatim(f"`{_readable(context, text).replace('`', '')}`")


def _unbroken(goods: str) -> str:
    """Keep each amount on one line with its unit, as in `3 sp` and `Torch ×2`."""
    return re.sub(r"(?<=[0-9]) (?=[a-z¤])| (?=×)", "\N{NO-BREAK SPACE}", goods)


def environment(folder: Path, html: bool = True) -> Environment:
    """Templates in which every value stays text. Give one an `isolator` that knows the names in it."""
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=html,
        finalize=_html if html else _markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"code": _code, "counted": counted, "unbroken": _unbroken}
    templates.globals["isolator"] = Isolator(())
    return templates


def _figures(record: CombatantRecord) -> dict[str, object]:
    """A figure is blank if it is a secret, or if there was nothing to count."""
    return {
        "Damage dealt": record.dealt,
        "Damage taken": record.taken if record.exact else "",
        "Attacks that hurt": f"{record.hits} of {record.attacks}" if record.attacks else "",
        "Rolls": len(record.faces) or "",
        "Mean face": f"{sum(record.faces) / len(record.faces):.1f}" if record.faces else "",
    }


def _uses(record: CombatantRecord) -> str:
    return ", ".join(name if times == 1 else f"{name} ×{times}" for name, times in record.used.items())


def _signature(text: str) -> str:
    """A closing comment that shows the text above it to be a recap that nobody has edited."""
    return f"<!-- gmscreen recap {crc32(text.strip().encode()):08x} -->"


def _document(name: str, kind: Kind, right_to_left: Iterable[str], **values: object) -> str:
    """A template filled in, and signed."""
    template = environment(Path(__file__).parent / "templates", kind == "html").get_template(f"{name}.{kind}.j2")
    text = template.render(isolator=Isolator(right_to_left), **values)
    return f"{text}\n{_signature(text)}\n"


def render(recap: Recap, kind: Kind) -> str:
    records, legend = list(recap.records.values()), recap.narrator.state_legend
    rows = [(record, _figures(record)) for record in records]
    columns = _PLAYERS_COLUMNS if recap.for_players else _COLUMNS
    charted = [record for record in records if kind == "html" and _has_levels(record)]
    return _document(
        "recap",
        kind,
        recap.right_to_left,
        recap=recap,
        columns=[name for name in columns if any(figures[name] != "" for _, figures in rows)],
        rows=rows,
        legend=legend if recap.for_players else f"Damage dealt counts rolled attacks and abilities. {legend}",
        uses=[(record.name, _uses(record)) for record in records if record.used],
        charts=[(record, chart_of(recap, record)) for record in charted],
        axis=_axis(recap),
        width=WIDTH,
        height=HEIGHT,
    )


def render_chronicle(chronicle: Chronicle, kind: Kind) -> str:
    return _document("chronicle", kind, chronicle.right_to_left, chronicle=chronicle)


def save(path: Path, text: str) -> None:
    """Write a recap. It replaces an earlier one, but never a log or anything that the GM wrote."""
    with explained(path, "write it"):
        if not path.exists():
            create(path, text)
        elif not path.is_file():
            # A pipe or a device has nothing to lose.
            path.write_text(text, encoding="utf-8")
        else:
            held = path.read_bytes()
            old = held.decode(errors="replace").replace("\r\n", "\n").strip()
            body, _, last = old.rpartition("\n")
            if old and last != _signature(body):
                raise BadFile(f"{path}: already exists, and is not an unedited recap; pick another name")
            replace_bytes(path, held, text_bytes(text))


def _save_in_recaps(folder: Folder, name: str, text: str) -> Path:
    path = folder.root / "recaps" / name
    save(path, text)
    return path


def write_chronicles(folder: Folder) -> tuple[Path, Path]:
    """Markdown for the GM's notes, and a page to send to the players."""
    ledger = folder.ledger()
    gm, players = chronicle_of(ledger, for_players=False), chronicle_of(ledger, for_players=True)
    return (
        _save_in_recaps(folder, "chronicle.md", render_chronicle(gm, "md")),
        _save_in_recaps(folder, "chronicle-players.html", render_chronicle(players, "html")),
    )


def write_recaps(folder: Folder, log: Log) -> tuple[Path, Path]:
    """The GM's and the players'. Each is named by its own title, since the GM's may give the plot away."""
    gm, players = recap_of(log, for_players=False), recap_of(log, for_players=True)
    lead = date_and_tag(log.path) or f"{gm.started:%Y-%m-%d}-{slug(log.header.battle)[:6]}"
    return (
        _save_in_recaps(folder, f"{lead}-{slug(gm.name)}.md", render(gm, "md")),
        _save_in_recaps(folder, f"{lead}-{slug(players.name)}-players.html", render(players, "html")),
    )
