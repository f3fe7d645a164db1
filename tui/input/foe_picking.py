"""Choosing a foe to add: from the bestiary, made up, or pasted as a stat block."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from encounters.campaign.folder import Folder
from encounters.commands.kind_search import KindSearch
from encounters.commands.names import word
from encounters.files import values
from encounters.files.bestiary import Bestiary, Blocks
from encounters.game import Game
from encounters.model.combatant import StatBlock
from encounters.model.errors import Refused, quoted
from encounters.model.text import counted, name_key
from encounters.view_models.formatting import NarrationLine
from tui.input.dialogs import CANCEL, MOVES, ListSearch
from tui.input.editor import Editor
from tui.input.mode import Keyboard, LazyLines, Mode, Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.text.lines import BLANK, Line
from tui.text.paragraphs import brief_line, stat_lines

if TYPE_CHECKING:
    from encounters.importing.batch import Imported


class FoePicking(ListSearch[StatBlock | None]):
    """`chosen` gets a kind, or None for one to be made up, then the name and the count that were typed."""

    def __init__(
        self,
        keyboard: Keyboard,
        game: Game,
        bestiary: Bestiary,
        chosen: Callable[[StatBlock | None, str, str], None],
    ) -> None:
        super().__init__(keyboard)
        self.game, self._bestiary, self.chosen = game, bestiary, chosen
        self.notice_new_foes()

    def notice_new_foes(self) -> None:
        self._bestiary.notice_edits()
        kinds = self._bestiary.blocks.values()
        self._search = KindSearch(self.game.fields, kinds)
        self._offered = {word(block.name): block for block in kinds}
        self.selected = 0

    def finds_no_foe(self) -> bool:
        return self.matches() == [None]

    def _typed(self) -> tuple[str, str]:
        found = self._search.matches(self.editor.text.strip())
        return found.name, found.numbers.strip()

    def matches(self) -> list[StatBlock | None]:
        """The last row is always for making one up."""
        offers = self._search.matches(self.editor.text.strip()).offers
        return [*(self._offered[offer] for offer in offers), None]

    def take(self, index: int) -> None:
        self.chosen(self.matches()[index], *self._typed())
        self.keyboard.leave(self)

    def press(self, key: str) -> bool:
        if key == "tab":
            self.take(-1)
            return True
        return super().press(key)

    def prompt(self) -> Prompt:
        matches, name = self.matches(), self._typed()[0]

        def line(width: int, index: int) -> Line:
            if block := matches[index]:
                return brief_line(self.game.display.bestiary_line(block), min(30, max(15, width - 24)))
            return ((f"+ Make up {name or 'a foe'}", "accent"),)

        def lines(width: int) -> LazyLines:
            return LazyLines(len(matches), partial(line, width))

        sheet = Sheet("Bestiary", lines, self.scroll, self.selected, click=self.take)
        note = NarrationLine(f"Type a name, a type or {self.game.fields.grade} 2, then any count: wolf 3", "dim")
        hints = ("enter", "add"), ("down", "next"), ("tab", "make one up"), CANCEL
        return Prompt("Add a foe:", self.editor, note, hints=hints, sheet=sheet)


class FoePreview(Mode):
    """A pasted stat block, as it was read. Enter hands how many are wanted, as a number or dice, to `accept`."""

    def __init__(self, keyboard: Keyboard, foe: "Imported", pasted_name: str, accept: Callable[[str], object]) -> None:
        self.keyboard, self.foe, self.accept = keyboard, foe, accept
        self._pasted_name = pasted_name
        self.editor: Editor = Editor()
        self._scroll = Scroll()
        self._lines = cache(self._draw)
        block = foe.block
        # A stat block is made from a combatant, so the foe is put in a battle by itself.
        entrant = block.entrant(block.name, name_key(block.name))
        alone = foe.game.fields.opening_type(name="", entrants=(entrant,)).begin()
        self._sheet = foe.game.display.stat_block(alone, alone.combatants[0])

    def _draw(self, width: int) -> list[Line]:
        brief = self.foe.game.display.bestiary_line(self.foe.block)
        return [((brief.numbers, "title"), (f"  {brief.remarks}", "dim")), BLANK, *stat_lines(self._sheet, width)]

    def press(self, key: str) -> bool:
        if key == "enter":
            typed = self.editor.text.strip() or "1"
            try:
                count = values.count_or_dice(typed)
            except ValueError:
                raise Refused(f"{quoted(typed)} is no count; give a whole number or dice") from None
            self.accept(count.text)
        if key in ("enter", "escape"):
            self.keyboard.leave(self)
        elif key in MOVES:
            self._scroll.by({"pageup": -self._scroll.page, "pagedown": self._scroll.page}.get(key, MOVES[key]))
        else:
            self.editor.press(key)
        return True

    def prompt(self) -> Prompt:
        block = self.foe.block
        note = f"{block.name} also goes into your bestiary."
        if name_key(block.name) != name_key(self._pasted_name):
            note = f"Another foe is called {self._pasted_name}, so this one is {block.name} in your bestiary."
        if words := [ability.name for ability in block.abilities if ability.text_only]:
            note += f" {len(words)} of {counted(len(block.abilities), 'ability', 'abilities')} only as text."
        note += "".join(f" {one.block.name} goes there too." for one in self.foe.companions)
        note += "".join(f" {doubt}." for doubt in self.foe.doubts)
        hints = ("enter", "add"), ("0-9", "how many"), ("down", "scroll"), CANCEL
        sheet = Sheet(self._sheet.heading, self._lines, self._scroll, wide=True)
        return Prompt("how many:", self.editor, NarrationLine(note, "good"), hints=hints, sheet=sheet)


def preview_pasted(
    keyboard: Keyboard, folder: Folder, game: Game, text: str, in_use: Blocks, add: Callable[[str, str], object]
) -> bool:
    """False if the text is no stat block. Once its foe is in the bestiary, `add` gets a name and a count."""
    # A name or a short command is spared loading the importers.
    if len(text.split()) < 5 and not text.startswith("{"):
        return False
    from encounters.importing.save import keep_pasted, pasted_foe, under_free_name

    if not (pasted := pasted_foe(folder, game, text)):
        return False
    foe = under_free_name(folder, pasted, in_use)

    def accept(count: str) -> None:
        add(keep_pasted(folder, foe), count)

    keyboard.mode = FoePreview(keyboard, foe, pasted.block.name, accept)
    return True


def refuse_lines(text: str) -> None:
    """Refuse several lines that were pasted into a search: they can only have been meant as a stat block."""
    if text.strip().splitlines()[1:]:
        raise Refused("that is no stat block; copy one whole, from its name to its last action")
