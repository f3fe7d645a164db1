"""Choosing a foe for an encounter: from the bestiary, or made up."""

import re
from collections.abc import Callable
from functools import partial

from encounters.display.text import NarrationLine
from encounters.game import Game
from encounters.language.names import fuzzy
from encounters.library import values
from encounters.model.combatant import StatBlock
from encounters.model.text import name_key
from tui.input.dialogs import CANCEL, MOVES, moved
from tui.input.editor import Editor
from tui.input.mode import Keyboard, LazyLines, Mode, Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.text.lines import Line
from tui.text.paragraphs import brief_line

_COUNT_LAST = re.compile(rf"(.+) ({values.COUNT})")


class FoePicking(Mode):
    """`chosen` gets a kind, or None for one to be made up, then the name and the count that were typed."""

    def __init__(
        self,
        keyboard: Keyboard,
        game: Game,
        kinds: list[StatBlock],
        chosen: Callable[[StatBlock | None, str, str], None],
    ) -> None:
        self.keyboard, self.game, self.kinds, self.chosen = keyboard, game, kinds, chosen
        self.editor: Editor = Editor()
        self.selected = 0
        self._scroll = Scroll()
        self._narrowed: tuple[str, list[StatBlock]] = "", kinds

    def _typed(self) -> tuple[str, str]:
        text = self.editor.text.strip()
        name, count = values.name_and_count(text)
        found = None if count else _COUNT_LAST.fullmatch(text)
        return (found[1], found[2]) if found else (name, count)

    def _matches(self) -> list[StatBlock]:
        name = self._typed()[0]
        if self._narrowed[0] != name:
            key = name_key(name) if name else ""
            named = [block for block in self.kinds if key in name_key(block.name)]
            self._narrowed = name, fuzzy(name, named, lambda block: block.name)
        return self._narrowed[1]

    def _take(self, index: int) -> None:
        matches = self._matches()
        self.chosen(matches[index] if index < len(matches) else None, *self._typed())
        if self.keyboard.mode is self:
            self.keyboard.mode = None

    def press(self, key: str) -> bool:
        name = self._typed()[0]
        if key == "escape":
            self.keyboard.mode = None
        elif key == "enter":
            self._take(self.selected)
        elif key == "tab":
            self._take(len(self._matches()))
        elif key in MOVES:
            self.selected = moved(self.selected, key, len(self._matches()) + 1)
        elif self.editor.press(key) and self._typed()[0] != name:
            self.selected = 0
        return True

    def prompt(self) -> Prompt:
        matches, name = self._matches(), self._typed()[0]

        def line(width: int, index: int) -> Line:
            if index == len(matches):
                return ((f"+ Make up {name or 'a foe'}", "accent"),)
            return brief_line(self.game.display.bestiary_line(matches[index]), min(24, max(15, width - 24)))

        def lines(width: int) -> LazyLines:
            return LazyLines(len(matches) + 1, partial(line, width))

        sheet = Sheet("Bestiary", lines, self._scroll, self.selected, click=self._take)
        note = NarrationLine("Type part of a name and, for several, a count: wolf 3", "dim")
        hints = ("enter", "add"), ("down", "next"), ("tab", "make one up"), CANCEL
        return Prompt("Add a foe:", self.editor, note, hints=hints, sheet=sheet)
