"""Holdings, as files write them."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from encounters.dice.goods import Goods
from encounters.dice.notation import parse_dice
from encounters.dice.source import Dice
from encounters.library import values
from encounters.library.document import Document, Node
from encounters.library.values import ReadValue
from encounters.model import limits
from encounters.model.errors import Refused
from encounters.model.holdings import NOTHING, Coinage, Holdings
from encounters.model.text import name_key, split_outside_brackets


def goods_listed(document: Document, items: Node | None, coinage: Coinage) -> list[Goods]:
    """A list of goods, a line of them, or a mapping of names to counts."""
    read = partial(values.goods, coinage)
    if items and len(items.children) > limits.ITEMS * (1 + items.mapping):
        raise document.error(items.line, f"items has at most {limits.ITEMS:,} entries")
    if items and items.mapping:
        return [
            _counted(document, coinage, key, count) for key, count in document.pairs(items, "items", name_key).values()
        ]
    if items and items.text and not items.blank:
        return document.scalar(items, "items", lambda text: [*map(read, split_outside_brackets(text))])
    listed = []
    for entry in document.entries(items, "items"):
        if entry.mapping and len(entry.children) == 2:
            listed.append(_counted(document, coinage, *entry.children))
        else:
            listed.append(document.scalar(entry, "items", read))
    return listed


def _counted(document: Document, coinage: Coinage, key: Node, count: Node) -> Goods:
    name = document.scalar(key, "items", values.label)
    amount = document.scalar(count, name, values.quantity)
    named = document.checked(key, "items", lambda: values.goods(coinage, f"{name} x1"))
    if named.kind != "item":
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
