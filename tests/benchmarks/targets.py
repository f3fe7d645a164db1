"""The figures that have a target."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median

from encounters.session.journal import Journal
from encounters.session.session import Session
from tests.benchmarks import timing as t
from tests.benchmarks.timing import against, heading, ms, row
from tests.support import GMSCREEN
from tests.support.battles import bundled
from tests.support.terminal import Terminal

COLUMNS = "Measure", "Figure", "Target", "Met"
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline_app.py"))]
PRESSES = 200


def yardstick(*arguments, presses=30):
    """A yardstick program's launch, and its median key-to-paint. Only a run of one press is made afresh each time."""
    return (_yardstick if presses > 1 else _yardstick.__wrapped__)(arguments, presses)


@cache
def _yardstick(arguments, presses):
    with Terminal([*BASELINE, *arguments], t.SIZE) as term:
        launch = term.wait_for("count 0.", 60)
        term.settle(0.15)
        words = ("count", "hit", "event") if "stock" in arguments else ("count",)
        times = []
        for n in range(1, presses + 1):
            times.append(term.press("n", until=lambda text, n=n: all(f"{word} {n}." in text for word in words)))
            # `stock` goes on painting after it is right, which must not be charged to its next key.
            term.settle(0.1)
    return launch, median(times)


def launch_against_bare(*arguments, **options):
    """Each launch is set against one of `bare` just after it, since the machine's speed drifts."""
    pairs = [(t.launch(*arguments, runs=1, **options), yardstick("bare", presses=1)[0]) for _ in range(31)]
    ours, floor = map(median, zip(*pairs, strict=True))
    ratio = median(own / bare for own, bare in pairs)
    return f"{ms(ours)}: {ratio:.2f} times `bare` ({ms(floor)})", ratio


def launch_row(measure, limit, *arguments, **options):
    row(measure, *against(*launch_against_bare(*arguments, **options), limit, f"{limit} times"))


def sync_time(folder):
    times = []
    with Path(folder, "sync").open("ab", 0) as file:
        for _ in range(50):
            time.sleep(0.03)
            start = time.perf_counter()
            file.write(b"x" * 300)
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)


def keys(inputs):
    heading("Keys, launch and memory", *COLUMNS)
    small_log, large_log = inputs.log(12, 100), inputs.log(500, 10_000)
    with t.opened("play", t.copy_of(small_log)) as term:
        small = t.damage_times(term, PRESSES)
        memory, idle = t.peak_mb(term.process.pid), t.idle_share(term.process.pid)
    with t.opened("play", t.copy_of(large_log)) as term:
        large = t.damage_times(term, PRESSES)
    bare, stock, stock_large = yardstick("bare")[1], yardstick("stock", "12")[1], yardstick("stock", "500")[1]
    a, b, sync = median(small), median(large), sync_time(inputs.root)
    figure = f"{ms(a)}: {a / stock:.3f} of `stock` ({ms(stock)})"
    row("Key-to-paint, 12 combatants, median", *against(figure, a / stock, 1 / 8, "1/8 of `stock`"))
    figure = f"{ms(b)}: {b / stock_large:.3f} of `stock` ({ms(stock_large)})"
    row("Key-to-paint, 500 combatants, 10,000 steps", *against(figure, b / stock_large, 1 / 12, "1/12 of `stock`"))
    row("The same, against our small case", *against(f"{b / a:.2f} times", b / a, 1.5, "1.5 times"))
    worst = t.p99(small), t.p99(large)
    row("Key-to-paint, 99th percentile", *against(" and ".join(map(ms, worst)), max(worst), 0.016, "16 ms"))
    row("The synced write's share", f"{ms(sync)}: {sync / a:.0%} of the small case", "", "")
    figure = f"{a / bare:.2f} and {b / bare:.2f} times `bare` ({ms(bare)})"
    row("Both, against Textual's floor", *against(figure, max(a, b) / bare, 2.2, "2.2 times"))
    launch_row("Launch to a playable battle", 1.5, "play", "ambush")
    row("Peak memory in ordinary play", *against(f"{memory:.0f} MB", memory, 80, "80 MB"))
    with t.opened("play", t.copy_of(inputs.log(12, 100_000))) as term:
        t.damage_times(term, 5)
        memory = t.peak_mb(term.process.pid)
    row("Peak memory at 100,000 steps", *against(f"{memory:.0f} MB", memory, 300, "300 MB"))
    row("Idle", *against(f"{idle:.2%} of a core", idle, 0.01, "1%"))


def replay(inputs):
    heading("Replay of 100,000 steps", *COLUMNS)
    log = inputs.log(12, 100_000)
    whole, empty = t.launch("replay", log, runs=5), t.launch("replay", inputs.log(12, 100), runs=5)
    figure = f"{ms(whole)}, of which {ms(whole - empty)} is the log"
    row(f"Launch to first frame, in format 2 ({log.stat().st_size / 2**20:.0f} MB)", *against(figure, whole, 1, "1 s"))
    with t.opened("replay", log) as term:
        times = []
        for step in inputs.chance.sample(range(100_000), 50):
            term.press(f"g{step}", until=f"step: {step}")
            times.append(term.press("\r", until=lambda text, s=step: f"step {s} of" in text and "branch" in text))
    figure = f"{ms(median(times))} median, {ms(max(times))} at worst"
    row("Seek to a random step", *against(figure, max(times), 0.016, "16 ms"))


def campaign(inputs):
    heading("A campaign of 500 battles of 200 steps and 2,000 bestiary entries", *COLUMNS)
    empty, full = inputs.campaign(0, 0), inputs.campaign(500, 2_000)
    floor, home = t.launch(cwd=empty), t.launch(cwd=full)
    figure = f"{ms(home)}: {home / floor:.2f} times an empty campaign"
    row("Home screen", *against(figure, home / floor, 2, "2 times"))
    start = t.launch("play", "old-mill", cwd=full)
    row("Launch into a new battle", *against(ms(start), start, 1, "1 s"))
    with t.opened(cwd=full) as term:
        term.settle(1)
        typed, times = "", []
        for key in "mor\x7f\x7f\x7fbel 1\x7f\x7f\x7f\x7f\x7f" * 3:
            typed = typed[:-1] if key == "\x7f" else typed + key
            times.append(term.press(key, until=lambda text, typed=typed: f"filter: {typed}".rstrip() + "\n" in text))
    figure = f"{ms(median(times))} median, {ms(max(times))} at worst"
    row("A key in the filter", *against(figure, max(times), 0.016, "16 ms"))


def watch(inputs):
    heading("The players' view", *COLUMNS)
    log = t.copy_of(inputs.log(12, 100))
    with ExitStack() as held:
        with t.opened("play", log) as gm:
            alone = median(t.damage_times(gm, 100))
        watcher = held.enter_context(t.opened("watch", log))
        server = subprocess.Popen([GMSCREEN, "watch", log, "--web", "--port", "0"], stdout=subprocess.PIPE, text=True)
        held.callback(server.kill)
        port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
        streams = [held.enter_context(socket.create_connection(("127.0.0.1", port), 10)) for _ in range(20)]
        for stream in streams:
            stream.sendall(b"GET /events HTTP/1.0\r\nHost: localhost\r\n\r\n")
        session = Session(Journal.resume(Path(log)), bundled)
        in_terminal, on_web = [], []
        for n in range(60):
            time.sleep(inputs.chance.random() * 0.05)
            watcher.send("")
            start = time.perf_counter()
            session.do(f"give token{n}x")
            if n % 2:
                in_terminal.append(watcher.wait_for(f"token{n}x"))
                continue
            for stream in streams:
                received = b""
                while f"token{n}x".encode() not in received:
                    received += stream.recv(1 << 16)
            on_web.append(time.perf_counter() - start)
            watcher.settle(0.05)
        session.journal.close()
        for where, times in ("in a terminal", in_terminal), ("at the last of 20 event streams", on_web):
            figure = f"{ms(median(times))} median, {ms(max(times))} at worst"
            row(f"A step shows {where}", *against(figure, max(times), 0.1, "100 ms"))
        idle = t.idle_share(watcher.process.pid), t.idle_share(server.pid)
        row("Idle, terminal and web", *against(f"{idle[0]:.2%} and {idle[1]:.2%}", max(idle), 0.01, "1%"))
        watcher.kill()
        with t.opened("play", log) as gm:
            watched = median(t.damage_times(gm, 100))
    row(
        "The GM's key-to-paint, watched by 20",
        *against(f"{ms(watched)}; {ms(alone)} alone", watched / alone, 1.1, "no slower"),
    )


def odds(inputs):
    heading("The forecast", *COLUMNS)
    encounter = inputs.encounter(4, 6, 6, False)
    ten = t.command("odds", encounter, "-n", 10_000)
    row("10,000 battles, 4 heroes against 6 foes", *against(ms(ten), ten, 1.2, "1.2 s"))
    row("10,000 of `wolves`, whose heroes use abilities", ms(t.command("odds", "wolves", runs=1)), "", "")
    peaks = {}
    for battles in 10_000, 50_000:
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        child = subprocess.Popen([GMSCREEN, "odds", encounter, "-n", str(battles)], stdout=quiet, stderr=quiet)
        while child.poll() is None:
            peaks[battles] = max(peaks.get(battles, 0), t.peak_mb(child.pid))
            time.sleep(0.05)
    fifty = time.perf_counter() - start
    figure = f"{fifty / ten:.1f} times the time; {peaks[50_000]:.0f} MB against {peaks[10_000]:.0f} MB"
    row("Five times the battles", *against(figure, fifty / ten, 5.25, "in proportion"))
    first = []
    for _ in range(5):
        with t.opened("play", encounter, "--practice") as term:
            first.append(term.press("o", until="a hero goes down"))
    row("First figure after the key", *against(ms(median(first)), median(first), 0.3, "0.3 s"))
    # No one can win this battle, so its forecast is still running at every key.
    with t.opened("play", t.copy_of(inputs.log(12, 100))) as term:
        usual = median(t.damage_times(term, 100))
        term.press("o", until="Forecast")
        term.press(t.ESCAPE, until="Roster")
        busy = median(t.damage_times(term, 100))
    row(
        "Key-to-paint during a forecast",
        *against(f"{ms(busy)}: {busy / usual:.2f} times", busy / usual, 1.5, "1.5 times"),
    )
