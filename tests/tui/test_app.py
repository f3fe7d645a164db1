"""The Textual shell, under its own test pilot."""

from tests.support import FORD
from tests.support.program import playing
from tui.app import GmScreen
from tui.config import THEMES


async def test_every_theme_can_be_taken_mid_battle():
    app, looks = GmScreen(playing(FORD).navigator), set()
    async with app.run_test() as pilot:
        for theme in THEMES:
            await pilot.press(*f":theme {theme}", "enter")
            await pilot.pause()
            looks.add(tuple(segment.style for segment in app.screen.roster.strips()[0]))
    assert len(looks) == len(THEMES)
