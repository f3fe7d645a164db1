"""Many playings of a battle, counted up."""

import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from encounters.dice.source import Dice
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import Damaged, Dropped, EarnedByShares
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.odds.tactics import Playing, play_out
from encounters.model.errors import Problem, Refused
from encounters.rules.roster import rolled_afresh

STALEMATE = "stalemate"
_Z = 1.959964
# The least chance of a death for each word. Heroes going down often is enough for "fair".
_DIFFICULTIES = (("deadly", 0.35), ("hard", 0.12), ("fair", 0.03))
_OFTEN_DOWN = 0.10
_OF_THE_PARTY = "downs", "deaths", "endurance", "rounds", "money", "items"
_OF_A_HERO = "downs", "deaths", "xp"
# A measure, and the id of the hero whose it is, if it is not the party's.
_Key = tuple[str, int | None]


class Estimate(NamedTuple):
    """A share or a mean, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass
class Tally:
    """Whole counts only, so that batches add up the same in any order.

    `counts` holds, for each measure, how often each value came up.
    """

    battles: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    counts: dict[_Key, Counter[int]] = field(default_factory=dict)

    def __add__(self, other: "Tally") -> "Tally":
        counts = {key: self.counts.get(key, Counter()) + values for key, values in other.counts.items()}
        return Tally(self.battles + other.battles, self.outcomes + other.outcomes, counts)

    def share(self, times: int) -> Estimate:
        """Wilson's interval, which stays accurate near 0 and 1."""
        n, p = self.battles, times / self.battles
        middle = p + _Z**2 / (2 * n)
        margin = _Z * math.sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        scale = 1 + _Z**2 / n
        return Estimate(p, min(p, max(0, (middle - margin) / scale)), max(p, min(1, (middle + margin) / scale)))

    def chance(self, measure: str, who: int | None = None) -> Estimate:
        """How often a measure was not zero."""
        return self.share(self.battles - self.counts[measure, who][0])

    def mean(self, measure: str, who: int | None = None) -> Estimate:
        values, n = self.counts[measure, who].items(), self.battles
        total, squares = sum(v * times for v, times in values), sum(v * v * times for v, times in values)
        margin = _Z * math.sqrt((n * squares - total * total) / (n * n * max(1, n - 1)))
        return Estimate(total / n, total / n - margin, total / n + margin)

    @property
    def difficulty(self) -> str:
        """One word. Most fights are won, so it goes by what they cost."""
        if self.outcomes[STALEMATE] * 2 > self.battles:
            return STALEMATE
        otherwise = "fair" if self.chance("downs").value >= _OFTEN_DOWN else "easy"
        return next((word for word, least in _DIFFICULTIES if self.chance("deaths").value >= least), otherwise)


def check_playable(battle: SegmentBattle) -> None:
    if battle.segment == "aftermath":
        raise Refused("the battle is over, so there is nothing to forecast")
    if not (battle.any_active("hero") and battle.any_active("foe")):
        raise Refused("a forecast needs an active hero and an active foe")


def batches(battle: SegmentBattle, battles: int) -> Iterator[range]:
    """Runs of battle numbers, small enough to show progress. They depend on the battle alone."""
    size = max(1, 1000 // len(battle.combatants))
    first = min(battles, max(1, size // 4))
    yield range(first)
    for start in range(first, battles, size):
        yield range(start, min(battles, start + size))


def _with_fresh_foes(battle: SegmentBattle, dice: Dice) -> SegmentBattle:
    """Roll the foes' counts anew, and again if no foe comes."""
    while battle.opening.unrolled:
        fresh = rolled_afresh(battle.opening, dice).begin()
        if fresh.foes:
            return fresh
    return battle


def _measures(playing: Playing, heroes: Sequence[Fighter]) -> list[int]:
    """What one battle came to: the party's measures, and then each hero's. `heroes` are as they were before it."""
    end = playing.end
    money, items = end.loot.money, sum(end.loot.items.values())
    earned = {}
    for reward in playing.rewards:
        if type(reward) is EarnedByShares:
            earned[reward.who] = reward.xp
        elif type(reward) is Dropped:
            money += reward.found.money
            items += sum(reward.found.items.values())
    felled = {event.who for event in playing.events if type(event) is Damaged and event.felled}
    downs = deaths = endurance = 0
    own: list[int] = []
    for hero in heroes:
        now = end.combatants[hero.id]
        down, dead = hero.id in felled or hero.wounds > 0, now.status == "dead"
        own += down, dead, earned.get(hero.id, 0)
        if not hero.ally:
            downs += down
            deaths += dead
            endurance += hero.endurance - now.endurance
    return [downs, deaths, endurance, playing.last_round, money, items, *own]


def play_batch(battle: SegmentBattle, seed: int, batch: range) -> Tally:
    dice = Dice(Random(f"{seed}/{batch.start}"))
    heroes = [hero for hero in battle.side("hero") if hero.status != "dead"]
    outcomes: list[str] = []
    rows = []
    for _ in batch:
        playing = play_out(_with_fresh_foes(battle, dice), dice)
        outcomes.append(playing.end.outcome or STALEMATE)
        rows.append(_measures(playing, heroes))
    keys: list[_Key] = [(measure, None) for measure in _OF_THE_PARTY]
    keys += [(measure, hero.id) for hero in heroes for measure in _OF_A_HERO]
    counts = {key: Counter(column) for key, column in zip(keys, zip(*rows, strict=True), strict=True)}
    return Tally(len(batch), Counter(outcomes), counts)


# Windows cannot wait on more processes than this.
_MOST_WORKERS = 61
# A limit on battles times combatants. A smaller forecast is over before a process could start.
_TOO_SHORT_TO_SHARE = 10_000


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _start_worker(background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A killed parent cannot shut its workers down."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _play(battle: bytes, seed: int, batch: range) -> Tally:
    return play_batch(pickle.loads(battle), seed, batch)


class Workers:
    """Processes that play batches. In the `background` they leave the caller's core alone."""

    def __init__(self, count: int, background: bool) -> None:
        self._count = min(_MOST_WORKERS, max(1, count) if background else count)
        self._background = background
        self._pool: ProcessPoolExecutor | None = None
        self._submitted = 0

    def _submit(self, battle: bytes, seed: int, batch: range) -> Future[Tally]:
        if not self._pool:
            # Starting a pool asks stderr for its descriptor, which a full-screen app's stand-in lacks.
            with redirect_stderr(sys.__stderr__):
                # Forking saves loading the program again, but is safe only on Linux and with no other thread.
                can_fork = sys.platform == "linux" and threading.active_count() == 1
                context = multiprocessing.get_context("fork" if can_fork else "spawn")
                self._pool = ProcessPoolExecutor(self._count, context, _start_worker, (self._background,))
        self._submitted += 1
        if self._background or self._submitted > self._count:
            return self._pool.submit(_play, battle, seed, batch)
        # A process started now inherits this, so Ctrl+C cannot catch it half loaded.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return self._pool.submit(_play, battle, seed, batch)
        finally:
            signal.signal(signal.SIGINT, before)

    def _backlog(self, left: int, size: int) -> int:
        """How many batches the workers may hold. Near the end it is fewer, so that the caller is not left waiting."""
        return min(3 * self._count, self._count + left // size // 2)

    def forecast(self, battle: SegmentBattle, battles: int, seed: int) -> Iterator[Tally]:
        """The tally as it grows. The last is the same for a seed, however many workers there are."""
        tally, waiting, packed = Tally(), deque[Future[Tally]](), pickle.dumps(battle)
        shared = battles * len(battle.combatants) > _TOO_SHORT_TO_SHARE
        try:
            for batch in batches(battle, battles):
                while waiting and (waiting[0].done() or (self._background and len(waiting) > self._count)):
                    yield (tally := tally + waiting.popleft().result())
                if self._background or (shared and len(waiting) < self._backlog(battles - batch.stop, len(batch))):
                    waiting.append(self._submit(packed, seed, batch))
                else:
                    yield (tally := tally + play_batch(battle, seed, batch))
            while waiting:
                yield (tally := tally + waiting.popleft().result())
        except BrokenExecutor:
            self._pool = None
            raise Problem("a process of the forecast was stopped from outside; run it again") from None
        finally:
            for future in waiting:
                future.cancel()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
