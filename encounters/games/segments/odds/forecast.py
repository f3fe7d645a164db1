"""Many playings of a battle, counted up."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from encounters.dice.source import Dice
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events.harm import Damaged
from encounters.games.segments.odds.tactics import play_out
from encounters.model.errors import Refused
from encounters.rules.roster import rolled_afresh

STALEMATE = "stalemate"
_Z = 1.959964
# The least chance of a death for each word. Heroes going down often is enough for "fair".
_DIFFICULTIES = (("deadly", 0.35), ("hard", 0.12), ("fair", 0.03))
_OFTEN_DOWN = 0.10


class Estimate(NamedTuple):
    """A share or a mean, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass
class Tally:
    """Whole counts only, so that batches add up the same in any order.

    `counts` holds, for each measure, how often each value came up. A hero's measures are keyed by id too.
    """

    battles: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    counts: dict[tuple[str, int | None], Counter[int]] = field(default_factory=dict)

    def __add__(self, other: "Tally") -> "Tally":
        counts = {key: self.counts.get(key, Counter()) + values for key, values in other.counts.items()}
        return Tally(self.battles + other.battles, self.outcomes + other.outcomes, counts)

    def share(self, times: int) -> Estimate:
        """Wilson's interval, which stays honest near 0 and 1."""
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
    """Counts that bring nobody make no battle, and are rolled again."""
    while battle.opening.unrolled:
        fresh = rolled_afresh(battle.opening, dice).begin()
        if fresh.foes:
            return fresh
    return battle


def play_batch(battle: SegmentBattle, seed: int, batch: range) -> Tally:
    dice = Dice(Random(f"{seed}/{batch.start}"))
    heroes = [hero for hero in battle.side("hero") if hero.status != "dead"]
    outcomes: Counter[str] = Counter()
    seen: defaultdict[tuple[str, int | None], list[int]] = defaultdict(list)
    for _ in batch:
        play, last_round = play_out(_with_fresh_foes(battle, dice), dice)
        end = play.battle
        felled = {event.who for event in play.events if type(event) is Damaged and event.felled}
        downs = deaths = endurance = 0
        for hero in heroes:
            now = end.combatants[hero.id]
            down, dead = hero.id in felled or hero.wounds > 0, now.status == "dead"
            seen["downs", hero.id].append(down)
            seen["deaths", hero.id].append(dead)
            seen["xp", hero.id].append(now.xp - hero.xp)
            if not hero.ally:
                downs, deaths, endurance = (
                    downs + down,
                    deaths + dead,
                    endurance + hero.endurance - now.endurance,
                )
        outcomes[end.outcome or STALEMATE] += 1
        seen["downs", None].append(downs)
        seen["deaths", None].append(deaths)
        seen["endurance", None].append(endurance)
        seen["rounds", None].append(last_round)
        seen["money", None].append(end.loot.money)
        seen["items", None].append(sum(end.loot.items.values()))
    return Tally(len(batch), outcomes, {key: Counter(map(int, values)) for key, values in seen.items()})
