"""Steps in which a thousand or two take part."""

import time
from statistics import median

from encounters.campaign.folder import Folder
from tests.benchmarks import timing as t
from tests.benchmarks.targets import COLUMNS
from tests.benchmarks.timing import against, heading, ms, row


def _attack_cost(inputs, foes):
    """What each attack adds to a step in which every foe attacks: its rules, and then its fold into the state."""
    session, times = inputs.played(Folder(inputs.root), inputs.encounter(1, foes), 0), []
    session.do("goto brawl")
    for _ in range(15):
        start = time.perf_counter()
        session.do("attack foes")
        assert session.battle.has_attacked(foes)
        times.append(time.perf_counter() - start)
        session.do("undo")
    return median(times) / foes


def _rest(inputs, wounded):
    """From the Enter of `rest all` to its answer on the screen, and which answer that is."""
    with t.opened("play", inputs.encounter(1_000, 1), "--practice") as term:
        term.press(f":end truce\r:set heroes health 999\r:set {wounded} wounds 900\r", until="step 3 ", timeout=60)
        term.press(":rest all", until="rest all", timeout=60)
        seconds = term.press("\r", until=lambda text: "step 4 " in text or "too many rolls" in text, timeout=60)
        return seconds, "done" if "step 4 " in term.text else "refused"


def crowds(inputs):
    heading("Crowds", *COLUMNS)
    few, many = _attack_cost(inputs, 100), _attack_cost(inputs, 1_999)
    figure = f"{many / few:.2f} times: {many * 1e6:.1f} µs and {few * 1e6:.1f} µs"
    row("An attack among 1,999 foes, against among 100", *against(figure, many / few, 1.3, "1.3 times"))
    for wounded, whom in ("heroes", "each"), ("a-z", "26 of them"):
        seconds, answer = _rest(inputs, wounded)
        row(
            f"`rest all`, 1,000 heroes, {whom} with 900 wounds",
            *against(f"{answer} in {ms(seconds)}", seconds, 2, "2 s"),
        )
