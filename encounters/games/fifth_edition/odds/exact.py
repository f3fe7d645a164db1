"""Exact chances of attacks and saves. Every face is counted, and the rules themselves say what it does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import Self

from msgspec.structs import replace

from encounters.dice.distribution import distribution
from encounters.dice.notation import parse_dice
from encounters.dice.source import Dice
from encounters.games.fifth_edition.abilities import FifthAbility
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature, Vitals
from encounters.games.fifth_edition.damage_text import Damage, read_damage
from encounters.games.fifth_edition.rules.attacks import Result, attacks_of, result_of, set_about
from encounters.games.fifth_edition.rules.conditions import concentration_save, held_by, inflict, lose_concentration
from encounters.games.fifth_edition.rules.d20 import attack_edge, fails_unrolled, save_edge
from encounters.games.fifth_edition.rules.hit_points import Defence, after_death_save, defence_of
from encounters.games.fifth_edition.rules.hooks import RULES
from encounters.games.fifth_edition.terms import CONCENTRATING, Save, Wish
from encounters.rules.play import Play

Chances = dict[int, float]
# A battle in which only conditions have changed, and the chance of being in it with each total of damage taken.
_Branch = tuple[FifthBattle, Chances]
# The most pairs of totals that can be combined without delaying a key.
_MOST_WORK = 150_000


class Uncountable(Exception):
    """The dice explode, or are too many to count at once."""


def _faces(lean: int) -> Chances:
    if not lean:
        return dict.fromkeys(range(1, 21), 1 / 20)
    return {face: (2 * face - 1 if lean > 0 else 41 - 2 * face) / 400 for face in range(1, 21)}


@lru_cache(maxsize=256)
def _rolls_with(lean: int, dice: tuple[str, ...]) -> list[tuple[int, int, float]]:
    sums = {0: 1.0}
    for text in dice:
        totals = distribution(parse_dice(text)) or {}
        sums = _summed(sums, {total: float(chance) for total, chance in totals.items()})
    return [(face, added, p * q) for face, p in _faces(lean).items() for added, q in sums.items()]


def _rolls(c: Creature, lean: int) -> list[tuple[int, int, float]]:
    """Each face of its d20 with each sum that the dice of its conditions may add, and the chance of the two."""
    return _rolls_with(lean, tuple([condition.dice for condition in c.conditions if condition.dice]))


def attack_chances(
    attacker: Creature, target: Creature, attack: FifthAbility, wish: Wish | None
) -> dict[Result, float]:
    chances: dict[Result, float] = {"miss": 0, "hit": 0, "critical": 0}
    for face, added, chance in _rolls(attacker, attack_edge(attacker, target, attack, wish).lean):
        chances[result_of(face, added, attacker, target, attack)] += chance
    return chances


def chance_to_fail(c: Creature, save: Save, wish: Wish | None = None, spell: bool = False) -> float:
    if c.resisting:
        return 0
    if fails_unrolled(c, save):
        return 1
    bonus, rolls = c.stats.save_bonus(save.score) + c.modifier, _rolls(c, save_edge(c, save, wish, spell).lean)
    return round(sum(chance for face, added, chance in rolls if face + added + bonus < save.dc), 12)


def chance_to_die(c: Creature) -> float:
    """The chance that a dying hero dies if nobody helps."""

    @cache
    def from_here(successes: int, failures: int) -> float:
        now = replace(c, successes=successes, failures=failures)
        ends: defaultdict[Vitals, float] = defaultdict(float)
        for face, added, chance in _rolls(c, 0):
            ends[after_death_save(now, face, added)] += chance
        return sum(
            chance * (1 if left.status == "dead" else from_here(left.successes, left.failures))
            for left, chance in ends.items()
            if not (left.hp or left.stable)
        )

    return from_here(c.successes, c.failures)


def _summed(first: Chances, second: Chances) -> Chances:
    if len(first) * len(second) > _MOST_WORK:
        raise Uncountable
    sums: defaultdict[int, float] = defaultdict(float)
    for a, a_chance in first.items():
        for b, b_chance in second.items():
            sums[a + b] += a_chance * b_chance
    return sums


def _scaled(chances: Chances, by: float) -> Chances:
    return {total: chance * by for total, chance in chances.items()} if by else {}


@lru_cache(maxsize=256)
def _blows(damage: Damage, defences: tuple[tuple[str, Defence], ...], halved: bool) -> Chances:
    blows = {0: 1.0}
    for kind, defence in defences:
        totals = {0: 1.0}
        for part in damage.parts:
            if part.type == kind:
                if not (exact := distribution(part.amount)):
                    raise Uncountable
                totals = _summed(totals, {total: float(chance) for total, chance in exact.items()})
        taken: defaultdict[int, float] = defaultdict(float)
        for total, chance in totals.items():
            taken[defence.taken(total, halved)] += chance
        blows = _summed(blows, taken)
    return blows


def _changed(battle: FifthBattle, rule: Callable[..., None], *values: object) -> FifthBattle:
    """The battle after a rule that rolls no die."""
    play = Play(battle, Dice(Random(0)), RULES)
    rule(play, *values)
    return play.battle


class Course:
    """All that a run of abilities may do to one target, who drops at `limit` damage or, with None, never."""

    def __init__(self, battle: FifthBattle, target: int, limit: int | None) -> None:
        self._target, self._limit = target, limit
        self._branches: list[_Branch] = [(battle, {0: 1.0})]
        self._involved = {target}
        self._work = 0
        self._dropped = 0.0

    @property
    def chance_to_drop(self) -> float:
        # Rounding could make the certain look only likely.
        return self._dropped if self._branches else 1.0

    @property
    def mean_damage(self) -> float:
        return sum(total * chance for _, taken in self._branches for total, chance in taken.items())

    def follow(self, uses: Sequence[tuple[Creature | None, FifthAbility]], wish: Wish | None = None) -> Self:
        """Each user's ability in turn. With no user, it is as `hit` or `save` gives it."""
        self._involved |= {user.id for user, _ in uses if user}
        for user, ability in uses:
            if user and self._branches:
                self._branches = [(_changed(b, set_about, user.id, ability), taken) for b, taken in self._branches]
            if user and ability.attacks:
                for attack in attacks_of(self._branches[0][0], user, ability) if self._branches else ():
                    self._each(partial(self._attack, user.id, attack, wish))
            else:
                self._each(partial(self._affect, user.id if user else None, ability, wish))
        return self

    def _each(self, step: Callable[[FifthBattle, Chances], Iterable[_Branch]]) -> None:
        """Take a step in every branch, and join those that come to the same conditions."""
        joined: dict[object, _Branch] = {}
        for branch in self._branches:
            for battle, taken in step(*branch):
                key = tuple([battle.combatants[who].conditions for who in self._involved])
                sums = joined.setdefault(key, (battle, {}))[1]
                for total, chance in taken.items():
                    sums[total] = sums.get(total, 0) + chance
        self._branches = [branch for branch in joined.values() if branch[1]]

    def _standing(self, taken: Chances, blows: Chances) -> Chances:
        self._work += len(taken) * len(blows) + 100
        if self._work > _MOST_WORK:
            raise Uncountable
        totals, limit = _summed(taken, blows), self._limit
        if limit is None:
            return totals
        self._dropped += sum([chance for total, chance in totals.items() if total >= limit])
        return {total: chance for total, chance in totals.items() if total < limit}

    def _hurt(self, battle: FifthBattle, taken: Chances, damage: Damage | None, halved: bool) -> Iterator[_Branch]:
        if not (damage and taken):
            yield battle, taken
            return
        c = battle.combatants[self._target]
        kinds = dict.fromkeys(part.type for part in damage.parts)
        blows = _blows(damage, tuple([(kind, defence_of(c, kind, damage.magic)) for kind in kinds]), halved)
        concentrating = c.condition(CONCENTRATING)
        if not (concentrating and (concentrating.modifier_text or held_by(battle, c.id))):
            yield battle, self._standing(taken, blows)
            return
        shaken = {blow: p * chance_to_fail(c, concentration_save(blow)) for blow, p in blows.items() if blow}
        held = {blow: p - shaken.get(blow, 0) for blow, p in blows.items()}
        yield battle, self._standing(taken, held)
        yield _changed(battle, lose_concentration, c.id), self._standing(taken, shaken)

    def _inflicted(self, battle: FifthBattle, user: int | None, ability: FifthAbility) -> FifthBattle:
        if ability.heal:
            raise Uncountable
        if user is None or not ability.conditions:
            return battle
        return _changed(battle, inflict, user, ability, self._target)

    def _affect(
        self, user: int | None, ability: FifthAbility, wish: Wish | None, battle: FifthBattle, taken: Chances
    ) -> Iterator[_Branch]:
        damage, target = read_damage(ability.damage) if ability.damage else None, battle.combatants[self._target]
        fail = chance_to_fail(target, ability.save, wish, spell=user is None) if ability.save else 1
        yield from self._hurt(battle, _scaled(taken, 1 - fail), damage if ability.half else None, halved=True)
        for after, left in self._hurt(battle, _scaled(taken, fail), damage, halved=False):
            yield self._inflicted(after, user, ability), left

    def _attack(
        self, user: int, attack: FifthAbility, wish: Wish | None, battle: FifthBattle, taken: Chances
    ) -> Iterator[_Branch]:
        chances = attack_chances(battle.combatants[user], battle.combatants[self._target], attack, wish)
        yield battle, _scaled(taken, chances["miss"])
        damage = read_damage(attack.damage) if attack.damage else None
        for chance, dealt in (chances["hit"], damage), (chances["critical"], damage and damage.critical()):
            for hurt, left in self._hurt(battle, _scaled(taken, chance), dealt, halved=False):
                after = self._inflicted(hurt, user, attack)
                yield from self._affect(user, attack.on_hit, None, after, left) if attack.on_hit else [(after, left)]


def chance_to_drop(
    battle: FifthBattle, target: Creature, uses: Sequence[tuple[Creature | None, FifthAbility]], wish: Wish | None
) -> float | None:
    """The chance that these take an active target to 0 hit points. None if it cannot be counted."""
    try:
        return Course(battle, target.id, target.hp + target.temp).follow(uses, wish).chance_to_drop
    except Uncountable:
        return None
