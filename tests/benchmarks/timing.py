"""Clocks and meters for a program in a pseudo-terminal. Memory and CPU are read from Linux's /proc."""

import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from tests.support import GMSCREEN
from tests.support.terminal import Terminal

SIZE = 120, 40
LEFT, ESCAPE = "\x1b[D", "\x1b"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def ms(seconds):
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def against(figure, value, limit, target):
    """The cells of a figure with a target."""
    return figure, target, "yes" if value <= limit else "**no**"


def p99(times):
    return sorted(times)[len(times) * 99 // 100]


def opened(*arguments, until="? help", cwd=None, settle=0.3):
    """A running program, with how long it took to show `until` as its `launch`."""
    term = Terminal([GMSCREEN, *map(str, arguments)], SIZE, cwd=cwd)
    term.launch = term.wait_for(until, 120)
    term.settle(settle)
    return term


def launch(*arguments, runs=7, **options):
    times = []
    for _ in range(runs):
        with opened(*arguments, settle=0, **options) as term:
            times.append(term.launch)
    return median(times)


def copy_of(log):
    return shutil.copy(log, log.with_name(f"copy-{time.time_ns()}.jsonl"))


def step_shown(text):
    return int(re.search(r"step (\d+)", text)[1])


def damage_times(term, count):
    """From the Enter of a damage entry until the title, the roster, the dice log and the prompt are all right."""
    times, step = [], step_shown(term.text)
    for n in range(count):
        term.press(f"d{'ef'[n % 2]}{n % 9 + 1}", until=lambda text: "→" in text.splitlines()[-2])
        left = re.search(r"→ \d+/\d+ (\d+)/", term.text.splitlines()[-2])[1]
        step += 1
        marks = f"step {step} ", f" {left}/", f"{step} ", "Space next"
        times.append(term.press("\r", until=lambda text, marks=marks: all(mark in text for mark in marks)))
    return times


def changes(term, keys, runs=15):
    """The median time from each of `keys`, in turn, until the screen is as that key leaves it."""
    times = []
    for n in range(runs):
        term.send(keys[n % len(keys)])
        times.append(term.last_change())
    return median(times)


def command(*arguments, stdin="", cwd=None, runs=3):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([GMSCREEN, *map(str, arguments)], input=stdin.encode(), cwd=cwd, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times)


def peak_mb(pid):
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def idle_share(pid, seconds=3):
    def used():
        return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))

    before = used()
    time.sleep(seconds)
    return (used() - before) / 1e9 / seconds
