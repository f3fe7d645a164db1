"""Imported combatants as YAML that is pleasant to edit."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Any

import yaml
from yaml.resolver import Resolver

from encounters.game import Game
from encounters.library.importer import Fields

_RESOLVER = Resolver()
# PyYAML may have been built without libyaml, and is then slower.
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_TEXT_FIELDS = "name", "alias", "key", "title", "notes", "text"
_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]*)")
_ONE_LINE = 80


@lru_cache(maxsize=4_096, typed=True)
def _scalar(value: object, field: str, signed: bool = False) -> yaml.ScalarEvent:
    if isinstance(value, bool):
        text, bare = "yes" if value else "no", True
    elif isinstance(value, int):
        text, bare = f"{value:+}" if signed else str(value), True
    else:
        text = str(value)
        # Other programs would take `No` for false, and our own reader takes curly quotes for quotes.
        is_text = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False)).endswith(":str")
        bare = (is_text and text[:1] not in "“”„‘") or (field not in _TEXT_FIELDS and bool(_WHOLE.fullmatch(text)))
    return yaml.ScalarEvent(None, None, (bare, True), text, style="|" if "\n" in text else None)


def _add_events(events: list[yaml.Event], value: Any, signed: Container[str], field: str = "", depth: int = 0) -> None:
    if not isinstance(value, (dict, list)):
        events.append(_scalar(value, field, field in signed))
        return
    inline = depth > 2 and field != "abilities" and len(str(value)) < _ONE_LINE
    if isinstance(value, list):
        events.append(yaml.SequenceStartEvent(None, None, True, flow_style=inline))
        for entry in value:
            _add_events(events, entry, signed, field, depth + 1)
        events.append(yaml.SequenceEndEvent())
    else:
        events.append(yaml.MappingStartEvent(None, None, True, flow_style=inline))
        for key, entry in value.items():
            events.append(_scalar(key, "name"))
            _add_events(events, entry, signed, key, depth + 1)
        events.append(yaml.MappingEndEvent())


def yaml_head(game: Game, list_name: str) -> str:
    return f"game: {game.name}\n{list_name}:\n"


def yaml_entries(game: Game, combatants: Iterable[Fields]) -> Iterator[str]:
    """Each as the lines of one entry of a list."""
    signed = game.importer().signed
    for combatant in combatants:
        events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
        _add_events(events, [combatant], signed, depth=1)
        events += yaml.DocumentEndEvent(), yaml.StreamEndEvent()
        yield yaml.emit(events, Dumper=_DUMPER, allow_unicode=True, width=110)
