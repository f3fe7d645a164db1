"""Casting a spell. What it does goes by the rules for any ability, but for the few things that only spells do."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

from msgspec.structs import replace

from encounters.dice.notation import parse_dice
from encounters.dice.source import Blow
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.creature import Creature, Vitals
from encounters.games.fifth_edition.model.events import Cast, Damaged, LeftToGm, MaximumChanged, VitalsSet, Withstood
from encounters.games.fifth_edition.model.spells import ALL, Sustained
from encounters.games.fifth_edition.model.terms import SHIELD, Wish
from encounters.games.fifth_edition.rules.attacks import (
    Targets,
    affect,
    is_out,
    others_than_attacker,
    roll_healing,
    strike,
)
from encounters.games.fifth_edition.rules.conditions import concentrate_anew
from encounters.games.fifth_edition.rules.hit_points import change_vitals, mend, one_by_one, revive, stabilize
from encounters.games.fifth_edition.rules.reactions import is_countered, react_with
from encounters.games.fifth_edition.spells.spellbook import Casting, Order, prepare
from encounters.model.errors import Refused
from encounters.model.text import nth
from encounters.rules.abilities import Usable, pay_for, told_of
from encounters.rules.amounts import roll_amount
from encounters.rules.objections import able_to_act, unless_in_reach, unless_present
from encounters.rules.play import chosen, only


def _unless_dead(c: Creature) -> str | None:
    return None if c.status == "dead" else f"{c.name} is not dead; name someone who is"


def aim(battle: FifthBattle, who: int, order: Order, named: Targets | None) -> tuple[Casting, list[Creature]]:
    """What is cast, and at whom. A spell that goes on acting may have no target yet."""
    caster = battle.combatants[who]
    casting = prepare(battle, caster, order, [battle.combatants[i] for i in named.ids] if named else ())
    spell = casting.spell
    if named is None and casting.needs_target:
        if casting.again or not spell.goes_on:
            raise Refused(f"{casting.name} needs a target")
        return casting, []
    if named and spell.targets == "self" and named.ids != (who,):
        raise Refused(f"{casting.name} is only for its caster; leave out the target")
    if not (targets := others_than_attacker(battle, who, casting, named)):
        return casting, [caster]
    unless_fit = _unless_dead if spell.revive else unless_in_reach
    fit = chosen(battle, targets, lambda c: unless_present(battle, c) or unless_fit(c))
    if casting.shots or casting.then:
        given = list(chain.from_iterable(named.parts if named else ()))
        # As for any attack, a group takes in only the active.
        fit = [c for c in fit if c.status == "active" or c.id in targets.named] or fit
        fit.sort(key=lambda c: given.index(c.id))
    return casting, fit


def _announce(play: FifthPlay, caster: Creature, casting: Casting, targets: Sequence[Creature]) -> None:
    told = told_of(caster, casting)
    # Players see any spell being cast, unless all that it does is secret.
    if told == "nothing" and not casting.conditions:
        told = "seen"
    level = casting.level if casting.level > casting.spell.level else 0
    ids = tuple(target.id for target in targets)
    play.record(
        Cast(caster.id, casting.name, ids, told, level, casting.option, casting.again, bool(casting.spell.darts))
    )
    play.reveal(caster)


def shots_at(casting: Casting, targets: Sequence[Creature]) -> list[Creature]:
    """The target of each ray or dart, if none falls."""
    return list(islice(cycle(targets), casting.shots))


def why_unaffected(casting: Casting, c: Creature) -> str:
    if casting.spell.darts and c.condition(SHIELD):
        return "Shield stops it"
    return f"over {casting.spell.up_to_hp} HP" if 0 < casting.spell.up_to_hp < c.hp else ""


def is_slain(casting: Casting, c: Creature) -> bool:
    return bool(casting.spell.kills) and c.hp <= casting.spell.kills


def _shoot_rays(play: FifthPlay, who: int, casting: Casting, targets: Sequence[Creature], wish: Wish | None) -> None:
    """One who falls is passed over for the next."""
    turns, attacked = cycle(target.id for target in targets), set[int]()
    for number in range(casting.shots):
        everyone = play.battle.combatants
        standing = (i for i in islice(turns, len(targets)) if not is_out(play, i, attacked))
        if (target := next(standing, None)) is None:
            return
        attacked.add(target)
        name = nth(casting.name, number, casting.shots)
        with play.dice.within(Blow(everyone[who], everyone[target], str(number + 1), name, spread=True)):
            strike(play, who, casting, target, wish, None)


def _throw_darts(
    play: FifthPlay, who: int, casting: Casting, targets: Sequence[Creature], passed_over: set[int]
) -> None:
    """They fly together, so none is aimed anew when its target falls."""
    caster = play.battle.combatants[who]
    for number, target in enumerate(shots_at(casting, targets)):
        if target.id not in passed_over and play.battle.combatants[target.id].in_reach:
            with play.dice.within(Blow(caster, target, str(number + 1), nth(casting.name, number, casting.shots))):
                affect(play, caster, casting, [target])


def _restore(play: FifthPlay, caster: Creature, casting: Casting, targets: Sequence[Creature]) -> None:
    """What a spell gives beside plain healing."""
    spell = casting.spell
    temp = roll_amount(play, parse_dice(spell.temp), "temporary HP", caster, caster, whole=True) if spell.temp else 0
    gain = roll_amount(play, parse_dice(spell.max_hp), "maximum HP", caster, caster, whole=True) if spell.max_hp else 0
    for target in targets:
        if spell.revive:
            revive(play, only(target.id))
        if spell.stabilize:
            stabilize(play, only(target.id))
        c = play.battle.combatants[target.id]
        if spell.heal == ALL:
            mend(play, c.id, c.stats.hp)
        # The same spell twice adds nothing.
        if gain and not any(c.condition(condition.name) for condition in casting.conditions):
            play.record(MaximumChanged(c.id, play.battle.combatants[c.id].vitals, c.stats.hp + gain, "gm"))
            mend(play, c.id, gain)
        if temp > c.temp:
            play.record(VitalsSet(c.id, replace(play.battle.combatants[c.id].vitals, temp=temp), "temp"))


def _with_armor(casting: Casting, c: Creature) -> Casting:
    """A spell that sets an AC gives, with its first condition, what the target lacks of that."""
    spell, (first, *others) = casting.spell, casting.conditions
    ac = max(spell.least_ac, spell.base_ac + c.stats.modifier("dex") if spell.base_ac else 0)
    armor = replace(first, effect=replace(first.effect, ac=max(0, ac - c.stats.ac)))
    return replace(casting, conditions=(armor, *others))


def _take_effect(play: FifthPlay, who: int, casting: Casting, targets: Sequence[Creature], wish: Wish | None) -> None:
    caster, spell, passed_over = play.battle.combatants[who], casting.spell, set[int]()
    for c in targets:
        if reason := why_unaffected(casting, c):
            play.record(Withstood(c.id, reason))
            passed_over.add(c.id)
        elif is_slain(casting, c):
            play.reveal(c)
            change_vitals(play, Damaged(c.id, Vitals(0, "dead"), c.hp, felled=True, by=who))
            passed_over.add(c.id)
    if not (reached := [c for c in targets if c.id not in passed_over]):
        return
    _restore(play, caster, casting, reached)
    if spell.darts:
        _throw_darts(play, who, casting, targets, passed_over)
    elif spell.rays:
        _shoot_rays(play, who, casting, reached, wish)
    elif casting.attacks:
        healing = roll_healing(play, caster, casting)
        for c in one_by_one(play, reached[:1] if casting.then else reached):
            with play.dice.within(Blow(caster, c, "1", casting.name)):
                strike(play, who, casting, c.id, wish, healing)
    elif spell.least_ac or spell.base_ac:
        for c in reached:
            affect(play, caster, _with_armor(casting, c), [c], wish)
    else:
        affect(play, caster, casting, reached, wish)


def cast(play: FifthPlay, who: int, order: Order, named: Targets | None) -> None:
    caster = able_to_act(play, who)
    casting, targets = aim(play.battle, who, order, named)
    _announce(play, caster, casting, targets)
    countered = is_countered(play, who, casting.name)
    if not countered:
        react_with(play, who, casting)
    # A countered spell keeps its slot, but not its uses.
    if not (countered and casting.takes_slot):
        pay_for(play, who, Usable(casting))
    if countered:
        return
    if casting.spell.concentration and not casting.again:
        sustained = Sustained(casting.name, casting.level, casting.option)
        concentrate_anew(play, who, casting.conditions, rounds=casting.spell.rounds, spell=sustained)
    _take_effect(play, who, casting, targets, order.wish)
    if casting.then:
        everyone = play.battle.combatants
        _take_effect(play, who, casting.then, [everyone[c.id] for c in targets if everyone[c.id].in_reach], None)
    if casting.unread:
        play.record(LeftToGm(casting.name, casting.unread))
