"""Typed text into values, for files and commands alike. Each reader raises ValueError with the cause."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from encounters.dice.goods import Goods, Kind, read_amount, read_goods
from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.model import limits
from encounters.model.errors import Refused, listed, quoted, unknown
from encounters.model.holdings import Coinage
from encounters.model.text import CONTROLS, name_key, tidy
from encounters.rules.overrides import Change

ReadValue = Callable[[str], Any]

_WHOLE = re.compile(r"([-+]?)([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,18})(?:\.0{1,2})?")
COUNT = r"[0-9]+|[0-9]*[dD][0-9]+(?:[-+][0-9]+)?"
_COUNT_FIRST = re.compile(rf"({COUNT})(?: ?[xX×*])? (.+)")
_COUNT_LAST = re.compile(rf"(.+?)(?: [xX*]| ?×) ?({COUNT})")
_YES_NO = dict.fromkeys(("yes", "y", "true", "on"), True) | dict.fromkeys(("no", "n", "false", "off"), False)
_SPELLINGS = {
    "armour": "armor",
    "manoeuvre": "maneuver",
    "manoeuver": "maneuver",
    "maneuvre": "maneuver",
    "note": "notes",
}
_NONE_WORDS = ("", "none", "null", "~", "-")


@lru_cache(maxsize=1_024)
def keyword(text: str) -> str:
    """A key or fixed word in its one spelling."""
    word = "_".join(text.lower().replace("-", " ").split())
    return _SPELLINGS.get(word, word)


@lru_cache(maxsize=4_096)
def whole(low: int, high: int, text: str) -> int:
    found = _WHOLE.fullmatch(plain_signs(text.strip()))
    if not found:
        raise ValueError(f"needs a whole number, not {quoted(text)}" if text else "is empty; give a number")
    number = int(found[1] + found[2].replace(",", ""))
    if not low <= number <= high:
        raise ValueError(f"must be from {low:,} to {high:,}, not {number:,}")
    return number


amount = partial(whole, 0, limits.NUMBER)
rating = partial(whole, -limits.RATING, limits.RATING)
unsigned = partial(whole, 0, limits.RATING)
head_count = partial(whole, 1, limits.COMBATANTS)


def side(text: str) -> str:
    singular = {"heroes": "hero", "foes": "foe"}.get(text.lower(), text)
    return OneOf("hero", "foe")(singular)


def is_none(text: str) -> bool:
    return text.strip().lower() in _NONE_WORDS


def rating_or_none(text: str) -> int | None:
    return None if is_none(text) else rating(text)


def yes_no(text: str) -> bool:
    if (word := text.strip().lower()) not in _YES_NO:
        raise ValueError(f"needs yes or no, not {quoted(text)}")
    return _YES_NO[word]


class OneOf:
    """Reads one of a few fixed words."""

    def __init__(self, *choices: str) -> None:
        self.choices = choices

    def __call__(self, text: str) -> str:
        if not (word := keyword(text)):
            raise ValueError(f"is empty; use {listed(self.choices)}")
        if word not in self.choices:
            raise ValueError(f"has an {unknown('value', text, self.choices)}")
        return word


def prose(text: str, longest: int = limits.TEXT_LENGTH) -> str:
    text = tidy(text)
    if len(text) > longest:
        raise ValueError(f"is longer than {longest:,} characters")
    if not text.isprintable() and (found := CONTROLS.search(text)):
        raise ValueError(f"holds the control character U+{ord(found[0]):04X}; remove it")
    return text


def paragraphs(text: str) -> str:
    """Prose that keeps its line breaks."""
    prose(text)  # For its checks.
    return "\n".join(map(tidy, text.strip().splitlines()))


def dice(text: str) -> str:
    """An amount to be rolled later, in its one spelling."""
    return quantity(text).text


def amount_or_dice(text: str) -> int | Notation:
    return quantity(text) if re.search("(?i)[0-9]*d[0-9%]", text) else amount(text)


def count_or_dice(text: str) -> Notation:
    return quantity(text) if re.search("(?i)d[0-9%]", text) else parse_dice(str(head_count(text)))


def label(text: str) -> str:
    """Short text that cannot be empty."""
    if not (text := prose(text, limits.NAME_LENGTH)):
        raise ValueError("is empty")
    return text


def combatant_name(text: str) -> str:
    if name_key(name := label(text)) in ("heroes", "foes"):
        raise ValueError(f"cannot be {quoted(name)}, which means a whole side")
    return name


def name_and_count(text: str) -> tuple[str, str]:
    """`3 Bandit`, `3x Bandit` or `Bandit x3`, as the name and the count. With no count, that is empty."""
    if found := _COUNT_FIRST.fullmatch(text):
        return found[2], found[1]
    found = _COUNT_LAST.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


def goods(coinage: Coinage, text: str) -> Goods:
    try:
        return read_goods(prose(text), coinage)
    except Refused as refusal:
        raise ValueError(f"cannot be read: {refusal}") from None


def quantity(text: str) -> Notation:
    """A number, arithmetic or dice."""
    if not text.strip():
        raise ValueError("is empty; give a number")
    try:
        return read_amount(text)
    except Refused as refusal:
        raise ValueError(f"needs a number or dice: {refusal}") from None


def purse(coinage: Coinage, kind: Kind, text: str) -> Goods:
    """An amount of money or supplies, which may leave out the word."""
    with suppress(ValueError):
        if (found := goods(coinage, text)).kind == kind:
            return found
    return Goods(kind, quantity(text))


def change_or(read: ReadValue) -> ReadValue:
    """A reader that takes `+2` or `-2` as a change. It is for numbers that are never under 0."""

    def reader(text: str) -> object:
        signed = plain_signs(text.strip()).startswith(("+", "-"))
        return Change(whole(-limits.NUMBER, limits.NUMBER, text)) if signed else read(text)

    return reader


def pool(text: str) -> tuple[int | Change, int | None]:
    """`2` or `+1` is what remains; `2/6` gives the maximum too."""
    left, slash, most = text.partition("/")
    if not slash:
        return change_or(amount)(text), None
    if re.search("[-+]", plain_signs(text)):
        raise ValueError("takes a change or two plain numbers, as in +1 or 2/6")
    if amount(left) > amount(most):
        raise ValueError(f"has more left than its maximum; try {amount(most)}/{amount(left)}")
    return amount(left), amount(most)
