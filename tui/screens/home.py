"""The home screen: a list of battles and encounters, and a preview of the selected one."""

from collections.abc import Iterable

from textual.widget import Widget

from tui.controllers.home import HomeController
from tui.controllers.home_list import KINDS, Row, RowKind
from tui.input.mode import LazyLines, Prompt, Sheet
from tui.screens.base import BaseScreen
from tui.text.lines import Line, apart, cells
from tui.widgets.encounter_preview import EncounterPreview, PreviewData
from tui.widgets.pane import Box, Pane
from tui.widgets.sheet import SheetView

_ABOUT: dict[RowKind, str] = {
    "lesson": "A short battle on the real screen, with one instruction at a time. Nothing that you do in it is kept.",
    "settings": "What items do, the house rules, and the price of a defeat. They hold for every encounter.",
    "scratch": "Start with no file: add foes from the bestiary or make them up, then play or save the roster.",
    "new_encounter": "Pick foes and see how hard the fight would be, then save it for the table.",
    "book": "Downloads the free monsters of the System Reference Document from GitHub, into your bestiary.",
    "new_campaign": "A campaign keeps a party from week to week: its wounds, XP, loot and story.",
    "chronicle": "Every battle and what came between, for you or for the players.",
    "file": "Opens in $EDITOR. Any mistake is named when you come back.",
}


def _with_headings(rows: Iterable[Row]) -> list[Row | str]:
    entries: list[Row | str] = []
    section = ""
    for row in rows:
        if KINDS[row.kind].section != section:
            section = KINDS[row.kind].section
            entries += ["", section]
        entries.append(row)
    return entries[1:]


def _line(entry: Row | str, width: int) -> Line:
    """A row's details give way, last first, before its name does."""
    if isinstance(entry, str):
        return ((entry, "head"),)
    parts = entry.detail.split(" · ")
    while parts and cells(entry.name + " · ".join(parts)) > width - 4:
        parts.pop()
    detail = ("✗ has an error", "bad") if entry.problem else (" · ".join(parts), "dim")
    return apart((("✓" if entry.fought else " ", "good"), (f"{entry.name} ", "")), (detail,), width - 1)


class HomeScreen(BaseScreen[HomeController]):
    def __init__(self) -> None:
        super().__init__()
        self.listing, self.preview = SheetView(), EncounterPreview()
        self._previewed: Row | None = None

    def compose_body(self) -> Iterable[Widget]:
        listing = Pane(self.listing, id="battles", classes="sheet")
        yield Box(listing, Pane(self.preview, id="preview"), classes="columns")

    def show_body(self, prompt: Prompt) -> None:
        row = self.controller.row
        self.listing.show(self._sheet(row))
        self.preview.show(self._preview(row) if row else PreviewData())
        if row is not self._previewed:
            self._previewed = row
            # After the frame, so that reading the file never holds the frame up.
            self.call_after_refresh(self.controller.look_at_selected)

    def _sheet(self, selected: Row | None) -> Sheet:
        entries = _with_headings(self.controller.rows)

        def click(index: int) -> None:
            if isinstance(entry := entries[index], Row):
                self.controller.click_row(entry)

        return Sheet(
            "Home",
            lambda width: LazyLines(len(entries), lambda index: _line(entries[index], width)),
            self.controller.scroll,
            selected=entries.index(selected) if selected else None,
            empty="Nothing matches; Esc clears the filter.",
            click=click,
        )

    def _preview(self, row: Row) -> PreviewData:
        if row.problem:
            return PreviewData(row.name, (row.problem, "bad"))
        if row.kind in _ABOUT:
            return PreviewData(row.name, (_ABOUT[row.kind], "plain"))
        if not row.battles:
            return PreviewData(row.name)
        title = str(row.path.parent) if row.path and row.kind == "campaign" else row.name
        forecasts = self.controller.navigator.forecaster.forecasts_of(row.battles)
        battle, begun = next(iter(row.battles.values())), row.kind in ("unfinished", "finished", "binned")
        return PreviewData(title, None, battle, begun, forecasts)
