"""Slow work beside the keyboard: reading an encounter, and forecasting it in other processes."""

import threading
import time
from collections.abc import Callable

from encounters.display.odds import Forecast, Odds
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import Problem

_BATTLES = 5_000
_REPAINT_SECONDS = 0.25
Job = Battle | Callable[[], Battle | None]


class Forecaster:
    """Works on the latest job only. Its thread mostly waits, since a busy one would slow every key."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._job: Job | None = None
        self._result: tuple[Battle, Forecast] | None = None
        self._odds: dict[str, Odds] = {}
        self._asked = threading.Event()
        self._thread: threading.Thread | None = None
        self._closing = False

    def start(self, job: Job) -> None:
        """Forecast a battle, or the one that a function makes."""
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
        result = self._result
        return result[1] if result and result[0] is battle else None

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
            self._odds[game.name] = game.odds(True)
        return self._odds[game.name]

    def _forecast(self, job: Job) -> None:
        battle = job if isinstance(job, Battle) else job()
        if battle is not job:
            self._wake()
        if battle is None:
            return
        try:
            odds = self.odds_for(battle)
            odds.check(battle)
            shown = 0.0
            for forecast in odds.forecast(battle, _BATTLES, seed=0):
                if job is not self._job:
                    return
                if forecast.battles == _BATTLES or time.monotonic() - shown > _REPAINT_SECONDS:
                    shown = time.monotonic()
                    self._result = battle, forecast
                    self._wake()
        except Problem:
            return
