"""Recaps and the chronicle, which are read and written while the keys go on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.model.errors import Refused
from encounters.session.format import AnyLine
from encounters.session.history import History
from encounters.session.log_reader import Log
from tui.controllers.navigation import Navigation
from tui.input.mode import Keyboard
from tui.input.pages import StoryPage, read_story


# These two import their templates' library in the background.
def _chronicles(folder: Folder) -> tuple[Path, Path]:
    from encounters.views.reports.rendering import write_chronicles

    return write_chronicles(folder)


def _recaps(folder: Folder, log: Log, lines: list[AnyLine]) -> tuple[Path, Path]:
    from encounters.views.reports.rendering import write_recaps

    as_it_was = Log(log.path, log.header, History(log.header.opening))
    as_it_was.follow(*lines)
    return write_recaps(folder, as_it_was)


def _write(navigator: Navigation, reports: Callable[[], tuple[Path, Path]]) -> None:
    def tell(paths: tuple[Path, Path]) -> None:
        gm, players = paths
        navigator.say(f"Wrote {gm.name} for you and {players.name} for the players, in {gm.parent}", "good")

    navigator.meanwhile("Writing…", reports, tell)


def begin_recaps(navigator: Navigation, log: Log) -> None:
    """Of the battle as it is now, though play goes on while they are written."""
    _write(navigator, partial(_recaps, navigator.folder, log, log.lines.copy()))


def show_story(navigator: Navigation, keyboard: Keyboard, whole: bool, for_players: bool = False) -> None:
    """The campaign's chronicle, or only its last time. The page opens at once, and fills when it has been read."""
    folder = navigator.folder
    if not folder.campaign_file:
        raise Refused("only a campaign has a story; the home screen starts one")
    show, write = partial(show_story, navigator, keyboard), partial(_write, navigator, partial(_chronicles, folder))
    keyboard.mode = page = StoryPage(keyboard, whole, for_players, show, write)
    navigator.meanwhile("Reading the logs…", partial(read_story, folder, whole, for_players), page.fill)
