"""The campaign's story as a page on the screen: last time, or all of it."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from encounters.campaign.counting import in_force, latest_copies
from encounters.campaign.folder import Folder
from encounters.model.errors import Refused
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


def tell_of_reports(keyboard: Keyboard, paths: tuple[Path, Path]) -> None:
    gm, players = paths
    keyboard.say(f"Wrote {gm.name} for you and {players.name} for the players, in {gm.parent}", "good")


def show_story(keyboard: Keyboard, folder: Folder, whole: bool, for_players: bool = False) -> None:
    if not folder.campaign_file:
        raise Refused("only a campaign has a story; the home screen starts one")
    ledger = folder.ledger()
    paragraphs = list(_paragraphs(chronicle_of(ledger, for_players, None if whole else last_time(ledger)), whole))
    if not (whole or for_players):
        paragraphs += _left_unfinished(folder)

    def write() -> None:
        from encounters.views.reports.chronicle_files import write_chronicles

        tell_of_reports(keyboard, write_chronicles(folder))

    show = partial(show_story, keyboard, folder)
    options = [
        Option("p", "the GM's" if for_players else "the players'", partial(show, whole, not for_players)),
        Option("c", "last time" if whole else "chronicle", partial(show, not whole, for_players)),
        Option("w", "write files", write),
    ]
    title = ("The chronicle" if whole else "Last time…") + (", as the players know it" if for_players else "")
    keyboard.mode = Page(keyboard, title, cache(lambda width: wrapped(paragraphs, min(width, 110), 4)), options)
