"""One writer at a time for a campaign, and steps that change both campaign.yaml and a log, or neither."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from encounters.files.disk import create_bytes, discard, explained
from encounters.files.editing.rewriting import patched, read_text, rewrite, undoing
from encounters.model.errors import BadFile, Problem
from encounters.model.events import Patch
from encounters.session.log_reader import Log, read_log
from encounters.session.places import state_file

_WAIT_SECONDS = 30


class _StepUnderWay(Struct):
    """The `patches` to campaign.yaml stand only once the `log` has more than so many `lines`."""

    log: bytes
    lines: int
    patches: Sequence[Patch]


def _note_of(campaign_file: Path) -> Path:
    return state_file("steps-under-way", campaign_file)


@contextmanager
def locked(campaign_file: Path, wait: float = _WAIT_SECONDS) -> Iterator[None]:
    """Hold the campaign's lock, having taken back any step that an earlier holder left half done."""
    # It is slow to import, and a command that only reads has no use for it.
    from filelock import FileLock, Timeout

    # As a singleton, it can be taken again by the thread that holds it.
    lock = FileLock(state_file("campaign-locks", campaign_file), is_singleton=True)
    with explained(Path(lock.lock_file), "take the campaign's lock"):
        try:
            lock.acquire(timeout=wait, poll_interval=0.01)
        except Timeout:
            raise BadFile(f"{campaign_file}: another gmscreen is still changing the party; try again") from None
    try:
        if lock.lock_counter == 1:
            _finish_step(campaign_file)
        yield
    finally:
        lock.release()


def recover(campaign_file: Path) -> None:
    """Take back a step that a kill left half done. It never waits: whoever holds the lock sees to that."""
    if _note_of(campaign_file).exists():
        with suppress(Problem), locked(campaign_file, wait=0):
            pass


@contextmanager
def all_or_nothing(campaign_file: Path, patches: Sequence[Patch], log: Log) -> Iterator[None]:
    """Under the lock, patch the file and then add a line to the log. Without the line, the patches are taken back."""
    step = _StepUnderWay(os.fsencode(log.path.absolute()), len(log.lines), patches)
    create_bytes(_note_of(campaign_file), msgpack.encode(step))
    try:
        yield
    except Problem:
        # If this fails too, the note stays, and the next holder of the lock tries again.
        with suppress(Problem):
            _take_back(campaign_file, patches)
            discard(_note_of(campaign_file))
        raise
    discard(_note_of(campaign_file))


def _finish_step(campaign_file: Path) -> None:
    note = _note_of(campaign_file)
    with suppress(OSError, DecodeError):
        step = msgpack.decode(note.read_bytes(), type=_StepUnderWay)
        if _never_reached_log(step):
            _take_back(campaign_file, step.patches)
    discard(note)


def _never_reached_log(step: _StepUnderWay) -> bool:
    try:
        return len(read_log(Path(os.fsdecode(step.log))).lines) == step.lines
    except BadFile:
        # There is no telling, so the file stays as the GM sees it.
        return False


def _take_back(campaign_file: Path, patches: Sequence[Patch]) -> None:
    """Undo patches that may or may not have been made, and keep any edit that was made since."""
    text = read_text(campaign_file)
    before = patched(text, undoing(patches))
    if before is None:
        return
    # A patch that only adds or removes lines can fit both ways. Then it was made only if undoing it shortens the text.
    if patched(text, patches) is None or len(before) < len(text):
        rewrite(campaign_file, text, before)
