"""Help and the rule of the moment, as pages."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from encounters.campaign.folder import Folder
from encounters.campaign.ledger.log_selection import in_force, latest_copies
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.text import counted
from encounters.views.reports.chronicle import Chronicle, chronicle_of, last_time
from tui.input.dialogs import Option, Page
from tui.input.keymap import Action, Context, Keymap, key_name
from tui.input.mode import Keyboard
from tui.text.lines import BLANK, Line, cells, padded, table, wrap, wrapped

_KEYS_WIDTH = 14
PRIMER = (
    ("d c 7 Enter", "After an action's key, letters pick rows and a digit starts the amount"),
    ("d c e 2d6", "Several letters pick several; none takes the row under the cursor"),
    ("* @ e-m / #", "While picking: all foes, all heroes, a run of letters, a name, a number"),
    ("c e Space p", "Space ends the letters where a word follows; its start is enough"),
    ("a b e Enter", "b attacks e; with one letter, the row under the cursor attacks it"),
    ("= 5 t9", "After a command, dice rolled at the table: faces, or t and a total"),
    ("[5] {5}", "In the dice log: a face rolled by the program, and one typed in"),
)


def keys_text(action: Action) -> str:
    return " ".join(map(key_name, action.keys))


def action_line(action: Action, name: str, name_width: int) -> Line:
    return (
        (padded(keys_text(action), _KEYS_WIDTH - 1) + " ", "key"),
        (padded(name, name_width) + "  ", ""),
        (action.summary, "dim"),
    )


def help_lines(keymap: Keymap, context: Context, primer: Sequence[tuple[str, str]], width: int) -> list[Line]:
    lines: list[Line] = []
    if primer:
        column = max(_KEYS_WIDTH, *(cells(keys) + 1 for keys, _ in primer))
        examples: list[Line] = [((padded(keys, column), "key"), (meaning, "")) for keys, meaning in primer]
        lines += [BLANK, (("In short", "title"),), *wrapped(examples, width, column)]
    usage_width = 13 if width < 110 else 40
    for group, actions in groupby(keymap.within(context), lambda action: action.group):
        lines += [BLANK, ((group, "title"),)]
        for action in actions:
            indent = _KEYS_WIDTH if cells(action.usage) > usage_width else _KEYS_WIDTH + usage_width + 2
            lines += wrap(action_line(action, action.usage, usage_width), width, indent)
    return lines[1:]


def rule_lines(battle: Battle, width: int) -> list[Line]:
    page = game_of(battle).display.rule_page(battle)
    paragraphs: list[Line] = [((text, ""),) for text in page.paragraphs]
    paragraphs += [(("House rule: ", "title"), (text, "")) for text in page.house_rules]
    paragraphs += [(("Note: ", "title"), (text, "")) for text in (battle.opening.notes, *battle.notes) if text]
    return [line for paragraph in paragraphs for line in (BLANK, *wrap(paragraph, min(width, 100)))][1:]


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
