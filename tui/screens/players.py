"""The players' view in a terminal. It draws only from their projection."""

from collections.abc import Iterable

from textual.timer import Timer
from textual.widget import Widget

from encounters.model.text import capitalised
from encounters.session.following import POLL_SECONDS
from encounters.view_models.progress import Tracker
from tui.controllers.players import PlayersController
from tui.input.mode import Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.screens.base import BaseScreen
from tui.text.lines import wrap
from tui.widgets.loot_summary import LootData, LootSummary
from tui.widgets.pane import Box, Pane
from tui.widgets.players import PublicStory, public_roster
from tui.widgets.sheet import SheetView
from tui.widgets.tracker import RoundTracker, TrackerData


class PlayersScreen(BaseScreen[PlayersController]):
    def __init__(self) -> None:
        super().__init__()
        self.tracker, self.roster = RoundTracker(), SheetView()
        self.story, self.loot = PublicStory(), LootSummary()
        self._loot_scroll = Scroll()
        self._polling: Timer | None = None

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self.tracker, id="tracker")
        side = Box(Pane(self.story, id="story"), Pane(self.loot, id="loot"), id="side")
        yield Box(Pane(self.roster, id="public-roster", classes="sheet"), side, classes="columns")

    def show_body(self, prompt: Prompt) -> None:
        # Not on mounting: a slow machine would poll before the screen had its controller.
        self._polling = self._polling or self.set_interval(POLL_SECONDS, lambda: self.controller.poll())
        watcher, scroll = self.controller.watcher, self.controller.scroll
        self.set_class(watcher.view is None, "-waiting")
        if not (view := watcher.view):
            self.roster.show(Sheet("", lambda width: wrap(((watcher.waiting, ""),), width), scroll))
            return
        public = view.tracker
        situation = capitalised(public.situation)
        tracker = Tracker(public.title, public.phases, (situation, "warn") if situation else None, following="")
        self.tracker.show(TrackerData(tracker))
        self.roster.show(Sheet("Roster", lambda width: public_roster(view, width, self.roster.size.height), scroll))
        self.story.show(view.log)
        self.loot.show(LootData("Loot", view.spoils, self._loot_scroll))
