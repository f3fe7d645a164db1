"""What is measured. Each section is given a program and the inputs, and yields its rows."""

from collections import defaultdict
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from tests.benchmarks import timing as t
from tests.benchmarks.timing import ms

FRAME, A_MOMENT = 0.016, 0.1
GAMES = {"segments": "segment game", "5e": "fifth edition"}


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool = True


class Contest(NamedTuple):
    """A measure whose target is to be no worse than the other program. `take` measures it once."""

    measure: str
    take: Callable[[], float]
    shown: Callable[[float], str] = ms
    runs: int = 15


def in_turns(ours, theirs=None):
    """The rows of a contest. The programs take turns, since a machine's speed drifts."""
    if theirs is None:
        return [Row(ours.measure, ours.shown(median(ours.take() for _ in range(ours.runs))))]
    own, other = zip(*[(ours.take(), theirs.take()) for _ in range(ours.runs)], strict=True)
    ratio = median(a / b for a, b in zip(own, other, strict=True))
    return [
        Row(ours.measure, f"{ours.shown(median(own))}, {ratio:.2f} times the other", "no worse", ratio <= 1),
        Row(ours.measure, ours.shown(median(other))),
    ]


def within(measure, seconds, limit):
    return Row(measure, ms(seconds), ms(limit).replace(".0 ", " "), seconds <= limit)


def memory(measure, term):
    peak = t.peak_mb(term.process.pid)
    return Contest(measure, lambda: peak, "{:.0f} MB".format, runs=1)


def keys(program, inputs):
    for game, name in GAMES.items():
        for combatants, steps, parts in (12, 100, 3), (500, 10_000, 5):
            log = program.copy_of(inputs.log(game, combatants, steps))
            with program.open("play", log) as term, t.open_stock(combatants) as stock:
                # They take turns, since a machine's speed drifts.
                turns = [(t.damage_times(term, 20), t.stock_times(stock, 3)) for _ in range(10)]
            times = [time for own, _ in turns for time in own]
            share, worst = median(median(own) / median(theirs) for own, theirs in turns), t.p99(times)
            figure = f"{ms(median(times))}, {share:.2f} of `stock`; 99% in {ms(worst)}"
            met = share <= 1 / parts and worst <= FRAME
            yield Row(f"A key, {name}, {combatants} combatants", figure, f"1/{parts} of `stock`; 16 ms", met)


def launch(program, _):
    for encounter, name in zip(("ambush", "dragon"), GAMES.values(), strict=True):
        # Each launch is set against one of `bare` just after it, since a machine's speed drifts.
        pairs = [(program.launch("play", encounter, runs=1), t.bare_launch()) for _ in range(15)]
        ratio = median(own / bare for own, bare in pairs)
        figure = f"{ms(median(own for own, _ in pairs))}, {ratio:.2f} times `bare`"
        yield Row(f"Launch into a battle, {name}", figure, "1.8 times", ratio <= 1.8)


def crowds(program, inputs):
    with program.open("play", program.copy_of(inputs.log("segments", 120, 2_000))) as term:
        term.press(":stance attack\r:goto brawl\r", until="BRAWL")
        yield within("116 foes attack in one step", t.after(term, "A", "\r", "u"), A_MOMENT)
        yield within("Help opens", t.after(term, "", "?"), A_MOMENT)
        yield within("From play to replay", t.after(term, "", "R", "R", until="Replay:"), A_MOMENT)
        term.press(":hit e 1\r" * 51, until="step 2053 ")
        yield within("Amending 50 steps back", t.after(term, ":amend 2003 hit e 2", "\r", "u"), A_MOMENT)
    with program.open("play", program.copy_of(inputs.log("5e", 120, 2_000))) as term:
        yield within("116 foes save against a fireball", t.after(term, "s*15d 8d6 fire", "\r", "u"), A_MOMENT)
        yield within("The next turn, among 120", t.after(term, "", " ", "u", 9), FRAME)


def long_log(program, inputs):
    log = inputs.log("segments", 12, 100_000)
    yield Contest("Opening a log of 100,000 steps", lambda: program.launch("replay", log, runs=1))
    with program.open("replay", log) as term:
        times = []
        for step in range(1_234, 100_000, 4_999):
            term.press(f"g{step}", until=f"step: {step}")
            times.append(t.key_time(term, "\r"))
        yield within("Going to any step of it, at worst", max(times), A_MOMENT)
        yield memory("Memory with it open", term)
    with program.open("play", program.copy_of(inputs.log("segments", 12, 100))) as term:
        t.damage_times(term, 50)
        yield memory("Memory in ordinary play", term)
        yield Row("Idle", f"{t.idle_share(term.process.pid):.2%} of a core")


def campaign(program, inputs):
    root = program.copy_of(inputs.campaign(500, 2_000))
    yield Row("Launch in a campaign of 500 battles and 2,000 foes", ms(program.launch(cwd=root)))
    with program.open(cwd=root, settle=1.5) as term:
        for place, row, sign in ("the party", "the party", "between battles"), ("a battle", "old mill", "Roster"):
            yield within(f"From its home screen to {place}", t.after(term, row, "\r", "H", until=sign), A_MOMENT)
    yield Row("Its chronicle", ms(program.command("report", "--campaign", cwd=root, runs=1)))


def commands(program, inputs):
    odds = "odds", inputs.encounter(4, 6, 6, False), "-n", 10_000, "--seed", 1
    yield Contest("A forecast of 10,000 battles", lambda: program.command(*odds, runs=1))
    source = inputs.monsters(330)
    times = [program.command("import", source, "-o", f"{run}.yaml", runs=1) for run in range(3)]
    yield Row("Importing 330 monsters", ms(median(times)))


def features(program, inputs):
    """What release 2.0 lacks. Each figure is for 20 foes, and then for 200."""
    times = defaultdict(list)
    for foes in 20, 200:
        encounter = inputs.warren(foes)
        with program.open("play", encounter, "--dice", "app", "--log", f"warren-{foes}.jsonl") as term:
            term.press(":next = 4 3 2 1 20 5\r", until="turn")
            times["A group attacks the party"].append(t.after(term, "a@", "\r", "u"))
            times["A spell on every foe"].append(t.after(term, ":cast a fireball kobold*", "\r\r", "u"))
            term.press("a@\r", until="step 2")
            times["`!` lists what could be said late"].append(t.after(term, "", "!"))
            times["A late Shield"].append(t.after(term, "!s", "\r", "u"))
        script = program.home / "script.txt"
        script.write_text("next = 4 3 2 1 20 5\nattack kobold* heroes\ninterrupt a shield\ncast a fireball kobold*\n")
        times["Those from a script, with the launch"].append(program.command("run", encounter, script, "--seed", 1))
    with program.open("play", program.copy_of(inputs.log("5e", 120, 2_000))) as term:
        yield within("`!` in a long fight of 120", t.after(term, "", "!", runs=9), FRAME)
    for measure, (small, large) in times.items():
        on_screen = "script" not in measure
        yield Row(measure, f"{ms(small)}; {ms(large)}", "100 ms" * on_screen, large <= A_MOMENT or not on_screen)


SECTIONS = {section.__name__: section for section in (keys, launch, crowds, long_log, campaign, commands, features)}
