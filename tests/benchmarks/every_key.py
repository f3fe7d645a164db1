"""Every key of the keymap, pressed once on each screen at ten times the usual size."""

import time
from contextlib import suppress
from statistics import median

from tests.benchmarks import timing as t
from tests.benchmarks.fifth_edition import battle_log
from tests.benchmarks.targets import COLUMNS
from tests.benchmarks.timing import against, heading, ms, row
from tui.input.keymap import Keymap, key_name

LIMIT = 0.016
# These end the program, or hand its terminal over.
ENDING = "quit", "exit", "leave_home", "edit"
LEAVING = "home", "replay", "live", "branch", "party", "next_battle", "open", "practice", "switch"
LEAVING += "prepare_encounter", "new_encounter"
# Unlike a bare Escape, this one is not held back in case a sequence follows.
ESCAPE = "\x1b[27u"
SEQUENCES = {
    "space": " ",
    "enter": "\r",
    "tab": "\t",
    "escape": ESCAPE,
    "delete": "\x1b[3~",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "f1": "\x1bOP",
    "f2": "\x1bOQ",
    "f3": "\x1bOR",
    "f4": "\x1bOS",
}


def _sequence(key):
    return chr(ord(key[-1]) % 32) if key.startswith("ctrl+") else SEQUENCES.get(key, key)


def _title(text):
    return text[:8]


def _sweep(start, game, context):
    """The time of each key that stays on the screen, and of each that opens another."""
    actions = [action for action in Keymap(game=game).within(context) if action.keys and action.id not in ENDING]
    staying, leaving = {}, {}
    while actions:
        with start() as term:
            title = _title(term.text)
            while actions and _title(term.text) == title:
                action = actions.pop(0)
                term.send(_sequence(action.keys[0]))
                if action.id in LEAVING or (action.id, context) == ("back", "replay"):
                    with suppress(TimeoutError):
                        leaving[key_name(action.keys[0])] = term.wait_for(lambda text, t=title: _title(text) != t, 0.7)
                elif seconds := term.first_paint(0.3):
                    staying[key_name(action.keys[0])] = seconds
                for _ in range(3):
                    if _title(term.text) == title and "? help" not in term.text:
                        term.send(ESCAPE)
                        term.first_paint(0.2)
    return staying, leaving


def _slowest(times, most):
    return ", ".join(f"`{key}` {ms(times[key])}" for key in sorted(times, key=times.get, reverse=True)[:most])


def _stopping_a_search(log):
    times = []
    with t.opened("play", log) as term:
        for _ in range(5):
            term.press("/qqq", until="find: qqq")
            term.send("\r")
            time.sleep(0.05)
            term.settle(0.01)
            times.append(term.press(ESCAPE, until="find: qqq"))
            term.press(ESCAPE, until="? help")
    return times


def every_key(inputs):
    heading("Every key, the first time, with 120 combatants, 2,000 steps and 500 battles", *COLUMNS)
    root, log, fifth = inputs.campaign(500, 2_000), inputs.log(120, 2_000), battle_log(inputs, 120, 2_000)
    screens = {
        "Play": (lambda: t.opened("play", t.copy_of(log), cwd=root), "segments", "play"),
        "Play, fifth edition": (lambda: t.opened("play", t.copy_of(fifth)), "5e", "play"),
        "Replay": (lambda: t.opened("replay", log, cwd=root), "segments", "replay"),
        "Home": (lambda: t.opened(cwd=root), None, "home"),
    }
    for screen, sweep in screens.items():
        staying, leaving = _sweep(*sweep)
        figure = f"{ms(median(staying.values()))} median; {_slowest(staying, 3)}"
        row(f"{screen}: {len(staying)} keys", *against(figure, max(staying.values()), LIMIT, "16 ms"))
        if leaving:
            row(f"{screen}: to another screen", *against(_slowest(leaving, 4), max(leaving.values()), LIMIT, "16 ms"))
    worst = max(_stopping_a_search(t.copy_of(inputs.log(12, 100_000))))
    row("Escape, during a search of 100,000 steps", *against(f"{ms(worst)} at worst", worst, LIMIT, "16 ms"))
