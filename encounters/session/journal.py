"""The one writer of a log: locked, append-only, and synced before anything is shown."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from encounters.library.files import explained, make_folder_for, too_large, unused
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.session.format import AnyLine, Header
from encounters.session.history import History
from encounters.session.log_reader import DamagedLog, Log, read_log
from encounters.session.places import state_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

_encode = msgspec.json.Encoder().encode_lines


def _lock(path: Path) -> "BaseFileLock":
    # It takes a third of the start-up of a command that only reads.
    from filelock import FileLock, Timeout

    name = sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:32]
    lock = FileLock(state_folder() / "locks" / f"{name}.lock", thread_local=False)
    with explained(Path(lock.lock_file), "take the log's lock"):
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise BadFile(f"{path}: is open in another gmscreen; close it there, or replay or watch it") from None
    return lock


def _write(file: FileIO, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[file.write(view) :]
    os.fsync(file.fileno())


def _create(path: Path, data: bytes) -> FileIO:
    make_folder_for(path)
    with explained(path, "write it"):
        file = FileIO(path, "x")
        try:
            _write(file, data)
        except OSError:
            file.close()
            path.unlink()
            raise
    # A new name is durable only once its folder is synced, which not every system allows.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
    return file


def _signature(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


class Journal:
    """An open log. `notices` are things that the GM should be told."""

    def __init__(self, log: Log, lock: "BaseFileLock", file: FileIO) -> None:
        self.log = log
        self.notices: list[str] = []
        self._lock = lock
        self._hold(file)

    def _hold(self, file: FileIO) -> None:
        self._file = file
        self._signature = _signature(os.fstat(file.fileno()))

    @classmethod
    def create(cls, path: Path, header: Header, lines: Iterable[AnyLine] = ()) -> "Journal":
        log = Log(path, header, History(header.opening))
        log.follow(*lines)
        lock = _lock(path)
        try:
            return cls(log, lock, _create(path, _encode([header, *log.lines])))
        except BadFile:
            lock.release()
            raise

    @classmethod
    def resume(cls, path: Path) -> "Journal":
        lock = _lock(path)
        try:
            log = read_log(path)
            aside = unused(path.with_name(f"{path.name}.torn"))
            journal = cls(log, lock, _reopen(log, aside))
        except BadFile:
            lock.release()
            raise
        if log.torn:
            journal.notices.append(f"The log's last line was cut short, and is set aside in {aside.name}.")
        return journal

    def append(self, line: AnyLine) -> None:
        """Write and sync a line, then follow it. If that fails, the file and the history are as they were."""
        self._make_sure_of_file()
        data, size, path = _encode([line]), self._signature[1], self.log.path
        if len(data) > limits.LOG_LINE_BYTES:
            raise too_large("this step", limits.LOG_LINE_BYTES)
        if size + len(data) > limits.LOG_BYTES:
            raise too_large(f"{path}, with this step", limits.LOG_BYTES)
        with explained(path, "save this step, so it did not happen"):
            try:
                self._file.seek(size)
                _write(self._file, data)
            except OSError:
                self._file.truncate(size)
                raise
            finally:
                self._hold(self._file)
        self.log.follow(line)

    def _make_sure_of_file(self) -> None:
        """Carry on in a whole copy if the file was deleted or changed behind our back."""
        path = self.log.path
        with suppress(OSError):
            if _signature(path.stat()) == self._signature:
                return
        with suppress(BadFile):
            found = read_log(path)
            if (found.header, found.lines, found.torn) == (self.log.header, self.log.lines, b""):
                self._swap(_reopen(found, path))
                return
        target, lock = unused(path), self._lock
        if target != path:
            lock = _lock(target)
        self._swap(_create(target, _encode([self.log.header, *self.log.lines])))
        if target == path:
            self.notices.append(f"{path.name} had been deleted or moved, and is written again, whole.")
        else:
            self._lock.release()
            self._lock, self.log.path = lock, target
            self.notices.append(f"Another program changed {path.name}; the whole battle is now in {target.name}.")

    def _swap(self, file: FileIO) -> None:
        self._file.close()
        self._hold(file)

    def close(self, discard: bool = False) -> None:
        """Let go of the log, having made sure that it is whole; or `discard` it."""
        if self._file.closed:
            return
        try:
            self._make_sure_of_file()
        finally:
            self._file.close()
            self._lock.release()
        if discard:
            self.log.path.unlink(missing_ok=True)


def _reopen(log: Log, aside: Path) -> FileIO:
    """The file ready for its next line, with any torn one moved `aside`."""
    with explained(log.path, "write it"):
        file = FileIO(log.path, "r+")
        if log.torn:
            _create(aside, log.torn).close()
        if file.seek(0, os.SEEK_END) > log.size:
            file.truncate(log.size)
        file.seek(log.size - 1)
        if file.read(1) != b"\n":
            _write(file, b"\n")
    return file


def salvage(path: Path, target: Path | None) -> Log:
    """Copy the lines before a log's first damaged one into a new file."""
    try:
        read_log(path)
    except DamagedLog as damage:
        target = target or unused(path.with_stem(f"{path.stem}-salvaged"))
        journal = Journal.create(target, damage.good.header, damage.good.lines)
        journal.close()
        return journal.log
    raise BadFile(f"{path}: is not damaged; gmscreen play opens it as it is")
