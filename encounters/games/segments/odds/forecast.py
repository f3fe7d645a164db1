"""Many playings of a battle, counted up."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from encounters.dice.source import Dice
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events.harm import Damaged
from encounters.games.segments.events.spoils import Dropped, EarnedByShares
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.odds.tactics import Playing, play_out
from encounters.model.errors import Refused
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
    counts = {key: Counter(map(int, column)) for key, column in zip(keys, zip(*rows, strict=True), strict=True)}
    return Tally(len(batch), Counter(outcomes), counts)
