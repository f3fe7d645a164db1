"""Choosing a foe for an encounter: from the bestiary, or made up."""

from collections.abc import Callable
from functools import partial

from encounters.display.text import NarrationLine
from encounters.game import Game
from encounters.language.kind_search import KindSearch
from encounters.language.names import word
from encounters.model.combatant import StatBlock
from tui.input.dialogs import CANCEL, MOVES, moved
from tui.input.editor import Editor
from tui.input.mode import Keyboard, LazyLines, Mode, Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.text.lines import Line
from tui.text.paragraphs import brief_line


class FoePicking(Mode):
    """`chosen` gets a kind, or None for one to be made up, then the name and the count that were typed."""

    def __init__(
        self,
        keyboard: Keyboard,
        game: Game,
        kinds: list[StatBlock],
        chosen: Callable[[StatBlock | None, str, str], None],
    ) -> None:
        self.keyboard, self.game, self.chosen = keyboard, game, chosen
        self.editor: Editor = Editor()
        self.selected = 0
        self._scroll = Scroll()
        self._search = KindSearch(game.fields, kinds)
        self._offered = {word(block.name): block for block in kinds}

    def _typed(self) -> tuple[str, str]:
        found = self._search.matches(self.editor.text.strip())
        return found.name, found.numbers.strip()

    def _matches(self) -> list[StatBlock]:
        return [self._offered[offer] for offer in self._search.matches(self.editor.text.strip()).offers]

    def _take(self, index: int) -> None:
        matches = self._matches()
        self.chosen(matches[index] if index < len(matches) else None, *self._typed())
        if self.keyboard.mode is self:
            self.keyboard.mode = None

    def press(self, key: str) -> bool:
        matches = self._matches()
        if key == "escape":
            self.keyboard.mode = None
        elif key == "enter":
            self._take(self.selected)
        elif key == "tab":
            self._take(len(matches))
        elif key in MOVES:
            self.selected = moved(self.selected, key, len(matches) + 1)
        elif self.editor.press(key) and self._matches() != matches:
            self.selected = 0
        return True

    def prompt(self) -> Prompt:
        matches, name = self._matches(), self._typed()[0]

        def line(width: int, index: int) -> Line:
            if index == len(matches):
                return ((f"+ Make up {name or 'a foe'}", "accent"),)
            return brief_line(self.game.display.bestiary_line(matches[index]), min(30, max(15, width - 24)))

        def lines(width: int) -> LazyLines:
            return LazyLines(len(matches) + 1, partial(line, width))

        sheet = Sheet("Bestiary", lines, self._scroll, self.selected, click=self._take)
        note = NarrationLine(f"Type a name, a type or {self.game.fields.grade} 2, then any count: wolf 3", "dim")
        hints = ("enter", "add"), ("down", "next"), ("tab", "make one up"), CANCEL
        return Prompt("Add a foe:", self.editor, note, hints=hints, sheet=sheet)
