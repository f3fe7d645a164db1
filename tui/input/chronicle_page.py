"""The campaign's story as a page on the screen: last time, or all of it."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from encounters.campaign.counting import in_force, latest_copies
from encounters.campaign.folder import Folder
from encounters.model.text import counted
from encounters.views.reports.chronicle import Chronicle, chronicle_of, last_time
from tui.input.dialogs import Option, Page
from tui.input.mode import Keyboard
from tui.text.lines import BLANK, Line, table, wrapped


def _paragraphs(chronicle: Chronicle, whole: bool) -> Iterator[Line]:
    for chapter in chronicle.chapters:
        if chapter.outcome:
            when = f" · {counted(chapter.rounds, 'round')} · {chapter.date:%Y-%m-%d}"
            yield (f"{chapter.title}: ", "head"), (chapter.outcome, chapter.tone), (when, "dim")
            yield ((chapter.who_fought, ""),)
        else:
            yield ((chapter.title, "head"),)
        yield from (((f"  {line.text}", line.tone),) for line in (*chapter.moments, *chapter.fates))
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


def read_story(folder: Folder, whole: bool, for_players: bool) -> list[Line]:
    ledger = folder.ledger()
    paragraphs = list(_paragraphs(chronicle_of(ledger, for_players, None if whole else last_time(ledger)), whole))
    return paragraphs if whole or for_players else [*paragraphs, *_left_unfinished(folder)]


class StoryPage(Page):
    """It is empty until it is given what `read_story` found. `show` opens another, by `whole` and `for_players`."""

    def __init__(
        self,
        keyboard: Keyboard,
        whole: bool,
        for_players: bool,
        show: Callable[[bool, bool], None],
        write: Callable[[], None],
    ) -> None:
        options = [
            Option("p", "the GM's" if for_players else "the players'", partial(show, whole, not for_players)),
            Option("c", "last time" if whole else "chronicle", partial(show, not whole, for_players)),
            Option("w", "write files", write),
        ]
        title = ("The chronicle" if whole else "Last time…") + (", as the players know it" if for_players else "")
        super().__init__(keyboard, title, lambda width: [], options)

    def fill(self, paragraphs: list[Line]) -> None:
        self.lines = cache(lambda width: wrapped(paragraphs, min(width, 110), 4))
