"""An attack and counters, as `add` and `set` give them in mid-fight."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from encounters.files import values
from encounters.games.fifth_edition.abilities import FifthAbility
from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.creature import Creature, FifthBlock
from encounters.games.fifth_edition.events import BlockSet
from encounters.model import limits
from encounters.model.abilities import Allowance, Reserve
from encounters.model.errors import Refused, quoted
from encounters.model.text import name_key

_GIVEN = "Attack"
_COUNTER = re.compile(r"(.+?)(?: ?[:=] ?| (?=[0-9]|recharge))(.+)")


def counters_line(allowance: Callable[[str], Allowance], text: str) -> tuple[Reserve, ...]:
    """`legendary: 3/round, ki 2`."""
    entries = [_COUNTER.fullmatch(entry.strip()) for entry in values.prose(text).strip("{}").split(",")]
    if not all(entries):
        raise ValueError(f"needs names and amounts, as in legendary 3/round, ki 2, not {quoted(text)}")
    return tuple(Reserve(values.label(entry[1]), allowance(entry[2])) for entry in entries if entry)


def _attack_to_change(block: FifthBlock) -> FifthAbility:
    """Its only attack or, if it has none or several, the one called Attack."""
    attacks = [ability for ability in block.abilities if ability.attack is not None]
    if len(attacks) == 1:
        return attacks[0]
    return next((each for each in attacks if each.name == _GIVEN), FifthAbility(name=_GIVEN, attack=0))


def _with_attack(block: FifthBlock, numbers: Mapping[str, Any]) -> FifthBlock:
    was = _attack_to_change(block)
    now = replace(was, **numbers)
    if was in block.abilities:
        return replace(block, abilities=tuple(now if each == was else each for each in block.abilities))
    if any(name_key(each.name) == name_key(_GIVEN) for each in block.abilities):
        raise ValueError(f"has an ability called {_GIVEN} that is no single attack; change it in its file")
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
