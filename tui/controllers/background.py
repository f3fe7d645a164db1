"""Slow work that no key has to wait for."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Background:
    """One job at a time, in a thread. `wake` is called from that thread as each ends."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        # It starts its thread only with the first job.
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[tuple[Future[Any], Callable[[Callable[[], Any]], None]]] = deque()

    def start(self, work: Callable[[], T], then: Callable[[Callable[[], T]], None]) -> None:
        """`then` is given a function that returns the result, or raises what the work did."""
        job = self._thread.submit(work)
        self._jobs.append((job, then))
        job.add_done_callback(lambda _: self._wake())

    def hand_over(self, wait: bool = False) -> None:
        """Pass on the results that are ready, in the caller's thread."""
        while self._jobs and (wait or self._jobs[0][0].done()):
            job, then = self._jobs.popleft()
            then(job.result)
