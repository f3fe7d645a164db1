"""Reading a log: whole, or only its two ends. Readers take no lock and change nothing."""

import os
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from encounters.games import DEFAULT_GAME, FOLDERS
from encounters.library.files import explained, for_shell, read_bytes
from encounters.model import limits
from encounters.model.errors import BadFile, quoted
from encounters.model.terms import Frozen
from encounters.session.decoders import decoders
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
    recency,
)
from encounters.session.history import History, Misfit

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_BLANK = b" \t\r\n\0"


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


def extend_log(log: Log, data: bytes, number: int = 0) -> None:
    """Follow `data`, the bytes of the file from `log.size` on. `number` lines came before them."""
    history, lines, position, end = log.history, log.lines, 0, len(data.rstrip(_BLANK))
    view, numbers, first = memoryview(data)[:end], [], len(log.lines)
    log.torn, fault = b"", None
    decode = decoders(log.header.game).line
    while position < end:
        number += 1
        stop = data.find(b"\n", position) + 1 or len(data)
        try:
            if stop - position > limits.LOG_LINE_BYTES:
                raise msgspec.ValidationError(f"it is longer than {limits.LOG_LINE_BYTES // 2**20} MB")
            line = decode(view[position:stop])
            history.follow(line)
            lines.append(line)
            numbers.append(number)
        except (Misfit, msgspec.ValidationError) as error:
            fault = number, str(error)
            break
        except _UNREADABLE as error:
            if stop >= end:
                log.torn = data[position:]
                break
            if data[position:stop].strip():
                fault = number, str(error)
                break
        position = stop
    # A power cut can leave zeros after the last whole line.
    log.size += end if b"\0" in data[end:position] else position
    try:
        history.state_at(len(history.steps))
    except Misfit as misfit:
        holds = [line is misfit.line or misfit.line in getattr(line, "steps", ()) for line in lines]
        index = holds.index(True)
        fault = numbers[index - first] if index >= first else number, str(misfit)
        log.history, log.lines = History(log.header.opening), []
        log.follow(*lines[:index])
    if fault:
        raise DamagedLog(log, *fault)


def read_log(path: Path) -> Log:
    data = read_bytes(path, limits.LOG_BYTES)
    split = data.find(b"\n") + 1 or len(data)
    header = _header(path, data[:split])
    log = Log(path, header, History(header.opening), size=split)
    data = data[split:]
    extend_log(log, data, 1)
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
    with explained(path, "read it"), path.open("rb") as file:
        header = _header(path, first := file.readline(limits.LOG_BYTES))
        size, reach = os.fstat(file.fileno()).st_size, 4096
        while True:
            start = file.seek(max(len(first), size - reach))
            lines = [line for line in file.read().rstrip(_BLANK).splitlines()[start > len(first) :] if line]
            # The very last line may be torn; then the one before it stands.
            for line in lines[:-3:-1]:
                try:
                    return LogSummary(path, header, decoders(header.game).summary(line), line is not lines[-1])
                except _UNREADABLE:
                    continue
            if len(lines) > 1 or reach > 2 * limits.LOG_LINE_BYTES:
                raise BadFile(f"{path}: its last lines are damaged; gmscreen check names the first")
            if start == len(first):
                return LogSummary(
                    path, header, LineSummary(time=header.started, step=0, round=1, outcome=None), bool(lines)
                )
            reach *= 8
