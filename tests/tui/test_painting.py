"""What a key writes to the terminal."""

import pytest

from tests.support import FORD
from tests.support.painted import Painted
from tests.support.program import playing


def frames(gm, keys):
    gm.look().look().written.clear()
    gm.type(keys).look()
    gm.run(gm.pilot.pause(0.05))
    return [update.render_segments(gm.app.console) for update in gm.written]


@pytest.mark.parametrize("keys", ["z", "zz", "zzz", ":mark foes a-long-condition-that-wraps<enter>", "R"])
def test_a_key_that_moves_the_panes_is_one_frame(keys):
    assert len(frames(playing(FORD, size=(80, 24)), keys)) == 1


def test_only_what_has_changed_is_written():
    (frame,) = frames(playing(FORD), "d")
    assert "Esc" in frame and "Roster" not in frame and "Osric" not in frame


def test_the_terminal_is_right_after_each_of_the_keys_that_cover_or_restyle_it():
    gm = playing(FORD, *["note x"] * 40)
    painted = Painted(gm.look())
    for keys in (
        "?",
        "<escape>",
        "n",
        "<escape>",
        ":theme light<enter>",
        "z",
        "z",
        "K",
        "z",
        "z",
        "z",
        "R",
        "H",
        "<tab>",
    ):
        gm.type(keys).look().run(gm.pilot.pause())
        painted.check()
