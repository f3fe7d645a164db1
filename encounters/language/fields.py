"""The arguments of `add` and `set`, which speak of a combatant's fields."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import replace

from encounters.dice.notation import plain_signs
from encounters.language.arguments import pick
from encounters.language.names import match, word
from encounters.language.reader import Argument, Reader, Scene, read_as, unquoted
from encounters.library import values
from encounters.library.derive import changed_block
from encounters.model import limits
from encounters.model.combatant import Block
from encounters.model.errors import BadFile, Refused, quoted
from encounters.model.terms import OTHER_SIDE, RATINGS, Side, Status
from encounters.model.text import name_key, tidy
from encounters.rules.overrides import Change

_SIDES = values.OneOf(*get_args(Side))


def _side(text: str) -> str:
    return _SIDES({"heroes": "hero", "foes": "foe"}.get(text.lower(), text))


def _change(text: str) -> Change | None:
    return Change(values.whole(-limits.NUMBER, limits.NUMBER, text)) if plain_signs(text)[:1] in ("+", "-") else None


def _or_change(read: values.Reader) -> values.Reader:
    """For a number that is never under 0, a sign can only mean a change."""
    return lambda text: _change(text) or read(text)


def _pool(text: str) -> tuple[int, int | None]:
    """`2` is what remains; `2/6` gives the maximum too."""
    left, slash, most = text.partition("/")
    if _change(most.strip()):
        raise ValueError("takes a change or two plain numbers, as in +1 or 2/6")
    pool = values.amount(left), values.amount(most) if slash else None
    if pool[1] is not None and pool[0] > pool[1]:
        raise ValueError(f"has more left than its maximum; try {pool[1]}/{pool[0]}")
    return pool


def _rating(read: values.Reader) -> values.Reader:
    """A rating may be under 0, so a sign cannot mean a change to it."""

    def unsigned(text: str) -> object:
        if plain_signs(text).startswith("+"):
            raise ValueError(f"of {text} could be a change or the new value; give the new value, with no plus")
        return read(text)

    return unsigned


_ADD_FIELDS = values.COMBATANT_FIELDS | {"side": _side}
SET_FIELDS: dict[str, values.Reader] = {
    **dict.fromkeys(("agility", "endurance"), _or_change(_pool)),
    "wounds": _or_change(values.amount),
    "name": values.combatant_name,
    **{field: read for field, read in _ADD_FIELDS.items() if field not in ("agility", "endurance")},
    **{rating: _rating(_ADD_FIELDS[rating]) for rating in RATINGS},
    **dict.fromkeys(("armor", "tier"), _or_change(values.unsigned)),
    **dict.fromkeys(("max_agility", "max_endurance", "xp"), _or_change(values.amount)),
    "status": values.OneOf(*get_args(Status)),
}
TEXT_FIELDS = ("name", "notes", "title", "items")


def _own_kinds(scene: Scene) -> dict[str, Block]:
    blocks = [c.entrant.block for c in scene.battle.combatants if not c.entrant.block.one_off]
    return {name_key(block.name): block for block in blocks}


def kinds(scene: Scene) -> dict[str, Block]:
    """Every block that `add` knows: the encounter's foes, the bestiary, then the heroes."""
    own = _own_kinds(scene)
    foes = {key: block for key, block in own.items() if block.side == "foe" or block.ally}
    return foes | scene.bestiary.blocks | own


def _kind(scene: Scene, name: str) -> Block:
    if own := _own_kinds(scene).get(name_key(name)):
        return own
    if scene.added:
        return scene.added
    try:
        return match(name, kinds(scene), "kind", lambda block: block.name)
    except BadFile as error:
        raise Refused(str(error)) from None
    except Refused as refusal:
        raise Refused(f"{str(refusal).rstrip('?')}; or make one up, with agility=2 endurance=4") from None


def _name_and_count(reader: Reader) -> tuple[str, int]:
    """`Wolf 3`, `Wolf x3` or `3 Wolf`. Quotes keep a number in the name."""
    words = [reader.peek()]
    reader.word()
    while (following := reader.peek()) and "=" not in following and not following.isdigit():
        words.append(following)
        reader.word()
    if words[1:] and words[-1] in ("x", "X", "×") and reader.peek().isdigit():
        words.pop()
    name, count = values.name_and_count(" ".join(words))
    if not count and words[1:] and re.fullmatch(r"[-+*/0-9d.]*[0-9]", plain_signs(words[-1])):
        raise Refused(f"{quoted(words[-1])} is no count; give a whole number, or put the name in quotes")
    if not count and reader.peek().isdigit():
        count = reader.word()
    return read_as("a name", values.combatant_name, unquoted(name)), read_as("a count", values.head_count, count or "1")


def _arrival(reader: Reader) -> None:
    name, count = _name_and_count(reader)
    fields: dict[str, Any] = {}
    spelled = []
    while reader.peek():
        key, equals, value = reader.word().partition("=")
        if not equals:
            raise Refused(f"{quoted(key)} needs to be FIELD=VALUE, as in armor=1")
        if (field := pick("field", _ADD_FIELDS, key)) in fields:
            raise Refused(f"{field} is given twice; keep one")
        fields[field] = read_as(field, _ADD_FIELDS[field], value)
        spelled.append(f'{field}="{tidy(value)}"' if field in TEXT_FIELDS else f"{field}={''.join(value.split())}")
    # With both pools given it is made up on the spot, whatever the bestiary holds under that name.
    base = None if {"agility", "endurance"} <= fields.keys() else _kind(reader.scene, name)
    side = fields.get("side", base.side if base else "foe")
    if fields.get("side") == "foe" and fields.get("ally"):
        raise Refused("an ally fights for the heroes; drop side=foe or ally=yes")
    if fields.get("side") == "foe":
        fields["ally"] = False
    block = changed_block(base, {"name": name, **fields}, side)
    block = replace(block, one_off=base is not None and bool(fields.keys() - {"hidden", "name"}))
    if block.side == "hero" and fields.get("hidden"):
        raise Refused("only foes can be hidden")
    reader.keep(block, f'"{block.name.replace(chr(34), "")}"' if word(block.name) != block.name else block.name)
    reader.keep(fields.get("name", block.name))
    reader.keep(count, str(count) if count > 1 else "")
    reader.keep(fields.get("hidden", False), " ".join(spelled))


def _arrival_offers(reader: Reader) -> Iterable[str]:
    if reader.peek():
        return (f"{field}=" for field in _ADD_FIELDS)
    try:
        return [word(block.name) for block in kinds(reader.scene).values()]
    except BadFile:
        return ()


def _field(reader: Reader) -> None:
    field = pick("field", SET_FIELDS, reader.word())
    reader.keep(field, field)


def _value(reader: Reader) -> None:
    field = reader.values[-1]
    if field in TEXT_FIELDS:
        reader.take_equals_as_text()
    typed = reader.ahead
    if not typed and field == "side":
        other = OTHER_SIDE[reader.battle.combatants[reader.values[0].ids[0]].side]
        reader.keep(other, other)
    else:
        reader.keep(read_as(field, SET_FIELDS[field], reader.rest()), typed)


def _value_offers(reader: Reader) -> Iterable[str]:
    read = SET_FIELDS[reader.values[1]]
    if read is values.yes_no:
        return "yes", "no"
    return _SIDES.choices if read is _side else read.choices if isinstance(read, values.OneOf) else ()


ARRIVAL = Argument("NAME [COUNT] [FIELD=VALUE...]", _arrival, _arrival_offers, greedy=True, guessed=True)
FIELD = Argument("FIELD", _field, lambda _: SET_FIELDS)
VALUE = Argument("VALUE", _value, _value_offers, optional=True, greedy=True)
