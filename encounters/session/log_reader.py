"""Reading a log: whole, or only its two ends. Readers take no lock and change nothing."""

import os
from bisect import bisect_right
from codecs import BOM_UTF8
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from encounters.dice.source import Face
from encounters.files.disk import explained, file_names, for_shell, too_large
from encounters.games import DEFAULT_GAME, FOLDERS
from encounters.model import limits
from encounters.model.errors import BadFile, quoted
from encounters.model.terms import Frozen
from encounters.session.format import (
    FORMAT,
    FORMAT_1_PLACE,
    SUFFIX,
    VERSION,
    AnyLine,
    Header,
    Kind,
    LineSummary,
    Recency,
    Step,
    decoders,
    recency,
)
from encounters.session.history import History, Misfit

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_BLANK = b" \t\r\n\0"
_BUFFER = 2**16


class _Stamp(Frozen, frozen=True):
    format: str
    version: int
    game: str = DEFAULT_GAME


class Log(Struct):
    """A log as read. `size` is how many bytes were good; `torn` is the unfinished line after them."""

    path: Path
    header: Header
    history: History
    lines: list[AnyLine] = field(default_factory=list)
    size: int = 0
    torn: bytes = b""

    def follow(self, *lines: AnyLine) -> None:
        for line in lines:
            self.history.follow(line)
            self.lines.append(line)


class DamagedLog(BadFile):
    """A log with a bad line before its last. `good` holds the lines before that one."""

    def __init__(self, good: Log, number: int, why: str) -> None:
        advice = f"To save the lines before it as a new log: gmscreen salvage {for_shell(good.path)}"
        super().__init__(f"{good.path}:{number}: this line is damaged: {why}. {advice}")
        self.good = good


def is_log(path: Path) -> bool:
    """Whether a file is meant as a log, by its name or else its first bytes."""
    if path.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return FORMAT.encode() in file.read(64)
    return False


def encoded(record: Header | AnyLine, game: str, what: object) -> bytes:
    """A line as it is written, having made sure that it can be read back."""
    try:
        data = msgspec.json.encode(record) + b"\n"
        if len(data) > limits.LOG_LINE_BYTES:
            limit = limits.LOG_LINE_BYTES // 2**20
            raise BadFile(f"{what}: is larger than a log's limit of {limit} MB a line; use fewer foes or shorter notes")
        (decoders(game).header if isinstance(record, Header) else decoders(game).line)(data)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise BadFile(f"{what}: is past what a log can hold: {error}") from None
    return data


def _header(path: Path, line: bytes) -> Header:
    line = line.removeprefix(BOM_UTF8)
    if not line.strip(_BLANK):
        raise BadFile(f"{path}: the log is empty")
    # We write the game last. Trying that one first decodes the line once, and imports no other game.
    likely = next((game for game in FOLDERS if f'"game":"{game}"'.encode() in line[-32:]), DEFAULT_GAME)
    with suppress(*_UNREADABLE):
        header = decoders(likely).header(line)
        if header.format == FORMAT and header.version <= VERSION and header.game == likely:
            return header
    # What is left reads a line that another program has rewritten, or finds out what is wrong.
    try:
        stamp = msgspec.json.decode(line, type=_Stamp)
        if stamp.format == FORMAT and stamp.version > VERSION:
            newer = f"this log is in format {stamp.version}, and this gmscreen reads up to {VERSION}"
            raise BadFile(f"{path}: {newer}; upgrade gmscreen to open it")
        if stamp.format == FORMAT and stamp.game not in FOLDERS:
            raise BadFile(f"{path}: this log is of the game {quoted(stamp.game)}; upgrade gmscreen to open it")
        if stamp.format == FORMAT:
            return decoders(stamp.game).header(line)
    except _UNREADABLE as error:
        if FORMAT.encode() in line[:64]:
            raise BadFile(f"{path}:1: the log's first line is cut short or damaged: {error}") from None
    raise BadFile(f"{path}:1: this is not a gmscreen log, which is UTF-8 and names its format first")


def _follow_unreadable(log: Log, text: bytes, file: BinaryIO, error: Exception) -> None:
    """Only the last line may be unreadable: a power cut can leave half a line, or zeros after a whole one."""
    too_long = len(text) == limits.LOG_LINE_BYTES
    # A line with no end was the last when it was read, whatever a writer has added since.
    rest = file.read(limits.LOG_BYTES) if too_long or text.endswith(b"\n") else b""
    if rest.strip(_BLANK):
        raise msgspec.DecodeError(f"it is longer than {limits.LOG_LINE_BYTES // 2**20} MB") if too_long else error
    content = text.rstrip(_BLANK)
    try:
        log.follow(decoders(log.header.game).line(content))
        log.size += len(content)
    except msgspec.ValidationError:
        raise
    except _UNREADABLE:
        log.torn = text + rest if content else b""


def _follow_lines(log: Log, file: BinaryIO, blanks: list[int]) -> None:
    """Follow the rest of a file, up to a line that raises. `blanks` is given the place of each empty line."""
    decode, follow, keep = decoders(log.header.game).line, log.history.follow, log.lines.append
    # Faces that are alike share one record. With the names on them, they take much of a long log's memory.
    seen: dict[Face, Face] = {}
    for text in iter(partial(file.readline, limits.LOG_LINE_BYTES), b""):
        try:
            line = decode(text)
        except msgspec.ValidationError:
            raise
        except _UNREADABLE as error:
            if not text.isspace():
                _follow_unreadable(log, text, file, error)
                return
            blanks.append(len(log.lines))
        else:
            if type(line) is Step and line.faces:
                line = replace(line, faces=tuple([seen.setdefault(face, face) for face in line.faces]))
            follow(line)
            keep(line)
        log.size += len(text)
        if log.size > limits.LOG_BYTES:
            raise too_large(log.path, limits.LOG_BYTES)


def _cut_before(log: Log, misfit: AnyLine) -> None:
    """Keep only the lines before the one that is, or brought in, a step that cannot be applied."""
    lines = log.lines
    index = next(i for i, line in enumerate(lines) if line is misfit or misfit in getattr(line, "steps", ()))
    log.history, log.lines = History(log.header.opening), []
    log.follow(*lines[:index])


def extend_log(log: Log, file: BinaryIO) -> None:
    """Follow `file`, which has the log's bytes from `log.size` on."""
    log.torn, fault = b"", ""
    blanks: list[int] = []
    try:
        _follow_lines(log, file, blanks)
    except (Misfit, *_UNREADABLE) as error:
        fault = str(error)
    try:
        log.history.state_at(len(log.history.steps))
    except Misfit as misfit:
        _cut_before(log, misfit.line)
        fault = str(misfit)
    if fault:
        blanks_before = bisect_right(blanks, len(log.lines))
        # The header is line 1, and the damaged line comes after the good ones.
        raise DamagedLog(log, 2 + len(log.lines) + blanks_before, fault)


def read_log(path: Path) -> Log:
    # Lines are decoded as they are read, which is quicker than holding the whole file first.
    with explained(path, "read it"), path.open("rb", _BUFFER) as file:
        if os.fstat(file.fileno()).st_size > limits.LOG_BYTES:
            raise too_large(path, limits.LOG_BYTES)
        first = file.readline(limits.LOG_BYTES)
        header = _header(path, first)
        log = Log(path, header, History(header.opening), size=len(first))
        extend_log(log, file)
    return log


class LogSummary(Struct, frozen=True):
    """A log by its first and last lines."""

    path: Path
    header: Header
    last: LineSummary
    torn: bool = False

    @property
    def finished(self) -> bool:
        return self.last.outcome is not None

    @property
    def order(self) -> int:
        return max(self.header.order, self.last.order)

    @property
    def recency(self) -> Recency:
        return recency(self.header, self.last)

    @property
    def place(self) -> int | None:
        """Where it stands in a ledger, once it has counted."""
        if self.last.order:
            return self.last.place
        return FORMAT_1_PLACE if self.header.counts_after(self.last) else None

    @property
    def adoption(self) -> int:
        """The order of its latest adoption; 0 for none, or for one of format 1."""
        return max(self.last.adoptions, default=0)

    @property
    def kind(self) -> Kind:
        return self.header.kind_when(self.last.adopted)


def read_summary(path: Path) -> LogSummary:
    """Read the first line, and then more and more of the file's end until that holds a whole line."""
    with explained(path, "read it"), path.open("rb") as file:
        header = _header(path, first := file.readline(limits.LOG_BYTES))
        size, reach = os.fstat(file.fileno()).st_size, 4096
        while True:
            start = file.seek(max(len(first), size - reach))
            lines = file.read().rstrip(_BLANK).splitlines()
            if start > len(first):
                del lines[:1]  # It may be only the end of a line.
            lines = [line for line in lines if line.strip()]
            # The very last line may be torn; then the one before it stands.
            for line in reversed(lines[-2:]):
                try:
                    return LogSummary(path, header, decoders(header.game).summary(line), line is not lines[-1])
                except _UNREADABLE:
                    continue
            if len(lines) > 1 or reach > 2 * limits.LOG_LINE_BYTES:
                raise BadFile(f"{path}: its last lines are damaged; gmscreen check names the first")
            if start == len(first):
                unplayed: LineSummary = LineSummary(time=header.started, step=0, round=1, outcome=None)
                return LogSummary(path, header, unplayed, torn=bool(lines))
            reach *= 8


LOGS = "logs"
# The bin, beside the logs.
BIN = "discarded"


class Scan(NamedTuple):
    """The logs that could be read, and why the others could not."""

    good: list[LogSummary]
    bad: dict[Path, BadFile]


def log_files(folder: Path) -> list[Path]:
    """Every log in and below a folder, whatever it was named."""
    return [path for path in map(Path, file_names(folder)) if is_log(path)]


@lru_cache(maxsize=32_768)
def _summary(name: str, *_signature: int) -> LogSummary | None:
    """The signature only keys the cache: a folder is scanned again whenever a battle ends."""
    path = Path(name)
    return read_summary(path) if is_log(path) else None


def scan(folder: Path) -> Scan:
    found = Scan([], {})
    for name in file_names(folder):
        try:
            status = os.stat(name)  # noqa: PTH116 - making a Path costs more than the call
            summary = _summary(name, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        except OSError as error:
            if is_log(Path(name)):
                found.bad[Path(name)] = BadFile(f"{name}: cannot read it: {error.strerror}")
        except BadFile as error:
            found.bad[Path(name)] = error
        else:
            if summary:
                found.good.append(summary)
    return found


def folder_of(path: Path) -> Path | None:
    """The folder of logs that a log lies directly in, if it does."""
    return path.parent if path.parent.name == LOGS else None
