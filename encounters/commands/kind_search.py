"""Searching the kinds of combatant by name, by type and by grade."""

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

# A grade is a game's measure of a foe, such as its challenge rating or its tier.
_GRADE = r"[0-9]{1,3}(?:/[1-9])?|0?\.[0-9]{1,3}"
_BETWEEN_WORDS = f"[-(/,={QUOTES}]"
# A name, and then any numbers or dice, which may be half typed.
_COUNT = r"(?s)(.*?)((?: [-+]?[0-9]*+(?:(?<=[0-9])d\S*+)?)*)"


class _Row(NamedTuple):
    """One kind, ready to be searched."""

    offer: str
    key: str
    # These two have a space before each word, so that ` wo` finds the start of one. `about` adds the kind's types.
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
        # One keystroke makes the same search for the list, the preview and the line.
        if not self._last or self._last[0] != text:
            self._last = text, self._search(text)
        return self._last[1]

    def _search(self, text: str) -> Matches:
        rows = self._rows
        if graded := self._graded.search(text):
            low = float(Fraction(graded["low"]))
            high = float("inf") if graded["up"] else float(Fraction(graded["high"] or graded["low"]))
            low, high = sorted((low, high))
            rows = [row for row in rows if row.grade is not None and low <= row.grade <= high]
            rows.sort(key=lambda row: row.grade or 0)
            text = text[: graded.start()] + text[graded.end() :]
        found = re.fullmatch(_COUNT, text)
        assert found
        name, count = found[1].strip(), found[2]
        # In `3 wolf` or `wolf x3` the count is in the name, unless a kind really is called that.
        stem, own_count = values.name_and_count(name)
        if own_count and not (count.strip() or self._named(rows, name)):
            name, count = stem, f" {own_count}"
        # A closing quote insists on the name as typed.
        return Matches([] if name.endswith('"') else self._named(rows, name), unquoted(name), count)

    def _named(self, rows: list[_Row], name: str) -> list[str]:
        """The offers that fit, best first.

        The order is: the whole name, its start, the start of a later word, and then words of the name or the type
        in any order.
        """
        if not (words := [f" {part}" for part in _spaced(name).split()]):
            return [row.offer for row in rows]
        key, phrase = name_key(name), "".join(words)
        # In `undead cr`, the last word is the start of a grade and no part of a name.
        if len(words) > 1 and self._label.startswith(words[-1]):
            words.pop()
        started = [row for row in rows if row.key.startswith(key)]
        described = rows
        for part in words:
            described = [row for row in described if part in row.about]
        offers = [row.offer for row in started if row.key == key] + [row.offer for row in started]
        offers += [row.offer for row in described if phrase in row.name] + [row.offer for row in described]
        return list(dict.fromkeys(offers))
