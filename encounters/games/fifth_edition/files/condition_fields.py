"""A condition's own terms, and the fields that hold conditions: `always` and `conditions`."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from encounters.files import values
from encounters.files.condition_text import condition_name, name_text, read_condition
from encounters.files.document import Document, Node
from encounters.files.game_fields import AnyFields
from encounters.files.values import ReadValue
from encounters.games.fifth_edition.files.values import defences, saving_throw, someone
from encounters.games.fifth_edition.model.conditions import ROLLS, Effect, TimedCondition, standard_effect
from encounters.games.fifth_edition.model.terms import CONDITIONS, DAMAGE_TYPES, SCORE_NAMES, SCORES
from encounters.model import limits
from encounters.model.errors import quoted, unknown
from encounters.model.text import name_key

_ROLL_WORDS: dict[str, str] = {
    "attack": "attacks",
    "save": "saves",
    "check": "checks",
    **{name.lower(): score for score, name in SCORE_NAMES.items()},
}


def _rolls(text: str) -> tuple[str, ...]:
    if values.is_none(text):
        return ()
    rolls = [_ROLL_WORDS.get(word, word) for word in re.findall(r"[^\s,]+", text.lower())]
    for roll in rolls:
        if roll not in ROLLS:
            raise ValueError(f"has an {unknown('roll', roll, ROLLS)}")
    return tuple(dict.fromkeys(rolls))


def _not_empty(read: ReadValue, text: str) -> Any:
    if not text.strip(" ,"):
        raise ValueError("is empty; give a value, or none")
    return read(text)


def _bonus(text: str) -> int:
    """`ac=17` is more likely meant as the whole AC, so a bonus needs its sign."""
    bonus = values.rating(text)
    if bonus >= 10 and text.strip()[0].isdigit():
        raise ValueError(f"is added to what the bearer has; if that is meant, write +{bonus}")
    return bonus


_LISTS: dict[str, ReadValue] = {
    "resist": partial(defences, ()),
    "immune": partial(defences, CONDITIONS),
    "vulnerable": partial(defences, ()),
    "adv": _rolls,
    "dis": _rolls,
}
_EFFECT: dict[str, ReadValue] = {
    "ac": _bonus,
    **{term: partial(_not_empty, read) for term, read in _LISTS.items()},
    "evasion": values.yes_no,
}
CONDITION_TERMS: dict[str, ReadValue] = {
    "ends": values.OneOf("start", "end"),
    "of": someone,
    "save": saving_throw,
    "by": someone,
    "from": someone,
    "escape": partial(values.whole, 1, limits.RATING),
    "half": saving_throw,
    "at": values.OneOf("start", "end"),
    "until": values.OneOf("rest"),
    **_EFFECT,
    **dict.fromkeys(SCORES, _bonus),
}


def condition_from(terms: Mapping[str, Any]) -> TimedCondition:
    if "half" in terms and "damage" not in terms:
        raise ValueError("has half=, which is a save against its damage; add damage=")
    if "at" in terms and not terms.keys() & {"damage", "heal"}:
        raise ValueError("has at=, which says when it deals damage or heals; add damage= or heal=")
    saves = tuple((score, terms[score]) for score in SCORES if terms.get(score))
    effect = Effect(saves=saves, **{term: value for term, value in terms.items() if term in _EFFECT})
    others = {term: value for term, value in terms.items() if term not in (*_EFFECT, *SCORES, "from")}
    if "until" in terms:
        others["lasting"] = True
    cleared = tuple(term for term, value in terms.items() if not value)
    return TimedCondition("", effect=effect, source=terms.get("from", ""), cleared=cleared, **others)


def check_not_cut(conditions: Sequence[TimedCondition]) -> None:
    """Inside [ ], YAML takes the comma of `resist=fire,cold` for the end of an entry."""
    for before, condition in pairwise(conditions):
        has_list = any(getattr(before.effect, term) for term in _LISTS)
        if has_list and condition.name in (*DAMAGE_TYPES, *ROLLS):
            raise ValueError(f"has {quoted(condition.name)} cut off by a comma; put quotes around the whole condition")


def _always_condition(game: AnyFields, text: str) -> TimedCondition:
    condition = read_condition(game, text)
    assert isinstance(condition, TimedCondition)
    if condition.timed or condition.until:
        raise ValueError(f"never ends, so {condition.name} takes no rounds, ends, save, by, from or until")
    if standard_effect(condition.name).per_level:
        raise ValueError(f"cannot hold {condition.name}, which has levels; mark it in play")
    return condition


def read_always(game: AnyFields, document: Document, node: Node) -> tuple[TimedCondition, ...]:
    entries = document.one_or_several(node, "always")
    if len(entries) > limits.ABILITIES:
        raise document.error(node.line, f"always has at most {limits.ABILITIES} entries")
    always = [document.scalar(entry, "always", partial(_always_condition, game)) for entry in entries]
    document.checked(node, "always", lambda: check_not_cut(always))
    return tuple({name_key(condition.name): condition for condition in always}.values())


def _word(game: AnyFields, name: str, terms: str) -> TimedCondition:
    word = read_condition(game, f"{name_text(name)} {terms}")
    assert isinstance(word, TimedCondition)
    if word.of or word.by or word.source:
        raise ValueError("cannot name anyone; give of=, by= and from= when it is marked")
    return word


def read_words(game: AnyFields, document: Document, node: Node) -> tuple[TimedCondition, ...]:
    """`conditions: {barkskin: ac=+3}`."""
    pairs = document.pairs(node, "conditions", name_key)
    if len(pairs) > limits.ITEMS:
        raise document.error(node.line, f"conditions has at most {limits.ITEMS:,} entries")
    words = []
    for key, terms in pairs.values():
        name = document.scalar(key, "a condition", condition_name)
        if terms.blank:
            raise document.error(key.line, f"{name} has no terms; give some, and put quotes around any with a comma")
        words.append(document.scalar(terms, name, partial(_word, game, name)))
    return tuple(words)
