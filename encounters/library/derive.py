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
    stats = before = replace(base.stats, **own)
    forms = []
    # A later Form keeps what it changed, and inherits the rest from the new first Form.
    for old, form in zip((base.stats, *base.later_forms), base.later_forms, strict=False):
        changes = {f: getattr(form, f) for f in values.FORM_FIELDS if getattr(form, f) != getattr(old, f)}
        forms.append(before := replace(before, **changes))
    ally = fields.get("ally", base.ally)
    notes = fields.get("notes", base.notes)
    return Block(base.name, stats, tuple(forms), "hero" if ally else side, ally, notes)
