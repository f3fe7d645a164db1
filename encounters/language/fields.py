"""The arguments of `add` and `set`, which speak of a combatant's fields."""

from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import replace

from encounters.language.arguments import pick
from encounters.language.names import match, word
from encounters.language.reader import Argument, Reader, Scene, read_as
from encounters.library import values
from encounters.library.derive import changed_block
from encounters.model.combatant import Block
from encounters.model.errors import BadFile, Refused, quoted
from encounters.model.terms import OTHER_SIDE, Side, Status
from encounters.model.text import name_key, tidy

_SIDES = values.OneOf(*get_args(Side))


def _side(text: str) -> str:
    return _SIDES({"heroes": "hero", "foes": "foe"}.get(text.lower(), text))


def _pool(text: str) -> tuple[int, int | None]:
    """`2` is what remains; `2/6` gives the maximum too."""
    left, slash, most = text.partition("/")
    pool = values.amount(left), values.amount(most) if slash else None
    if pool[1] is not None and pool[0] > pool[1]:
        raise ValueError(f"has more left than its maximum; try {pool[1]}/{pool[0]}")
    return pool


_ADD_FIELDS = values.COMBATANT_FIELDS | {"side": _side}
SET_FIELDS: dict[str, values.Reader] = {
    "agility": _pool,
    "endurance": _pool,
    "wounds": values.amount,
    "name": values.combatant_name,
    **{field: read for field, read in _ADD_FIELDS.items() if field not in ("agility", "endurance")},
    "max_agility": values.amount,
    "max_endurance": values.amount,
    "status": values.OneOf(*get_args(Status)),
    "xp": values.amount,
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


def _arrival(reader: Reader) -> None:
    name = reader.word()
    while (following := reader.peek()) and "=" not in following and not following.isdigit():
        name += " " + reader.word()
    name = read_as("a name", values.combatant_name, name)
    count = read_as("a count", values.head_count, reader.word()) if reader.peek().isdigit() else 1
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
    typed = tidy(reader.text[reader.position :])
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
