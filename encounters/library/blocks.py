"""Stat blocks and the combatants made from them, as files write them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from encounters.library import values
from encounters.library.derive import changed_block
from encounters.library.document import Document, Node
from encounters.model import limits
from encounters.model.combatant import Block, Entrant
from encounters.model.errors import Refused, quoted
from encounters.model.terms import Side
from encounters.model.text import name_key

Lookup = Callable[[str], Block]
Schema = dict[str, values.Reader | None]

_FORM: Schema = {**values.FORM_FIELDS, "items": None}
BLOCK: Schema = {**values.COMBATANT_FIELDS, "items": None, "later_forms": None, "use": values.label}
del BLOCK["hidden"]
_ENTRY: Schema = BLOCK | {
    "count": values.head_count,
    "hidden": values.yes_no,
    "key": values.label,
    "xp": values.amount,
}


def _typed(document: Document, node: Node, what: str, schema: Schema) -> dict[str, Any]:
    fields = document.fields(node, what, schema)
    if (table := fields.get("items")) is not None:
        if table.text is not None:
            fields["items"] = document.scalar(table, "items", values.item_line)
        else:
            entries = [document.scalar(entry, "items", str) for entry in document.entries(table, "items")]
            fields["items"] = document.checked(table, "items", lambda: values.item_table(entries))
    return fields


def read_block(
    document: Document, node: Node, side: Side, lookup: Lookup, schema: Schema
) -> tuple[Block, dict[str, Any]]:
    """One entry of a list of combatants, and the fields that it gave."""
    fields = _typed(document, node, f"a {side}", schema)
    try:
        base = lookup(fields["use"]) if "use" in fields else None
    except Refused as refusal:
        raise document.error(document.pairs(node, "")["use"][1].line, f"use: {refusal}") from None
    name = fields.get("name") or (base.name if base else f"this {side}")
    block = replace(document.checked(node, name, lambda: changed_block(base, fields, side)), name=name)
    if listing := fields.get("later_forms"):
        forms = [block.stats]
        for form in document.entries(listing, "later_forms"):
            forms.append(replace(forms[-1], **_typed(document, form, "a Form", _FORM)))
            if len(forms) > limits.FORMS:
                raise document.error(form.line, f"an antagonist has at most {limits.FORMS} Forms")
        block = replace(block, later_forms=tuple(forms[1:]))
    if block.later_forms and block.stats.rank != "antagonist":
        raise document.error(node.line, f'{name} has later_forms, which need "rank: antagonist"')
    return block, fields


def read_entrants(document: Document, lists: dict[Side, Node | None], lookup: Lookup) -> tuple[Entrant, ...]:
    """The combatants of a file, numbered and in roster order."""
    entrants: list[Entrant] = []
    lines: dict[str, int] = {}
    for side, listing in lists.items():
        for node in document.entries(listing, "heroes" if side == "hero" else "foes"):
            block, fields = read_block(document, node, side, lookup, _ENTRY)
            count, hidden = fields.get("count", 1), fields.get("hidden", False)
            if hidden and block.side == "hero":
                raise document.error(node.line, f"{block.name} is on the heroes' side; only foes can be hidden")
            if len(entrants) + count > limits.COMBATANTS:
                raise document.error(node.line, f"a battle holds at most {limits.COMBATANTS:,} combatants")
            for number in range(1, count + 1):
                suffix = f" {number}" if count > 1 else ""
                name, key = block.name + suffix, name_key(fields.get("key", block.name) + suffix)
                for taken in {name_key(name), key}:
                    if taken in lines:
                        also = f"(see line {lines[taken]}); use count, or give each its own name"
                        raise document.error(node.line, f"two combatants are named {quoted(name)} {also}")
                    lines[taken] = node.line
                entrants.append(Entrant(name, key, block, hidden, xp=fields.get("xp", 0)))
    return tuple(sorted(entrants, key=lambda entrant: entrant.block.side == "foe"))
