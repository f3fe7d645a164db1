"""Questions, menus and pages. They are states of the keyboard, so typing ahead into one is safe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from encounters.language.names import fuzzy
from encounters.model.errors import Refused
from encounters.views.words import Told
from tui.entry.editor import Editor
from tui.entry.mode import Entry, Mode, Prompt, Sheet
from tui.keymap import Hint, key_name
from tui.lines import Line, fit, tinted

CANCEL: Hint = ("escape", "cancel")
MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


def moved(selected: int, key: str, count: int) -> int:
    """Where one of the `MOVES` takes the selection in a list."""
    return max(0, min(count - 1, selected + MOVES[key]))


def window(selected: int, count: int, height: int) -> range:
    """The rows of a list to show so that the selected one is among them."""
    top = max(0, min(selected - height // 2, count - height))
    return range(top, min(count, top + height))


def selectable(line: Line, selected: bool, width: int) -> Line:
    return tinted(fit((("▸", "accent"), *line), width), "cursor") if selected else ((" ", ""), *line)


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    act: Callable[[], object]


class Choice(Mode):
    """A question with one-key answers. Space never answers; other keys leave it unless it `insists`."""

    def __init__(self, entry: Entry, question: str, options: Sequence[Option], insists: bool = False) -> None:
        self.entry, self.question, self.options, self.insists = entry, question, options, insists

    def press(self, key: str) -> bool:
        option = next((option for option in self.options if option.key == key), None)
        if key == "space":
            return True
        if self.insists and not option and key != "escape":
            raise Refused(f"{key_name(key)} is not one of the answers below")
        self.entry.mode = None
        if option:
            option.act()
        return option is not None or key == "escape"

    def prompt(self) -> Prompt:
        first_keys = {option.label: option.key for option in reversed(self.options)}
        hints = [*((o.key, o.label) for o in self.options if first_keys[o.label] == o.key), ("escape", "not now")]
        return Prompt(note=Told(self.question, "warn"), hints=hints)


class Question(Mode):
    """Asks for a line of text. If `answer` refuses it, the text stays for fixing."""

    def __init__(self, entry: Entry, label: str, note: str, answer: Callable[[str], object], text: str = "") -> None:
        self.entry, self.label, self.note, self.answer = entry, label, note, answer
        self.editor: Editor = Editor(text)

    def press(self, key: str) -> bool:
        if key == "enter":
            self.answer(self.editor.text.strip())
        if key in ("enter", "escape") and self.entry.mode is self:
            self.entry.mode = None
        self.editor.press(key)
        return True

    def prompt(self) -> Prompt:
        return Prompt(self.label, self.editor, Told(self.note, "dim"), hints=(("enter", "go"), CANCEL))


@dataclass(frozen=True)
class Item:
    """A menu's row. `name` is matched loosely, and `about` by whole phrases."""

    name: str
    about: str
    line: Line
    act: Callable[[], object]


class Menu(Mode):
    """A list that narrows as the GM types."""

    def __init__(self, entry: Entry, title: str, items: Sequence[Item]) -> None:
        self.entry, self.title, self.items = entry, title, items
        self.editor: Editor = Editor()
        self.selected = 0
        self._shown = range(0)

    def _matches(self) -> list[Item]:
        text = self.editor.text.strip().lower()
        named = fuzzy(text, self.items, lambda item: item.name)
        close = [item for item in named if text in item.name.lower()]
        told = [item for item in self.items if text in item.about.lower()]
        return list(dict.fromkeys([*close, *told, *named]))

    def press(self, key: str) -> bool:
        matches = self._matches()
        if key == "escape":
            self.entry.mode = None
        elif key == "enter" and matches:
            self.entry.mode = None
            matches[min(self.selected, len(matches) - 1)].act()
        elif key in MOVES:
            self.selected = moved(self.selected, key, len(matches))
        elif self.editor.press(key):
            self.selected = 0
        return True

    def _lines(self, width: int, height: int) -> list[Line]:
        matches = self._matches()
        self._shown = window(self.selected, len(matches), height)
        rows = [selectable(matches[i].line, i == self.selected, width) for i in self._shown]
        return rows or [(("Nothing matches; try fewer letters.", "dim"),)]

    def _click(self, row: int) -> None:
        if 0 <= row < len(self._shown):
            self.selected = self._shown[row]
            self.press("enter")

    def prompt(self) -> Prompt:
        hints = ("enter", "do it"), ("down", "next"), CANCEL
        return Prompt(
            f"{self.title}:",
            self.editor,
            hints=hints,
            sheet=Sheet(self.title, self._lines, True, self._click),
        )


class Page(Mode):
    """Text to read. A key that is not for scrolling or closing closes it and then acts."""

    def __init__(
        self, entry: Entry, title: str, lines: Callable[[int], Sequence[Line]], options: Sequence[Option] = ()
    ) -> None:
        self.entry, self.title, self.lines, self.options = entry, title, lines, options
        self.top, self._height, self._count = 0, 10, 0

    def press(self, key: str) -> bool:
        page = max(1, self._height - 1)
        moves = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page, "space": page}
        if key in moves and not (key == "space" and self.top + self._height >= self._count):
            self.top = max(0, self.top + moves[key])
            return True
        self.entry.mode = None
        for option in self.options:
            if option.key == key:
                option.act()
                return True
        return key in ("escape", "enter", "space", "q", "?")

    def _lines(self, width: int, height: int) -> Sequence[Line]:
        lines = self.lines(width)
        self._height, self._count = height, len(lines)
        self.top = max(0, min(self.top, len(lines) - height))
        shown = lines[self.top : self.top + height]
        below = len(lines) - self.top - height
        return [*shown[:-1], ((f"↓ {below + 1} more lines", "dim"),)] if below > 0 else shown

    def prompt(self) -> Prompt:
        hints = [
            ("escape", "close"),
            ("down", "scroll"),
            ("pagedown", "page"),
            *((o.key, o.label) for o in self.options),
        ]
        return Prompt(hints=hints, sheet=Sheet(self.title, self._lines, True))
