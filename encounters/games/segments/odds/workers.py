"""Playing a forecast's batches in other processes."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import redirect_stderr

from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.odds.forecast import Tally, batches, play_batch
from encounters.model.errors import Problem

# Windows cannot wait on more processes than this.
_MOST_WORKERS = 61
# Of battles times combatants. Such a forecast is over before a process could start.
_TOO_SHORT_TO_SHARE = 10_000


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _settle_in(background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A killed parent cannot shut its workers down."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _play(battle: bytes, seed: int, batch: range) -> Tally:
    return play_batch(pickle.loads(battle), seed, batch)


class Workers:
    """Processes that play batches. In the `background` they leave the caller's core alone."""

    def __init__(self, count: int, background: bool) -> None:
        self._count = min(_MOST_WORKERS, max(1, count) if background else count)
        self._background = background
        self._pool: ProcessPoolExecutor | None = None
        self._submitted = 0

    def _submit(self, battle: bytes, seed: int, batch: range) -> Future[Tally]:
        if not self._pool:
            # Starting a pool asks stderr for its descriptor, which a full-screen app's stand-in lacks.
            with redirect_stderr(sys.__stderr__):
                # Forking saves loading the program again, but is safe only on Linux and with no other thread.
                can_fork = sys.platform == "linux" and threading.active_count() == 1
                context = multiprocessing.get_context("fork" if can_fork else "spawn")
                self._pool = ProcessPoolExecutor(self._count, context, _settle_in, (self._background,))
        self._submitted += 1
        if self._background or self._submitted > self._count:
            return self._pool.submit(_play, battle, seed, batch)
        # A process started now inherits this, so Ctrl+C cannot catch it half loaded.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return self._pool.submit(_play, battle, seed, batch)
        finally:
            signal.signal(signal.SIGINT, before)

    def _backlog(self, left: int, size: int) -> int:
        """How many batches the workers may hold. Near the end it is fewer, so that the caller is not left waiting."""
        return min(3 * self._count, self._count + left // size // 2)

    def forecast(self, battle: SegmentBattle, battles: int, seed: int) -> Iterator[Tally]:
        """The tally as it grows. The last is the same for a seed, however many workers there are."""
        tally, waiting, packed = Tally(), deque[Future[Tally]](), pickle.dumps(battle)
        shared = battles * len(battle.combatants) > _TOO_SHORT_TO_SHARE
        try:
            for batch in batches(battle, battles):
                while waiting and (waiting[0].done() or (self._background and len(waiting) > self._count)):
                    yield (tally := tally + waiting.popleft().result())
                if self._background or (shared and len(waiting) < self._backlog(battles - batch.stop, len(batch))):
                    waiting.append(self._submit(packed, seed, batch))
                else:
                    yield (tally := tally + play_batch(battle, seed, batch))
            while waiting:
                yield (tally := tally + waiting.popleft().result())
        except BrokenExecutor:
            self._pool = None
            raise Problem("a process of the forecast was stopped from outside; run it again") from None
        finally:
            for future in waiting:
                future.cancel()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
