"""Making a stat block from fields, alone or over another block."""

from typing import Any

from msgspec.structs import replace

from encounters.library import values
from encounters.model.combatant import Block, Stats
from encounters.model.terms import Side


def changed_block(base: Block | None, fields: dict[str, Any], side: Side) -> Block:
    """A block from `fields` alone, or `base` with them in place of its own."""
    own = {field: value for field, value in fields.items() if field in values.STATS_FIELDS}
    if base is None:
        if missing := [field for field in ("name", "agility", "endurance") if field not in fields]:
            raise ValueError(f"has no {' and no '.join(missing)}")
        base = Block(fields["name"], Stats(**own))
    stats = replace(base.stats, **own)
    forms = stats.forms_like((base.stats, *base.later_forms))
    ally = fields.get("ally", base.ally)
    notes = fields.get("notes", base.notes)
    return Block(base.name, stats, forms, "hero" if ally else side, ally, notes)
