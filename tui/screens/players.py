"""The players' view in a terminal. It draws only from their projection."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil

from textual.widget import Widget

from encounters.model.text import capitalised
from encounters.view_models.combatants import PublicRow
from encounters.view_models.formatting import NarrationLine
from encounters.view_models.progress import Tracker
from encounters.views.players.view import PlayersView
from tui.controllers.players import PlayersController
from tui.input.mode import Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.screens.base import BaseScreen
from tui.text.lines import BLANK, Line, cells, cut_name, fit, padded, wrap, wrapped
from tui.text.paragraphs import digits_of, gauge_line, narration_lines
from tui.widgets.lines_view import LinesView
from tui.widgets.loot_summary import LootData, LootSummary
from tui.widgets.pane import Box, Pane
from tui.widgets.sheet import SheetView
from tui.widgets.tracker import RoundTracker, TrackerData

_NARROWEST_COLUMN = 20


def _name(c: PublicRow, width: int) -> Line:
    return ((padded(cut_name(c.name, width), width + 1), c.side if c.status == "active" else "dim"),)


def _terms(c: PublicRow) -> Line:
    terms = (*c.conditions, *c.remarks)
    return ((f" {', '.join(terms)}", "warn"),) if terms else ()


def _hero_line(c: PublicRow, name_width: int, gauges: Sequence[tuple[int, int]]) -> Line:
    line = _name(c, name_width)
    for gauge, (digits, length) in zip(c.gauges, gauges, strict=True):
        line += (*gauge_line(gauge, digits, length), (" ", ""))
    state = [(figure.value + figure.mark, figure.tone) for figure in c.figures if figure.value]
    if c.status != "active":
        state.append((c.word, c.tone))
    state += [(remark, c.tone) for remark in c.remarks]
    return (*line, *((f"{text} ", tone) for text, tone in state), (", ".join(c.conditions), "warn"))


def _party(view: PlayersView, name_width: int, width: int) -> list[Line]:
    """Those whose numbers are shown, under the titles of their columns."""
    gauges = [(digits_of(gauge), max(4, min(10, width // 8))) for gauge in view.columns.gauges]
    titles = " " * (name_width + 1)
    for gauge, (digits, length) in zip(view.columns.gauges, gauges, strict=True):
        titles += padded(f"{gauge.name} ", digits + length + 2)
    titles += " ".join(f"{figure.mark} {figure.name}".strip() for figure in view.columns.figures)
    heroes = wrapped([_hero_line(c, name_width, gauges) for c in view.combatants if c.gauges], width, 2)
    return [((titles, "dim"),), *heroes] if heroes else []


def _roster(view: PlayersView, width: int, height: int) -> list[Line]:
    name_width = min(max((cells(c.name) for c in view.combatants), default=0), width // 3)
    lines = _party(view, name_width, width)
    others = [c for c in view.combatants if not c.gauges]
    # Nobody scrolls the players' screen, so a crowd goes into columns.
    wanted = ceil(len(others) / max(1, height - len(lines) - 2))
    across = max(1, min(width // _NARROWEST_COLUMN, wanted))
    column = width // across
    name_width = min(name_width, column - 8)
    for side, rows in groupby(others, lambda c: c.side):
        if side == "foe":
            lines.append((("╌" * width, "border"),))
        entries = [fit((*_name(c, name_width), (c.word, c.tone), *_terms(c)), column) for c in rows]
        lines += [sum(entries[i : i + across], BLANK) for i in range(0, len(entries), across)]
    return lines


class PublicStory(LinesView[Sequence[NarrationLine]]):
    """The last lines of the dice log."""

    def draw(self, story: Sequence[NarrationLine], width: int, height: int) -> list[Line]:
        self.title = (("Dice log", "title"),)
        return narration_lines(story, width)[-height:]


class PlayersScreen(BaseScreen[PlayersController]):
    def __init__(self) -> None:
        super().__init__()
        self.tracker, self.roster = RoundTracker(), SheetView()
        self.story, self.loot = PublicStory(), LootSummary()
        self._loot_scroll = Scroll()

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self.tracker, id="tracker")
        side = Box(Pane(self.story, id="story"), Pane(self.loot, id="loot"), id="side")
        yield Box(Pane(self.roster, id="public-roster", classes="sheet"), side, classes="columns")

    def show_body(self, prompt: Prompt) -> None:
        watcher, scroll = self.controller.watcher, self.controller.scroll
        self.set_class(watcher.view is None, "-waiting")
        if not (view := watcher.view):
            self.roster.show(Sheet("", lambda width: wrap(((watcher.waiting, ""),), width), scroll))
            return
        public = view.tracker
        situation = capitalised(public.situation)
        tracker = Tracker(public.title, public.phases, (situation, "warn") if situation else None, following="")
        self.tracker.show(TrackerData(tracker))
        self.roster.show(Sheet("Roster", lambda width: _roster(view, width, self.roster.size.height), scroll))
        self.story.show(view.log)
        self.loot.show(LootData("Loot", view.spoils, self._loot_scroll))
