"""The installed program, through a real pseudo-terminal."""

import os
import re
import resource
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path
from random import Random

import pytest

from encounters.session.log_reader import read_log
from tests.support import FORD, GMSCREEN, SCALE
from tests.support.battles import ford_file, saved
from tests.support.fifth import chapel_file
from tests.support.program import gmscreen
from tests.support.terminal import Terminal

LOG = Path("a.jsonl")
LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049l"


def play(*arguments, size=(120, 40), **options):
    term = Terminal([GMSCREEN, "play", *map(str, arguments)], size, **options)
    term.wait_for("Roster", 30)
    return term


def commands():
    return [step.command for step in read_log(LOG).history.steps]


def giants():
    return ford_file("giants.yaml", foes=[{"name": "Giant", "count": 3, "agility": 0, "endurance": 99999, "brawl": -9}])


def test_a_battle_by_keys_a_burst_a_kill_and_the_rest():
    chance = Random(0)
    burst = [(chance.choice("cde"), chance.randint(1, 120)) for _ in range(200)]
    with play(giants(), "--log", LOG) as term:
        term.press(":next = 6 1\r  n", until="▸ MISSILES")
        term.press("aac\r", until="Mira shoots Giant 1")
        term.press("".join(f"d{letter}{amount}\r" for letter, amount in burst), until="step 204 ", timeout=30)
        shown = term.settle(0.5)
        term.kill()
    assert commands()[4:] == [f'hit "Giant {"cde".index(letter) + 1}" {amount}' for letter, amount in burst]
    assert f"{99999 - sum(amount for letter, amount in burst if letter == 'e')}/99999" in shown
    with play(LOG) as term:
        assert term.settle(0.5).splitlines()[:30] == shown.splitlines()[:30]
        term.press(" " * 9, until="Enter rolls their attacks")
        term.press("f", until="Mira and Osric: 3 XP each")
        term.press("q", until="To carry on")
        assert term.process.wait(10) == 0


def fifth_giants():
    return chapel_file("giants.yaml", foes=[{"name": "Giant", "count": 3, "hp": 99999}])


@pytest.mark.parametrize("encounter", [giants, fifth_giants])
@pytest.mark.parametrize("batch", range(SCALE))
def test_kills_at_random_moments_lose_no_step_that_was_shown(batch, encounter):
    chance, log = Random(batch), gmscreen("run", encounter(), "--log", LOG)
    assert log.status == 0
    for _ in range(5):
        following = len(commands()) + 1
        with play(LOG) as term:
            # On a busy machine every kill could otherwise come before the first step.
            term.press("dc1\r", until=f"step {following} ")
            for _ in range(chance.randint(1, 12)):
                term.send("dc1\r" * chance.randint(1, 6))
                time.sleep(chance.random() * 0.01)
            term.kill()
            shown = int(re.search(r"step (\d+)", term.settle(0.05))[1])
        assert len(commands()) >= shown
    assert set(commands()) == {'hit "Giant 1" 1'}


def test_escape_palette_help_and_paste_keep_their_place_in_a_burst():
    with play(FORD, "--log", LOG) as term:
        typed = (
            "da9\x1b:hit b 1\r" + "db9\x1bf\x1b" + "\x10heal\rb1\r" + "?\x1bda1\r" * 9 + "\x1b[200~note qu\x1b[201~\r"
        )
        term.press(typed, until="Note: qu")
    assert commands() == ["hit Osric 1", "heal Osric 1", *["hit Mira 1"] * 9, "note qu"]


def test_an_arrow_key_that_a_slow_link_splits_is_whole_within_escdelay():
    with play(FORD, "--log", LOG, env={"ESCDELAY": "2000"}) as term:
        term.press(":note ac", until=":note ac")
        for piece in "\x1b[":
            term.send(piece)
            time.sleep(0.4)
        term.press("Db\r", until="step 1 ")
    assert commands() == ["note abc"]


def test_the_driver_of_textual_serve_needs_no_terminal_and_keeps_an_escape():
    typed = b"da9\x1b\r\x1b:hit b 1\rq"
    env = os.environ | {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    command = [GMSCREEN, "play", FORD, "--log", LOG]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as served:
        assert any(b"Roster" in line for line in served.stdout)
        served.communicate(b"D" + len(typed).to_bytes(4, "big") + typed, timeout=20)
    assert (served.returncode, commands()) == (0, ["hit Osric 1"])


def test_opening_is_said_without_drawing_a_step_that_the_same_burst_has_undone():
    with play(FORD, "--log", LOG) as term:
        term.press("da1\r", until="step 1 ")
        term.press("uH", until="Example encounters")
        assert "Opening…".encode() in term.raw


def test_resizing_and_the_mouse():
    with play(FORD, size=(80, 24)) as term:
        term.resize(160, 45)
        term.wait_for(lambda text: "? help" in text.splitlines()[-1] and len(text.splitlines()[1]) == 160)
        term.press("\x1b[<0;6;12M\x1b[<0;6;12m", until="▸e Chief")
        term.press("\x1b[<64;6;12M", until="▸d Bandit 2")


def test_clicks_keep_their_place_in_a_burst():
    chief, osric = (f"\x1b[<0;6;{y}M\x1b[<0;6;{y}m" for y in (12, 8))
    with play(FORD, "--log", LOG, size=(160, 45)) as term:
        term.press(f"{chief}d1\r?\x1b[27u{osric}d2\rd{chief}3\r", until="step 3 ")
    assert commands() == ["hit Chief 1", "hit Osric 2", "hit Chief 3"]


def test_lines_painted_one_by_one_add_up_to_the_whole_screen():
    with play("siege", size=(100, 30)) as term:
        for keys in "da3\r", "jjj", " ", "k" * 9, "nba", "\r", "?", "\x1b", "zz", "\x1b", "R", "h", "R", "u", ":x\r":
            term.send(keys)
            term.settle(0.08)
        painted = term.settle()
        term.resize(101, 31)
        term.settle()
        term.resize(100, 30)
        assert term.settle(0.5) == painted


def test_a_closed_terminal_lets_go_of_the_log():
    with play(FORD, "--log", LOG) as term:
        term.press("da1\r", until="step 1 ")
        term.hang_up()
        term.process.wait(10)
    with play(LOG) as term:
        assert "Resumed at step 1" in term.text


# The program, with recaps that wait until there is a file named `go`.
SLOW_RECAPS = """
import os, time, tui.cli, tui.controllers.reports as reports
def slow(*given, write=reports._recaps):
    while not os.path.exists("go"):
        time.sleep(0.01)
    return write(*given)
reports._recaps = slow
tui.cli.main()
"""


@pytest.mark.parametrize(
    ("keys", "signals", "status"),
    [
        ("q", [signal.SIGTERM, signal.SIGCONT], 0),
        ("", [signal.SIGTERM], 143),
        ("", [signal.SIGHUP, signal.SIGCONT], 129),
        ("", [], 129),
    ],
)
def test_a_recap_is_finished_however_the_program_is_ended(keys, signals, status):
    with Terminal([sys.executable, "-c", SLOW_RECAPS, "play", str(FORD)]) as term:
        term.wait_for("Roster", 30)
        term.press("da1\rW", until="Writing…")
        if keys:
            term.press(keys, until="To carry on")
        if not signals:
            term.hang_up()
        for number in signals:
            term.process.send_signal(number)
        if signals and not keys:
            term.wait_for("To carry on")
        time.sleep(0.2)
        Path("go").touch()
        assert term.process.wait(20) == status
    assert len(list(Path(os.environ["GMSCREEN_HOME"], "recaps").iterdir())) == 2


@pytest.mark.parametrize("stop", [signal.SIGTSTP, signal.SIGSTOP])
def test_a_stopped_program_comes_back_whole_and_still_quits(stop):
    with play(FORD) as term:
        shown = term.settle()
        term.process.send_signal(stop)
        os.waitpid(term.process.pid, os.WUNTRACED)
        term.settle(0.1)
        term.screen.reset()
        term.process.send_signal(signal.SIGCONT)
        term.wait_for(lambda text: text == shown)
        term.press("da1\rq", until="To carry on")
        assert term.process.wait(10) == 0 and term.modes & termios.ECHO


@pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process, which only Linux allows")
def test_a_full_disk_is_said_on_screen_and_the_text_is_kept():
    with play(FORD, "--log", LOG) as term:
        resource.prlimit(term.process.pid, resource.RLIMIT_FSIZE, (LOG.stat().st_size + 50, -1))
        term.press("da3\r", until="did not happen")
        assert ("step 0 " in term.text, commands(), read_log(LOG).torn) == (True, [], b"")
        resource.prlimit(term.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        term.press("\r", until="step 1 ")
    assert commands() == ["hit Mira 3"]


def test_a_bug_restores_the_terminal_and_says_how_to_resume():
    sabotage = "import tui.cli, tui.controllers.play as p; p.PlayController.do_zoom = lambda _: 1 / 0; tui.cli.main()"
    with Terminal([sys.executable, "-c", sabotage, "play", str(FORD), "--log", str(LOG)]) as term:
        term.wait_for("Roster", 30)
        term.press("da1\rz", until="To carry on: gmscreen play a.jsonl")
        assert (term.process.wait(10), LEAVE_ALTERNATE_SCREEN in term.raw, b"Traceback" in term.raw) == (
            70,
            True,
            False,
        )
    assert commands() == ["hit Mira 1"]
    assert "ZeroDivisionError" in next(Path(os.environ["XDG_STATE_HOME"]).rglob("last-crash.txt")).read_text()


def test_control_characters_in_a_log_never_reach_the_terminal():
    data = saved(LOG, "note XX", "mark a XX", "give XX", "roll d6 XX", name="XX", on_defeat="XX").read_bytes()
    LOG.write_bytes(data.replace(b"XX", rb"\u001b]0;pwn\u0007\u009b").replace(b"Mira", rb"M\u001b]0;pwn\r\n"))
    for arguments in ["play", LOG], ["replay", LOG], ["watch", LOG]:
        with Terminal([GMSCREEN, *map(str, arguments)]) as term:
            term.wait_for("pwn", 30)
            term.send("\x1b[F" if "replay" in arguments else ":\x1b[A")
            term.settle()
            assert b"\x1b]0;pwn" not in term.raw and b"pwn\x07" not in term.raw and "\x9b".encode() not in term.raw
    for arguments in (
        ["show"],
        ["show", "--json"],
        ["show", "--players"],
        ["report"],
        ["report", "--format=html"],
        ["run"],
    ):
        printed = gmscreen(arguments[0], LOG, *arguments[1:]).out
        assert "pwn" in printed and not re.search("[\x07\x9b\r\x1b]", printed)


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"NO_COLOR": "1"}, rb"\[[0-9;]*?\b[349][0-8](;[0-9;]*)?m"),
        ({"TERM": "xterm", "COLORTERM": ""}, rb"[34]8;[25];"),
    ],
)
def test_few_or_no_colours(env, forbidden):
    with play(FORD, env=env) as term:
        term.press("dc", until="•c Bandit 1")
        assert not re.search(forbidden, term.raw)


def test_the_editor_gets_the_terminal_and_gives_it_back():
    with Terminal([GMSCREEN], env={"VISUAL": "sed -i s/count:/cuont:/"}) as term:
        term.wait_for("Ambush at the Ford", 30)
        term.press("ambush\x0f", until='did you mean "count"')
        term.press("\x15wolves\r", until="Roster")


def test_ctrl_c_in_the_editor_stops_only_the_editor():
    with Terminal([GMSCREEN], env={"VISUAL": "sh -c 'echo editing; exec sleep 60'"}) as term:
        term.wait_for("Ambush at the Ford", 30)
        term.press("ambush\x0f", until="editing")
        os.killpg(term.process.pid, signal.SIGINT)
        term.wait_for("sh was stopped")
        term.press("\x15wolves\r", until="Roster")


@pytest.mark.parametrize("redirection", ["2>errors", "2>&-"])
def test_the_screen_shows_with_standard_error_sent_elsewhere(redirection):
    with Terminal(["sh", "-c", f'exec "$0" play wolves {redirection}', GMSCREEN]) as term:
        term.wait_for("Roster", 30)
        term.press("o", until="a hero goes down in", timeout=30)
        term.press("da1\rq", until="To carry on")
        assert term.process.wait(10) == 0


def test_the_forecast_fills_in_while_keys_go_on():
    with play("wolves") as term:
        term.press("o", until="a hero goes down in", timeout=30)
        term.press("da1\r", until="Mira takes 1")
        term.wait_for("a hero goes down in", 30)
        term.press("q", until="To carry on")
        assert term.process.wait(10) == 0


def test_a_long_forecast_shows_progress_and_stops_cleanly():
    with Terminal([GMSCREEN, "odds", "wolves", "-n", "100000000"]) as term:
        term.wait_for("0% ", 30)
        term.settle(0.7)
        os.killpg(term.process.pid, signal.SIGINT)
        term.wait_for("Endurance lost")
        assert (term.process.wait(10), "Stopped after" in term.text, "Traceback" in term.text) == (130, True, False)


def test_a_read_only_folder_is_named():
    Path("sealed").mkdir(mode=0o555)
    # Root ignores permissions unless it gives up that power.
    powerless = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    ran = subprocess.run([*powerless, GMSCREEN, "run", FORD, "--log", "sealed/a.jsonl"], capture_output=True, input=b"")
    assert (ran.returncode, ran.stderr) == (2, b"sealed/a.jsonl: cannot write it: Permission denied\n")
