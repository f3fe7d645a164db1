"""Recaps and the chronicle, which are read and written while the keys go on."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.campaign.log_selection import in_force, latest_copies
from encounters.model.errors import Refused
from encounters.model.text import counted
from encounters.session.format import AnyLine
from encounters.session.history import History
from encounters.session.log_reader import Log, read_log
from encounters.views.reports.chronicle import Chronicle, chronicle_of, last_time
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Option, Page
from tui.input.mode import Keyboard
from tui.text.lines import BLANK, Line, table, wrapped


# These three run in the background, and import the template library there so that no key waits for it.
def _chronicles(folder: Folder) -> tuple[Path, Path]:
    from encounters.views.reports.rendering import write_chronicles

    return write_chronicles(folder)


def _recaps(folder: Folder, log: Log, lines: list[AnyLine]) -> tuple[Path, Path]:
    from encounters.views.reports.rendering import write_recaps

    as_it_was = Log(log.path, log.header, History(log.header.opening))
    as_it_was.follow(*lines)
    return write_recaps(folder, as_it_was)


def _recaps_of_file(folder: Folder, path: Path) -> tuple[Path, Path]:
    from encounters.views.reports.rendering import write_recaps

    return write_recaps(folder, read_log(path))


def _write(navigator: Navigation, reports: Callable[[], tuple[Path, Path]]) -> None:
    def tell(paths: tuple[Path, Path]) -> None:
        gm, players = paths
        navigator.say(f"Wrote {gm.name} for you and {players.name} for the players, in {gm.parent}", "good")

    navigator.meanwhile("Writing…", reports, tell)


def begin_recaps(navigator: Navigation, log: Log) -> None:
    """Write the recaps of the battle as it is now, while play goes on."""
    _write(navigator, partial(_recaps, navigator.folder, log, log.lines.copy()))


def begin_recaps_of_file(navigator: Navigation, path: Path) -> None:
    """Write the recaps of a battle that is not open."""
    _write(navigator, partial(_recaps_of_file, navigator.folder, path))


def _story_lines(chronicle: Chronicle, whole: bool) -> Iterator[Line]:
    for chapter in chronicle.chapters:
        if chapter.outcome:
            when = f" · {counted(chapter.rounds, 'round')} · {chapter.date:%Y-%m-%d}"
            yield (f"{chapter.title}: ", "head"), (chapter.outcome, chapter.tone), (when, "dim")
            yield ((chapter.who_fought, ""),)
        else:
            yield ((chapter.title, "head"),)
        yield from (((f"  {line.timed_text}", line.tone),) for line in chapter.moments)
        yield from (((f"  {gain}", ""),) for gain in chapter.gains)
        yield from ((("  Note: ", "title"), (note, "dim")) for note in chapter.notes)
        yield BLANK
    if not chronicle.chapters:
        yield from ((("Nothing has happened yet.", "dim"),), BLANK)
    yield (("The party holds ", "title"), (chronicle.holdings, ""))
    yield from (((remark, "warn"),) for remark in chronicle.remarks)
    if whole:
        rows = [["", "", "XP", "Battles", "Won", "Deaths"]]
        for hero in chronicle.heroes.values():
            rows.append([hero.name, hero.standing, *map(str, (hero.xp, hero.battles, hero.victories, hero.deaths))])
        yield from (BLANK, *(((row, ""),) for row in table(rows)))


def _left_unfinished(folder: Folder) -> Iterator[Line]:
    for log in in_force(latest_copies(folder.summaries().good, [])):
        if log.last.step and not log.last.standing:
            yield ("Unfinished: ", "title"), (f"{log.header.opening.name}, in round {log.last.round}", "warn")


def _read_story(folder: Folder, whole: bool, for_players: bool) -> list[Line]:
    ledger = folder.ledger()
    paragraphs = list(_story_lines(chronicle_of(ledger, for_players, None if whole else last_time(ledger)), whole))
    return paragraphs if whole or for_players else [*paragraphs, *_left_unfinished(folder)]


def show_story(navigator: Navigation, keyboard: Keyboard, whole: bool, for_players: bool = False) -> None:
    """The campaign's `whole` chronicle, or only its last time. The page opens at once, and fills when that is read."""
    folder = navigator.folder
    if not folder.campaign_file:
        raise Refused("only a campaign has a story; the home screen starts one")
    show = partial(show_story, navigator, keyboard)
    options = [
        Option("p", "the GM's" if for_players else "the players'", partial(show, whole, not for_players)),
        Option("c", "last time" if whole else "chronicle", partial(show, not whole, for_players)),
        Option("w", "write files", partial(_write, navigator, partial(_chronicles, folder))),
    ]
    title = "The chronicle" if whole else "Last time…"
    if for_players:
        title += ", as the players know it"
    keyboard.mode = page = Page(keyboard, title, lambda width: [], options)

    def fill(paragraphs: list[Line]) -> None:
        page.lines = cache(lambda width: wrapped(paragraphs, min(width, 110), 4))

    navigator.meanwhile("Reading the logs…", partial(_read_story, folder, whole, for_players), fill)
