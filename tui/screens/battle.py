"""The four panes, as live play and replay both arrange them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from encounters.model.battle import Battle
from encounters.session.history import History
from encounters.views.spoils import spoils
from encounters.views.words import SEGMENT_NAMES, Told
from tui.entry.desk import Cursor
from tui.entry.dialogs import Page
from tui.entry.mode import Prompt
from tui.lines import BLANK, Line, Patch
from tui.panes.dice_log import DiceLogPane
from tui.panes.frames import box, told_lines
from tui.panes.reference import rule_lines
from tui.panes.roster import Emphasis, RosterPane
from tui.panes.segments import tracker
from tui.screens.screen import Screen

if TYPE_CHECKING:
    from tui.screens.stage import Stage

_ZOOMS = (None, "roster", "log", "loot", "segments")
_WHEEL_LINES = 3


class BattleScreen(Screen):
    loot_title = "Loot"

    def __init__(self, stage: "Stage", history: History, cursor: Cursor) -> None:
        super().__init__(stage)
        self.history, self.cursor = history, cursor
        self.roster, self.log = RosterPane(), DiceLogPane()
        self.zoomed: str | None = None
        self._loot_top = 0

    @property
    def count(self) -> int:
        """How many steps are on show."""
        return len(self.history.steps)

    @property
    def battle(self) -> Battle:
        return self.history.state_at(self.count)

    def emphasis(self, prompt: Prompt) -> Emphasis:
        return Emphasis(self.cursor.on(self.battle), prompt.picked)

    def tracker_lines(self, width: int, height: int) -> list[Line]:
        return tracker(self.battle, "", "The battle is over.", width, height)

    def loot(self) -> Sequence[Told]:
        return spoils(self.battle)

    def empty_roster(self) -> str:
        return "Nobody is here yet."

    def click_step(self, step: int) -> None:
        raise NotImplementedError

    def body(self, prompt: Prompt, width: int, height: int) -> list[Patch]:
        if self.zoomed == "segments":
            rule = box("The rule", rule_lines(self.battle, width - 4), width, height - 6)
            return [Patch(0, 1, width, self.tracker_lines(width, 6) + rule)]
        if self.zoomed and not prompt.sheet:
            whole = self._roster if self.zoomed == "roster" else self._log if self.zoomed == "log" else self._loot
            return [whole(prompt, 0, 1, width, height)]
        top = 5 if width < 110 and height >= 26 else 4
        y, height = top + 1, height - top
        left = width * 5 // 8 if width < 100 else min(width * 56 // 100, 104)
        right = width - left
        patches = [
            Patch(0, 1, width, self.tracker_lines(width, top)),
            self._roster(prompt, 0, y, left, height),
        ]
        if prompt.sheet:
            return [*patches, self.sheet(prompt.sheet, left, y, right, height)]
        lines = told_lines(self.loot(), right - 4)
        share = 3 * height // 4 if self.battle.segment == "aftermath" else height // 2
        loot = max(3, min(max(len(lines) + 2, height // 6), share, height - 7))
        log = self._log(prompt, left, y, right, height - loot)
        return [*patches, log, self._loot(prompt, left, y + height - loot, right, loot, lines)]

    def _roster(self, prompt: Prompt, x: int, y: int, width: int, height: int) -> Patch:
        def click(_: int, row: int) -> None:
            who, mode = self.roster.at(row), self.entry.mode
            if who is not None and not (mode and mode.choose(who)):
                self.cursor.id = who

        lines = self.roster.draw(self.battle, self.emphasis(prompt), width, height, self.empty_roster())
        return Patch(x, y, width, lines, click, lambda turn: self.cursor.move(self.battle, turn, around=False))

    def _log(self, prompt: Prompt, x: int, y: int, width: int, height: int) -> Patch:
        def click(_: int, row: int) -> None:
            if step := self.log.at(row):
                self.click_step(step)

        lines = self.log.draw(self.history.steps, self.count, self.battle, prompt.step, width, height)
        return Patch(x, y, width, lines, click, lambda turn: self.log.scroll(turn * _WHEEL_LINES))

    def _loot(self, _: Prompt, x: int, y: int, width: int, height: int, lines: list[Line] | None = None) -> Patch:
        lines = lines or told_lines(self.loot(), width - 4)
        self._loot_top = top = max(0, min(self._loot_top, len(lines) - height + 2))
        below = len(lines) - top - height + 2
        how = self.keymap.key("newer" if self.zoomed else "zoom")
        note = f"↓{below} more ({how})" if below > 0 else ""
        return Patch(
            x,
            y,
            width,
            box(self.loot_title, lines[top:] or [BLANK], width, height, note),
            None,
            self._scroll_loot,
        )

    def _scroll_loot(self, lines: int) -> None:
        self._loot_top += lines

    def _scroll(self, lines: int) -> None:
        (self._scroll_loot if self.zoomed == "loot" else self.log.scroll)(lines)

    def _move(self, rows: int) -> None:
        if self.zoomed in ("log", "loot"):
            self._scroll(rows)
        else:
            self.cursor.move(self.battle, rows)

    def do_down_row(self) -> None:
        self._move(1)

    def do_up_row(self) -> None:
        self._move(-1)

    def do_older(self) -> None:
        self._scroll(-self.log.page)

    def do_newer(self) -> None:
        self._scroll(self.log.page)

    def do_zoom(self) -> None:
        self.zoomed = _ZOOMS[(_ZOOMS.index(self.zoomed) + 1) % len(_ZOOMS)]

    def do_rule(self) -> None:
        title = f"The rule for {SEGMENT_NAMES[self.battle.segment]}"
        self.entry.mode = Page(self.entry, title, partial(rule_lines, self.battle))

    def do_home(self, _: str = "") -> None:
        self.stage.go_home()

    def do_back(self) -> bool:
        """False if there was nothing to back out of."""
        zoomed, self.zoomed = self.zoomed, None
        return self.log.follow() or zoomed is not None
