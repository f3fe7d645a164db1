"""A condition as files and the `mark` command write it: a name and its terms, as in `burning 3 1d4`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from encounters.dice.notation import plain_signs
from encounters.files import values
from encounters.files.game_fields import AnyFields
from encounters.files.values import ReadValue
from encounters.model import limits
from encounters.model.abilities import Condition
from encounters.model.errors import quoted
from encounters.model.text import WORD, unquoted, unwrapped, with_article


def condition_name(typed: str) -> str:
    name = values.label(unwrapped(typed))
    if not any(character.isalpha() for character in name):
        raise ValueError(f"needs a name, such as prone, not {quoted(name)}")
    if typed == name and (found := re.search(r"(?<=\w)[-+−–](?:[0-9]*d)?[0-9]+$", name)):
        raise ValueError(f"needs a space before the modifier {found[0]}, or quotes around its name")
    return name


def _term(game: AnyFields, typed: str) -> tuple[str, Any]:
    """A bare number is the rounds, a signed one the modifier, and bare dice the damage."""
    named: dict[str, ReadValue] = {
        "damage": game.damage,
        "heal": values.dice,
        "secret": values.yes_no,
        "lasting": values.yes_no,
        **game.condition,
    }
    key, equals, value = typed.partition("=")
    if equals:
        term = values.OneOf(*named)(key)
        try:
            return term, named[term](value)
        except ValueError as error:
            raise ValueError(f"has {with_article(term)} that {error}") from None
    if re.match(r"[0-9]*d[0-9%]", typed.lower()):
        return "damage", game.damage(typed)
    if own := game.bare_term(typed):
        return own
    if typed[:1].isalpha():
        is_term = typed.lower() in ("secret", "lasting")
        cure = f"write {typed}=yes" if is_term else "put quotes around a name of several words"
        raise ValueError(f"has {quoted(typed)} for a number; {cure}")
    if plain_signs(typed).startswith(("+", "-")):
        if re.search("d[0-9%]", typed.lower()):
            raise ValueError(f"has dice for its modifier; roll {typed[1:]} first, and give the number with its sign")
        return "modifier", values.rating(typed)
    return "rounds", values.whole(1, limits.RATING, typed)


def _with_damage_joined(game: AnyFields, words: Sequence[str]) -> list[str]:
    """The words, with any that is part of the damage before it joined to that, as in `1d4 fire`."""
    joined: list[str] = []
    for typed in words:
        if joined and typed.isalpha():
            with suppress(ValueError):
                if _term(game, longer := f"{joined[-1]} {typed}")[0] == "damage":
                    joined[-1] = longer
                    continue
        joined.append(typed)
    return joined


def condition_terms(game: AnyFields, words: Sequence[str]) -> Condition:
    """A nameless condition, from its terms in any order."""
    terms: dict[str, Any] = {}
    words = _with_damage_joined(game, words)
    for before, typed in zip(("", *words), words, strict=False):
        term, value = _term(game, typed)
        if term in terms:
            raise ValueError(f"is given its {term} twice; keep one")
        if plain_signs(typed).startswith(("+", "-")) and re.search(r"d[0-9%]+$", before.lower()):
            raise ValueError(f"could have {before}{typed} or a modifier of {typed}; join them, or put {typed} first")
        terms[term] = value
    return game.condition_from(terms)


def read_condition(game: AnyFields, text: str) -> Condition:
    name, *terms = WORD.findall(text) or [""]
    return replace(condition_terms(game, [*map(unquoted, terms)]), name=condition_name(name))


def name_text(name: str) -> str:
    return name if name.replace("_", "").isalnum() else f'"{name}"'


def terms_text(terms: Condition) -> str:
    words = [str(terms.rounds or ""), terms.modifier_text]
    for term, amount in ("damage", terms.damage), ("heal", terms.heal), *terms.own_terms().items():
        if amount:
            words.append(f'{term}="{amount}"' if " " in amount else f"{term}={amount}")
    words += [f"{term}=yes" for term, holds in (("secret", terms.secret), ("lasting", terms.lasting)) if holds]
    return " ".join(filter(None, words))
