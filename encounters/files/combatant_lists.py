"""Stat blocks, lists of combatants, and the goods that they and the party hold, as files write them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from encounters.dice.distribution import typical
from encounters.dice.goods import Goods
from encounters.dice.notation import Notation, parse_dice
from encounters.dice.source import Dice
from encounters.files import values
from encounters.files.ability_lists import WrittenAbility, paid_from, read_abilities, read_counters
from encounters.files.document import Document, MayBeBlank, Nested, Node, Schema
from encounters.files.game_fields import AnyFields
from encounters.files.values import ReadValue
from encounters.model import limits
from encounters.model.battle import WrittenFoes
from encounters.model.combatant import Entrant, StatBlock
from encounters.model.errors import Refused, closest, quoted
from encounters.model.holdings import NOTHING, Coinage, Holdings
from encounters.model.terms import Side
from encounters.model.text import name_key, split_outside_brackets
from encounters.rules.roster import rolled_for

# Finds a bestiary entry by its name.
Lookup = Callable[[str], StatBlock]
# The fields that an encounter or a campaign may give a combatant, and a bestiary may not.
_ENTRY_ONLY: Schema = {
    "count": values.count_or_dice,
    "hidden": values.yes_no,
    "key": values.label,
    "xp": values.amount,
    "benched": values.yes_no,
    "retired": values.yes_no,
}


def goods_listed(document: Document, items: Node | None, coinage: Coinage) -> list[Goods]:
    """A list of goods, a line of them, or a mapping of names to counts."""
    read = partial(values.goods, coinage)
    if items is None:
        return []
    entry_count = len(items.children) // 2 if items.mapping else len(items.children)
    if entry_count > limits.ITEMS:
        raise document.error(items.line, f"items has at most {limits.ITEMS:,} entries")
    if items.mapping:
        pairs = document.pairs(items, "items", name_key).values()
        return [_counted(document, coinage, key, count) for key, count in pairs]
    if items.text and not items.blank:
        return document.scalar(items, "items", lambda text: [*map(read, split_outside_brackets(text))])
    listed = []
    for entry in document.entries(items, "items"):
        if entry.mapping and len(entry.children) == 2:
            listed.append(_counted(document, coinage, *entry.children))
        else:
            listed.append(document.scalar(entry, "items", read))
    return listed


def _counted(document: Document, coinage: Coinage, key: Node, count: Node) -> Goods:
    """Goods written as `Torch: 3`."""
    name = document.scalar(key, "items", values.label)
    amount = document.scalar(count, name, values.quantity)
    named = document.checked(key, "items", lambda: values.goods(coinage, f"{name} x1"))
    if named.kind != "item":
        # A coin's name has an amount of its own: its worth.
        amount = parse_dice(f"({named.amount.text})*({amount.text})")
    return replace(named, amount=amount)


def roll_all(listed: Iterable[Goods], dice: Dice) -> Holdings:
    return sum((goods.times(goods.amount.total(dice)) for goods in listed), NOTHING)


def read_party(document: Document, node: Node | None, coinage: Coinage, dice: Dice) -> Holdings:
    if node is None:
        return NOTHING
    schema: dict[str, ReadValue | None] = {"money": partial(values.purse, coinage, "money"), "items": None}
    if coinage.supplies:
        schema["supplies"] = partial(values.purse, coinage, "supplies")
    fields = document.fields(node, "party", schema)
    items = goods_listed(document, fields.pop("items", None), coinage)
    try:
        return roll_all([*fields.values(), *items], dice)
    except Refused as refusal:
        raise document.error(node.line, f"party: {refusal}") from None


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


def read_block(
    document: Document, node: Node, side: Side, lookup: Lookup, game: AnyFields, more: Schema | None = None
) -> tuple[StatBlock, dict[str, Any]]:
    """One entry of a list of combatants, and the fields that it gave."""
    fields = document.fields(
        node, f"a {side}", {**block_schema(game), "use": values.label, **(more or {})}, game.foreign
    )
    try:
        base = lookup(fields["use"]) if "use" in fields else None
    except Refused as refusal:
        raise document.error(document.pairs(node, "")["use"][1].line, f"use: {refusal}") from None
    name = fields.get("name") or (base.name if base else f"this {side}")
    block = document.checked(node, name, lambda: block_from(game, base, fields, side))
    return replace(block, name=name), fields


def _short_entry(document: Document, node: Node, game: AnyFields) -> tuple[str, str] | None:
    """The name and the count of `Bandit`, `3 Bandit`, `Bandit x3`, `3: Bandit` or `Bandit: 3`."""
    if node.text and not node.blank and ":" not in node.text:
        return values.name_and_count(document.scalar(node, "an entry", values.label))
    if not (node.mapping and len(node.children) == 2):
        return None
    key, value = (child.text for child in node.children)
    if key is None or value is None:
        return None
    if re.fullmatch(values.COUNT, key):
        return value, key
    # `agilty: 3` is a mistyped field, and not three of a foe.
    if value[:1].isdigit() and not closest(key, [*block_schema(game), *_ENTRY_ONLY], 0.8):
        return key, value
    return None


def written_out(document: Document, node: Node, game: AnyFields) -> Node:
    """An entry as it is or, if it is a short one, as its `use` and `count`."""
    if not (short := _short_entry(document, node, game)):
        return node
    name, count = short
    texts = "use", name, "count", count or "1"
    return Node(node.line, children=[Node(node.line, text) for text in texts], mapping=True)


class Listed(NamedTuple):
    """An entry of a list of combatants, which stands for `size` of them."""

    line: int
    block: StatBlock
    fields: dict[str, Any]
    size: int


def _listed(document: Document, node: Node, side: Side, lookup: Lookup, game: AnyFields, dice: Dice) -> Listed:
    node = written_out(document, node, game)
    pairs = document.pairs(node, f"a {side}")
    allied = "ally" in pairs and document.scalar(pairs["ally"][1], "ally", values.yes_no)
    belongings = None
    if side == "hero" and not allied and "items" in pairs:
        # A hero's items are their own belongings, whatever the game makes of a foe's.
        belongings = goods_listed(document, pairs.pop("items")[1], game.opening_type.coinage)
        node = Node(node.line, children=[part for pair in pairs.values() for part in pair], mapping=True)
    block, fields = read_block(document, node, side, lookup, game, _ENTRY_ONLY)
    if belongings:
        block = replace(block, belongings=roll_all(belongings, dice))
    if fields.get("retired") or fields.get("benched"):
        if block.side != "hero":
            raise document.error(node.line, f"{block.name} is a foe; only a campaign's heroes are benched or retired")
        block = replace(block, absence="retired" if fields.get("retired") else "benched")
    if fields.get("hidden") and block.side == "hero":
        raise document.error(node.line, f"{block.name} is on the heroes' side; only foes can be hidden")
    if "xp" in fields and "xp" not in game.combatant and not block.of_party:
        raise document.error(node.line, f"{block.name} has xp, which is what a hero of the party has earned; delete it")
    if "key" in fields and not block.of_party:
        raise document.error(node.line, f"{block.name} has a key, which only a hero of the party needs; delete it")
    return Listed(node.line, block, fields, fields["count"].total(dice) if "count" in fields else 1)


def read_entries(
    document: Document, lists: dict[Side, Node | None], lookup: Lookup, game: AnyFields, dice: Dice
) -> list[Listed]:
    entries: list[Listed] = []
    total = 0
    for side, listing in lists.items():
        for node in document.entries(listing, "heroes" if side == "hero" else "foes"):
            entries.append(_listed(document, node, side, lookup, game, dice))
            total += entries[-1].size
            if total > limits.COMBATANTS:
                raise document.error(node.line, f"a battle holds at most {limits.COMBATANTS:,} combatants")
    return entries


def _count_of(entry: Listed) -> Notation:
    return entry.fields.get("count") or parse_dice("1")


def foes_as_written(entries: Sequence[Listed]) -> tuple[WrittenFoes, ...]:
    """The foes with their dice unrolled; empty if none has dice for its count or its block."""
    foes = [entry for entry in entries if entry.block.side == "foe"]
    if not any(foe.block.rolled or _count_of(foe).has_dice for foe in foes):
        return ()
    return tuple(WrittenFoes(foe.block, _count_of(foe).text, foe.fields.get("hidden", False)) for foe in foes)


def entrants_of(document: Document, entries: Sequence[Listed], dice: Dice) -> tuple[Entrant, ...]:
    """The combatants of a file, numbered and in roster order. The numbers of a kind run on from entry to entry."""
    kinds = Counter(name_key(entry.block.name) for entry in entries if not entry.block.of_party)
    # The same name written out twice, with no sign of being a kind, is more likely a slip.
    meant_as_kinds = {name_key(entry.block.name) for entry in entries if entry.fields.keys() & {"use", "count"}}
    repeated = {kind for kind in meant_as_kinds if kinds[kind] > 1}
    entrants: list[Entrant] = []
    lines: dict[str, int] = {}
    numbers = Counter[str]()
    for line, block, fields, count in entries:
        kind = name_key(block.name)
        for place in range(count):
            numbers[kind] += 1
            suffix = f" {numbers[kind]}" if count > 1 or kind in repeated else ""
            name, key = block.name + suffix, name_key(fields.get("key", block.name) + suffix)
            for taken in {name_key(name), key}:
                if taken in lines:
                    also = f"(see line {lines[taken]}); use count, or give each its own name"
                    raise document.error(line, f"two combatants are named {quoted(name)} {also}")
                lines[taken] = line
            xp = fields.get("xp", 0) if block.of_party else 0
            own = rolled_for(block, lambda notation, _: notation.total(dice))
            entrants.append(own.entrant(name, key, fields.get("hidden", False), xp).placed(place))
    return tuple(sorted(entrants, key=lambda entrant: entrant.block.side == "foe"))
