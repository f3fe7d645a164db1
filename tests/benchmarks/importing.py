"""Importing monsters, and playing with thousands of them."""

import json
import re
import shutil
import time
from statistics import median

from encounters.campaign.bundled import start_campaign
from encounters.session.places import state_folder
from tests.benchmarks import timing as t
from tests.benchmarks.targets import COLUMNS, launch_row
from tests.benchmarks.timing import against, heading, ms, row
from tests.support.importing import sample

TYPES = "aberration", "beast", "construct", "dragon", "fey", "fiend", "giant", "humanoid", "ooze", "undead"
SEARCHES = "mor", "undead", "cr 5", "dragon cr 10-12", "bel 1", "zzzqx"


def monsters(inputs, count):
    """A file in the format of 5e-database. Each monster has more abilities than the SRD's have on average."""
    (hob,), chance = json.loads(sample("database.json")), inputs.chance
    generated = []
    for number in range(count):
        text = json.dumps(hob).replace("+5", f"+{chance.randint(1, 15)}").replace("3d6", f"{chance.randint(1, 20)}d6")
        own = {"type": chance.choice(TYPES), "challenge_rating": chance.randint(0, 20)}
        generated.append(json.loads(text) | own | {"name": f"{inputs.name(number)} Hob"})
    path = inputs.root / f"monsters-{count}.json"
    path.write_text(json.dumps(generated), encoding="utf-8")
    return path


def _import_time(inputs, count, runs):
    source = monsters(inputs, count)
    roots = [inputs.root / f"import-{count}-{run}" for run in range(runs)]
    for root in roots:
        start_campaign(root, "5e")
    return median(t.command("import", source, cwd=root, runs=1) for root in roots), roots[0]


def _search_times(term):
    times = []
    for search in SEARCHES * 2:
        term.press("n", until="Bestiary")
        for end, key in enumerate(search, 1):
            typed = f": {search[:end]}".rstrip()
            time.sleep(0.05)
            if key == " ":
                term.send(key)
            else:
                times.append(term.press(key, until=lambda text, typed=typed: typed in text))
        term.send(t.ESCAPE)
        term.settle(0.2)
    return times


def importing(inputs):
    heading("Importing, and a bestiary of 3,000", *COLUMNS)
    few, _ = _import_time(inputs, 334, 7)
    row("Import 334 monsters", *against(ms(few), few, 1, "1 s"))
    many, root = _import_time(inputs, 3_000, 1)
    row("Import 3,000", ms(many), "", "")
    name = json.loads((inputs.root / "monsters-3000.json").read_bytes())[-1]["name"]
    (root / "fight.yaml").write_text(f"foes: [{{use: {name}, count: 4}}]", encoding="utf-8")
    battle = "play", "fight.yaml"
    launch_row("Launch into a battle", 1.6, *battle, cwd=root)
    file = max((root / "bestiary").iterdir(), key=lambda path: path.stat().st_size)
    file.write_bytes(re.sub(rb" ac: \d+", b" ac: 1", file.read_bytes(), count=1))
    row("The same, once, after a foe is edited", ms(t.launch(*battle, cwd=root, runs=1)), "", "")
    shutil.rmtree(state_folder() / "bestiary-5e")
    row("The same, once, on a machine that has not read it", ms(t.launch(*battle, cwd=root, runs=1)), "", "")
    with t.opened(*battle, cwd=root) as term:
        row("Open the search", ms(t.changes(term, "n", 1)), "", "")
        term.send(t.ESCAPE)
        term.settle(0.2)
        times = _search_times(term)
    figure = f"{ms(median(times))} median, {ms(max(times))} at worst"
    row("A key in the search, by name, type or CR", *against(figure, max(times), 0.016, "16 ms"))
