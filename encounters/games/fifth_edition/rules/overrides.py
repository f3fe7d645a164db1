"""Setting a creature's hit points, death saves, status, numbers, attack and counters."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthPlay
from encounters.games.fifth_edition.model.creature import Creature, FifthBlock, Vitals
from encounters.games.fifth_edition.model.events import BlockSet, MaximumChanged, StatsSet, VitalsSet
from encounters.games.fifth_edition.rules.hit_points import (
    DEATH_SAVES,
    change_vitals,
    made_stable,
    with_failures,
    with_hp,
)
from encounters.model import limits
from encounters.model.abilities import Reserve
from encounters.model.errors import Refused
from encounters.model.terms import Status
from encounters.model.text import name_key
from encounters.rules.overrides import Change, changed, set_xp

# The name of an attack that `add` or `set` gives.
_GIVEN_ATTACK = "Attack"


def _set_vitals(play: FifthPlay, c: Creature, left: Vitals) -> None:
    if left.status in ("dead", "surrendered"):
        play.reveal(c)
    change_vitals(play, VitalsSet(c.id, left, "gm"))


def set_stat(field: str, play: FifthPlay, c: Creature, value: Any) -> None:
    if isinstance(value, Change):
        # Only AC and the six scores take a change.
        current = c.stats.ac if field == "ac" else c.stats.by_score[field]
        value = changed(current, value, limits.RATING)
    play.record(StatsSet(c.id, field, replace(c.stats.with_fields({field: value}), hp=c.stats.hp)))
    fit_status(play, play.battle.combatants[c.id])


def set_level(play: FifthPlay, c: Creature, value: int | Change) -> None:
    set_stat("level", play, c, max(1, changed(c.stats.level, value, 20)))


def _set_hp(play: FifthPlay, c: Creature, hp: int, most: int) -> None:
    if c.is_hazard:
        raise Refused(f"{c.name} is a hazard, and has no hit points")
    if most < 1:
        raise Refused("a maximum is at least 1; down takes someone to 0")
    if most != c.stats.hp and play.battle.opening.downtime:
        # Between battles it is a change to the sheet, which no rest undoes.
        play.record(StatsSet(c.id, "hp", replace(c.stats, hp=most)))
    elif most != c.stats.hp:
        play.record(MaximumChanged(c.id, replace(c.vitals, hp=min(c.hp, most)), most, "gm"))
    left = c.vitals if hp == c.hp else with_hp(c, hp)
    if hp and c.status in ("left", "surrendered"):
        left = replace(left, status=c.status)
    _set_vitals(play, c, left)


def set_hp(play: FifthPlay, c: Creature, value: tuple[int | Change, int | None]) -> None:
    """The value is what remains and, if it is given, the maximum."""
    given, most = value
    hp = changed(c.hp, given)
    _set_hp(play, c, hp, max(hp, c.stats.hp) if most is None else most)


def set_max_hp(play: FifthPlay, c: Creature, value: int | Change) -> None:
    """A higher maximum brings as many hit points with it. A lower one takes only what is over it."""
    most = changed(c.stats.hp, value)
    if play.battle.opening.downtime and not isinstance(value, Change):
        most += c.max_change
    gain = max(0, most - c.stats.hp)
    _set_hp(play, c, min(most, c.hp + gain) if c.hp else 0, most)


def set_temp(play: FifthPlay, c: Creature, value: int | Change) -> None:
    _set_vitals(play, c, replace(c.vitals, temp=changed(c.temp, value)))


def unless_down(c: Creature) -> str | None:
    return None if c.status == "down" and not c.undying else f"{c.name} is not down, and so makes no death saves"


def set_successes(play: FifthPlay, c: Creature, value: int | Change) -> None:
    count = changed(c.successes, value, DEATH_SAVES)
    left = made_stable(c) if count == DEATH_SAVES else replace(c.vitals, stable=False, successes=count)
    _set_vitals(play, c, left)


def set_failures(play: FifthPlay, c: Creature, value: int | Change) -> None:
    _set_vitals(play, c, with_failures(replace(c.vitals, failures=0), changed(c.failures, value, DEATH_SAVES)))


def set_status(play: FifthPlay, c: Creature, status: Status) -> None:
    if status == "surrendered" and c.side == "hero":
        raise Refused("only foes surrender; end defeat gives up the battle")
    if status == "down":
        _set_vitals(play, c, with_hp(c, 0))
    else:
        _set_vitals(play, c, Vitals(0 if status == "dead" else max(1, c.hp), status, c.temp))


def set_xp_or_worth(play: FifthPlay, c: Creature, value: int | Change) -> None:
    """A hero's XP is what they have earned, and a foe's what it pays."""
    if c.side == "hero":
        set_xp(play, c, value)
    else:
        set_stat("xp", play, c, changed(c.stats.worth, value))


def fit_status(play: FifthPlay, combatant: Creature) -> None:
    """At 0 hit points a foe is dead."""
    at_0 = with_hp(combatant, 0)
    if combatant.status == "down" and at_0.status == "dead":
        _set_vitals(play, combatant, at_0)


def _attack_to_change(block: FifthBlock) -> FifthAbility:
    """Its only attack or, if it has none or several, the one called Attack."""
    attacks = [ability for ability in block.abilities if ability.attack is not None]
    if len(attacks) == 1:
        return attacks[0]
    return next((each for each in attacks if each.name == _GIVEN_ATTACK), FifthAbility(name=_GIVEN_ATTACK, attack=0))


def _with_attack(block: FifthBlock, numbers: Mapping[str, Any]) -> FifthBlock:
    was = _attack_to_change(block)
    now = replace(was, **numbers)
    if was in block.abilities:
        return replace(block, abilities=tuple(now if each == was else each for each in block.abilities))
    if any(name_key(each.name) == name_key(_GIVEN_ATTACK) for each in block.abilities):
        raise ValueError(f"has an ability called {_GIVEN_ATTACK} that is no single attack; change it in its file")
    return replace(block, abilities=(now, *block.abilities))


def _with_counters(block: FifthBlock, given: tuple[Reserve, ...]) -> FifthBlock:
    counters = {name_key(counter.name): counter for counter in block.counters}
    others = {name_key(reserve.name) for reserve in block.reserves} - counters.keys()
    for counter in given:
        if (key := name_key(counter.name)) in others:
            raise ValueError(f"spends something else that is called {counter.name}; pick another name")
        counters[key] = replace(counters.get(key, counter), allowance=counter.allowance)
    if len(counters) > limits.ABILITIES:
        raise ValueError(f"can have at most {limits.ABILITIES} counters")
    return replace(block, counters=tuple(counters.values()))


def with_additions(block: FifthBlock, fields: Mapping[str, Any]) -> FifthBlock:
    """A block with any `attack`, `damage` and `counters` that `add` or `set` gives it in mid-fight."""
    if numbers := {field: fields[field] for field in ("attack", "damage") if field in fields}:
        block = _with_attack(block, numbers)
    return _with_counters(block, fields["counters"]) if "counters" in fields else block


def set_addition(field: str, play: FifthPlay, c: Creature, value: object) -> None:
    if c.shape and field != "counters":
        raise Refused(f"{c.name} has the attacks of a {c.shape.kind.name}; end that shape first")
    try:
        block = with_additions(c.own_block, {field: value})
    except ValueError as error:
        raise Refused(f"{c.name} {error}") from None
    attack = "" if field == "counters" else _attack_to_change(block).name
    play.record(BlockSet(c.id, block.abilities, block.counters, attack))
