"""The preparation screen: the encounter's form, and the battle that it would make."""

from collections.abc import Iterable

from textual.widget import Widget

from encounters.model.battle import Battle
from tui.controllers.prepare import PrepareController
from tui.input.mode import Prompt
from tui.screens.base import BaseScreen
from tui.widgets.encounter_preview import EncounterPreview, PreviewData
from tui.widgets.pane import Box, Pane
from tui.widgets.sheet import SheetView


class PrepareScreen(BaseScreen[PrepareController]):
    def __init__(self) -> None:
        super().__init__()
        self.form, self.preview = SheetView(), EncounterPreview()
        self._forecast: dict[str, Battle] | None = None

    def compose_body(self) -> Iterable[Widget]:
        form = Pane(self.form, id="battles", classes="sheet")
        yield Box(form, Pane(self.preview, id="preview"), classes="columns")

    def show_body(self, prompt: Prompt) -> None:
        self.form.show(prompt.sheet or self.controller.form.sheet())
        self.preview.show(self._preview())
        if self.controller.battles is not self._forecast:
            self._forecast = self.controller.battles
            self.call_after_refresh(self.controller.forecast)

    def _preview(self) -> PreviewData:
        controller = self.controller
        if not (battle := controller.battle):
            return PreviewData("A mistake to mend", (controller.draft.problem, "bad"))
        forecasts = controller.navigator.forecaster.forecasts_of(controller.battles)
        selected = controller.combatant_at(controller.form.row.place)
        block = controller.draft.game.display.stat_block(battle, selected) if selected else None
        return PreviewData("The battle", None, battle, False, forecasts, block)
