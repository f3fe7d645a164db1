"""Every other feature, at a usual size and at ten and a hundred times that."""

import time
from functools import partial
from statistics import median

from tests.benchmarks import timing as t
from tests.benchmarks.timing import heading, ms, row

SIZES = (12, 200), (120, 2_000), (1_200, 20_000)
COLUMNS = [f"{combatants:,} combatants, {steps:,} steps" for combatants, steps in SIZES]


def _after(term, setup, key, undo=t.ESCAPE, runs=3):
    """The time of one key, once `setup` has been typed."""
    times = []
    for _ in range(runs):
        term.send(setup)
        term.settle(0.15)
        times.append(t.changes(term, [key], 1))
        term.send(undo)
        term.settle(0.15)
    return median(times)


def _resizes(term):
    times = []
    for size in [(100, 30), t.SIZE] * 4:
        term.resize(*size)
        times.append(term.last_change())
    return median(times)


def _search_in_vain(term):
    times = []
    for _ in range(3):
        term.press("/qqq", until="find: qqq")
        times.append(term.press("\r", until="not in the dice log"))
        term.press(t.ESCAPE, until="? help")
    return median(times)


def _screen_times(log):
    times = {}
    with t.opened("play", t.copy_of(log)) as term:
        times["Resume (launch included)"] = term.launch
        times["Move the cursor"] = t.changes(term, "jk")
        times["Undo and redo"] = t.changes(term, "uU", 16)
        times["Scroll the dice log a page"] = t.changes(term, "KKKJJJ", 18)
        times["Preview a damage entry"] = _after(term, "de", "7")
        times["Complete a name"] = _after(term, ":hit ", "\t")
        times["Open the bestiary, the first time"] = _after(term, "", "n", runs=1)
        times["Find a name"] = _after(term, "/", "m")
        times["Search the whole dice log in vain"] = _search_in_vain(term)
        times["Open the palette"] = _after(term, "", "\x10")
        times["Open help"] = _after(term, "", "?")
        times["Resize"] = _resizes(term)
        term.press(":stance attack\r:goto brawl\r", until="BRAWL")
        times["Every foe attacks"] = _after(term, "A", "\r", "u")
        times["Open the list of abilities"] = _after(term, "I", "a")
        times["An ability burns every foe"] = _after(term, ":use a quake foes", "\r", "u")
        times["A round in which they all burn"] = _after(term, ":use a quake foes\r:extend", "\r", "uu")
        times["A wave arrives"] = _after(term, ":add wave=siege", "\r", "u")
        times["Finish, with drops and XP"] = _after(term, "f", "\r", "u")
        times["Amend 50 steps back"] = _amend(term)
        times["From play to replay"] = _after(term, "", "R", "R")
        term.press("R", until="Replay")
        times["Replay: step back"] = t.changes(term, [t.LEFT])
        times["Replay: jump a round"] = t.changes(term, "{}")
    return times


def _amend(term):
    step = t.step_shown(term.text) + 1
    term.press("de1\r" * 50, until=f"step {step + 49} ", timeout=60)
    return _after(term, f":amend {step} hit e 2", "\r", "u")


def _table(title, columns, results):
    heading(title, "Feature", *columns)
    for feature in results[0]:
        row(feature, *(ms(result[feature]) for result in results))


def on_screen(inputs):
    _table("On the screen", COLUMNS, [_screen_times(inputs.log(*size)) for size in SIZES])


def _command_times(inputs, combatants, steps):
    log, encounter = inputs.log(combatants, steps), inputs.encounter(4, combatants - 4)
    script = "".join(f"hit #{n % (combatants - 4) + 5} 1d6\n" for n in range(steps))
    mortal = inputs.encounter(combatants // 3, combatants - combatants // 3, 6, False)
    # One run of each is enough where it takes a second.
    command = partial(t.command, runs=1 if steps > 10_000 else 3)
    return {
        "`show`": command("show", log),
        "`show --players`": command("show", log, "--players"),
        "`check` the log": command("check", log),
        "`check` the encounter": command("check", encounter),
        "`report`, Markdown": command("report", log),
        "`report`, HTML": command("report", log, "--format", "html"),
        "`report --players`": command("report", log, "--players"),
        "`run` that many steps, each synced": command(
            "run", encounter, "--json", "--log", inputs.root / f"{time.time_ns()}.jsonl", stdin=script, runs=1
        ),
        "`odds -n 100`": command("odds", mortal, "-n", 100),
    }


def from_the_command_line(inputs):
    _table("From the command line, start-up included", COLUMNS, [_command_times(inputs, *size) for size in SIZES])
    sizes, results = ((50, 200), (500, 2_000), (5_000, 20_000)), []
    for size in sizes:
        root = inputs.campaign(*size)
        results.append(
            {
                "`party`": t.command("party", cwd=root),
                "The party screen": t.launch("party", "--screen", cwd=root, runs=3),
                "The home screen": t.launch(cwd=root, runs=3),
                "A new battle": t.launch("play", "old-mill", cwd=root, runs=3),
            }
        )
    _table("In a campaign, start-up included", [f"{a:,} battles, {b:,} foes" for a, b in sizes], results)
