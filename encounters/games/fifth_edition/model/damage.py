"""Damage as it is written: `7`, `13 (2d6 + 6) slashing`, `1d10+4 piercing plus 1d4 fire magic`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.games.fifth_edition.model.terms import DAMAGE_TYPES, METALS
from encounters.model.errors import Refused, closest, listed, quoted, unknown
from encounters.model.terms import Frozen
from encounters.model.text import tidy

# A sign after a type joins two parts, and one after the kh of 2d20kh does not.
_JOINS = r"\bplus\b|\band\b|(?<=[a-z]{2})(?<!k[hl])\s*[+,;]|,(?![0-9]{3})"
_LAST_WORD = r"(?<![a-z])(?:(magic)(?:al)?|(silver)(?:ed)?|(adamantine)|(non-?lethal))$"
# These go at the end, in any order.
DAMAGE_WORDS = ("magic", *METALS, "nonlethal")
# The last letters of 4d6kh are no type.
_PART = r"(.*?[0-9%!)](?:k[hl]\b)?)\s*+([^\W\d][^0-9]*)?"
_WITH_MEAN = r"[0-9]+\s*\((.*d.*)\)"
_HANDFUL = r"([0-9]*)(d(?:[0-9]+|%)!?)(?:(k[hl])([0-9]*))?"
# An amount, a word that is no sign, and another amount.
_UNJOINED = r"[0-9)] ?(?!(?:plus|and|minus|times|x|k[hl]|d)(?![a-z]))[a-z]+ ?[0-9]"
_LONGEST = 400


class Part(Frozen, frozen=True):
    """An amount of one type, or of none."""

    amount: Notation
    type: str


class Damage(Frozen, frozen=True):
    parts: tuple[Part, ...]
    # Those of `DAMAGE_WORDS` that hold for all of it.
    words: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        parts = " plus ".join(f"{part.amount.text} {part.type}".strip() for part in self.parts)
        return " ".join((parts, *self.words))

    @property
    def has_dice(self) -> bool:
        return any(part.amount.has_dice for part in self.parts)

    def critical(self) -> "Damage":
        """This with twice the dice in each term."""
        parts = (Part(parse_dice(re.sub(_HANDFUL, _doubled, part.amount.text)), part.type) for part in self.parts)
        return replace(self, parts=tuple(parts))


def _doubled(handful: re.Match[str]) -> str:
    count, die, end, keep = handful.groups()
    return f"{2 * int(count or 1)}{die}" + (f"{end}{2 * int(keep or 1)}" if end else "")


def _type(word: str, by_start: bool) -> str:
    if not word or word in DAMAGE_TYPES:
        return word
    if last := next((last for last in DAMAGE_WORDS if last in word.split() or word.startswith(last)), None):
        raise Refused(f"{last} goes at the end, as in 7 piercing {last}")
    started = [kind for kind in DAMAGE_TYPES if by_start and kind.startswith(word)]
    if len(started) > 1:
        raise Refused(f"{quoted(word)} could be {listed(started)}")
    if started:
        return started[0]
    if near := closest(word, DAMAGE_TYPES):
        raise Refused(unknown("damage type", word, [near]))
    raise Refused(f"unknown damage type {quoted(word)}; try {listed(DAMAGE_TYPES, most=len(DAMAGE_TYPES))}")


def lacks_plus(text: str) -> bool:
    """Whether one part runs on into another, as in `7 slashing 3 fire`."""
    return bool(re.search(_UNJOINED, text.lower()))


def _part(text: str, by_start: bool) -> Part:
    found = re.fullmatch(_PART, text)
    if not found:
        raise Refused(f"{quoted(text)} is not an amount and a type; try 7, 2d6+3 fire, or 5 fire plus 2 cold")
    amount = found[1]
    if with_mean := re.fullmatch(_WITH_MEAN, amount):
        amount = with_mean[1]
    elif lacks_plus(amount) or re.search(r"[a-z]{3}.*[0-9]", plain_signs(amount)):
        raise Refused(f"{quoted(text)} is not one amount and its type; join parts with plus, as in 5 fire plus 2 cold")
    return Part(parse_dice(amount), _type((found[2] or "").strip(), by_start))


@lru_cache(maxsize=1024)
def read_damage(text: str, by_start: bool = False) -> Damage:
    """All of `text` as damage, or a refusal. With `by_start`, the first letters of a type will do."""
    if len(text) > _LONGEST:
        raise Refused(f"damage is written in at most {_LONGEST} characters")
    text = tidy(re.sub(r"\bdamage\b", "", text.lower())).rstrip(" .")
    last_words = set[str]()
    while found := re.search(_LAST_WORD, text):
        last_words.add("".join(found.groups("")).replace("-", ""))
        text = text[: found.start()].rstrip(" ,")
    # A comma with a plus after it is one join, and not two.
    text = re.sub(r",\s*(?=plus\b|and\b)", " ", text)
    parts = [_part(piece.strip(), by_start) for piece in re.split(_JOINS, text)]
    return Damage(tuple(parts), tuple([word for word in DAMAGE_WORDS if word in last_words]))
