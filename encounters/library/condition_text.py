"""A condition as it is written, after WHO in `mark`."""

import re
from collections.abc import Sequence
from typing import Any

from encounters.dice.notation import plain_signs
from encounters.library import values
from encounters.library.game_fields import AnyFields
from encounters.model import limits
from encounters.model.combatant import Condition
from encounters.model.errors import quoted
from encounters.model.text import unwrapped


def condition_name(typed: str) -> str:
    name = values.label(unwrapped(typed))
    if not any(character.isalpha() for character in name):
        raise ValueError(f"needs a name, such as prone, not {quoted(name)}")
    if typed == name and (found := re.search(r"(?<=\w)[-+−–][0-9]+$", name)):
        raise ValueError(f"needs a space before the modifier {found[0]}, or quotes around its name")
    return name


def condition_terms(game: AnyFields, words: Sequence[str]) -> Condition:
    """A nameless condition. A bare number is rounds and a signed one the modifier, in either order."""
    terms: dict[str, Any] = {}
    for typed in words:
        if typed[0].isalpha():
            raise ValueError(f"has {quoted(typed)} for a number; put quotes around a name of several words")
        term = "modifier" if plain_signs(typed)[0] in "+-" else "rounds"
        if term in terms:
            raise ValueError("takes its rounds once, as in 2, and its modifier once, as in -1")
        terms[term] = values.rating(typed) if term == "modifier" else values.whole(1, limits.RATING, typed)
    return game.condition_type("", **terms)


def terms_text(terms: Condition) -> str:
    words = [str(terms.rounds or ""), f"{terms.modifier:+}" if terms.modifier else ""]
    return " ".join(filter(None, words))
