"""What the home screen lists, and what it says of each thing."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from encounters.campaign.bin import bin_of
from encounters.campaign.folder import Folder, game_written, recordings
from encounters.campaign.ledger import Ledger
from encounters.campaign.log_selection import in_force, position, replaced
from encounters.campaign.recent import recent_campaigns
from encounters.campaign.start_battle import opening_for
from encounters.files.disk import yaml_files
from encounters.files.document import read_document
from encounters.files.encounter_file import read_title
from encounters.files.importer import Book
from encounters.games import DEFAULT_GAME
from encounters.model.battle import Battle
from encounters.model.errors import BadFile
from encounters.rules.roster import variants
from encounters.session.log_reader import LogSummary, read_log, read_summary, scan
from encounters.view_models.formatting import OUTCOME_NAMES, local
from encounters.views.gm.party import party_of
from tui.controllers.controller import book_to_offer

RowKind = Literal[
    "lesson",
    "unfinished",
    "campaign",
    "new_campaign",
    "encounter",
    "example",
    "scratch",
    "new_encounter",
    "book",
    "party",
    "settings",
    "chronicle",
    "file",
    "finished",
    "broken",
    "binned",
]


class Kind(NamedTuple):
    """The `section` that a kind of row is listed under, and the footer's `verb` for opening it."""

    section: str
    verb: str


KINDS: dict[RowKind, Kind] = {
    "lesson": Kind("New here?", "start"),
    "unfinished": Kind("Unfinished battles", "resume"),
    "campaign": Kind("Campaigns", "open"),
    "new_campaign": Kind("Campaigns", "start one"),
    "encounter": Kind("Encounters", "start"),
    "example": Kind("Example encounters", "start"),
    "scratch": Kind("Prepare", "start"),
    "new_encounter": Kind("Prepare", "prepare"),
    "book": Kind("Prepare", "download"),
    "party": Kind("Prepare", "open"),
    "settings": Kind("Prepare", "change"),
    "chronicle": Kind("Prepare", "read"),
    "file": Kind("Prepare", "edit"),
    "finished": Kind("Finished battles, to replay", "replay"),
    "broken": Kind("Logs that cannot be read", "try it"),
    "binned": Kind("The bin", "bring back"),
}


@dataclass(eq=False)
class Row:
    """`battles` and `problem` are filled in when the row is first looked at. An encounter's are its variants."""

    kind: RowKind
    name: str
    path: Path | None = None
    detail: str = ""
    problem: str = ""
    battles: dict[str, Battle] = field(default_factory=dict)
    looked_at: bool = False
    fought: bool = False


def _log_row(log: LogSummary, gone: bool = False, example: bool = False) -> Row:
    header, last, outcome = log.header, log.last, log.last.outcome
    state = OUTCOME_NAMES[outcome].lower() if outcome else f"round {last.round}"
    remark = ""
    if gone:
        remark = "replaced"
    elif log.kind == "practice":
        remark = "branch" if header.branched_from else "practice"
    when = "example" if example else f"{local(last.time):%Y-%m-%d}"
    return Row(
        "finished" if outcome or gone else "unfinished",
        header.opening.name,
        log.path,
        " · ".join(filter(None, (remark, state, when))),
    )


def _encounter_row(kind: RowKind, path: Path) -> Row:
    try:
        document = read_document(path)
        game = game_written(document) or DEFAULT_GAME
        return Row(kind, read_title(document), path, path.stem if game == DEFAULT_GAME else f"{game} · {path.stem}")
    except BadFile as error:
        return Row(kind, path.name, path, problem=str(error))


def _campaign_name(path: Path) -> str:
    document = read_document(path)
    named = "name" in document.pairs(document.root, "a campaign")
    return read_title(document) if named else path.resolve().parent.name


def _campaign_rows(folder: Folder) -> list[Row]:
    rows = []
    for path in recent_campaigns():
        if not (folder.campaign_file and path.parent == folder.root.resolve()):
            try:
                rows.append(Row("campaign", _campaign_name(path), path, path.parent.name))
            except BadFile as error:
                rows.append(Row("campaign", path.parent.name, path, problem=str(error)))
    return [*rows, Row("new_campaign", "New campaign")]


def _binned_rows(folder: Folder) -> list[Row]:
    good, bad = scan(bin_of(folder))
    rows = [replace(_log_row(log), kind="binned") for log in sorted(good, key=lambda log: log.recency, reverse=True)]
    return [*rows, *(Row("binned", path.name, path, problem=str(error)) for path, error in bad.items())]


class HomeList:
    """A folder's battles and encounters. One bad file costs only its own row."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.campaign_name = folder.root.resolve().name
        if folder.campaign_file:
            with suppress(BadFile):
                self.campaign_name = _campaign_name(folder.campaign_file)
        self._summaries = good, bad = folder.summaries()
        self._ledger: Ledger | None = None
        ended = sorted((log for log in in_force(good) if log.finished), key=position)
        self._outcomes = {log.header.encounter: log.last.outcome for log in ended}
        # A battle that was opened and never played is not worth resuming.
        played = (log for log in good if log.header.kind != "downtime" and log.last.time != log.header.started)
        latest_first, gone = sorted(played, key=lambda log: log.recency, reverse=True), replaced(good)
        logs = [_log_row(log, log.header.battle in gone) for log in latest_first]
        editable = [folder.campaign_file, *folder.bestiary_files()]
        own = [_encounter_row("encounter", path) for path in yaml_files(folder.encounters)]
        self._mark_fought(own)
        examples = [_encounter_row("example", path) for path in folder.examples()]
        # A log names its encounter by the file, and a file of the GM's own outranks an example.
        stems = {row.path.stem for row in own if row.path}
        self._mark_fought([row for row in examples if row.path and row.path.stem not in stems])
        preparing = [
            Row("scratch", "New battle", None, "from an empty roster"),
            Row("new_encounter", "New encounter", None, "to play later"),
            *(Row("file", f"Edit {path.name}", path) for path in editable if path),
        ]
        if book := self._book():
            preparing.insert(2, Row("book", f"Get {book.title}", None, "a download"))
        if folder.campaign_file:
            party = Row("party", "The party", folder.campaign_file, "heroes, loot, ledger")
            settings = Row("settings", "Settings", None, "usable items, house rules")
            main = [
                *own,
                party,
                settings,
                Row("chronicle", "The chronicle", None, "the story so far"),
                *preparing,
                *examples,
            ]
        else:
            main = [*_campaign_rows(folder), *own, *examples, *preparing]
        lesson = Row("lesson", "Learn to play", None, "five minutes")
        is_new = not (logs or own or folder.campaign_file or recent_campaigns())
        self.rows = [
            *(row for row in logs if row.kind == "unfinished"),
            *([lesson, *main] if is_new else [*main, lesson]),
            *(_campaign_rows(folder) if folder.campaign_file else []),
            *(row for row in logs if row.kind == "finished"),
            *(_log_row(read_summary(path), example=True) for path in recordings()),
            *(Row("broken", path.name, path, problem=str(error)) for path, error in bad.items()),
            *_binned_rows(folder),
        ]

    def _book(self) -> Book | None:
        try:
            return book_to_offer(self.folder, self.folder.game)
        except BadFile:
            # The campaign's own row says what is wrong with it.
            return None

    def _mark_fought(self, rows: list[Row]) -> None:
        """Give each encounter that has been fought the outcome of its last real battle."""
        outcomes = self._outcomes
        paths = [row.path for row in rows if row.path]
        for row in rows:
            assert row.path
            # Working out an encounter's names touches the disk, so most are passed over by their stem.
            if any(name.endswith(row.path.stem) for name in outcomes):
                names = self.folder.names_of(row.path, paths) & outcomes.keys()
                if names and (outcome := outcomes[max(names)]):
                    row.fought, row.detail = True, f"fought · {OUTCOME_NAMES[outcome].lower()}"

    def look_at(self, row: Row) -> tuple[Battle, ...]:
        """Read what a row stands for. The result is the battles to forecast."""
        if not (row.looked_at or row.problem):
            try:
                battle = self._read(row)
                if battle:
                    row.battles = variants(battle.opening) if row.kind in ("encounter", "example") else {"": battle}
            except BadFile as error:
                row.problem = str(error)
            row.looked_at = True
        return tuple(row.battles.values()) if row.kind in ("unfinished", "encounter", "example") else ()

    def _read(self, row: Row) -> Battle | None:
        folder = self.folder
        if row.kind in ("new_campaign", "new_encounter", "chronicle", "settings", "lesson", "book"):
            return None
        if row.kind == "campaign" and row.path:
            return party_of(Folder(row.path.parent).ledger())
        if row.kind in ("unfinished", "finished", "binned") and row.path:
            return read_log(row.path).history.battle
        if row.kind == "file" and row.path and row.path != folder.campaign_file:
            row.detail = f"{len(folder.bestiary(folder.game_of(read_document(row.path))).blocks)} foes in all"
            return None
        if folder.campaign and not self._ledger:
            self._ledger = folder.ledger(self._summaries)
        if row.kind in ("party", "file") and self._ledger:
            return party_of(self._ledger)
        return opening_for(folder, row.path, self._ledger)[0].begin()
