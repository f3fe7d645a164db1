"""Questions, menus and pages. They are states of the keyboard, so typing ahead into one is safe."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from encounters.commands.names import fuzzy
from encounters.game import Game
from encounters.games import FOLDERS, game_named
from encounters.model.errors import Refused
from encounters.view_models.formatting import NarrationLine
from tui.input.editor import Editor
from tui.input.keymap import Hint, key_name
from tui.input.mode import Keyboard, Mode, Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.text.lines import Line, cells, line_cells, padded

T = TypeVar("T")
CANCEL: Hint = ("escape", "cancel")
_MOST_IN_A_POPUP = 10
MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
# Where nothing is being typed, k and j move too.
MOVES_WITH_LETTERS = MOVES | {"k": -1, "j": 1}


def moved(selected: int, key: str, count: int) -> int:
    """Where a key that moves takes the selection in a list."""
    return max(0, min(count - 1, selected + MOVES_WITH_LETTERS[key]))


class Option(NamedTuple):
    key: str
    label: str
    act: Callable[[], object]


class Choice(Mode):
    """A question with one-key answers. Space never answers; other keys leave it unless it `insists`."""

    def __init__(self, keyboard: Keyboard, question: str, options: Sequence[Option], insists: bool = False) -> None:
        self.keyboard, self.question, self.options, self.insists = keyboard, question, options, insists

    def press(self, key: str) -> bool:
        option = next((option for option in self.options if option.key == key), None)
        if key == "space":
            return True
        if self.insists and not option and key != "escape":
            raise Refused(f"{key_name(key)} is not one of the answers below")
        self.keyboard.mode = None
        if option:
            option.act()
        return option is not None or key == "escape"

    def prompt(self) -> Prompt:
        # Of two keys with one meaning, the first is enough to show.
        keys: dict[str, str] = {}
        for option in self.options:
            keys.setdefault(option.label, option.key)
        hints = [*((key, label) for label, key in keys.items()), ("escape", "not now")]
        return Prompt(note=NarrationLine(self.question, "warn"), hints=hints)


class Question(Mode):
    """Asks for a line of text. If `answer` refuses it, the text stays for fixing."""

    def __init__(
        self, keyboard: Keyboard, label: str, note: str, answer: Callable[[str], object], text: str = ""
    ) -> None:
        self.keyboard, self.label, self.note, self.answer = keyboard, label, note, answer
        self.editor: Editor = Editor(text)

    def press(self, key: str) -> bool:
        if key == "enter":
            self.answer(self.editor.text.strip())
        if key in ("enter", "escape"):
            self.keyboard.leave(self)
        else:
            self.editor.press(key)
        return True

    def prompt(self) -> Prompt:
        return Prompt(self.label, self.editor, NarrationLine(self.note, "dim"), hints=(("enter", "go"), CANCEL))


class Item(NamedTuple):
    """A menu's row. `name` is matched loosely, and `about` by whole phrases."""

    name: str
    about: str
    line: Line
    act: Callable[[], object]


class ListSearch(Mode, Generic[T]):
    """A list that narrows as the GM types. A subclass writes `matches`, `take` and `prompt`."""

    def __init__(self, keyboard: Keyboard, back_to: Mode | None = None) -> None:
        self.keyboard, self.back_to = keyboard, back_to
        self.editor: Editor = Editor()
        self.selected = 0
        self.scroll = Scroll()

    def matches(self) -> Sequence[T]:
        raise NotImplementedError

    def take(self, index: int) -> None:
        """Act on one of the matches. There may be none."""
        raise NotImplementedError

    def press(self, key: str) -> bool:
        if key == "escape":
            self.keyboard.mode = self.back_to
        elif key == "enter":
            self.take(self.selected)
        elif key in MOVES:
            self.selected = moved(self.selected, key, len(self.matches()))
        else:
            self._edit(partial(self.editor.press, key))
        return True

    def paste(self, text: str) -> bool:
        self._edit(partial(self.editor.insert, " ".join(text.split())))
        return True

    def _edit(self, edit: Callable[[], object]) -> None:
        """The selection stays unless the list changes."""
        before = self.matches() if self.selected else None
        edit()
        if self.selected and self.matches() != before:
            self.selected = 0


class Menu(ListSearch[Item]):
    def __init__(self, keyboard: Keyboard, title: str, items: Sequence[Item]) -> None:
        super().__init__(keyboard)
        self.title, self.items = title, items

    def matches(self) -> list[Item]:
        text = self.editor.text.strip().lower()
        loosely = fuzzy(text, self.items, lambda item: item.name)
        in_name = [item for item in loosely if text in item.name.lower()]
        in_about = [item for item in self.items if text in item.about.lower()]
        return list(dict.fromkeys([*in_name, *in_about, *loosely]))

    def take(self, index: int) -> None:
        if matches := self.matches():
            self.keyboard.mode = None
            matches[index].act()

    def prompt(self) -> Prompt:
        lines = [item.line for item in self.matches()]
        empty = "Nothing matches; try fewer letters."
        sheet = Sheet(self.title, lambda _: lines, self.scroll, self.selected, empty, wide=True, click=self.take)
        prompt = Prompt(f"{self.title}:", self.editor, hints=(("enter", "do it"), ("down", "next"), CANCEL))
        if len(self.items) > _MOST_IN_A_POPUP:
            prompt.sheet = sheet
        else:
            # It keeps its size as the list narrows.
            sheet.size = max(cells(empty), *(line_cells(item.line) for item in self.items)), len(self.items)
            prompt.popup = sheet
        return prompt


class Page(Mode):
    """Text to read. A key that is not for scrolling or closing closes it and then acts."""

    def __init__(
        self, keyboard: Keyboard, title: str, lines: Callable[[int], Sequence[Line]], options: Sequence[Option] = ()
    ) -> None:
        self.keyboard, self.title, self.lines, self.options = keyboard, title, lines, options
        self._scroll = Scroll()

    def press(self, key: str) -> bool:
        page = self._scroll.page
        moves = MOVES_WITH_LETTERS | {"pageup": -page, "pagedown": page, "space": page}
        if key in moves and not (key == "space" and self._scroll.at_end):
            self._scroll.by(moves[key])
            return True
        self.keyboard.mode = None
        for option in self.options:
            if option.key == key:
                option.act()
                return True
        return key in ("escape", "enter", "space", "q", "?")

    def prompt(self) -> Prompt:
        hints = [
            ("escape", "close"),
            ("down", "scroll"),
            ("pagedown", "page"),
            *((o.key, o.label) for o in self.options),
        ]
        return Prompt(hints=hints, sheet=Sheet(self.title, self.lines, self._scroll, wide=True))


def ask_game(keyboard: Keyboard, chosen: Callable[[Game], None]) -> None:
    items = []
    for game in map(game_named, FOLDERS):
        line = (padded(game.name, 10), "title"), (game.summary, "dim")
        items.append(Item(game.name, game.summary, line, partial(chosen, game)))
    keyboard.mode = Menu(keyboard, "Game", items)
