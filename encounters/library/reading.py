"""Encounter and campaign files."""

from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from encounters.dice.goods import Goods
from encounters.dice.notation import parse_dice
from encounters.dice.source import Dice
from encounters.library import values
from encounters.library.bestiary import Bestiary
from encounters.library.blocks import Schema, read_entrants
from encounters.library.document import Document, Node
from encounters.model import limits
from encounters.model.battle import Opening
from encounters.model.errors import Refused, closest, quoted
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.house_rules import HouseRules
from encounters.model.terms import BATTLE_SEGMENTS, STANCES
from encounters.model.text import name_key, split_outside_brackets

_HOLDINGS = ("money", "supplies")


def _forfeit(text: str) -> str:
    text = values.prose(text)
    if text.lower() in values.NONE_WORDS:
        return ""
    if text.lower() in _HOLDINGS:
        return text.lower()
    if " " not in text and (near := closest(text, _HOLDINGS, 0.8)):
        raise ValueError(f"has {quoted(text)}; did you mean {quoted(near)}?")
    return text


_RULES: Schema = {
    "die": partial(values.whole, 2, 100),
    "reaction": values.OneOf("bravery_first", "as_printed"),
    "targets": values.OneOf("random", "in_order"),
    "wounded_can_act": values.yes_no,
    "xp": None,
}
_XP: Schema = {
    **dict.fromkeys(("normal", "elite", "antagonist", "min", "max"), values.amount),
    "limit_per": values.OneOf("foe", "form"),
}
_SHARED: Schema = {
    "name": values.label,
    "heroes": None,
    "party": None,
    "rules": None,
    "on_defeat": _forfeit,
    "notes": None,
}
_ENCOUNTER: Schema = _SHARED | {
    "foes": None,
    "extended": values.yes_no,
    "stance": values.OneOf(*STANCES),
    "segment": values.OneOf(*BATTLE_SEGMENTS),
}


def _house_rules(document: Document, node: Node | None, base: HouseRules) -> HouseRules:
    if node is None:
        return base
    fields = document.fields(node, "rules", _RULES)
    if listed := fields.get("xp"):
        fields["xp"] = xp = replace(base.xp, **document.fields(listed, "xp", _XP))
        if xp.min > xp.max:
            raise document.error(listed.line, f"xp has a min of {xp.min}, above its max of {xp.max}")
    return replace(base, **fields)


def _goods_listed(document: Document, items: Node | None) -> list[Goods]:
    """A list of goods, a line of them, or a mapping of names to counts."""
    if items and len(items.children) > limits.ITEMS * (1 + items.mapping):
        raise document.error(items.line, f"a party starts with at most {limits.ITEMS:,} entries under items")
    if items and items.mapping:
        return [_counted(document, key, count) for key, count in document.pairs(items, "items", name_key).values()]
    if items and items.text and not items.blank:
        return document.scalar(items, "items", lambda text: [*map(values.goods, split_outside_brackets(text))])
    listed = []
    for entry in document.entries(items, "items"):
        if entry.mapping and len(entry.children) == 2:
            listed.append(_counted(document, *entry.children))
        else:
            listed.append(document.scalar(entry, "items", values.goods))
    return listed


def _counted(document: Document, key: Node, count: Node) -> Goods:
    name = document.scalar(key, "items", values.label)
    amount = document.scalar(count, name, partial(values.purse, "supplies")).amount
    named = document.checked(key, "items", lambda: values.goods(f"{name} x1"))
    return replace(
        named, amount=amount if named.amount.text == "1" else parse_dice(f"({named.amount.text})*({amount.text})")
    )


def _party(document: Document, node: Node | None, dice: Dice) -> Holdings:
    if node is None:
        return NOTHING
    purses: Schema = {kind: partial(values.purse, kind) for kind in _HOLDINGS}
    fields = document.fields(node, "party", purses | {"items": None})
    items = _goods_listed(document, fields.pop("items", None))
    try:
        return sum(
            (goods.times(max(0, goods.amount.roll(dice, "")[0])) for goods in (*fields.values(), *items)), NOTHING
        )
    except Refused as refusal:
        raise document.error(node.line, f"party: {refusal}") from None


def _notes(document: Document, node: Node | None) -> str:
    if node is None:
        return ""
    lines = [node] if node.text is not None else document.entries(node, "notes")
    return " ".join(document.scalar(line, "notes", values.prose) for line in lines)


def _opening(
    document: Document, fields: dict[str, Any], bestiary: Bestiary, base: Opening, seed: int | str | None
) -> Opening:
    entrants = read_entrants(document, {"hero": fields.get("heroes"), "foe": fields.get("foes")}, bestiary.find)
    return replace(
        base,
        entrants=entrants,
        rules=_house_rules(document, fields.get("rules"), base.rules),
        party=_party(document, fields.get("party"), Dice(Random(seed))),
        notes=_notes(document, fields.get("notes")),
        **{key: fields[key] for key in ("name", "on_defeat", "extended", "stance", "segment") if key in fields},
    )


def read_encounter(path: Path, bestiary: Bestiary, campaign: Opening | None = None, seed: int | None = None) -> Opening:
    """An encounter as written, over the campaign's house rules if there is one."""
    document = Document(path)
    fields = document.fields(document.root, "an encounter", _ENCOUNTER)
    base = Opening(path.stem, rules=campaign.rules, on_defeat=campaign.on_defeat) if campaign else Opening(path.stem)
    opening = _opening(document, fields, bestiary, base, seed)
    if not opening.entrants:
        empty = "the file is empty; " if document.root.blank else ""
        raise document.error(document.root.line, f'{empty}an encounter needs a list under "foes"')
    return opening


def read_title(path: Path) -> str:
    """An encounter's name, without the cost of the bestiary."""
    document = Document(path)
    named = document.pairs(document.root, "an encounter").get("name")
    return document.scalar(named[1], "name", values.label) if named else path.stem


def read_campaign(path: Path, bestiary: Bestiary) -> tuple[str, Opening]:
    """A campaign's id, and its party, holdings and house rules as they start."""
    document = Document(path)
    fields = document.fields(document.root, "a campaign", _SHARED | {"id": values.label})
    # The id casts any dice in the party's goods, so that the start is the same at every reading.
    start = _opening(document, fields, bestiary, Opening(path.resolve().parent.name), fields.get("id", ""))
    if not any(entrant.of_party for entrant in start.entrants):
        raise document.error(document.root.line, 'a campaign needs a list under "heroes"')
    return fields.get("id", "campaign"), start
