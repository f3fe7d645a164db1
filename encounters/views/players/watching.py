"""The players' view of a log, kept up to date."""

from encounters.session.following import Follower
from encounters.session.log_reader import Log
from encounters.views.players.story import fight_start
from encounters.views.players.view import PlayersView, players_view


def _sight(log: Log, count: int) -> PlayersView | None:
    """What players see after so many steps: nothing, while a roster is being prepared."""
    return None if fight_start(log, count) is None else players_view(log, count)


class Watcher:
    """While `view` is None, `waiting` says why in words that give nothing away."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self.view: PlayersView | None = None
        self.waiting = ""

    def poll(self) -> bool:
        """True if players would see a difference. A secret step makes none."""
        if not self._follower.poll(_sight):
            return False
        log, before = self._follower.log, (self.view, self.waiting)
        self.view = _sight(log, len(log.history.steps)) if log else None
        if self.view:
            self.waiting = ""
        elif log or self._follower.missing:
            self.waiting = "Waiting for a battle to begin."
        else:
            self.waiting = "The battle's log cannot be read just now. This view will be back when it can."
        return (self.view, self.waiting) != before
