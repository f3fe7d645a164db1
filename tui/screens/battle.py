"""The four panes, as live play, the party and replay arrange them."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from textual import on
from textual.widget import Widget

from tui.controllers.battle import ZOOMS, BattleController
from tui.input.mode import Prompt, Sheet
from tui.input.pages import rule_lines
from tui.screens.base import BaseScreen
from tui.widgets.dice_log import DiceLog, DiceLogData
from tui.widgets.lines_view import LinesView
from tui.widgets.loot_summary import LootData, LootSummary
from tui.widgets.pane import Box, Overlay, Pane, reveal
from tui.widgets.roster import Roster, RosterData
from tui.widgets.segment_tracker import SegmentTracker, TrackerData
from tui.widgets.sheet import SheetView
from tui.widgets.stat_block import StatBlockData, StatBlockView

C = TypeVar("C", bound=BattleController)
_WHEEL_LINES = 3


class BattleScreen(BaseScreen[C]):
    def __init__(self) -> None:
        super().__init__()
        self.tracker, self.roster, self.stat_block = SegmentTracker(), Roster(), StatBlockView()
        self.dice_log, self.loot = DiceLog(), LootSummary()
        self.stat_pane = Pane(self.stat_block, id="stat-block")
        self.side = Box(Pane(self.dice_log, id="log"), Pane(self.loot, id="loot"), id="side")
        # Over the log and the loot: the bestiary or, with the tracker zoomed, the rule.
        self.side_sheet = Overlay(SheetView(), id="side-sheet", classes="sheet")

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self.tracker, id="tracker")
        yield Box(Pane(self.roster, self.stat_pane, id="roster"), self.side, classes="columns")

    def _arrange(self, classes: dict[str, bool]) -> None:
        """These classes only place panes. Textual would style every widget again, and so draw each afresh."""
        if any(self.has_class(name) != wanted for name, wanted in classes.items()):
            self.update_classes(classes, update=False)
            self.app.stylesheet.update_nodes(self.query("#tracker, #roster, #side, #log, #loot"))

    def show_body(self, prompt: Prompt) -> None:
        controller = self.controller
        battle, display, key = controller.battle, controller.display, controller.keymap.key
        sheet, zoomed = prompt.sheet, None if prompt.sheet else controller.zoomed
        if zoomed == "tracker":
            sheet = Sheet("The rule", partial(rule_lines, battle), controller.rule_scroll)
        self._arrange({"-over": battle.over, **{f"-zoom-{pane}": pane == zoomed for pane in ZOOMS}})
        tracker = TrackerData(controller.tracker(), controller.next_key(), controller.idle(), controller.lead())
        self.tracker.show(tracker)
        before, empty = controller.compared_with(), controller.empty_roster()
        so_far = prompt.unsaved.events if prompt.unsaved else ()
        if prompt.unsaved and prompt.unsaved.battle:
            before, battle = battle, prompt.unsaved.battle
        cursor = controller.cursor.on(battle)
        scroll = controller.roster_scroll
        self.roster.show(RosterData(battle, scroll, cursor, prompt.picked, before, empty, bool(so_far)))
        reveal(self.stat_pane, self.body, cursor is not None)
        if cursor is not None:
            block = display.stat_block(battle, battle.combatants[cursor if prompt.actor is None else prompt.actor])
            rows = self.roster.lines_wanted or len(battle.heroes) + len(battle.foes) + 1
            self.stat_block.show(StatBlockData(block, rows, key("stat_block")))
        steps = controller.history.steps
        self.dice_log.show(DiceLogData(steps, controller.count, battle, controller.log_scroll, prompt.step, so_far))
        more = key("newer" if zoomed else "zoom")
        self.loot.show(LootData(controller.loot_title, tuple(controller.loot()), controller.loot_scroll, more))
        reveal(self.side_sheet, self.side, sheet is not None)
        if sheet:
            self.side_sheet.view.show(sheet)

    @on(LinesView.Clicked, "Roster")
    def _row_clicked(self, message: LinesView.Clicked) -> None:
        self.perform(self.controller.click_row, message.value)

    @on(LinesView.Wheeled, "Roster")
    def _roster_wheeled(self, message: LinesView.Wheeled) -> None:
        self.controller.cursor.move(self.controller.battle, message.value, around=False)

    @on(LinesView.Clicked, "DiceLog")
    def _step_clicked(self, message: LinesView.Clicked) -> None:
        self.perform(self.controller.click_step, message.value)

    @on(LinesView.Wheeled, "DiceLog")
    def _log_wheeled(self, message: LinesView.Wheeled) -> None:
        self.controller.log_scroll.by(message.value * _WHEEL_LINES)

    @on(LinesView.Wheeled, "LootSummary")
    def _loot_wheeled(self, message: LinesView.Wheeled) -> None:
        self.controller.loot_scroll.by(message.value)
