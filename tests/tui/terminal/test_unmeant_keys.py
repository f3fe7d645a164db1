"""No key does what was not meant, through a real pseudo-terminal."""

import signal
import termios

import pytest

from tests.support import FORD
from tests.tui.terminal.test_real_terminal import LEAVE_ALTERNATE_SCREEN, LOG, commands, play


@pytest.fixture
def term():
    with play(FORD, "--log", LOG) as term:
        term.press("da1\r", until="step 1 ")
        yield term


def played(term):
    """The steps after the first, once everything typed so far has been handled."""
    term.press("\x1b[27u:note end\r", until="Note: end")
    assert commands()[0] == "hit Mira 1"
    return commands()[1:-1]


def test_option_with_the_arrows_and_backspace_edits_by_word_and_elsewhere_does_nothing(term):
    term.send(":note one two three\x1bb\x1b[1;3DA\x1bfB\x1b[1;3C four\x1b\x7ffive\r")
    term.send("\x1bf\r\x1bb\x1b\x7f\x1b[1;3D")
    term.send("da9\x1b\rdb9\x1bdb2\r")
    assert played(term) == ["note one AtwoB three five", "hit Osric 2"]


def test_no_modified_key_runs_the_plain_one_or_dismisses_a_question(term):
    assert b"\x1b[>1u" in term.raw and b"\x1b[>25u" not in term.raw
    shift, command, command_u, alt_u, control_enter = (
        f"\x1b[{code}u" for code in ("57441;2", "57444;9", "117;9", "117;3", "13;5")
    )
    term.press(f"{command_u}{alt_u}:stance attack\r:goto brawl\r ", until="Enter rolls their attacks")
    term.send(f"{shift}{command}{command_u}{control_enter}\x1bf\x1b[117~\r")
    term.send(f":note \x1b[0;;{':'.join(str(ord(c)) for c in '小鬼の王が目を覚ます')}u\r")
    assert played(term) == ["stance attack", "goto brawl", "attack heroes,foes", "note 小鬼の王が目を覚ます"]


def test_a_paste_with_an_escape_in_it_stays_a_paste(term):
    term.send("\x1b[200~note a\x1bu\x1b[201~\r")
    assert played(term) == ["note a�u"]


@pytest.mark.parametrize(("ending", "pause"), [("\r", 0), ("\x1b", 0), ("", 0.6)])
def test_a_refused_or_unbound_key_drops_the_letters_after_it(term, ending, pause):
    term.press(f"buy 5 rope{ending}", until="Dropped what was typed next: uy 5 rope")
    term.settle(pause)
    term.send(f"db2\r;u{ending}")
    term.settle(pause)
    term.send("db3\r")
    assert played(term) == ["hit Osric 2", "hit Osric 3"]


def test_an_undo_stays_in_view_until_the_next_step(term):
    term.press("ujdb2", until="damage Osric: 2")
    assert "Undone: hit Mira 1" in term.text
    term.press("\r", until="Osric takes 2")
    assert "Undone" not in term.text


def test_nothing_acts_behind_too_small(term):
    term.resize(40, 10)
    term.wait_for("Too small")
    term.send("udb2\r\x1b[200~hit b 1\x1b[201~\rq")
    term.settle()
    term.resize(120, 40)
    term.wait_for("Roster")
    assert played(term) == []


def test_only_the_left_button_clicks(term):
    y, row = next((y, row) for y, row in enumerate(term.text.splitlines(), 1) if "u undo" in row)
    where = f"{row.index('u undo') + 1};{y}"
    term.send("".join(f"\x1b[<{button};{where}M\x1b[<{button};{where}m" for button in (1, 2)))
    assert played(term) == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_gives_the_terminal_back(term, number):
    term.process.send_signal(number)
    term.wait_for("To carry on")
    assert term.process.wait(10) == 128 + number
    assert LEAVE_ALTERNATE_SCREEN in term.raw and b"\x1b[?1000l" in term.raw
    assert term.modes & termios.ECHO


def test_escape_straight_after_a_refusal_cancels_what_was_refused(term):
    term.send("az\r\x1b[27udb2\r")
    assert played(term) == ["hit Osric 2"]
