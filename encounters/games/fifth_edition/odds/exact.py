"""Exact chances of single d20 rolls. Every face is counted, and the rules themselves say what it does."""

from collections import defaultdict
from functools import cache, lru_cache

from msgspec.structs import replace

from encounters.dice.distribution import distribution
from encounters.dice.notation import parse_dice
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.creature import Creature, Vitals
from encounters.games.fifth_edition.model.terms import Result, Save, Wish
from encounters.games.fifth_edition.rules.attacks import attack_bonus, result_of
from encounters.games.fifth_edition.rules.d20 import (
    any_hit_is_critical,
    attack_edge,
    death_save_edge,
    fails_unrolled,
    save_edge,
)
from encounters.games.fifth_edition.rules.hit_points import after_death_save

Chances = dict[int, float]
# The most pairs of totals that can be combined without delaying a key.
MOST_WORK = 150_000


class Uncountable(Exception):
    """The dice explode, or are too many to count at once."""


def _faces(lean: int) -> Chances:
    """The chance of each face of a d20, or of the higher or the lower of two."""
    if not lean:
        return dict.fromkeys(range(1, 21), 1 / 20)
    return {face: (2 * face - 1 if lean > 0 else 41 - 2 * face) / 400 for face in range(1, 21)}


@lru_cache(maxsize=256)
def _rolls_with(lean: int, dice: tuple[str, ...]) -> list[tuple[int, int, float]]:
    sums = {0: 1.0}
    for text in dice:
        totals = distribution(parse_dice(text)) or {}
        sums = summed(sums, {total: float(chance) for total, chance in totals.items()})
    return [(face, added, p * q) for face, p in _faces(lean).items() for added, q in sums.items()]


def _rolls(c: Creature, lean: int) -> list[tuple[int, int, float]]:
    """Each face of its d20 with each sum that the dice of its conditions may add, and the chance of the two."""
    return _rolls_with(lean, tuple([condition.dice for condition in c.borne if condition.dice]))


def attack_chances(
    attacker: Creature, target: Creature, attack: FifthAbility, wish: Wish | None
) -> dict[Result, float]:
    chances: dict[Result, float] = {"miss": 0, "hit": 0, "critical": 0}
    bonus, ac, helpless = attack_bonus(attacker, attack), target.ac, any_hit_is_critical(target, attack)
    for face, added, chance in _rolls(attacker, attack_edge(attacker, target, attack, wish).lean):
        chances[result_of(face, face + added + bonus, ac, helpless)] += chance
    return chances


def chance_to_fail(
    c: Creature, save: Save, wish: Wish | None = None, spell: bool = False, concentration: bool = False
) -> float:
    if c.resisting:
        return 0
    if fails_unrolled(c, save):
        return 1
    bonus, rolls = c.save_bonus(save.score), _rolls(c, save_edge(c, save, wish, spell, concentration).lean)
    return round(sum(chance for face, added, chance in rolls if face + added + bonus < save.dc), 12)


def chance_to_pass(bonus: int, lean: int, dc: int) -> float:
    """Of an ability check."""
    return round(sum(chance for face, chance in _faces(lean).items() if face + bonus >= dc), 12)


def chance_to_die(c: Creature) -> float:
    """The chance that a dying hero dies if nobody helps."""

    @cache
    def from_here(successes: int, failures: int) -> float:
        now = replace(c, successes=successes, failures=failures)
        ends: defaultdict[Vitals, float] = defaultdict(float)
        for face, added, chance in _rolls(c, death_save_edge(c).lean):
            ends[after_death_save(now, face, added)] += chance
        return sum(
            chance * (1 if left.status == "dead" else from_here(left.successes, left.failures))
            for left, chance in ends.items()
            if not (left.hp or left.stable)
        )

    return from_here(c.successes, c.failures)


def summed(first: Chances, second: Chances) -> Chances:
    """The chance of each sum of two independent amounts."""
    if len(first) * len(second) > MOST_WORK:
        raise Uncountable
    sums: defaultdict[int, float] = defaultdict(float)
    for a, a_chance in first.items():
        for b, b_chance in second.items():
            sums[a + b] += a_chance * b_chance
    return sums
