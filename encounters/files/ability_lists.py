"""Abilities, usable items and counters, as files write them."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from encounters.files import values
from encounters.files.condition_text import name_text, read_condition, terms_text
from encounters.files.document import BadValue, Document, MayBeBlank, Nested, Node, Schema
from encounters.files.game_fields import AnyFields
from encounters.model import limits
from encounters.model.abilities import Ability, Allowance, Condition, Cost, Reserve
from encounters.model.errors import quoted, unknown
from encounters.model.terms import Frozen, changes
from encounters.model.text import name_key

_COST = re.compile(r"(?:([0-9]+) +)?(.*?)(?: +([0-9]+))?")


class WrittenAbility(NamedTuple):
    """An ability, and the line of its cost, which can only be checked once the counters are known."""

    ability: Ability
    line: int


def _conditions(game: AnyFields, document: Document, node: Node) -> tuple[Condition, ...]:
    nodes = document.one_or_several(node, "condition")
    return tuple(document.scalar(one, "condition", partial(read_condition, game)) for one in nodes)


def _cure(document: Document, node: Node) -> tuple[str, ...]:
    """A list of conditions' names, or a line of them."""
    lines = [document.scalar(one, "cure", values.prose) for one in document.one_or_several(node, "cure")]
    names = [name.strip() for line in lines for name in line.split(",") if name.strip()]
    return tuple(document.checked(node, "cure", partial(values.label, name)) for name in names)


def read_cost(text: str) -> Cost:
    """`2 mana`, `mana 2` or `mana`."""
    if found := _COST.fullmatch(values.label(text)):
        before, counter, after = found.groups()
        if not (counter.isdigit() or (before and after)):
            return Cost(values.amount(before or after or "1"), counter)
    raise ValueError(f"needs a number and a counter, as in 2 mana, not {quoted(text)}")


def effect_schema(game: AnyFields) -> Schema:
    """The fields that say what an ability does."""
    return {
        "text": MayBeBlank(values.paragraphs),
        "damage": game.damage,
        "heal": values.dice,
        "condition": Nested(partial(_conditions, game)),
        "cure": Nested(_cure),
        **game.ability,
    }


def ability_from(game: AnyFields, document: Document, node: Node, fields: dict[str, Any]) -> Ability:
    conditions = fields.pop("condition", ())
    return document.checked(node, fields["name"], lambda: game.ability_type(conditions=conditions, **fields))


def _read_list(game: AnyFields, document: Document, node: Node, field: str, more: Schema) -> list[WrittenAbility]:
    schema = {"name": values.label, **effect_schema(game), **more}
    written: dict[str, WrittenAbility] = {}
    entries = document.entries(node, field)
    for entry in entries:
        fields = document.fields(entry, f"an entry of {field}", schema)
        if "name" not in fields:
            raise document.error(entry.line, f"an entry of {field} has no name")
        if name_key(fields["name"]) in written:
            raise document.error(entry.line, f"two entries of {field} are named {quoted(fields['name'])}")
        line = document.pairs(entry, "")["cost"][1].line if "cost" in fields else entry.line
        written[name_key(fields["name"])] = WrittenAbility(ability_from(game, document, entry, fields), line)
    if len(written) > limits.ABILITIES:
        raise document.error(node.line, f"{field} has at most {limits.ABILITIES} entries")
    among = [ability for ability, _ in written.values()]
    return [
        WrittenAbility(document.checked(entry, ability.name, partial(game.checked, ability, among)), line)
        for entry, (ability, line) in zip(entries, written.values(), strict=True)
    ]


def read_abilities(game: AnyFields, document: Document, node: Node) -> list[WrittenAbility]:
    return _read_list(game, document, node, "abilities", {"uses": game.allowance, "cost": read_cost})


def read_usables(game: AnyFields, document: Document, node: Node) -> list[Ability]:
    return [written.ability for written in _read_list(game, document, node, "usables", {})]


def read_counters(game: AnyFields, document: Document, node: Node) -> tuple[Reserve, ...]:
    counters = []
    for key, value in document.pairs(node, "counters", name_key).values():
        name = document.scalar(key, "a counter", values.label)
        counters.append(Reserve(name, document.scalar(value, name, game.allowance)))
    if len(counters) > limits.ABILITIES:
        raise document.error(node.line, f"counters has at most {limits.ABILITIES} entries")
    return tuple(counters)


def paid_from(counters: Sequence[Reserve], written: WrittenAbility) -> Ability:
    """An ability whose cost names one of these counters, as that counter spells it."""
    ability, names = written.ability, {name_key(counter.name): counter.name for counter in counters}
    if ability.uses and name_key(ability.name) in names:
        raise BadValue(f"has a counter and an ability with uses both named {quoted(ability.name)}", written.line)
    if not ability.cost:
        return ability
    if name_key(ability.cost.counter) not in names:
        unknown_counter = unknown("counter", ability.cost.counter, names.values())
        advice = "" if names else "; list it under counters"
        raise BadValue(f"pays for {ability.name} with an {unknown_counter}{advice}", written.line)
    return replace(ability, cost=Cost(ability.cost.amount, names[name_key(ability.cost.counter)]))


def allowance_text(allowance: Allowance) -> str | int:
    if allowance.on_face:
        return f"{allowance.renews} {allowance.on_face}"
    return f"{allowance.most}/{allowance.renews}" if allowance.renews else allowance.most


def ability_fields(ability: Ability) -> dict[str, Any]:
    """An ability as a file would give it."""
    fields = {"name": ability.name, **changes(ability, type(ability)(name=ability.name))}
    if conditions := fields.pop("conditions", ()):
        texts = [f"{name_text(condition.name)} {terms_text(condition)}".strip() for condition in conditions]
        fields["condition"] = texts if len(texts) > 1 else texts[0]
    if ability.uses:
        fields["uses"] = allowance_text(ability.uses)
    if ability.cost:
        fields["cost"] = f"{ability.cost.amount} {ability.cost.counter}"
    for field, value in fields.items():
        if isinstance(value, Ability):
            fields[field] = {own: given for own, given in ability_fields(value).items() if own != "name"}
        elif isinstance(value, Frozen):
            fields[field] = str(value)
    return fields
