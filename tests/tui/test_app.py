"""The Textual shell, under its own test pilot."""

import pytest
from textual.events import Key

from tests.support import FORD
from tests.support.program import playing
from tui.app import GmScreen, keys_of
from tui.config import THEMES


@pytest.mark.parametrize(
    ("key", "character", "keys"),
    [
        ("colon", ":", [":"]),
        ("shift+space", " ", ["space"]),
        ("shift+a", None, ["A"]),
        ("alt+d", "d", ["escape", "d"]),
        ("alt+shift+u", None, ["escape", "U"]),
        ("ctrl+p", "\x10", ["ctrl+p"]),
        ("shift+tab", None, ["shift+tab"]),
    ],
)
def test_keys_as_terminals_send_them(key, character, keys):
    assert keys_of(Key(key, character)) == keys


async def test_every_theme_can_be_taken_mid_battle():
    app, looks = GmScreen(playing(FORD).stage), set()
    async with app.run_test() as pilot:
        for theme in THEMES:
            await pilot.press(*f":theme {theme}", "enter")
            await pilot.pause()
            looks.add(tuple(segment.style for segment in app.canvas.render_line(6)))
    assert (len(looks), app.return_value) == (len(THEMES), None)
