"""Every key of the keymap, pressed once on each screen at ten times the usual size."""

import time
from statistics import median

from tests.benchmarks import timing as t
from tests.benchmarks.fifth_edition import battle_log
from tests.benchmarks.targets import COLUMNS
from tests.benchmarks.timing import against, heading, ms, row
from tui.input.keymap import Keymap, key_name

LIMIT = 0.016
BURST_GAP = 0.003
# These end the program, or hand its terminal over.
ENDING = "quit", "exit", "leave_home", "edit"
# These read or write files.
SLOW = "home", "replay", "live", "branch", "party", "next_battle", "open", "practice", "switch", "back"
SLOW += "prepare_encounter", "new_encounter", "recap", "last_time"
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


def _end_of_first_burst(changes):
    """A frame may arrive in several pieces."""
    ended = changes[0][0]
    for seconds, _ in changes:
        if seconds - ended < BURST_GAP:
            ended = seconds
    return ended


def _sweep(start, game, context):
    """The time to each key's first answer and, for each that opens another screen, the time until that shows."""
    actions = [action for action in Keymap(game=game).within(context) if action.keys and action.id not in ENDING]
    answers, leaving = {}, {}
    while actions:
        with start() as term:
            title = _title(term.text)
            while actions and _title(term.text) == title:
                action = actions.pop(0)
                name = key_name(action.keys[0])
                term.send(_sequence(action.keys[0]))
                changes = term.changes_within(0.7 if action.id in SLOW else 0.2)
                if changes:
                    answers[name] = _end_of_first_burst(changes)
                if _title(term.text) != title:
                    leaving[name] = _end_of_first_burst([c for c in changes if _title(c[1]) != title])
                for _ in range(3):
                    if _title(term.text) == title and "? help" not in term.text:
                        term.send(ESCAPE)
                        term.settle(0.1)
    return answers, leaving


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
        answers, leaving = _sweep(*sweep)
        figure = f"{ms(median(answers.values()))} median; {_slowest(answers, 3)}"
        row(f"{screen}: {len(answers)} keys answered", *against(figure, max(answers.values()), LIMIT, "16 ms"))
        if leaving:
            row(f"{screen}: another screen is up", _slowest(leaving, 4), "", "")
    worst = max(_stopping_a_search(t.copy_of(inputs.log(12, 100_000))))
    row("Escape, during a search of 100,000 steps", *against(f"{ms(worst)} at worst", worst, LIMIT, "16 ms"))
