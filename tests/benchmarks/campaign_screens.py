"""The campaign's own screens against the home screen, and the chronicle."""

from statistics import median

from tests.benchmarks import timing as t
from tests.benchmarks.timing import against, heading, ms, row

_RUNS = 5
# The keys from the home screen, and what shows that the screen is there.
_SCREENS = {
    "The party screen": ("the party", "\r", "Ledger, latest"),
    "Preparing an encounter": ("old mill", "\t", "Add a foe"),
    "Preparing a new one": ("", "\x0e", "Add a foe"),
    "Last time": ("", "\x0c", "Last time…"),
}


def _from_home(root, typed, key, shown):
    times = []
    for _ in range(_RUNS):
        with t.opened(cwd=root) as term:
            term.send(typed)
            term.settle(0.5)
            times.append(term.press(key, until=shown, timeout=60))
    return median(times)


def campaign_screens(inputs):
    root = inputs.campaign(500, 2_000)
    home = t.launch(cwd=root, runs=_RUNS)
    heading("A campaign of 500 battles and 2,000 foes", "Figure", "Measured", "Target", "Met")
    row("The home screen, from launch", ms(home), "", "")
    times = {"The party screen, from launch": t.launch("party", "--screen", cwd=root, runs=_RUNS)}
    times |= {f"{name}, from home": _from_home(root, *keys) for name, keys in _SCREENS.items()}
    for name, seconds in times.items():
        row(name, *against(f"{ms(seconds)}, {seconds / home:.2f}×", seconds, 1.5 * home, "1.5× the home screen"))
    root = inputs.campaign(100, 200)
    for options in (), ("--players", "--format", "html"):
        seconds = t.command("report", "--campaign", *options, cwd=root)
        name = f"`{' '.join(('report --campaign', *options))}`, 100 battles of 200 steps"
        row(name, *against(ms(seconds), seconds, 2, "under 2 s"))
