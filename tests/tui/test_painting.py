"""What a key writes to the terminal."""

import pytest

from tests.support import FORD
from tests.support.painted import Painted
from tests.support.program import playing
from tests.support.snapshots import snapshot_of
from tui.screens.registry import mount_ahead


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


def test_screens_that_were_mounted_ahead_look_as_those_that_were_not():
    looks = []
    for ahead in False, True:
        gm = playing(FORD, "hit a 1").look()
        if ahead:
            gm.run(mount_ahead(gm.app))
        gm.type(":theme light<enter>").look().run(gm.pilot.pause())
        looks.append([snapshot_of(gm.type(keys).look()) for keys in ("n", "<escape>?", "<escape>R<home>")])
    assert looks[0] == looks[1]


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
