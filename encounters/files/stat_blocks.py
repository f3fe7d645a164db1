"""Making a stat block from fields, alone or over another block."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from encounters.dice.distribution import typical
from encounters.dice.notation import Notation
from encounters.files import values
from encounters.files.ability_lists import WrittenAbility, paid_from, read_abilities, read_counters
from encounters.files.document import MayBeBlank, Nested, Schema
from encounters.files.game_fields import AnyFields
from encounters.model.combatant import StatBlock
from encounters.model.errors import Refused
from encounters.model.terms import Side


@cache
def block_schema(game: AnyFields) -> Schema:
    return {
        **game.combatant,
        "name": values.combatant_name,
        "alias": MayBeBlank(values.combatant_name),
        "ally": values.yes_no,
        "notes": MayBeBlank(values.paragraphs),
        "abilities": Nested(partial(read_abilities, game)),
        "counters": Nested(partial(read_counters, game)),
    }


def block_from(game: AnyFields, base: StatBlock | None, fields: Mapping[str, Any], side: Side) -> StatBlock:
    """A block from `fields` alone, or `base` with them in place of its own."""
    if base is None and (missing := ([] if "name" in fields else ["name"]) + game.missing(fields)):
        raise ValueError(f"has no {' and no '.join(missing)}")
    own = {field: value for field, value in fields.items() if field in game.combatant}
    # A field with dice holds a typical value until a combatant is rolled from the block.
    dice = {field: value for field, value in own.items() if isinstance(value, Notation)}
    try:
        own |= {field: typical(notation) for field, notation in dice.items()}
    except Refused as refusal:
        raise ValueError(f"has dice that cannot be rolled: {refusal}") from None
    block: StatBlock = game.block(base.name if base else fields["name"], base, own)
    rolled = [(field, text) for field, text in block.rolled if field not in own]
    rolled += [(field, notation.text) for field, notation in dice.items()]
    ally, counters = fields.get("ally", block.ally), fields.get("counters", block.counters)
    abilities = fields.get("abilities", [WrittenAbility(ability, 0) for ability in block.abilities])
    block = replace(
        block,
        side="hero" if ally else side,
        ally=ally,
        one_off=False,
        notes=fields.get("notes", block.notes),
        alias=fields.get("alias", block.alias),
        abilities=tuple(paid_from(counters, written) for written in abilities),
        counters=counters,
        rolled=tuple(rolled),
    )
    if block.alias and block.of_party:
        raise ValueError("is the players' own, so an alias would hide nothing")
    checked: StatBlock = game.checked_block(block)
    return checked
