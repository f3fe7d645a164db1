"""The exact course of several attacks or saves against one target. The rules themselves say what each outcome does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple, Self

from msgspec.structs import replace

from encounters.dice.distribution import distribution
from encounters.dice.source import Dice
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.damage import Damage, read_damage
from encounters.games.fifth_edition.model.terms import CONCENTRATING, Wish
from encounters.games.fifth_edition.odds.exact import (
    MOST_WORK,
    Chances,
    Uncountable,
    attack_chances,
    chance_to_fail,
    summed,
)
from encounters.games.fifth_edition.rules.attacks import attacks_of, start_using
from encounters.games.fifth_edition.rules.conditions import concentration_save, end_shape, inflict, lose_concentration
from encounters.games.fifth_edition.rules.d20 import is_spell
from encounters.games.fifth_edition.rules.defences import Defence, Share, Taken, defence_of, fortitude_save, share_of
from encounters.games.fifth_edition.rules.hit_points import drain
from encounters.games.fifth_edition.rules.hooks import RULES
from encounters.rules.conditions import cure
from encounters.rules.play import Play

# Playing a rule takes about as long as summing this many pairs of totals.
_WORK_OF_A_RULE = 100
# From a blow that would drop the target, the chance that it stays at 1 HP. None if it has no such chance.
_Survival = Callable[[int], float] | None


class _Branch(NamedTuple):
    """A battle in which the damage is not yet dealt, and the chance of being in it with each total of that damage."""

    battle: FifthBattle
    totals: Chances

    def scaled(self, by: float) -> "_Branch":
        return _Branch(self.battle, {total: chance * by for total, chance in self.totals.items()} if by else {})


def _taken(damage: Damage, kind: str, defence: Defence, halved: bool) -> Chances:
    totals = {0: 1.0}
    for part in damage.parts:
        if part.type == kind:
            if not (exact := distribution(part.amount)):
                raise Uncountable
            totals = summed(totals, {total: float(chance) for total, chance in exact.items()})
    taken: defaultdict[int, float] = defaultdict(float)
    for total, chance in totals.items():
        taken[defence.taken(total, halved)] += chance
    return taken


@lru_cache(maxsize=256)
def _blows(
    damage: Damage, defences: tuple[tuple[str, Defence], ...], halved: bool, watched: frozenset[str]
) -> list[tuple[Taken, Chances]]:
    """Each way that the `watched` types can fall, with the chance of that and of each whole blow."""
    by_kind = {kind: _taken(damage, kind, defence, halved) for kind, defence in defences}
    apart = {kind: by_kind.pop(kind) for kind in sorted(watched & by_kind.keys())}
    others = {0: 1.0}
    for taken in by_kind.values():
        others = summed(others, taken)
    if prod(map(len, apart.values())) * len(others) > MOST_WORK:
        raise Uncountable
    ways: list[tuple[Taken, Chances]] = []
    for amounts in product(*apart.values()):
        parts = dict(zip(apart, amounts, strict=True))
        ways.append((parts, summed({sum(amounts): prod(apart[k][n] for k, n in parts.items())}, others)))
    return ways


class Course:
    """All that a run of abilities may do to one target. Unless it `drops`, it goes on past 0 HP."""

    def __init__(self, battle: FifthBattle, target: int, drops: bool = True, critical: bool = False) -> None:
        self._target, self._drops, self._critical = target, drops, critical
        self._branches = [_Branch(battle, {0: 1.0})]
        self._involved = {target}
        self._work = 0
        self._dropped = 0.0

    @property
    def chance_to_drop(self) -> float:
        # Rounding could make the certain look only likely.
        return self._dropped if self._branches else 1.0

    @property
    def mean_damage(self) -> float:
        return sum(total * chance for _, totals in self._branches for total, chance in totals.items())

    def follow(self, uses: Sequence[tuple[Creature | None, FifthAbility]], wish: Wish | None = None) -> Self:
        """Each user's ability in turn. With no user, it is as `hit` or `save` gives it."""
        self._involved |= {user.id for user, _ in uses if user}
        for user, ability in uses:
            if not self._branches:
                break
            if user:
                self._branches = [self._changed(branch, start_using, user.id, ability) for branch in self._branches]
            if user and ability.attacks:
                for attack in attacks_of(self._branches[0].battle, user, ability):
                    self._each(partial(self._attack, user.id, attack, wish))
            else:
                self._each(partial(self._affect, user, ability, wish, None))
        return self

    def _each(self, step: Callable[[_Branch], Iterable[_Branch]]) -> None:
        """Take a step in every branch, and join those that come to the same state."""
        joined: dict[object, _Branch] = {}
        for branch in self._branches:
            for battle, totals in step(branch):
                target = battle.combatants[self._target]
                conditions = [battle.combatants[who].conditions for who in self._involved]
                key = target.stats, target.vitals, target.resisting, *conditions
                sums = joined.setdefault(key, _Branch(battle, {})).totals
                for total, chance in totals.items():
                    sums[total] = sums.get(total, 0) + chance
        self._branches = [branch for branch in joined.values() if branch.totals]

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise Uncountable

    def _changed(self, branch: _Branch, rule: Callable[..., None], *values: object) -> _Branch:
        """A branch after a rule that rolls no die."""
        play = Play(branch.battle, Dice(Random(0)), RULES)
        rule(play, *values)
        was, now = (battle.combatants[self._target] for battle in (branch.battle, play.battle))
        if not self._drops or now.vitals == was.vitals:
            return _Branch(play.battle, branch.totals)
        if now.status != "active":
            self._dropped += sum(branch.totals.values())
            return _Branch(play.battle, {})
        # The rule took hit points that the damage may have taken already.
        totals: defaultdict[int, float] = defaultdict(float)
        for total, chance in branch.totals.items():
            temp, hp = max(0, was.temp - total), was.hp - max(0, total - was.temp)
            totals[now.hp + now.temp - min(temp, now.temp) - min(hp, now.hp)] += chance
        return _Branch(play.battle, totals)

    def _standing(self, branch: _Branch, blows: Chances, survival: _Survival) -> _Branch:
        """After a blow, with only the totals that leave the target standing. The rest count as dropped."""
        self._spend(len(branch.totals) * len(blows) + _WORK_OF_A_RULE)
        c, totals = branch.battle.combatants[self._target], summed(branch.totals, blows)
        if not self._drops:
            return _Branch(branch.battle, totals)
        limit = c.hp + c.temp
        standing = {total: chance for total, chance in totals.items() if total < limit}
        self._dropped += sum([chance for total, chance in totals.items() if total >= limit])
        if survival:
            for blow, chance in blows.items():
                felling = chance * sum([p for total, p in branch.totals.items() if total + blow >= limit])
                if felling and (spared := felling * survival(blow)):
                    standing[limit - 1] = standing.get(limit - 1, 0) + spared
                    self._dropped -= spared
        return _Branch(branch.battle, standing)

    def _landed(self, branch: _Branch, blows: Chances, survival: _Survival) -> Iterator[_Branch]:
        """After a blow, which ends a shape if it takes the last of that shape's hit points."""
        c = branch.battle.combatants[self._target]
        if not c.shape or c.shape.keep:
            yield from self._struck(branch, blows, survival)
            return
        hardest = max(blows)
        safe = {total: p for total, p in branch.totals.items() if total + hardest < c.temp}
        yield from self._struck(_Branch(branch.battle, safe), blows, survival)
        for total in branch.totals.keys() - safe.keys():
            one = _Branch(branch.battle, {total: branch.totals[total]})
            yield from self._struck(one, {blow: p for blow, p in blows.items() if total + blow < c.temp}, survival)
            ending = {blow: p for blow, p in blows.items() if total + blow >= c.temp}
            yield from self._struck(one, ending, survival, ends_shape=True)

    def _struck(
        self, branch: _Branch, blows: Chances, survival: _Survival, ends_shape: bool = False
    ) -> Iterator[_Branch]:
        """After a blow, and the save to concentrate that it calls for."""

        def after(blows: Chances) -> _Branch:
            standing = self._standing(branch, blows, survival)
            return self._changed(standing, end_shape, self._target) if ends_shape else standing

        battle = after({}).battle if ends_shape else branch.battle
        c = battle.combatants[self._target]
        if not self._rests_on_concentration(battle):
            yield after(blows)
            return
        fail = partial(chance_to_fail, c, concentration=True)
        shaken = {blow: p * fail(concentration_save(blow)) for blow, p in blows.items() if blow}
        yield after({blow: p - shaken.get(blow, 0) for blow, p in blows.items()})
        yield self._changed(after(shaken), lose_concentration, c.id)

    def _rests_on_concentration(self, battle: FifthBattle) -> bool:
        """Whether the end of the target's concentration would change anything that is counted."""
        if not battle.combatants[self._target].condition(CONCENTRATING):
            return False

        def state(battle: FifthBattle) -> list[object]:
            involved = [battle.combatants[who] for who in self._involved]
            return [(c.stats, c.vitals, c.effects, [b for b in c.borne if b.modifier_text]) for c in involved]

        return state(battle) != state(self._changed(_Branch(battle, {}), lose_concentration, self._target).battle)

    def _hurt(
        self, branch: _Branch, damage: Damage | None, share: Share, critical: bool, drains: Iterable[str]
    ) -> Iterator[tuple[_Branch, Taken]]:
        """Each outcome of some damage, with as much of what was taken as any of the `drains` needs."""
        if not (damage and branch.totals) or share == "none":
            yield branch, {}
            return
        c = branch.battle.combatants[self._target]
        kinds = dict.fromkeys(part.type for part in damage.parts)
        watched = {"radiant"} if c.stats.fortitude else set()
        if self._feels_drain(c):
            for drained in filter(None, drains):
                watched.update(kinds if drained == "yes" else [drained])
        defences = tuple([(kind, defence_of(c, kind, damage.words)) for kind in kinds])
        for taken, blows in _blows(damage, defences, share == "half", frozenset(watched)):
            survival = partial(_survival, c, damage, taken.get("radiant", 0), critical) if c.stats.fortitude else None
            for after in self._landed(branch, blows, survival):
                yield after, taken

    def _feels_drain(self, c: Creature) -> bool:
        """A drain is no more than its blow, so it takes hit points only where the blow did not."""
        return self._drops and bool(c.temp or c.stats.fortitude)

    def _afflicted(self, branch: _Branch, user: int | None, ability: FifthAbility, taken: Taken) -> _Branch:
        """After all that an ability does beside its damage."""
        if ability.heal:
            raise Uncountable
        if ability.drain and self._feels_drain(branch.battle.combatants[self._target]):
            self._spend(_WORK_OF_A_RULE)
            branch = self._changed(branch, drain, self._target, ability, taken)
        if ability.cure:
            branch = self._changed(branch, cure, self._target, ability)
        if user is not None and ability.conditions:
            branch = self._changed(branch, inflict, user, ability, self._target)
        return branch

    def _affect(
        self, user: Creature | None, ability: FifthAbility, wish: Wish | None, hit: Taken | None, branch: _Branch
    ) -> Iterator[_Branch]:
        damage, c = read_damage(ability.damage) if ability.damage else None, branch.battle.combatants[self._target]
        save, spell = ability.save, is_spell(user, ability)
        fail = chance_to_fail(c, save, wish, spell) if save else 1
        made = [branch.scaled(1 - fail)]
        if save and c.resisting:
            # The save is made either way, but a failed roll uses up the legendary resistance.
            spends = chance_to_fail(replace(c, resisting=0), save, wish, spell)
            spent = _Branch(branch.battle.having(replace(c, resisting=c.resisting - 1)), branch.totals)
            made = [branch.scaled(1 - spends), spent.scaled(spends)]
        for saved in made:
            for after, _ in self._hurt(saved, damage, share_of(c, save, ability.half, True), False, ()):
                yield after
        share, drains = share_of(c, save, ability.half, False), [ability.drain] if hit is None else []
        for after, taken in self._hurt(branch.scaled(fail), damage, share, self._critical, drains):
            yield self._afflicted(after, user.id if user else None, ability, taken if hit is None else hit)

    def _attack(self, who: int, attack: FifthAbility, wish: Wish | None, branch: _Branch) -> Iterator[_Branch]:
        user, on_hit = branch.battle.combatants[who], attack.on_hit
        if user.status != "active":
            yield branch
            return
        chances = attack_chances(user, branch.battle.combatants[self._target], attack, wish)
        damage = read_damage(attack.damage) if attack.damage else None
        on_a_miss: Share = "half" if attack.half else "none"
        for missed, _ in self._hurt(branch.scaled(chances["miss"]), damage, on_a_miss, False, ()):
            yield missed
        drains = attack.drain, on_hit.drain if on_hit else ""
        for chance, critical in (chances["hit"], False), (chances["critical"], True):
            dealt = damage.critical() if damage and critical else damage
            for hurt, taken in self._hurt(branch.scaled(chance), dealt, "all", critical, drains):
                after = self._afflicted(hurt, who, attack, taken)
                if on_hit and after.totals:
                    yield from self._affect(user, on_hit, None, taken, after)
                else:
                    yield after


def _survival(c: Creature, damage: Damage, radiant: int, critical: bool, blow: int) -> float:
    save = fortitude_save(c, damage, blow, radiant, critical)
    return 1 - chance_to_fail(c, save) if save else 0
