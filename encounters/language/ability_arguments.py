"""The arguments of `use`, `spend` and `refresh`: the name of an ability, an item or a counter."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from encounters.language.arguments import optional
from encounters.language.line_reader import Argument, LineReader
from encounters.language.names import match, word
from encounters.model.abilities import Reserve
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.text import folded, name_key
from encounters.rules.abilities import Usable, usables_of
from encounters.rules.play import Who

T = TypeVar("T")


def _user(reader: LineReader) -> Combatant:
    return reader.battle.combatants[int(reader.values[0])]


def _words_of_name(reader: LineReader, names: Iterable[str]) -> str:
    """A name of several words needs no quotes. A single letter after it is someone's letter."""
    text, known = reader.word(), [folded(name) for name in names]
    while len(reader.peek()) > 1 and any(name.startswith(folded(f"{text} {reader.peek()}")) for name in known):
        text += f" {reader.word()}"
    return text


def _named(reader: LineReader, what: str, shelves: Sequence[Mapping[str, T]], name: Callable[[T], str]) -> T:
    """The one that the next words are or start. An earlier shelf is preferred."""
    everything = {key: value for shelf in reversed(shelves) for key, value in shelf.items()}
    if not everything:
        raise Refused(f"there is no {what} to choose from; a file gives them")
    text = _words_of_name(reader, map(name, everything.values()))
    key = name_key(text)
    started = (shelf for shelf in shelves if key not in everything and any(other.startswith(key) for other in shelf))
    found = match(text, next(started, everything), what, name, exact=reader.scene.earlier is not None, later=True)
    return reader.spell(found, word(name(found)))


def _usable(reader: LineReader) -> Usable:
    usables = usables_of(reader.battle, _user(reader))
    shelves = [{name_key(u.ability.name): u for u in usables if u.item == item} for item in (False, True)]
    return _named(reader, "ability or item", shelves, lambda usable: usable.ability.name)


def _usable_offers(reader: LineReader) -> list[str]:
    return [word(usable.ability.name) for usable in usables_of(reader.battle, _user(reader))]


def _reserves(reader: LineReader) -> dict[str, Reserve]:
    first = reader.values[0]
    owners = (reader.battle.combatants[i] for i in (first.ids if isinstance(first, Who) else [first]))
    return {name_key(reserve.name): reserve for c in owners for reserve in c.entrant.block.reserves}


def _reserve(reader: LineReader) -> Reserve:
    return _named(reader, "counter or ability with uses", [_reserves(reader)], lambda reserve: reserve.name)


def _reserve_offers(reader: LineReader) -> list[str]:
    return [word(reserve.name) for reserve in _reserves(reader).values()]


USABLE = Argument("NAME", _usable, _usable_offers, menu=True)
RESERVE = Argument("NAME", _reserve, _reserve_offers, guessed=True, hint="then how many; -1 gives one back")
RESERVE_NAME = optional(Argument("NAME", lambda reader: _reserve(reader).name, _reserve_offers))
