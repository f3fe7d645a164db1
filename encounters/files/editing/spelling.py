"""Values as YAML that reads back as the same text."""

import re

import yaml

from encounters.files.editing.data import Data

# Text needs no quotes if it is plain, and has nothing unsafe in it.
_PLAIN = re.compile(r"(?:[\w+(¤]|-\w)[^\s]*(?: [^\s#][^\s]*)*")
_UNSAFE = re.compile(r":$|: |^null$")
_UNSAFE_IN_BRACKETS = re.compile(r"[][{},:?(“]")


def _text(text: str, in_brackets: bool) -> str:
    unsafe = _UNSAFE.search(text) or (in_brackets and _UNSAFE_IN_BRACKETS.search(text))
    if _PLAIN.fullmatch(text) and text.isprintable() and not unsafe:
        return text
    return yaml.dump(text, default_style='"', allow_unicode=True, width=2**30).strip()


def inline(data: Data, in_brackets: bool = False) -> str:
    """A value on one line."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{_text(field, True)}: {inline(value, True)}" for field, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(inline(value, True) for value in data) + "]"
    return _text(data, in_brackets)


def takes_lines(data: Data) -> bool:
    """Whether it is a list of mappings, which reads best with an entry to a line."""
    return isinstance(data, list) and any(isinstance(entry, dict) for entry in data)


def field_lines(field: str, data: Data) -> list[str]:
    if not takes_lines(data):
        return [f"{inline(field)}: {inline(data)}"]
    return [f"{inline(field)}:", *list_lines(data)]


def list_lines(entries: list[Data]) -> list[str]:
    """A list, indented to stand under its field."""
    return [f"  {line}" for entry in entries for line in entry_lines(entry, spread=True)]


def entry_lines(data: Data, spread: bool) -> list[str]:
    """An entry of a list. One that is `spread` has a line for each field, which leaves room to grow."""
    if not (spread and isinstance(data, dict) and data):
        return [f"- {inline(data)}"]
    first, *others = [line for field, value in data.items() for line in field_lines(field, value)]
    return [f"- {first}", *(f"  {line}" for line in others)]
