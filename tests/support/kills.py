"""Killing a real process at each point where it writes."""

import os
import shutil
import signal
import sys
from contextlib import chdir
from itertools import count
from pathlib import Path

import pytest

from tests.support.program import gmscreen

_CHANGES = {"fsync", "link", "rename", "replace", "unlink", "chown", "truncate"}


def _writes(function):
    owner = type(function.__self__).__name__
    if owner in ("FileIO", "BufferedWriter", "BufferedRandom", "TextIOWrapper"):
        return function.__name__ in ("write", "truncate")
    return function.__module__ == "posix" and function.__name__ in _CHANGES


def _run_until(point, arguments, cut_at):
    import resource

    # Python's own caches would count as writes, and be left cut short.
    sys.dont_write_bytecode = True
    points = count(1)

    def watch(_, event, function):
        if event == "c_call" and _writes(function) and next(points) == point:
            if not (cut_at and function.__name__ == "write"):
                os.kill(os.getpid(), signal.SIGKILL)
            # The system writes up to the limit, and kills the process at the byte after.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (cut_at, cut_at))
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)

    sys.setprofile(watch)
    return gmscreen(*arguments).status


def killed_at_each_write(*arguments, prepare=lambda: None, cut_at=None):
    """Run a command in one fresh copy of this folder after another, killed one write later each time.

    It yields in the copy, after the kill. With `cut_at`, the write that is killed first fills its file to that size.
    """
    if not hasattr(os, "fork"):
        pytest.skip("this system cannot fork")
    here = Path.cwd()
    for point in count(1):
        with chdir(shutil.copytree(here, here.with_name(f"killed-at-{point}"))):
            prepare()
            if not (child := os.fork()):
                status = 1
                try:
                    status = _run_until(point, arguments, cut_at)
                finally:
                    os._exit(status)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if status >= 0:
                assert (status, point > 1) == (0, True)
                return
            yield
