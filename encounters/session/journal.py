"""The one writer of a log: locked, append-only, and synced before anything is shown."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from encounters.files import disk
from encounters.files.disk import (
    Signature,
    create_bytes,
    despite_readers,
    explained,
    make_folder_for,
    too_large,
    unused,
    write_synced,
)
from encounters.model import limits
from encounters.model.battle import Battle
from encounters.model.errors import BadFile, Refused
from encounters.model.events import Adopted
from encounters.rules.carry_over import PartyChanges
from encounters.session.format import VERSION, AnyLine, Header, Parent, new_header
from encounters.session.history import History
from encounters.session.log_reader import DamagedLog, Log, encoded, folder_of, read_log
from encounters.session.old_formats import raise_version
from encounters.session.ordering import Ordering, next_order
from encounters.session.places import state_file

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _lock(path: Path) -> "BaseFileLock":
    # It is slow to import, and a command that only reads has no use for it.
    from filelock import FileLock, Timeout

    lock = FileLock(state_file("locks", path).with_suffix(".lock"), thread_local=False)
    with explained(Path(lock.lock_file), "take the log's lock"):
        try:
            lock.acquire(timeout=0)
        except OSError as error:
            # Wine gives no reason when a lock is held.
            if not isinstance(error, Timeout) and error.errno != 0:
                raise
            raise BadFile(f"{path}: is open in another gmscreen; close it there, or replay or watch it") from None
    return lock


def move_log(path: Path, target: Path) -> None:
    """Move a log that nobody is playing."""
    lock = _lock(path)
    try:
        make_folder_for(target)
        with explained(path, "move it"):
            despite_readers(lambda: path.rename(target))
    finally:
        lock.release()


def _create_whole(path: Path, log: Log) -> FileIO:
    log.header, log.torn = replace(log.header, version=VERSION), b""
    data = msgspec.json.Encoder().encode_lines([log.header, *log.lines])
    if len(data) > limits.LOG_BYTES:
        raise too_large(path, limits.LOG_BYTES)
    log.size = len(data)
    create_bytes(path, data)
    return _open(path)


class Journal:
    """An open log, which stays as it was found until a line is added. `notices` are for the GM."""

    def __init__(self, log: Log, lock: "BaseFileLock", file: FileIO) -> None:
        self.log = log
        self.notices: list[str] = []
        self.ordering = Ordering(log, folder_of(log.path))
        # Set for a battle of a campaign, whose other logs may change the party.
        self.party_changes: Callable[[Battle], PartyChanges] | None = None
        self._lock = lock
        self._ready = False
        self._use_file(file)

    def _use_file(self, file: FileIO) -> None:
        self._file = file
        self._signature = Signature.of(os.fstat(file.fileno()))

    @classmethod
    def create(cls, path: Path, header: Header) -> "Journal":
        # This refuses a header that could not be read back.
        encoded(header, header.game, header.opening.name)
        return cls.copying(path, header, ())

    @classmethod
    def copying(cls, path: Path, header: Header, lines: Iterable[AnyLine]) -> "Journal":
        """A new log of what was read from another, and so can be read again."""
        log = Log(path, header, History(header.opening))
        log.follow(*lines)
        make_folder_for(path)
        lock = _lock(path)
        try:
            return cls(log, lock, _create_whole(path, log))
        except BadFile:
            lock.release()
            raise

    @classmethod
    def resume(cls, path: Path) -> "Journal":
        lock = _lock(path)
        try:
            log = read_log(path)
            journal = cls(log, lock, _open(path))
        except BadFile:
            lock.release()
            raise
        if log.torn:
            aside = _torn_file(path).name
            journal.notices.append(f"The log's last line was cut short; the next step has it set aside in {aside}.")
        return journal

    def append(self, line: AnyLine) -> AnyLine:
        """Number, write and sync a line, then follow it. If that fails, the log has the lines that it had."""
        line = self.ordering.numbered(line)
        data = encoded(line, self.log.header.game, "this step")
        self._make_sure_of_file()
        path = self.log.path
        if self._signature.size + len(data) >= limits.LOG_BYTES:
            raise too_large(f"{path}, with this step", limits.LOG_BYTES)
        with explained(path, "save this step, so it did not happen"):
            try:
                if not self._ready:
                    _prepare_to_append(self.log, self._file)
                    self._ready = True
                _append(self._file, data)
            finally:
                self._use_file(self._file)
        self.log.follow(line)
        return line

    @property
    def changed_by_another(self) -> bool:
        """Whether the file is gone, or has been written since we last wrote it."""
        try:
            return Signature.of(self.log.path.stat()) != self._signature
        except OSError:
            return True

    def unlock(self) -> None:
        """Let other programs write the log. From here on, add lines only while it is `locked_again`."""
        self._lock.release()

    @contextmanager
    def locked_again(self) -> Iterator[None]:
        self._lock = _lock(self.log.path)
        try:
            yield
        finally:
            self.unlock()

    def abandon(self) -> None:
        """Let go of the log, and leave the file as others have made it."""
        self._file.close()
        self._lock.release()

    def _make_sure_of_file(self) -> None:
        """Carry on in a whole copy if the file was deleted or changed behind our back."""
        if not self.changed_by_another:
            return
        path = self.log.path
        with suppress(BadFile):
            found = read_log(path)
            if (found.header, found.lines, found.torn) == (self.log.header, self.log.lines, self.log.torn):
                self._swap(_open(path))
                self.log.size = found.size
                return
        target, lock = unused(path), self._lock
        if target != path:
            lock = _lock(target)
        self._swap(_create_whole(target, self.log))
        if target == path:
            self.notices.append(f"{path.name} had been deleted or moved, and is written again, whole.")
        else:
            self._lock.release()
            self._lock, self.log.path = lock, target
            self.notices.append(f"Another program changed {path.name}; the whole battle is now in {target.name}.")

    def _swap(self, file: FileIO) -> None:
        self._file.close()
        self._ready = False
        self._use_file(file)

    def close(self, discard: bool = False) -> None:
        """Let go of the log, having made sure that it is whole; or `discard` it."""
        if self._file.closed:
            return
        try:
            self._make_sure_of_file()
        finally:
            self.abandon()
        if discard:
            disk.discard(self.log.path)


def _open(path: Path) -> FileIO:
    with explained(path, "write it"):
        return FileIO(path, "r+")


def _torn_file(path: Path) -> Path:
    return unused(path.with_name(f"{path.name}.torn"))


def _append(file: FileIO, data: bytes) -> None:
    size = file.seek(0, os.SEEK_END)
    try:
        write_synced(file, data)
    except OSError:
        file.truncate(size)
        raise


def _prepare_to_append(log: Log, file: FileIO) -> None:
    """Set aside a torn line, raise the version and end the last line. A crash between these leaves a good log."""
    if log.torn:
        create_bytes(_torn_file(log.path), log.torn)
    file.truncate(log.size)
    log.torn = b""
    if log.header.version < VERSION:
        raise_version(log, file)
    file.seek(log.size - 1)
    if file.read(1) != b"\n":
        write_synced(file, b"\n")


def salvage(path: Path, target: Path | None) -> Log:
    """Copy the lines before a log's first damaged one into a new file."""
    try:
        read_log(path)
    except DamagedLog as damage:
        target = target or unused(path.with_stem(f"{path.stem}-salvaged"))
        journal = Journal.copying(target, damage.good.header, damage.good.lines)
        journal.close()
        return journal.log
    raise BadFile(f"{path}: is not damaged; gmscreen play opens it as it is")


def branch(log: Log, count: int, path: Path) -> Journal:
    """Copy a log's first `count` steps into a new one, to play on from there. It is practice until adopted."""
    old = log.header
    if old.kind == "downtime":
        raise Refused("only a battle can be branched; undo or amend on the party screen instead")
    order, parent = next_order(folder_of(path)), Parent(old.battle, count, old.root)
    header = new_header(old.opening, "practice", old.encounter, old.campaign, parent, order)
    # A branch inherits neither its parent's adoption nor its place in the ledger.
    inherited = (step for step in log.history.steps[:count] if Adopted() not in step.events)
    steps = [
        replace(step, step=n, adopted=False, order=0, place=None, adoptions=()) for n, step in enumerate(inherited, 1)
    ]
    return Journal.copying(path, header, steps)
