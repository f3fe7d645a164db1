"""The four panes, as live play, the party and replay arrange them."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from textual import on
from textual.timer import Timer
from textual.widget import Widget

from encounters.model.battle import Battle
from tui.controllers.battle import BattleController
from tui.controllers.replay import ReplayController
from tui.input.mode import Prompt, Sheet
from tui.input.pages import rule_lines
from tui.screens.base import BaseScreen
from tui.screens.painting import Painter
from tui.widgets.dice_log import DiceLog, DiceLogData
from tui.widgets.lines_view import LinesView
from tui.widgets.loot_summary import LootData, LootSummary
from tui.widgets.pane import Box, Overlay, Pane, mount_hidden, reveal
from tui.widgets.roster import Roster, RosterData
from tui.widgets.sheet import SheetView
from tui.widgets.stat_block import StatBlockData, StatBlockView
from tui.widgets.timeline import Timeline, TimelineData
from tui.widgets.tracker import SegmentTracker, TrackerData

C = TypeVar("C", bound=BattleController)
_WHEEL_LINES = 3


class BattleScreen(BaseScreen[C]):
    def __init__(self, painter: Painter) -> None:
        super().__init__(painter)
        self.tracker, self.roster = SegmentTracker(), Roster()
        self.stat_block = StatBlockView(self.roster.lines_wanted)
        self.dice_log, self.loot = DiceLog(), LootSummary()
        self.stat_pane = Pane(self.stat_block, id="stat-block")
        self.panes = {
            "tracker": Pane(self.tracker, id="tracker"),
            "roster": Pane(self.roster, self.stat_pane, id="roster"),
            "log": Pane(self.dice_log, id="log"),
            "loot": Pane(self.loot, id="loot"),
        }
        self.side = Box(self.panes["log"], self.panes["loot"], id="side")
        self._stat_block_of: object = None
        self._polling: Timer | None = None
        self._arranged_for: tuple[str | None, bool] = None, False
        # Over the log and the loot: the bestiary or, with the tracker zoomed, the rule.
        self.side_sheet = Overlay(SheetView(), id="side-sheet", classes="sheet")

    def compose_body(self) -> Iterable[Widget]:
        yield self.panes["tracker"]
        yield Box(self.panes["roster"], self.side, classes="columns")

    def mount_ahead(self) -> None:
        super().mount_ahead()
        mount_hidden(self.side_sheet, self.side)

    def _arrange(self, zoomed: str | None, over: bool) -> None:
        if self._arranged_for == (zoomed, over):
            return
        self._arranged_for = zoomed, over
        self.side.display = zoomed != "roster"
        for name, pane in self.panes.items():
            pane.display = zoomed in (None, name) or (zoomed == "tracker" and name != "roster")
            pane.place_as({"-zoomed": zoomed == name != "log", "-over": over and name == "loot"})

    def show_body(self, prompt: Prompt) -> None:
        controller = self.controller
        if controller.poll_seconds and not self._polling:
            self._polling = self.set_interval(controller.poll_seconds, lambda: self.controller.poll())
        battle, key = controller.battle, controller.keymap.key
        sheet, zoomed = prompt.sheet, None if prompt.sheet else controller.zoomed
        if zoomed == "tracker":
            sheet = Sheet("The rule", partial(rule_lines, battle), controller.rule_scroll)
        self._arrange(zoomed, battle.over)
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
            self._show_stat_block(battle, cursor if prompt.actor is None else prompt.actor)
        steps = controller.history.steps
        self.dice_log.show(DiceLogData(steps, controller.count, battle, controller.log_scroll, prompt.step, so_far))
        more = key("newer" if zoomed else "zoom")
        self.loot.show(LootData(controller.loot_title, tuple(controller.loot()), controller.loot_scroll, more))
        reveal(self.side_sheet, self.side, sheet is not None)
        if sheet:
            self.side_sheet.view.show(sheet)

    def _show_stat_block(self, battle: Battle, who: int) -> None:
        """Like a roster's row, it is the same whatever happens to other combatants."""
        made_from = battle.combatants[who], replace(battle, combatants=())
        if made_from != self._stat_block_of:
            self._stat_block_of = made_from
            block = self.controller.display.stat_block(battle, battle.combatants[who])
            self.stat_block.show(StatBlockData(block, self.controller.keymap.key("stat_block")))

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


class ReplayScreen(BattleScreen[ReplayController]):
    def __init__(self, painter: Painter) -> None:
        super().__init__(painter)
        self.timeline = Timeline()
        self._pace: float | None = None
        self._autoplay: Timer | None = None

    def compose_body(self) -> Iterable[Widget]:
        yield from super().compose_body()
        yield self.timeline

    def show_body(self, prompt: Prompt) -> None:
        super().show_body(prompt)
        replay = self.controller
        self.timeline.show(TimelineData(replay.landmarks, replay.total, replay.position))
        self._play_at(replay.steps_a_second if replay.playing else None)

    def on_screen_suspend(self) -> None:
        self._play_at(None)

    def _play_at(self, pace: float | None) -> None:
        if pace != self._pace:
            if self._autoplay:
                self._autoplay.stop()
            self._pace = pace
            self._autoplay = self.set_interval(1 / pace, self._play_on) if pace else None

    def _play_on(self) -> None:
        self.controller.play_on()

    @on(LinesView.Clicked, "Timeline")
    def _timeline_clicked(self, message: LinesView.Clicked) -> None:
        self.controller.seek(message.value)

    @on(LinesView.Wheeled, "Timeline")
    def _timeline_wheeled(self, message: LinesView.Wheeled) -> None:
        self.controller.seek(self.controller.position + message.value)
