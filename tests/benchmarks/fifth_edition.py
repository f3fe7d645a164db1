"""The fifth-edition game, against the segment game's targets."""

import os
import re
from contextlib import suppress
from statistics import median
from unittest.mock import patch

import msgspec
import yaml

from encounters.campaign.folder import Folder
from encounters.campaign.start_battle import header_for
from encounters.model.errors import Refused
from encounters.session.session import Session
from tests.benchmarks import timing as t
from tests.benchmarks.inputs import do_in_order
from tests.benchmarks.targets import COLUMNS, PRESSES, launch_against_bare, launch_row, yardstick
from tests.benchmarks.timing import against, heading, ms, row


def battle_log(inputs, combatants, steps):
    """Four heroes, a dragon and goblins, all too tough to fall."""
    heroes = [{"name": inputs.name(n), "hp": 900_000, "ac": 15} for n in range(4)]
    foes = [{"use": "Cinder Dragon", "hp": 900_000}, {"use": "Goblin", "count": combatants - 5, "hp": 900_000}]
    encounter = inputs.root / f"fifth-{combatants}.yaml"
    encounter.write_text(yaml.safe_dump({"game": "5e", "heroes": heroes, "foes": foes}), encoding="utf-8")
    folder, chance = Folder(inputs.root), inputs.chance
    session = Session(header_for(folder, encounter)[0], folder.bestiary, 1)
    while len(session.history.steps) < steps:
        hero, foe = f"#{chance.randint(1, 4)}", f"#{chance.randint(5, combatants)}"
        commands = ["next", f"attack {foe} {hero}", f"hit {foe} 2d6 fire", f"mark {foe} prone 2", "undo"]
        with suppress(Refused):
            do_in_order(session, chance.choices(commands, [6, 5, 5, 1, 0.3])[0])
    path = inputs.root / f"fifth-{combatants}.jsonl"
    path.write_bytes(msgspec.json.Encoder().encode_lines([session.log.header, *session.log.lines]))
    return path


def key_times(log):
    """From the Enter of a damage entry on a row in view, from Space, and from the letter of a dragon's target."""
    damage, turns, chances = [], [], []
    with t.opened("play", log) as term:
        step = t.step_shown(term.text)
        for n in range(PRESSES // 2):
            term.press(f"d{n % 9 + 1}", until=lambda text: "→" in text.splitlines()[-2])
            left = re.search(r"→ (\d+) HP", term.text.splitlines()[-2])[1]
            marks = f"step {step + 1} ", f"→ {left} HP", "Space next"
            damage.append(term.press("\r", until=lambda text, marks=marks: all(mark in text for mark in marks)))
            step += 2
            turns.append(
                term.press(" ", until=lambda text, step=step: f"step {step} " in text and f"{step} " in text[300:])
            )
            if n % 5 == 0:
                term.press("ae", until="[attackers]")
                chances.append(term.press("abcd"[n % 4], until="to hit"))
                term.press(t.ESCAPE, until="Space next")
    return damage, turns, chances


def keys(inputs):
    heading("Fifth edition", *COLUMNS)
    small, large = key_times(battle_log(inputs, 12, 100)), key_times(battle_log(inputs, 500, 10_000))
    bare, stock, stock_large = yardstick("bare")[1], yardstick("stock", "12")[1], yardstick("stock", "500")[1]
    a, b = median(small[0]), median(large[0])
    row("Key-to-paint, 12 combatants", *against(f"{ms(a)}: {a / stock:.3f} of `stock`", a / stock, 1 / 8, "1/8"))
    figure = f"{ms(b)}: {b / stock_large:.3f} of `stock`"
    row("Key-to-paint, 500 combatants, 10,000 steps", *against(figure, b / stock_large, 1 / 12, "1/12"))
    row("The same, against our small case", *against(f"{b / a:.2f} times", b / a, 1.5, "1.5 times"))
    figure = f"{a / bare:.2f} and {b / bare:.2f} times `bare` ({ms(bare)})"
    row("Both, against Textual's floor", *against(figure, max(a, b) / bare, 2.2, "2.2 times"))
    for what, *both in zip(("Damage", "The next turn", "A dragon's chances"), small, large, strict=True):
        worst = [t.p99(times) for times in both]
        figure = f"{' and '.join(map(ms, worst))} (medians {' and '.join(ms(median(times)) for times in both)})"
        row(f"{what}, 99th percentile", *against(figure, max(worst), 0.016, "16 ms"))
    # As for the segment game, the folder holds only the logs of these launches.
    with patch.dict(os.environ, GMSCREEN_HOME=str(inputs.root / "fifth-home")):
        launch_row("Launch to a playable battle", 1.5, "play", "dragon")
    t.launch("play", "ambush", runs=1)
    row("The same, in a folder that has logs of both games", launch_against_bare("play", "dragon")[0], "", "")
