"""Slow work beside the keyboard: reading an encounter, and forecasting it in other processes."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import Problem
from encounters.view_models.odds import Forecast, Odds

_BATTLES = 5_000
# Where several are compared, each is counted this far before any goes further.
_STAGES = 250, 1_000, _BATTLES
_REPAINT_SECONDS = 0.25
Job = Battle | Callable[[], Sequence[Battle]]


class Forecaster:
    """Works on the latest job only. Its thread mostly waits, since a busy one would slow every key."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._job: Job | None = None
        self._results: tuple[tuple[Battle, Forecast], ...] = ()
        self._odds: dict[str, Odds] = {}
        self._asked = threading.Event()
        self._thread: threading.Thread | None = None
        self._closing = False

    def start(self, job: Job) -> None:
        """Forecast a battle, or those that a function makes."""
        if job is not self._job:
            self._job = job
            self._asked.set()
        if not self._thread:
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._job = None

    def forecast_of(self, battle: Battle) -> Forecast | None:
        """What has been counted so far, if it is of this very battle."""
        return next((forecast for counted, forecast in self._results if counted is battle), None)

    def forecasts_of(self, battles: Mapping[str, Battle]) -> tuple[tuple[str, Forecast | None], ...]:
        return tuple((name, self.forecast_of(battle)) for name, battle in battles.items())

    def close(self) -> None:
        self._job, self._closing = None, True
        self._asked.set()
        if self._thread:
            self._thread.join(2)

    def _work(self) -> None:
        while self._asked.wait() and not self._closing:
            self._asked.clear()
            if job := self._job:
                self._forecast(job)
        for odds in self._odds.values():
            odds.close()

    def odds_for(self, battle: Battle) -> Odds:
        game = game_of(battle)
        if game.name not in self._odds:
            # Another thread may get there first.
            self._odds.setdefault(game.name, game.odds(True))
        return self._odds[game.name]

    def _forecast(self, job: Job) -> None:
        battles = [job] if isinstance(job, Battle) else job()
        if not isinstance(job, Battle):
            self._wake()
        stages = _STAGES if len(battles) > 1 else (_BATTLES,)
        for count in stages:
            for battle in battles:
                with suppress(Problem):
                    self._count(job, battle, count)

    def _count(self, job: Job, battle: Battle, count: int) -> None:
        """Play out `count` battles and show the figures as they come, until another job takes this one's place."""
        odds, shown = self.odds_for(battle), 0.0
        odds.check(battle)
        if job is not self._job:
            return
        for forecast in odds.forecast(battle, count, seed=0):
            if job is not self._job:
                return
            known = self.forecast_of(battle)
            due = forecast.battles == count or time.monotonic() - shown > _REPAINT_SECONDS
            if due and not (known and known.battles >= forecast.battles):
                shown = time.monotonic()
                others = [result for result in self._results if result[0] is not battle]
                self._results = (battle, forecast), *others[:2]
                self._wake()
