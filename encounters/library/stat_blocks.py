"""Making a stat block from fields, alone or over another block."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from encounters.library import values
from encounters.library.document import MayBeBlank, Schema
from encounters.library.game_fields import AnyFields
from encounters.model.combatant import StatBlock
from encounters.model.terms import Side

_SHARED: Schema = {"name": values.combatant_name, "ally": values.yes_no, "notes": MayBeBlank(values.prose)}


def block_schema(game: AnyFields) -> Schema:
    return {**game.combatant, **_SHARED}


def block_from(game: AnyFields, base: StatBlock | None, fields: Mapping[str, Any], side: Side) -> StatBlock:
    """A block from `fields` alone, or `base` with them in place of its own."""
    if base is None and (missing := [field for field in ("name", *game.required) if field not in fields]):
        raise ValueError(f"has no {' and no '.join(missing)}")
    own = {field: value for field, value in fields.items() if field in game.combatant}
    block: StatBlock = game.block(base.name if base else fields["name"], base, own)
    ally = fields.get("ally", block.ally)
    return replace(
        block, side="hero" if ally else side, ally=ally, notes=fields.get("notes", block.notes), one_off=False
    )
