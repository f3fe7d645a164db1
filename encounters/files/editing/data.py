"""What a YAML file holds, as text, lists and mappings, and changes to that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from encounters.files.combatant_lists import written_out
from encounters.files.document import BLANKS, Document, Node
from encounters.files.game_fields import AnyFields
from encounters.files.values import keyword

# Text, a list of these, or a dict of them by field.
Data = Any
# The way down to a value, by fields and by positions in lists.
Place = tuple[str | int, ...]


class Edit(NamedTuple):
    """A value for a place; None takes the place out. The position after the end of a list adds to it."""

    place: Place
    value: Data | None


def as_data(value: object) -> Data:
    """Numbers, booleans and tuples as a file would spell them."""
    if isinstance(value, Mapping):
        return {str(field): as_data(part) for field, part in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(part) for part in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def spelling(fields: Mapping[str, Data], field: str) -> str:
    """A field as this mapping spells it."""
    return next((own for own in fields if keyword(own) == keyword(field)), field)


def value_at(data: Data, place: Place) -> Data | None:
    """None if it is left out or blank."""
    for step in place:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
        else:
            data = data.get(spelling(data, step)) if isinstance(data, dict) else None
    return None if data in BLANKS else data


def with_edit(data: Data, edit: Edit) -> Data:
    if not edit.place:
        return edit.value
    step, below = edit.place[0], Edit(edit.place[1:], edit.value)
    if isinstance(step, int):
        entries = data if isinstance(data, list) else []
        new = with_edit(value_at(entries, (step,)), below)
        before, after = entries[:step], entries[step + 1 :]
        return [*before, *after] if new is None else [*before, new, *after]
    fields = data if isinstance(data, dict) else {}
    field = spelling(fields, step)
    changed = fields | {field: with_edit(fields.get(field), below)}
    return {name: value for name, value in changed.items() if value is not None}


def meaning(data: Data) -> Data:
    """What is left to compare once empty lists and the space around text are set aside."""
    if isinstance(data, dict):
        return {field: meaning(value) for field, value in data.items()} or ""
    if isinstance(data, list):
        return [meaning(value) for value in data] or ""
    return data.replace("\xa0", " ").strip()


def smallest_edits(place: Place, old: Data | None, new: Data | None) -> Iterator[Edit]:
    """The edits that turn one value into another and leave alone what the two share."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        kept = [spelling(old, field) for field in new]
        for field, value in zip(kept, new.values(), strict=True):
            yield from smallest_edits((*place, field), old.get(field), value)
        yield from (Edit((*place, field), None) for field in old if field not in kept)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_edits(place, old, new)
    else:
        yield Edit(place, new)


def _list_edits(place: Place, old: list[Data], new: list[Data]) -> Iterator[Edit]:
    entries = list(old)
    for index, value in enumerate(new):
        # Where the wanted entry is further down, those before it go, so that it keeps its own lines.
        while len(entries) > len(new) and entries[index] != value and value in entries[index:]:
            del entries[index]
            yield Edit((*place, index), None)
        yield from smallest_edits((*place, index), entries[index] if index < len(entries) else None, value)
    for _ in entries[len(new) :]:
        yield Edit((*place, len(new)), None)


def entry_name(entry: Data) -> str:
    names = (value_at(entry, (field,)) for field in ("name", "use"))
    return next((name for name in names if isinstance(name, str)), "")


def spelled_out(document: Document, data: Data, place: Sequence[str], game: AnyFields) -> list[Data]:
    """The entries of the list at a place, with each short one, such as `3 Bandit`, as its `use` and `count`."""
    listing: Node | None = document.root
    for field in place:
        pair = document.pairs(listing, field).get(keyword(field)) if listing else None
        listing = pair[1] if pair else None
    entries = []
    for index, node in enumerate(document.entries(listing, place[-1])):
        long = written_out(document, node, game)
        if long is node:
            entries.append(value_at(data, (*place, index)) or {})
        else:
            # Its children are `use`, the name, `count` and the number.
            _, use, _, count = (child.text for child in long.children)
            entries.append({"use": use} if count == "1" else {"use": use, "count": count})
    return entries


def entry_of(place: Place) -> Place | None:
    """The place of the outermost list entry that a place is, or is in."""
    return next((place[: size + 1] for size, step in enumerate(place) if isinstance(step, int)), None)
