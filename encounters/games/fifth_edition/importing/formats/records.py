"""Reading JSON or YAML whose values may be of any shape."""

from collections.abc import Iterator, Mapping
from typing import Any

from encounters.games.fifth_edition.importing.monster import DEFENCES, Passage, fact_named

Record = Mapping[str, Any]


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def listing(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def words(value: object, between: str = ", ", depth: int = 4) -> str:
    """Any value as text. An object that has a name is that name."""
    if isinstance(value, str):
        return value
    if value is None or value is False or not depth:
        return ""
    if isinstance(value, list):
        return between.join(filter(None, (words(item, between, depth - 1) for item in value)))
    if not isinstance(value, dict):
        return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    if "name" in value:
        return words(value["name"], between, depth - 1)
    pairs = ((key, "" if item is True else words(item, between, depth - 1)) for key, item in value.items() if item)
    return between.join(f"{key.replace('_', ' ')} {text}".strip() for key, text in pairs)


def bonuses(pairs: Mapping[str, object]) -> str:
    """`Perception +4, Stealth +6`."""
    numbers = {name.replace("_", " ").title(): words(bonus) for name, bonus in pairs.items()}
    return ", ".join(f"{name} {'+' if bonus.isdigit() else ''}{bonus}" for name, bonus in numbers.items() if bonus)


def facts_in(source: Record) -> dict[str, str]:
    """The values whose keys are the usual names of facts."""
    facts = {}
    for key, value in source.items():
        if fact := fact_named(key):
            # One entry of a defence may have commas of its own.
            facts[fact] = words(value, "; " if fact in DEFENCES else ", ")
    return facts


def titled(kind: str, name: object, usage: str, text: object) -> Passage:
    """A passage whose title says how often it can be used, as on a page."""
    title = words(name)
    if usage and usage.lower() not in title.lower():
        title = f"{title} ({usage.strip('()')})"
    return Passage(kind, title, words(text, "\n"))


def named_texts(kind: str, entries: object, depth: int = 4) -> Iterator[Passage]:
    """Passages that are each `{name: …, desc: …}`, `{NAME: TEXT}`, `[NAME, TEXT]` or bare text."""
    for entry in listing(entries):
        if isinstance(entry, list):
            yield titled(kind, entry[:1], "", entry[1:])
        elif not isinstance(entry, dict):
            title, stop, text = words(entry).partition(". ")
            yield Passage(kind, title, text) if stop and len(title) < 60 else Passage(kind, "", words(entry))
        elif entry.keys() & {"name", "desc"}:
            yield titled(kind, entry.get("name"), "", [entry.get(key) for key in ("desc", "description", "text")])
            if depth:
                yield from named_texts(kind, entry.get("traits"), depth - 1)
        else:
            yield from (titled(kind, title, "", text) for title, text in entry.items())
