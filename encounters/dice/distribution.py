"""The exact odds of dice notation."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random

from encounters.dice.notation import OPERATIONS, Handful, Notation
from encounters.dice.source import Dice

# For each total, the number of ways to roll it.
Ways = Counter[int]
# The most pairs of totals, or rolls, to go through. A preview works out odds while the GM types.
_MOST_WORK = 40_000


class _TooLarge(Exception):
    pass


def _combined(left: Ways, right: Ways, operation: Callable[[int, int], int]) -> Ways:
    if len(left) * len(right) > _MOST_WORK:
        raise _TooLarge
    ways = Ways()
    for (a, a_ways), (b, b_ways) in product(left.items(), right.items()):
        ways[operation(a, b)] += a_ways * b_ways
    return ways


def _of_handful(handful: Handful) -> Ways:
    faces = range(1, handful.sides + 1)
    highest_total = handful.count * handful.sides
    if handful.explode or highest_total**2 > 8 * _MOST_WORK:
        raise _TooLarge
    if handful.keep == handful.count:
        ways = Ways([0])
        for _ in range(handful.count):
            ways = _combined(ways, Ways(faces), operator.add)
        return ways
    if handful.sides**handful.count > _MOST_WORK:
        raise _TooLarge
    rolls = product(faces, repeat=handful.count)
    return Ways(sum(sorted(roll, reverse=not handful.lowest)[: handful.keep]) for roll in rolls)


@lru_cache(maxsize=256)
def distribution(notation: Notation) -> dict[int, Fraction] | None:
    """The chance of each total. None if dice explode, it may divide by zero, or there are too many ways to count."""
    stack: list[Ways] = []
    try:
        for token in (notation.tokens[position] for position in notation.postfix):
            if isinstance(token, Handful):
                stack.append(_of_handful(token))
            elif isinstance(token, int):
                stack.append(Ways([token]))
            elif token == "neg":
                stack.append(_combined(Ways([0]), stack.pop(), operator.sub))
            else:
                right = stack.pop()
                stack.append(_combined(stack.pop(), right, OPERATIONS[token]))
    except (_TooLarge, ZeroDivisionError):
        return None
    outcomes = stack[0].total()
    return {total: Fraction(ways, outcomes) for total, ways in stack[0].items()}


def typical(notation: Notation) -> int:
    """A number to stand in for dice: their mean or, if that cannot be worked out, one fixed roll."""
    if odds := distribution(notation):
        return max(0, int(sum(total * chance for total, chance in odds.items())))
    return notation.total(Dice(Random(0)))
