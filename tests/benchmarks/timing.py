"""Clocks and meters for a program in a pseudo-terminal. Memory and CPU are read from Linux's /proc."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.support.terminal import Terminal

SIZE = 120, 40
ESCAPE = "\x1b"
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline_app.py"))]


def ms(seconds):
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def p99(times):
    return sorted(times)[len(times) * 99 // 100]


class Program:
    """An installed gmscreen, with a home and caches of its own."""

    def __init__(self, path, home):
        self.path, self.home = path, home
        self.env = {"GMSCREEN_HOME": str(home), "XDG_STATE_HOME": str(home / "state")}
        home.mkdir()

    def open(self, *arguments, cwd=None, settle=0.3):
        """The running program, with how long it took to show its footer as its `launch`."""
        term = Terminal([self.path, *map(str, arguments)], SIZE, self.env, cwd or self.home)
        term.launch = term.wait_for("? help", 120)
        term.settle(settle)
        return term

    def launch(self, *arguments, runs=5, cwd=None):
        times = []
        for _ in range(runs):
            with self.open(*arguments, cwd=cwd, settle=0) as term:
                times.append(term.launch)
        return median(times)

    def command(self, *arguments, cwd=None, runs=3):
        times = []
        for _ in range(runs):
            start, command = time.perf_counter(), [self.path, *map(str, arguments)]
            subprocess.run(command, cwd=cwd or self.home, env=os.environ | self.env, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
        return median(times)

    def copy_of(self, path):
        """A log or a campaign that this program may change."""
        target = self.home / f"{time.time_ns()}-{path.name}"
        return Path((shutil.copytree if path.is_dir() else shutil.copy)(path, target))


def bare_launch():
    with Terminal([*BASELINE, "bare"], SIZE) as term:
        return term.wait_for("count 0.", 60)


def open_stock(rows):
    """A tracker on Textual's usual widgets, running."""
    term = Terminal([*BASELINE, "stock", str(rows)], SIZE)
    term.wait_for("count 0.", 60)
    term.settle(0.3)
    return term


def stock_times(term, count):
    times, first = [], int(re.search(r"count (\d+)", term.text)[1]) + 1
    for n in range(first, first + count):
        marks = [f"{word} {n}." for word in ("count", "hit", "event")]
        times.append(term.press("n", until=lambda text, marks=marks: all(mark in text for mark in marks)))
        # It goes on painting after it is right, which must not be charged to the next key.
        term.settle(0.1)
    return times


def key_time(term, keys):
    """From some keys until the last of the output that they cause."""
    term.send(keys)
    return term.last_change(timeout=10)


def after(term, setup, key, undo=ESCAPE, runs=5, until=None):
    """The median time of one key, once `setup` has been typed. One that opens a screen is timed `until` it shows."""
    times = []
    for _ in range(runs):
        before = term.text
        term.send(setup)
        term.settle(0.15)
        times.append(term.press(key, until=until) if until else key_time(term, key))
        done = term.settle(0.15)
        assert "✗ " not in "".join(done.splitlines()[-4:]) and done != before, done
        term.send(undo)
        undone = term.settle(0.15)
        assert undo != "u" or "Undone" in undone, undone
    return median(times)


def damage_times(term, count):
    """From the Enter of a damage entry, on the row under the cursor, until every pane is right."""
    times, first = [], int(re.search(r"step (\d+)", term.text)[1])
    for n in range(count):
        term.press(f"d{n % 9 + 1}", until=lambda text: "→" in "".join(text.splitlines()[-3:-1]))
        times.append(key_time(term, "\r"))
    assert f"step {first + count} " in term.text
    return times


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def idle_share(pid, seconds=2):
    def used():
        return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))

    before = used()
    time.sleep(seconds)
    return (used() - before) / 1e9 / seconds
