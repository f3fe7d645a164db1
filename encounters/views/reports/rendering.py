"""A recap as Markdown or as one self-contained page."""

from pathlib import Path
from typing import Literal
from zlib import crc32

from encounters.library.files import explained
from encounters.model.errors import BadFile
from encounters.views.reports.charts import HEIGHT, WIDTH, axis_of, chart_of
from encounters.views.reports.recap import CombatantRecord, Recap
from encounters.views.reports.templating import environment

_PLAYERS_COLUMNS = "Damage taken", "Attacks that hurt"
_COLUMNS = "Damage dealt", *_PLAYERS_COLUMNS, "Rolls", "Mean face"


def _figures(record: CombatantRecord) -> dict[str, object]:
    return {
        "Damage dealt": record.dealt,
        "Damage taken": record.taken if record.exact else "",
        "Attacks that hurt": f"{record.hits} of {record.attacks}",
        "Rolls": len(record.faces),
        "Mean face": f"{sum(record.faces) / len(record.faces):.1f}" if record.faces else "",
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
        charts=[(record, chart_of(recap, record)) for record in charted],
        rounds=axis_of(recap),
        width=WIDTH,
        height=HEIGHT,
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
