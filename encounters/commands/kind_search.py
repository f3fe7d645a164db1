"""Searching the kinds of combatant by name, by type and by grade, quickly enough for thousands at each key."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from encounters.commands.names import word
from encounters.files import values
from encounters.files.game_fields import AnyFields
from encounters.model.combatant import StatBlock
from encounters.model.text import QUOTES, folded, name_key, unquoted

_GRADE = r"[0-9]{1,3}(?:/[1-9])?|0?\.[0-9]{1,3}"
_BETWEEN_WORDS = f"[-(/,={QUOTES}]"
_COUNT = r"(?s)(.*?)((?: [-+]?[0-9]*+(?:(?<=[0-9])d\S*+)?)*)"


class _Row(NamedTuple):
    """`name` and `about`, which adds its types, have a space before each word."""

    offer: str
    key: str
    name: str
    about: str
    grade: float | None


class Matches(NamedTuple):
    """The `offers` that fit, as `add` takes them, best first; the `name` that was typed; and the `numbers` after it."""

    offers: list[str]
    name: str
    numbers: str


def _spaced(text: str) -> str:
    return " " + re.sub(_BETWEEN_WORDS, " ", folded(text)).replace("  ", " ")


@lru_cache(maxsize=16_384)
def _row(name: str, types: str, grade: float | None) -> _Row:
    spaced = _spaced(name)
    return _Row(word(name), name_key(name), spaced, f"{spaced} {folded(types)}", grade)


class KindSearch:
    """`others` are further offers, which have a name and nothing else."""

    def __init__(self, game: AnyFields, kinds: Iterable[StatBlock], others: Iterable[str] = ()) -> None:
        # `cr 5`, `cr 1/2-3`, `cr 10+`, or a bare fraction. A range or a fraction may be half typed.
        self._graded = re.compile(
            rf"(?i)(?:^| )(?:{game.grade} ?:? ?|(?=1/))"
            rf"(?P<low>{_GRADE})/?(?:(?P<up>\+)|[-–](?P<high>{_GRADE})?/?)?(?= |$)"
        )
        self._label = f" {game.grade}"
        self._rows = [_row(block.name, *game.search_terms(block)) for block in kinds]
        self._rows += [_Row(offer, name_key(offer), _spaced(offer), _spaced(offer), None) for offer in others]
        self._last: tuple[str, Matches] | None = None

    def matches(self, text: str) -> Matches:
        # A key asks several times over: for the list, the preview and the line.
        if not self._last or self._last[0] != text:
            self._last = text, self._search(text)
        return self._last[1]

    def _search(self, text: str) -> Matches:
        rows = self._rows
        if graded := self._graded.search(text):
            low = float(Fraction(graded["low"]))
            high = float("inf") if graded["up"] else float(Fraction(graded["high"] or graded["low"]))
            low, high = sorted((low, high))
            rows = sorted(
                (r for r in rows if r.grade is not None and low <= r.grade <= high), key=lambda r: r.grade or 0
            )
            text = text[: graded.start()] + text[graded.end() :]
        found = re.fullmatch(_COUNT, text)
        assert found
        name, count = found[1].strip(), found[2]
        stem, own_count = values.name_and_count(name)
        if own_count and not (count.strip() or self._named(rows, name)):
            name, count = stem, f" {own_count}"
        # A closing quote insists on the name as typed.
        return Matches([] if name.endswith('"') else self._named(rows, name), unquoted(name), count)

    def _named(self, rows: list[_Row], name: str) -> list[str]:
        """Those that it names whole, then those that it starts, starts a word of, or describes word by word."""
        if not (words := [f" {part}" for part in _spaced(name).split()]):
            return [row.offer for row in rows]
        key, phrase = name_key(name), "".join(words)
        # On the way to a grade, its label is no part of a name.
        if words[1:] and self._label.startswith(words[-1]):
            words.pop()
        started = [row for row in rows if row.key.startswith(key)]
        described = rows
        for part in words:
            described = [row for row in described if part in row.about]
        offers = [row.offer for row in started if row.key == key] + [row.offer for row in started]
        offers += [row.offer for row in described if phrase in row.name] + [row.offer for row in described]
        return list(dict.fromkeys(offers))
