"""The players' view of a log that is being played elsewhere."""

from collections.abc import Sequence

from encounters.session.following import POLL_SECONDS
from encounters.views.players.view import Watcher
from tui.controllers.controller import Controller, Title
from tui.controllers.navigation import Navigation
from tui.input.dialogs import MOVES_WITH_LETTERS
from tui.input.mode import Keyboard
from tui.input.scrolling import Scroll


class PlayersController(Controller):
    context = "players"
    poll_seconds = POLL_SECONDS

    def __init__(self, navigator: Navigation, watcher: Watcher) -> None:
        super().__init__(navigator)
        self.keyboard, self.watcher, self.scroll = Keyboard(), watcher, Scroll()
        watcher.poll()

    def poll(self) -> None:
        if self.watcher.poll():
            self.navigator.wake()

    def title(self) -> Title:
        view = self.watcher.view
        return Title(view.name, view.moment) if view else Title("gmscreen", "players' view")

    def footer_actions(self) -> Sequence[str]:
        return ["quit"]

    def unbound(self, key: str) -> None:
        self.scroll.by(MOVES_WITH_LETTERS.get(key, 0))
