"""What a key writes to the terminal."""

import pytest

from tests.support import FORD
from tests.support.painted import Painted
from tests.support.program import playing
from tui.config import THEMES, Config

LONG_MARK = ":mark foes a-long-condition-that-wraps<enter>"


def corners(rows):
    return tuple((x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph in "╭╮╰╯")


@pytest.mark.parametrize(
    "keys",
    [
        ["z"] * 5,
        [LONG_MARK, "u"],
        [":note " + "long " * 30, "<escape>"],
        ["?", "<escape>", "n", "<escape>"],
        [":hit foes 99<enter>", ":finish<enter>"],
        ["R", "z", "R", "H", "<ctrl+n>"],
        [":hit a 1<enter>", "!", "<escape>"],
    ],
)
def test_every_frame_of_a_key_that_moves_the_panes_shows_them_where_they_end_up(keys):
    gm = playing(FORD, size=(80, 24))
    painted = Painted(gm.look())
    for key in keys:
        painted.check()
        before = gm.rows
        after = gm.type(key).rows
        assert after != before
        assert {corners(frame) for frame in painted.frames() if frame != tuple(before)} == {corners(after)}


def test_the_first_frame_is_whole_and_so_is_the_first_at_a_new_size():
    gm = playing(FORD, size=(80, 24))
    painted = Painted(gm.look())
    assert set(painted.frames()) == {tuple(gm.rows)}
    assert set(Painted(gm.resize((130, 40)).look()).frames()) == {tuple(gm.rows)}


def test_only_what_has_changed_is_written():
    gm = playing(FORD).look()
    gm.written.clear()
    (frame,) = gm.type("d").look().written
    assert "Esc" in frame and "Roster" not in frame and "Osric" not in frame


def test_a_list_that_covers_the_dice_log_leaves_the_other_panes_unwritten():
    gm = playing(FORD, "hit a 1").look()
    gm.written.clear()
    written = "".join(gm.type("!").look().written)
    assert "Said late" in written and "Segments" not in written and "Roster" not in written


def test_the_terminal_is_right_after_each_of_the_keys_that_cover_or_restyle_it():
    gm = playing(FORD, *["note x"] * 40)
    painted = Painted(gm.look())
    for keys in "? <escape> n <escape>:theme<space>light<enter> z z K z z z R H <tab>".split():  # noqa: SIM905
        gm.type(keys).look()
        painted.check()


def test_a_theme_that_is_typed_in_one_burst_with_a_change_of_screen_shows_at_once():
    gm = playing(FORD).look()
    assert gm.type(":theme light<enter>R").look().app.theme == "gmscreen-light"


@pytest.mark.parametrize("theme", THEMES)
def test_every_screen_looks_the_same_whether_its_theme_was_set_at_launch_or_later(theme):
    def colours_after(gm, keys):
        pieces = [piece for row in gm.type(keys).strips for piece in row]
        return {(piece.style.color, piece.style.bgcolor) for piece in pieces if piece.text.strip()}

    at_launch = playing(FORD, config=Config(theme=theme))
    later = playing(FORD, config=Config(theme="light" if theme == "dark" else "dark")).look()
    # Replay's screen is made before the change of theme, and the home screen after it.
    later.type("R").look().type("R").look().type(f":theme {theme}<enter>").look()
    for keys in "", "R", "R", "H":
        assert colours_after(later, keys) == colours_after(at_launch, keys)
