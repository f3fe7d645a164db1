"""Slow work that no key has to wait for."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar

from encounters.model.errors import Problem
from tui.controllers.controller import Controller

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


# The launch does not import these, and a single key can need one.
_MODULES = (
    "tui.controllers.home",
    "tui.controllers.replay",
    "tui.controllers.reports",
    "tui.controllers.party",
    "tui.controllers.prepare",
)


def _fill_caches(controller: Controller) -> None:
    from tui.controllers.home_list import HomeList

    for name in _MODULES:
        import_module(name)
    # A bad file is reported by the key that needs it.
    with suppress(Problem, OSError):
        # The home screen has just read all this for itself.
        if controller.context != "home":
            HomeList(controller.navigator.folder)
        controller.read_ahead()


def read_ahead(controller: Controller) -> None:
    """Load what the next keys may need, in a thread. It only fills caches, so quitting does not wait for it."""
    Thread(target=_fill_caches, args=(controller,), daemon=True).start()
