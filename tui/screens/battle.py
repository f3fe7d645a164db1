"""The four panes, as live play, the party and replay arrange them."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from textual import on
from textual.widget import Widget

from encounters.model.battle import Battle
from tui.controllers.battle import BattleController
from tui.input.mode import Prompt, Sheet
from tui.input.pages import rule_lines
from tui.screens.base import BaseScreen
from tui.widgets.dice_log import DiceLog, DiceLogData
from tui.widgets.lines_view import LinesView
from tui.widgets.loot_summary import LootData, LootLine, LootSummary
from tui.widgets.pane import Box, Pane
from tui.widgets.roster import FOLD, Roster, RosterData
from tui.widgets.sheet import SheetView
from tui.widgets.stat_block import StatBlockData, StatBlockView
from tui.widgets.tracker import RoundTracker, RuleData, RuleView, TrackerData

C = TypeVar("C", bound=BattleController)
_WHEEL_LINES = 3


class BattleScreen(BaseScreen[C]):
    def __init__(self) -> None:
        super().__init__()
        self.tracker, self.roster = RoundTracker(), Roster()
        self.dice_log, self.loot, self.loot_line = DiceLog(), LootSummary(), LootLine()
        self.panes = {
            "tracker": Pane(self.tracker, id="tracker"),
            "roster": Pane(self.roster, id="roster"),
            "log": Pane(self.dice_log, id="log"),
            "loot": Pane(self.loot, id="loot"),
        }
        # The stat block is under the roster or, on a wide screen, in a column of its own. There,
        # the rule goes under the roster.
        self.stat_pane = Pane(StatBlockView(), id="stat-block")
        self.stat_column = Pane(StatBlockView(), id="stat-column")
        self.rule_pane = Pane(RuleView(), id="rule")
        self.main = Box(self.panes["roster"], self.stat_pane, self.rule_pane, id="main")
        self.side = Box(self.panes["log"], self.panes["loot"], self.loot_line, id="side")
        # It takes the place of the log and the loot, to show the bestiary or, with the tracker zoomed, the rule.
        self.side_sheet = Pane(SheetView(), id="side-sheet", classes="sheet")
        self.right = Box(self.side, self.side_sheet, id="right")

    def compose_body(self) -> Iterable[Widget]:
        yield self.panes["tracker"]
        yield Box(self.main, self.stat_column, self.right, classes="columns")

    def _arrange(self, zoomed: str | None, has_sheet: bool, coached: bool) -> None:
        battle, wide, tall = self.controller.battle, self.has_class("-wide"), self.has_class("-tall")
        self.side_sheet.display = has_sheet
        self.side.display = not has_sheet
        self.right.display = zoomed != "roster"
        self.main.display = zoomed in (None, "roster")
        for name, pane in self.panes.items():
            pane.display = zoomed in (None, name)
            pane.set_class(zoomed == name, "-zoomed")
        has_stat_block = self.main.display and bool(battle.heroes or battle.foes)
        self.stat_column.display = has_stat_block and wide
        self.stat_pane.display = has_stat_block and not wide and (tall or not coached)
        self.rule_pane.display = wide and not zoomed
        self.panes["roster"].set_class(not (self.stat_pane.display or self.rule_pane.display), "-alone")
        self.main.set_class(zoomed == "roster", "-zoomed")
        self.loot_line.display = not (tall or battle.over or zoomed)
        self.panes["loot"].display &= not self.loot_line.display
        self.panes["loot"].set_class(battle.over, "-over")
        self.body.set_class(battle.opening.downtime, "-party")

    def show_body(self, prompt: Prompt) -> None:
        controller = self.controller
        sheet = prompt.sheet
        zoomed = None if sheet else controller.zoomed
        if zoomed == "tracker":
            sheet = Sheet("The rule", partial(rule_lines, controller.battle), controller.rule_scroll)
        self._arrange(zoomed, has_sheet=sheet is not None, coached=prompt.coaching is not None)
        if sheet:
            self.side_sheet.view.show(sheet)

        tracker = TrackerData(controller.tracker(), controller.next_key(), controller.idle(), controller.lead())
        self.tracker.show(tracker)
        self._show_battle(prompt)
        if self.rule_pane.display:
            page = controller.display.rule_page(controller.battle)
            self.rule_pane.view.show(RuleData(page, controller.battle.opening.notes))
        more_key = controller.keymap.key("newer" if zoomed else "zoom")
        loot = LootData(controller.loot_title, tuple(controller.loot()), controller.loot_scroll, more_key)
        (self.loot_line if self.loot_line.display else self.loot).show(loot)

    def _show_battle(self, prompt: Prompt) -> None:
        """Fill the roster, the stat block and the dice log. They include a step that is still waiting for dice."""
        controller = self.controller
        battle, before = controller.battle, controller.compared_with()
        unsaved = prompt.unsaved.events if prompt.unsaved else ()
        if prompt.unsaved and prompt.unsaved.battle:
            before, battle = battle, prompt.unsaved.battle

        cursor = controller.cursor.on(battle)
        roster = RosterData(
            title=controller.roster_title,
            battle=battle,
            scroll=controller.roster_scroll,
            cursor=cursor,
            unfolded=controller.cursor.unfolded,
            picked=prompt.picked,
            before=before,
            empty=controller.empty_roster(),
            unsaved=bool(unsaved),
        )
        self.roster.show(roster)

        if cursor is not None:
            self._show_stat_block(battle, cursor if prompt.actor is None else prompt.actor)

        steps, scroll_of_log = controller.history.steps, controller.log_scroll
        title, count, changes = controller.log_title, controller.count, controller.changes_after
        self.dice_log.show(DiceLogData(title, steps, count, battle, scroll_of_log, prompt.step, unsaved, changes))

    def _show_stat_block(self, battle: Battle, who: int) -> None:
        controller, key, c = self.controller, self.controller.keymap.key, battle.combatants[who]
        block, keys = controller.display.stat_block(battle, c), controller.ability_keys(battle, who)
        pane = self.stat_column if self.stat_column.display else self.stat_pane
        pane.view.show(StatBlockData(block, keys, f"{key('use')} {c.label}", key("stat_block")))

    @on(LinesView.Clicked, "Roster")
    def _row_clicked(self, message: LinesView.Clicked) -> None:
        if message.value == FOLD:
            self.perform(self.controller.click_fold)
        else:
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
