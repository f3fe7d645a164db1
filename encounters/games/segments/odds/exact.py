"""Exact chances of single rolls, and of dying of wounds."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random
from typing import TypeVar

from encounters.dice.source import Lots, Request
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import Attacked, Challenged, Maneuvered
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.attacks import damage_from
from encounters.games.segments.rules.challenges import ANSWERS
from encounters.games.segments.rules.damage import enough_to_wound, wounds_after
from encounters.games.segments.rules.reactions import reaction_sums, stance_for
from encounters.games.segments.terms import Stance
from encounters.model.abilities import Condition

T = TypeVar("T")
_NO_EXTRA = {0: Fraction(1)}


class TrialDice(Lots):
    """Dice on which whoever starts a challenge fails, so that a trial play lists its rolls and harms nobody."""

    def __init__(self, draw: int = 0) -> None:
        super().__init__(Random(0), draw)

    def roll(self, request: Request) -> int:
        return -(10**12) if request.rating and request.why not in ANSWERS else 1


def _ways(edge: int, die: int, meaning: Callable[[int], T]) -> Counter[T]:
    """For each outcome of a challenge with this edge, how many pairs of faces give it."""
    ways: Counter[T] = Counter()
    for gap in range(1 - die, die):
        ways[meaning(edge + gap)] += die - abs(gap)
    return ways


def _chances(edge: int, battle: SegmentBattle, meaning: Callable[[int], T]) -> dict[T, Fraction]:
    die = battle.opening.rules.die
    return {outcome: Fraction(ways, die * die) for outcome, ways in _ways(edge, die, meaning).items()}


def _edge(trial: Attacked | Challenged | Maneuvered) -> int:
    """What a challenge comes to without its two dice."""
    return trial.result - trial.roll.face + trial.against.face


def reaction_odds(battle: SegmentBattle) -> dict[Stance, Fraction]:
    (_, first), (_, second) = reaction_sums(battle)
    return _chances(first - second, battle, lambda result: stance_for(result, "distant"))


def challenge_odds(battle: SegmentBattle, trial: Challenged | Maneuvered) -> tuple[Fraction, ...]:
    """The chances of over 0, 0 and under 0."""
    chances = _chances(_edge(trial), battle, lambda result: (result > 0) - (result < 0))
    return tuple(chances.get(sign, Fraction()) for sign in (1, 0, -1))


def attack_odds(
    battle: SegmentBattle, trial: Attacked, extra: Mapping[int, Fraction] = _NO_EXTRA
) -> tuple[Fraction, Fraction]:
    """The chances of dealing any damage, and of dealing a mortal wound. `extra` has the odds of an ability's damage."""
    enough = enough_to_wound(battle.combatants[trial.target])
    results = _chances(_edge(trial), battle, int).items()
    hurt = felled = Fraction()
    for (result, chance), (more, likely) in product(results, extra.items()):
        damage = damage_from(result, trial.armor, max(0, more))
        if damage > 0:
            hurt += chance * likely
        if damage >= enough:
            felled += chance * likely
    return hurt, felled


def death_odds(hero: Fighter, die: int) -> Fraction | None:
    """The chance that a wounded hero dies if rounds pass and nobody helps. None while a condition hurts or heals."""
    if any(condition.damage or condition.heal for condition in hero.conditions):
        return None
    return _death_odds(hero.stats.health, hero.wounds, hero.prepared, hero.conditions, die)


@lru_cache(maxsize=1024)
def _death_odds(health: int, wounds: int, prepared: int, conditions: tuple[Condition, ...], die: int) -> Fraction:
    def bonus(rounds_on: int) -> int:
        # Conditions count down before the challenge.
        return health + sum(c.modifier for c in conditions if c.rounds is None or c.rounds > rounds_on)

    @lru_cache
    def fates(bonus: int, wounds: int) -> Counter[int | None]:
        return _ways(bonus - wounds, die, lambda result: wounds_after(result, wounds))

    settled = max([1, *(c.rounds for c in conditions if c.rounds and c.modifier)])
    worst = min(map(bonus, range(1, settled + 1)))
    # Round by round while the bonus still changes, in whole numbers over one denominator.
    dead, living = 0, Counter({wounds: 1})
    for rounds_on in range(1, settled + 1):
        now = bonus(rounds_on) + (prepared if rounds_on == 1 else 0)
        dead, before, living = dead * die * die, living, Counter()
        for had, weight in before.items():
            for left, ways in fates(now, had).items():
                if left is None:
                    dead += weight * ways
                elif left and fates(worst, left)[None]:
                    living[left] += weight * ways
    # From then on a draw changes nothing, so only death and the loss of a wound count.
    chance = Fraction(dead)
    for had, weight in living.items():
        still_here = Fraction(weight)
        while had and still_here and (fate := fates(bonus(settled), had))[None]:
            decisive = die * die - fate[had]
            chance += still_here * Fraction(fate[None], decisive)
            still_here *= Fraction(fate[had - 1], decisive)
            had -= 1
    return chance / Fraction(die * die) ** settled
