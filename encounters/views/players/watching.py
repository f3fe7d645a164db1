"""The players' view of a log, kept up to date."""

from msgspec.structs import replace

from encounters.display.text import NarrationLine
from encounters.session.following import Follower
from encounters.session.format import Amend, Undo
from encounters.session.log_reader import Log
from encounters.views.players.story import fight_start
from encounters.views.players.view import PlayersView, players_view


def _sight(log: Log, count: int) -> PlayersView | None:
    """What players see after so many steps: nothing, while a roster is being prepared."""
    return None if fight_start(log, count) is None else players_view(log, count)


def _correction(log: Log) -> NarrationLine | None:
    """Word that the log's last line took something back. It does not say what: that may have been shown by mistake."""
    last = log.lines[-1] if log.lines else None
    if isinstance(last, Undo):
        return NarrationLine("The GM takes a step back", "warn")
    return NarrationLine("The GM corrects an earlier step", "warn") if isinstance(last, Amend) else None


class Watcher:
    """While `view` is None, `waiting` says why in words that give nothing away."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._battle = ""
        self._seen: PlayersView | None = None
        self.view: PlayersView | None = None
        self.waiting = ""

    def poll(self) -> bool:
        """True if players would see a difference. A secret step makes none, and nor does taking one back."""
        if not self._follower.poll(_sight):
            return False
        log, before = self._follower.log, (self.view, self.waiting)
        seen = _sight(log, len(log.history.steps)) if log else None
        if seen != self._seen:
            self.view = seen
            if log and seen and log.header.battle == self._battle and (correction := _correction(log)):
                self.view = replace(seen, log=(*seen.log, correction))
        self._seen, self._battle = seen, log.header.battle if log else ""
        if seen:
            self.waiting = ""
        elif log or self._follower.missing:
            self.waiting = "Waiting for a battle to begin."
        else:
            self.waiting = "The battle's log cannot be read just now. This view will be back when it can."
        return (self.view, self.waiting) != before
