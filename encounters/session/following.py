"""Following a log that another program is writing."""

import os
import time
from contextlib import suppress
from pathlib import Path

from encounters.library.files import explained
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.session.format import SUFFIX
from encounters.session.log_reader import Log, extend_log, read_log, read_summary

POLL_SECONDS = 0.04
_RESCAN_SECONDS = 1.0
_OVERLAP = 512


class Follower:
    """Follows one log or, given a folder, whichever battle in it was written to last, practice apart.

    `log` is None while there is nothing good to show; `missing` says whether that is for want of a file.
    """

    def __init__(self, path: Path | None, folder: Path) -> None:
        self.log: Log | None = None
        self.missing = True
        self._path, self._folder, self._fixed = path, folder, path is not None
        self._signature: tuple[object, ...] | None = None
        self._tail = b""
        self._scanned: tuple[float, int] = 0, -1
        self._battles: dict[tuple[str, int], bool] = {}

    def poll(self) -> bool:
        """Catch up with the file. True if anything may have changed."""
        if not self._fixed:
            self._choose()
        signature: tuple[object, ...] = ()
        with suppress(OSError):
            if self._path:
                status = self._path.stat()
                signature = self._path, status.st_ino, status.st_size, status.st_mtime_ns
        if signature == self._signature:
            return False
        same_file = self._signature is not None and signature[:2] == self._signature[:2]
        self._signature, self.missing = signature, not signature
        try:
            self.log = self._read(self._path, self.log if same_file else None) if signature and self._path else None
        except BadFile:
            self.log = None
        return True

    def _read(self, path: Path, log: Log | None) -> Log:
        with explained(path, "read it"), path.open("rb") as file:
            if log:
                file.seek(log.size - len(self._tail))
                data = file.read(limits.LOG_LINE_BYTES)
            # The file has only grown if the bytes last read are still where they were.
            if log and data.startswith(self._tail) and len(self._tail) < len(data) < limits.LOG_LINE_BYTES:
                extend_log(log, data[len(self._tail) :])
            else:
                log = read_log(path)
            self._tail = file.read(log.size - file.seek(max(0, log.size - _OVERLAP)))
        return log

    def _choose(self) -> None:
        """A new file shows in the folder's time at once; a resumed one is found by the next scan."""
        try:
            changed, now = self._folder.stat().st_mtime_ns, time.monotonic()
            if changed == self._scanned[1] and now < self._scanned[0]:
                return
            with os.scandir(self._folder) as entries:
                logs = [(e.stat().st_mtime_ns, e.path, e.inode()) for e in entries if e.name.lower().endswith(SUFFIX)]
        except OSError:
            return
        # Scanning a folder of thousands of logs must not keep a core busy.
        self._scanned = now + max(_RESCAN_SECONDS, 400 * (time.monotonic() - now)), changed
        for _, name, inode in sorted(logs, reverse=True):
            if (name, inode) not in self._battles:
                try:
                    self._battles[name, inode] = read_summary(Path(name)).header.root.kind == "battle"
                except BadFile:
                    # It may be only half made, so look again soon.
                    self._scanned = now + _RESCAN_SECONDS / 4, changed
                    continue
            if self._battles[name, inode]:
                self._path = Path(name)
                return
        self._path = None
