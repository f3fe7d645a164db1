"""The mouse on each kind of pane, and on scrollbars."""

from textual import events

from tests.support import FORD
from tests.support.program import Gm, mouse, playing
from tests.tui.controllers.test_play import crowd
from tests.tui.controllers.test_replay import replaying


def drag(gm, x, start, stop):
    gm.send(mouse(events.MouseDown, x, start)).look()
    return gm.send(mouse(events.MouseMove, x, stop)).look().send(mouse(events.MouseUp, x, stop))


def bar_of(gm, pane):
    """Where a pane's scrollbar is, if a thumb can be seen in it."""
    strips = gm.look().strips
    for bar in gm.app.screen.query(f"#{pane} > ViewScrollBar"):
        x, y, _, height = bar.region
        cells = [cell for strip in strips[y : y + height] for cell in strip.crop(x, x + 1)]
        if any(cell.text != " " or cell.style.reverse for cell in cells):
            return bar.region
    return None


def test_only_a_pane_with_more_to_see_has_a_scrollbar():
    gm = playing(FORD, *["note x"] * 60)
    assert [pane for pane in ("roster", "log", "loot") if bar_of(gm, pane)] == ["log"]
    assert not bar_of(gm.type("u" * 58), "log")


def test_the_dice_log_is_dragged_to_either_end_and_wheeled():
    gm = playing(FORD, *(f"note entry{n}." for n in range(200)))
    bar = bar_of(gm, "log")
    assert "entry0." in drag(gm, bar.x, bar.bottom - 1, bar.y).text
    assert "entry0." not in gm.wheel(bar.x - 5, bar.y, 1).text and "entry3." in gm.text
    assert "entry199." in drag(gm, bar.x, bar.y, bar.bottom - 1).text


def test_the_roster_is_dragged_and_paged_and_comes_back_to_the_cursor():
    gm = playing(crowd(200))
    bar = bar_of(gm, "roster")
    assert "Orc 20 " in gm.click_at(bar.x, bar.bottom - 1).text
    bar = bar_of(gm, "roster")
    assert "Orc 198" in drag(gm, bar.x, bar.y + 1, bar.bottom + 2).text
    assert "▸   b Osric" in gm.type("j").text


def test_a_click_selects_at_home_and_another_opens():
    gm = Gm()
    gm.navigator.go_home()
    assert "▸ Hungry Wolves" in gm.click("Hungry Wolves").text
    assert "Dice log" in gm.click("▸ Hungry Wolves").text


def test_a_click_runs_a_row_of_the_palette():
    assert playing(FORD).type("<ctrl+p>extend").click("Fight on").type("<enter>").commands == ["extend"]


def test_the_timeline_is_clicked_and_wheeled():
    gm = replaying()
    x, y = gm.size[0] - 2, gm.place_of("■ ending")[1] - 1
    assert "step 8 of 8" in gm.click_at(x, y).text
    assert "step 7 of 8" in gm.wheel(x, y, -1).text


def test_a_change_of_screen_in_the_middle_of_a_drag_lets_go_of_the_mouse():
    gm = playing(FORD, *["note x"] * 60)
    bar = bar_of(gm, "log")
    gm.send(mouse(events.MouseDown, bar.x, bar.bottom - 1)).look()
    gm.type("H").look().send(mouse(events.MouseUp, bar.x, bar.y))
    assert "▸ Hungry Wolves" in gm.click("Hungry Wolves").text
