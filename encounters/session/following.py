"""Following a log that another program is writing, and choosing which."""

import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from encounters.files.disk import explained
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.session.format import Recency, Step, recency
from encounters.session.history import History, Misfit
from encounters.session.log_reader import Log, LogSummary, extend_log, read_log, scan

POLL_SECONDS = 0.05
_RESCAN_SECONDS, _LONGEST_RESCAN_SECONDS = 1.0, 8.0
# The pause between scans is this many times as long as a scan, so that thousands of logs do not keep a core busy.
_PAUSE_FACTOR = 400
# How many of the bytes last read are compared, to tell a file that has grown from one that was rewritten.
_OVERLAP = 512
_NEVER: Recency = -1, 0

# What an onlooker sees of a battle after so many steps, or None for nothing at all.
Sight = Callable[[Log, int], object]


def _last_seen(log: Log, sight: Sight) -> Recency:
    """When a log last changed to an onlooker's eye."""
    lines, count = log.lines, len(log.history.steps)
    now = sight(log, count)
    if now is None:
        return _NEVER
    for index in reversed(range(len(lines))):
        if isinstance(lines[index], Step):
            count -= 1
        else:
            log = Log(log.path, log.header, History(log.header.opening))
            log.follow(*lines[:index])
            count = len(log.history.steps)
        if sight(log, count) != now:
            return recency(log.header, lines[index])
    return recency(log.header, None)


class _Chooser:
    """Finds the battle in a folder in which an onlooker last saw something happen, practice apart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._chosen: Path | None = None
        self._known: dict[str, Recency] = {}
        self._due, self._folder_time = 0.0, -1

    def choose(self, sight: Sight) -> Path | None:
        """A new file shows in the folder's time at once; a resumed one is found by the next scan."""
        try:
            folder_time, began = self._folder.stat().st_mtime_ns, time.monotonic()
        except OSError:
            return self._chosen
        if folder_time == self._folder_time and began < self._due:
            return self._chosen
        good, bad = scan(self._folder)
        pause = min(_LONGEST_RESCAN_SECONDS, max(_RESCAN_SECONDS, _PAUSE_FACTOR * (time.monotonic() - began)))
        if bad and folder_time != self._folder_time:
            # A new log may be only half written, so look again soon.
            pause = _RESCAN_SECONDS / 4
        self._due, self._folder_time = began + pause, folder_time
        battles = [log for log in good if log.header.root.kind == "battle"]
        current = next((log for log in battles if log.path == self._chosen), None)
        if not current and self._chosen not in bad:
            self._chosen = self._latest(battles, sight, _NEVER, {})
        else:
            others = [log for log in battles if log is not current]
            floor = current.recency if current else _NEVER
            self._chosen = self._latest(others, sight, floor, self._known) or self._chosen
        for log in battles:
            self._known[log.header.battle] = max(log.recency, self._known.get(log.header.battle, _NEVER))
        return self._chosen

    @staticmethod
    def _latest(logs: list[LogSummary], sight: Sight, floor: Recency, known: dict[str, Recency]) -> Path | None:
        """The log with the latest visible change. That must be newer than its entry in `known`, or else `floor`."""
        best, path = _NEVER, None
        for log in sorted(logs, key=lambda log: log.recency, reverse=True):
            since = max(best, known.get(log.header.battle, floor))
            with suppress(BadFile, Misfit):
                if log.recency > since and (seen := _last_seen(read_log(log.path), sight)) > since:
                    best, path = seen, log.path
        return path


class Follower:
    """Follows one log or, with no `path`, the battle that is being played in a folder.

    `log` is None while there is nothing good to show; `missing` says whether that is for want of a file.
    """

    def __init__(self, path: Path | None, folder: Path) -> None:
        self.log: Log | None = None
        self.missing = True
        self._path = path
        self._chooser = None if path else _Chooser(folder)
        self._signature: tuple[object, ...] | None = None
        self._tail = b""

    def poll(self, sight: Sight) -> bool:
        """Catch up with the file. True if anything may have changed."""
        if self._chooser:
            self._path = self._chooser.choose(sight)
        signature: tuple[object, ...] = ()
        with suppress(OSError):
            if self._path:
                status = self._path.stat()
                signature = self._path, status.st_ino, status.st_size, status.st_mtime_ns
        if signature == self._signature:
            return False
        same_file = self._signature is not None and signature[:2] == self._signature[:2]
        self._signature, self.missing = signature, not signature
        so_far = self.log if same_file else None
        self.log = None
        if signature and self._path:
            with suppress(BadFile):
                self.log = self._read(self._path, so_far)
        return True

    def _read(self, path: Path, log: Log | None) -> Log:
        with explained(path, "read it"), path.open("rb") as file:
            if log:
                file.seek(log.size - len(self._tail))
                data = file.read(limits.LOG_LINE_BYTES)
            # The file has only grown if the bytes last read are still where they were.
            if log and data.startswith(self._tail) and len(self._tail) < len(data) < limits.LOG_LINE_BYTES:
                extend_log(log, BytesIO(data[len(self._tail) :]))
            else:
                log = read_log(path)
            tail_start = file.seek(max(0, log.size - _OVERLAP))
            self._tail = file.read(log.size - tail_start)
        return log
