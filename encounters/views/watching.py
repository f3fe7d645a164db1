"""The players' view of a log, kept up to date."""

from itertools import islice

from encounters.model import events as e
from encounters.session.following import Follower
from encounters.session.format import Step
from encounters.session.log_reader import Log
from encounters.views.players import PlayersView, players_view

_SETTING_UP = (
    *(e.Renamed, e.StatsSet, e.PoolsSet, e.Turned, e.Hid, e.Revealed, e.Marked, e.Unmarked, e.Healed, e.Revived),
    *(e.Noted, e.NotesSet, e.Rolled, e.StanceSet, e.Gained, e.Lost, e.XpChanged),
)


def _sets_up(step: Step) -> bool:
    # Taking out the only foe ends a battle and adding another reopens it, yet neither starts a fight.
    if any(isinstance(event, e.Joined | e.Removed) for event in step.events):
        return True
    return all(isinstance(event, _SETTING_UP) for event in step.events)


def _sight(log: Log, count: int) -> PlayersView | None:
    """What players see after so many steps: nothing, while a battle that opened with no foe is being set up."""
    opening = log.header.opening
    from_scratch = not opening.downtime and all(entrant.block.side == "hero" for entrant in opening.entrants)
    if from_scratch and all(map(_sets_up, islice(log.history.steps, count))):
        return None
    return players_view(log, count)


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
