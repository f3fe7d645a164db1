"""What a key writes to the terminal."""

from unittest.mock import AsyncMock, patch

import pytest
from textual import events
from textual.geometry import Size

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


def test_a_screen_that_a_key_is_mounting_just_then_is_still_got_ready():
    gm = playing(FORD).look()

    async def both():
        gm.app.switch_mode("replay")
        gm.app.switch_mode("play")
        # No thread is waited for, so that the screen is reached before it has been composed.
        with patch("asyncio.to_thread", AsyncMock()), patch("tui.screens.registry._THE_GMS", ["replay"]):
            await mount_ahead(gm.app)

    gm.run(both())
    assert gm.app.get_screen_stack("replay")[0].side_sheet.parent is not None


def test_a_theme_that_is_typed_in_one_burst_with_a_change_of_screen_shows_at_once():
    gm = playing(FORD).look()
    assert gm.type(":theme light<enter>R").look().app.theme == "gmscreen-light"


def test_opening_is_said_without_drawing_a_step_that_the_same_burst_has_undone():
    # The preview makes the prompt taller than "Opening…" needs.
    gm = playing(FORD, "hit a 1", size=(80, 24)).type(":note " + "long " * 30).look()

    async def say():
        gm.app.screen.say_at_once("Opening…")

    gm.type("<escape>u").written.clear()
    gm.run(say())
    assert "Opening…" in gm.written[0].render_segments(gm.app.console)


def test_a_resize_that_is_out_of_date_when_it_is_handled_starts_no_loop_of_layouts(monkeypatch):
    gm = playing(FORD).look()
    screen, sizes = gm.app.screen, []
    reflow = screen._compositor.reflow

    def counted(root, size):
        sizes.append(size)
        assert len(sizes) < 20, "the layouts go on and on"
        return reflow(root, size)

    monkeypatch.setattr(screen._compositor, "reflow", counted)
    screen.post_message(events.Resize(Size(90, 25), Size(90, 25)))
    gm.look()
    assert set(sizes) == {gm.size}
