"""What the home screen lists, and what it says of each thing."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from encounters.campaign.bundled import recordings
from encounters.campaign.counting import replaced
from encounters.campaign.folder import Folder, open_document
from encounters.campaign.ledger import Ledger
from encounters.campaign.starting import opening_for
from encounters.display.formatting import OUTCOME_NAMES, local
from encounters.library.encounter_file import read_title
from encounters.library.files import yaml_files
from encounters.model.battle import Battle
from encounters.model.errors import BadFile
from encounters.session.log_reader import LogSummary, read_log, read_summary
from encounters.views.gm.party import party_of

Sort = Literal["unfinished", "encounter", "example", "scratch", "party", "file", "finished", "broken"]
SECTIONS: dict[Sort, str] = {
    "unfinished": "Unfinished battles",
    "encounter": "Encounters",
    "example": "Example encounters",
    "scratch": "Prepare",
    "party": "Prepare",
    "file": "Prepare",
    "finished": "Finished battles, to replay",
    "broken": "Logs that cannot be read",
}


@dataclass(eq=False)
class Row:
    """`battle` and `problem` are filled in when the row is first looked at."""

    sort: Sort
    name: str
    path: Path | None = None
    detail: str = ""
    problem: str = ""
    battle: Battle | None = None
    looked_at: bool = False


def _log_row(log: LogSummary, gone: bool = False, example: bool = False) -> Row:
    header, last, outcome = log.header, log.last, log.last.outcome
    state = OUTCOME_NAMES[outcome].lower() if outcome else f"round {last.round}"
    kind = "replaced" if gone else ""
    if log.kind == "practice" and not gone:
        kind = "branch" if header.branched_from else "practice"
    when = "example" if example else f"{local(last.time):%Y-%m-%d}"
    return Row(
        "finished" if outcome or gone else "unfinished",
        header.opening.name,
        log.path,
        " · ".join(filter(None, (kind, state, when))),
    )


def _encounter_row(sort: Sort, path: Path) -> Row:
    try:
        return Row(sort, read_title(open_document(path)), path, path.stem)
    except BadFile as error:
        return Row(sort, path.name, path, "", str(error), looked_at=True)


class HomeList:
    """A folder's battles and encounters. One bad file costs only its own row."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._summaries = good, bad = folder.summaries()
        self._ledger: Ledger | None = None
        # A battle that was opened and never played is not worth resuming.
        played = (log for log in good if log.header.kind != "downtime" and log.last.time != log.header.started)
        latest_first, gone = sorted(played, key=lambda log: log.recency, reverse=True), replaced(good)
        logs = [_log_row(log, log.header.battle in gone) for log in latest_first]
        editable = [folder.campaign_file, *folder.bestiary_files()]
        self.rows = [
            *(row for row in logs if row.sort == "unfinished"),
            *(_encounter_row("encounter", path) for path in yaml_files(folder.encounters)),
            *(_encounter_row("example", path) for path in folder.examples()),
            *([Row("party", "The party", folder.campaign_file, "heal, buy, ledger")] if folder.campaign_file else []),
            Row("scratch", "New battle", None, "from an empty roster"),
            *(Row("file", f"Edit {path.name}", path) for path in editable if path),
            *(row for row in logs if row.sort == "finished"),
            *(_log_row(read_summary(path), example=True) for path in recordings()),
            *(Row("broken", path.name, path, "", str(error), looked_at=True) for path, error in bad.items()),
        ]

    def look_at(self, row: Row) -> Battle | None:
        """Read what a row stands for. The result is the battle to forecast, if there is one."""
        if not row.looked_at:
            try:
                row.battle = self._read(row)
            except BadFile as error:
                row.problem = str(error)
            row.looked_at = True
        return row.battle if row.sort in ("unfinished", "encounter", "example") else None

    def _read(self, row: Row) -> Battle | None:
        folder = self.folder
        if row.sort in ("unfinished", "finished") and row.path:
            return read_log(row.path).history.battle
        if row.sort == "file" and row.path and row.path != folder.campaign_file:
            row.detail = f"{len(folder.bestiary(folder.game_of(open_document(row.path))).blocks)} foes in all"
            return None
        if folder.campaign and not self._ledger:
            self._ledger = folder.ledger(self._summaries)
        if row.sort in ("party", "file") and self._ledger:
            return party_of(self._ledger)
        return opening_for(folder, row.path, self._ledger)[0].begin()
