"""The argument of `add`: who arrives, how many, and how they differ from their kind."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from encounters.commands.arguments import assignment_text, assignments
from encounters.commands.kind_search import KindSearch
from encounters.commands.line_reader import Argument, LineReader, Scene, read_as, with_advice
from encounters.commands.names import match, spell, word
from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.files import values
from encounters.files.combatant_lists import block_from, block_schema
from encounters.files.document import line_reader
from encounters.files.game_fields import AnyFields
from encounters.files.values import ReadValue
from encounters.model.combatant import Entrant, StatBlock
from encounters.model.errors import BadFile, Refused, listed, quoted
from encounters.model.text import name_key, unquoted
from encounters.rules.roster import Arrival

_WAVE = "wave="


def _fields(game: AnyFields) -> dict[str, ReadValue]:
    readers = {field: line_reader(reader) for field, reader in block_schema(game).items()}
    fields = {field: read for field, read in readers.items() if read}
    fields |= {"hidden": values.yes_no, "side": values.side, **game.additions}
    if game.summons:
        fields["by"] = values.label
    return fields


def made_up_example(game: AnyFields) -> str:
    return " ".join(f"{field}={example}" for field, example in game.required.items())


def own_kinds(scene: Scene) -> dict[str, StatBlock]:
    """The blocks of those in the battle, by key."""
    blocks = [c.entrant.block for c in scene.battle.combatants if not c.entrant.block.one_off]
    return {name_key(block.name): block for block in blocks}


def kinds(scene: Scene) -> dict[str, StatBlock]:
    """Every block that `add` knows, in the order offered: the encounter's foes, the bestiary, then the heroes."""
    own = own_kinds(scene)
    foes = {key: block for key, block in own.items() if block.side == "foe" or block.ally}
    # A key keeps its first place and takes its last value, so the battle's own blocks win.
    return foes | scene.bestiary.blocks | own


def _waves(scene: Scene) -> list[str]:
    """The encounter's own waves, and then the other encounters."""
    names = [*(wave.name for wave in scene.battle.opening.waves), *scene.bestiary.wave_names()]
    return [_WAVE + name for name in dict.fromkeys(names)]


def kind_search(scene: Scene) -> KindSearch:
    """A search of all that `add` offers. With a bestiary that cannot be read, it finds nothing."""
    try:
        return KindSearch(scene.game, kinds(scene).values(), _waves(scene))
    except BadFile:
        return KindSearch(scene.game, ())


def _kind(scene: Scene, name: str) -> StatBlock:
    if own := own_kinds(scene).get(name_key(name)):
        return own
    if scene.added:
        return scene.added[0].block
    try:
        return match(name, kinds(scene), "kind", lambda block: block.name)
    except BadFile as error:
        raise Refused(str(error)) from None
    except Refused as refusal:
        raise with_advice(refusal, f"or make one up, with {made_up_example(scene.game)}") from None


def _name_and_count(reader: LineReader) -> tuple[str, Notation]:
    """`Wolf 3`, `Wolf x3` or `3 Wolf`. Quotes keep a number in the name."""
    words = [reader.peek()]
    reader.word()
    while (following := reader.peek()) and "=" not in following and not re.fullmatch(values.COUNT, following):
        words.append(following)
        reader.word()
    if len(words) > 1 and words[-1] in ("x", "X", "×") and re.fullmatch(values.COUNT, reader.peek()):
        words.pop()
    name, count = values.name_and_count(" ".join(words))
    if not count and len(words) > 1 and re.fullmatch(r"[-+*/0-9d.]*[0-9]", plain_signs(words[-1])):
        raise Refused(f"{quoted(words[-1])} is no count; give a whole number, or put the name in quotes")
    if not count and re.fullmatch(values.COUNT, reader.peek()):
        count = reader.word()
    name = read_as("a name", values.combatant_name, unquoted(name))
    return name, read_as("a count", values.count_or_dice, count or "1")


def _given(reader: LineReader) -> tuple[dict[str, Any], list[str]]:
    """Each FIELD=VALUE, as values and as words."""
    readers = _fields(reader.scene.game)
    fields: dict[str, Any] = {}
    spelled = []
    for field, value in assignments(reader, readers).items():
        fields[field] = read_as(field, readers[field], value)
        if field == "by":
            fields[field] = reader.names.one(value)
            value = unquoted(spell(fields[field]))
        spelled.append(assignment_text(field, value))
    if summoner := fields.get("by"):
        if fields.keys() & {"side", "ally"}:
            raise Refused(f"the summoned are on {summoner.name}'s side; drop side= and ally=")
        fields["side"], fields["ally"] = summoner.side, summoner.side == "hero"
    if fields.get("side") == "foe":
        if fields.get("ally"):
            raise Refused("an ally fights for the heroes; drop side=foe or ally=yes")
        # This overrides a stat block that says `ally: true`.
        fields["ally"] = False
    return fields, spelled


def _as_wave(entrants: Iterable[Entrant]) -> tuple[Arrival, ...]:
    """Foes whose dice are rolled already, under the names of their kinds."""
    foes = [replace(e, block=replace(e.block, rolled=(), one_off=True)) for e in entrants if e.block.side == "foe"]
    arrivals = []
    for (name, _), alike in groupby(foes, lambda foe: (foe.block.name, foe.hidden)):
        group = tuple(alike)
        arrivals.append(Arrival(group[0].block, name, parse_dice(str(len(group))), ready=group))
    return tuple(arrivals)


def _wave_named(scene: Scene, name: str) -> tuple[str, Sequence[Entrant]]:
    """A wave's whole name, and its foes."""
    own = {name_key(wave.name): wave for wave in scene.battle.opening.waves}
    if wave := own.get(name_key(name)):
        if not wave.entrants:
            raise Refused(f"the wave {quoted(wave.name)} has nobody in it")
        return wave.name, wave.entrants
    try:
        name, opening = scene.bestiary.wave(name, scene.draw)
    except BadFile as error:
        if not own:
            raise Refused(str(error)) from None
        waves = listed((wave.name for wave in own.values()), "and")
        raise with_advice(error, f"this encounter's waves are {waves}") from None
    return name, opening.entrants


def _wave(reader: LineReader) -> tuple[Arrival, ...] | None:
    """`wave=NAME` is one of the encounter's waves, or else the foes of another encounter."""
    if not reader.peek().lower().startswith(_WAVE):
        return None
    name, scene = unquoted(reader.rest()[len(_WAVE) :]).strip(), reader.scene
    foes: Sequence[Entrant] = scene.added
    if not foes:
        name, foes = _wave_named(scene, name)
    return reader.spell(_as_wave(foes), f'{_WAVE}"{name}"' if " " in name else _WAVE + name)


def _arrivals(reader: LineReader) -> tuple[Arrival, ...]:
    wave = _wave(reader)
    return (_arrival(reader),) if wave is None else wave


def _arrival(reader: LineReader) -> Arrival:
    game = reader.scene.game
    name, count = _name_and_count(reader)
    fields, spelled = _given(reader)
    # If every required field is given, it is made up on the spot, whatever the bestiary has under that name.
    base = _kind(reader.scene, name) if game.missing(fields) else None
    side = fields.get("side", base.side if base else "foe")
    own = {field: value for field, value in fields.items() if field not in game.additions}
    block = read_as(name, partial(block_from, game, base, side=side), {"name": name, **own})
    block = read_as(name, partial(game.with_additions, block), fields)
    block = replace(block, one_off=base is not None and bool(fields.keys() - {"hidden", "name"}))
    if block.side == "hero" and fields.get("hidden"):
        raise Refused("only foes can be hidden")
    kind = block.name if word(block.name) == block.name else f'"{unquoted(block.name)}"'
    arrival = Arrival(block, fields.get("name", block.name), count, fields.get("hidden", False))
    if "by" in fields:
        arrival = replace(arrival, summoner=fields["by"].id)
    words = [kind] if count.text == "1" else [kind, count.text]
    return reader.spell(arrival, " ".join(words + spelled))


def _offers(reader: LineReader) -> Iterable[str]:
    if reader.peek():
        return (f"{field}=" for field in _fields(reader.scene.game))
    try:
        return [*(word(block.name) for block in kinds(reader.scene).values()), *_waves(reader.scene)]
    except BadFile:
        return ()


ARRIVAL = Argument("NAME [COUNT] [FIELD=VALUE...]", _arrivals, _offers, greedy=True, guessed=True, browses=True)
