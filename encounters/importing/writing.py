"""Imported combatants as YAML that is pleasant to edit."""

import re
from functools import lru_cache
from typing import Any

import yaml
from yaml.resolver import Resolver

_RESOLVER = Resolver()
_SIGNED = "attack", "initiative"
_TEXT_FIELDS = "name", "alias", "key", "title", "notes", "text"
_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]*)")
_ONE_LINE = 80


@lru_cache(maxsize=4_096, typed=True)
def _scalar(value: object, field: str) -> yaml.ScalarEvent:
    if isinstance(value, bool):
        text, bare = "yes" if value else "no", True
    elif isinstance(value, int):
        text, bare = f"{value:+}" if field in _SIGNED else str(value), True
    else:
        text = str(value)
        # Other programs would take `No` for false, and our own reader takes curly quotes for quotes.
        is_text = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False)).endswith(":str")
        bare = (is_text and text[:1] not in "“”„‘") or (field not in _TEXT_FIELDS and bool(_WHOLE.fullmatch(text)))
    return yaml.ScalarEvent(None, None, (bare, True), text, style="|" if "\n" in text else None)


def _add_events(events: list[yaml.Event], value: Any, field: str = "", depth: int = 0) -> None:
    if not isinstance(value, (dict, list)):
        events.append(_scalar(value, field))
        return
    inline = depth > 2 and field != "abilities" and len(str(value)) < _ONE_LINE
    if isinstance(value, list):
        events.append(yaml.SequenceStartEvent(None, None, True, flow_style=inline))
        for entry in value:
            _add_events(events, entry, field, depth + 1)
        events.append(yaml.SequenceEndEvent())
    else:
        events.append(yaml.MappingStartEvent(None, None, True, flow_style=inline))
        for key, entry in value.items():
            events.append(_scalar(key, "name"))
            _add_events(events, entry, key, depth + 1)
        events.append(yaml.MappingEndEvent())


def yaml_text(fields: dict[str, Any]) -> str:
    events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    _add_events(events, fields)
    events += yaml.DocumentEndEvent(), yaml.StreamEndEvent()
    return str(yaml.emit(events, Dumper=yaml.CSafeDumper, allow_unicode=True, width=110))
