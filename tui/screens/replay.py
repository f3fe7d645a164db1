"""The replay screen: the four panes over a timeline."""

from collections.abc import Iterable

from textual import on
from textual.timer import Timer
from textual.widget import Widget

from tui.controllers.replay import ReplayController
from tui.input.mode import Prompt
from tui.screens.battle import BattleScreen
from tui.screens.painting import Painter
from tui.widgets.lines_view import LinesView
from tui.widgets.timeline import Timeline, TimelineData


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
