"""The values of the game's own fields, from text as stat blocks print it. Each reader raises ValueError."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from encounters.dice.distribution import distribution
from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.files import values
from encounters.files.values import ReadValue
from encounters.games.fifth_edition.model.conditions import WEAPONS
from encounters.games.fifth_edition.model.terms import (
    COINAGE,
    CONDITIONS,
    DAMAGE_TYPES,
    METALS,
    SCORE_NAMES,
    SCORES,
    SKILLS,
    USER,
    XP_BY_CR,
    Save,
    Score,
)
from encounters.model.abilities import Allowance, Reserve
from encounters.model.errors import Refused, listed, quoted, unknown
from encounters.model.text import name_key, split_outside_brackets, tidy, unwrapped

_REMARK = re.compile(r"([^()]*[^()\s])\s*\([^()]*\)")
_FRACTIONS = {
    **dict.fromkeys(("⅛", "0.125", ".125"), "1/8"),
    **dict.fromkeys(("¼", "0.25", ".25"), "1/4"),
    **dict.fromkeys(("½", "0.5", ".5"), "1/2"),
}
_SAVE_FILLER = r"(?<![a-z])(?:dc|save|saving throw)(?![a-z])|[:,]"
_SAVE = r"([a-z]+) ?([0-9]+)|([0-9]+) ?([a-z]+)"
_NONMAGICAL = r"(?:from )?non-?magical(?: attacks| weapons)?"
_EXCEPT = r"(?:except|that (?:aren['’]t|are not)|not made with) (silver|adamantine)(?:ed)?(?: weapons)?"
_RECHARGE = r"recharge ?([0-9]+)(?: ?- ?6)?"
_COUNTER = re.compile(r"(.+?)(?: ?[:=] ?| (?=[0-9]|recharge))(.+)")
_LARGEST_MODIFIER = 40
_BONUS_EXAMPLES = {
    "saves": "abilities and bonuses, as in dex +5, con +3",
    "skills": "skills and bonuses, as in perception +4, stealth +6",
}


def remarked(read: ReadValue) -> ReadValue:
    """A reader that passes over a remark in brackets, as in `15 (natural armor)`."""

    def reader(text: str) -> object:
        found = "(" in text and _REMARK.fullmatch(text.strip())
        return read(found[1] if found else text)

    return reader


def hit_points(text: str) -> int | Notation:
    """A number or dice. `11 (2d8+2)` is 11."""
    found = _REMARK.fullmatch(text.strip())
    hp = values.amount_or_dice(found[1] if found and found[1][-1].isdigit() else text)
    if hp == 0:
        raise ValueError("must be at least 1")
    return hp


def challenge_rating(text: str) -> str:
    text = text.strip().lower().removeprefix("cr").replace(" ", "").replace("⁄", "/")
    if values.is_none(text):
        return ""
    rating = _FRACTIONS.get(text, text.removesuffix(".0"))
    if rating not in XP_BY_CR:
        raise ValueError(f"needs 0, 1/8, 1/4, 1/2 or a whole number up to 30, not {quoted(text)}")
    return rating


def score_named(text: str) -> Score:
    """An ability, by the start of its name."""
    word = text.strip().lower()
    started = [score for score, name in SCORE_NAMES.items() if word and name.lower().startswith(word)]
    if started[1:]:
        raise ValueError(f"has {quoted(text)}, which could be {listed(started)}")
    if not started:
        raise ValueError(f"has an {unknown('ability', text, SCORES)}")
    return started[0]


@lru_cache(maxsize=256)
def saving_throw(text: str) -> Save:
    """An ability and a DC, in either order."""
    found = re.fullmatch(_SAVE, tidy(re.sub(_SAVE_FILLER, " ", text.lower())))
    if not found:
        raise ValueError(f"needs an ability and a DC, as in dex 13, not {quoted(text)}")
    return Save(score_named(found[1] or found[4]), values.unsigned(found[2] or found[3]))


def _skill_named(text: str) -> str:
    for skill in SKILLS:
        if name_key(skill) == name_key(text):
            return skill
    raise ValueError(f"has an {unknown('skill', text, SKILLS)}")


def bonuses(field: str, pairs: Iterable[tuple[str, str]]) -> tuple[tuple[str, int], ...]:
    """The field `saves` or `skills`, in the order of a stat block."""
    named, order = (score_named, SCORES) if field == "saves" else (_skill_named, SKILLS)
    given: dict[str, int] = {}
    for text, bonus in pairs:
        if (name := named(text)) in given:
            raise ValueError(f"has {name} twice; keep one")
        given[name] = values.rating(bonus)
    return tuple((name, given[name]) for name in order if name in given)


def bonuses_line(field: str, text: str) -> tuple[tuple[str, int], ...]:
    """`Dex +5, Con +3`, or `Perception +4, Sleight of Hand +5`."""
    if values.is_none(text):
        return ()
    entries = [re.fullmatch(r"([a-z][a-z_ ]*+):? *(\S+)", entry.strip()) for entry in plain_signs(text).split(",")]
    if not all(entries):
        raise ValueError(f"needs {_BONUS_EXAMPLES[field]}, not {quoted(text)}")
    return bonuses(field, ((entry[1].strip(), entry[2]) for entry in entries if entry))


def _defence_words(text: str) -> Iterator[tuple[str, bool, str]]:
    """Each word, whether magic passes it, and the metal that does.

    `from nonmagical attacks` reaches back to the last semicolon.
    """
    for clause in text.lower().split(";"):
        all_mundane = bool(re.search("from non-?magical", clause))
        for entry in re.split(r",|\band\b", clause):
            metal = re.search(_EXCEPT, clause if all_mundane else entry)
            word = tidy(re.sub(f"{_NONMAGICAL}|{_EXCEPT}", "", entry)).removesuffix(" damage")
            mundane = all_mundane or bool(re.search(_NONMAGICAL, entry))
            if word or (mundane and not all_mundane):
                for kind in WEAPONS if word == "weapons" else [word or "all"]:
                    yield kind, mundane, metal[1] if metal else ""


@lru_cache(maxsize=256)
def defences(conditions: tuple[str, ...], text: str) -> tuple[str, ...]:
    """Damage types and, where they may be among them, `conditions`."""
    if values.is_none(text):
        return ()
    entries = []
    for word, mundane, metal in _defence_words(text):
        if "except" in word.split():
            raise ValueError(f"has {quoted(word)}; except takes {listed(METALS)}")
        known = ("all", *DAMAGE_TYPES, *(() if mundane or metal else conditions))
        if word in CONDITIONS and word not in known:
            raise ValueError(f"has the condition {word}, which only immunities takes, and with no nonmagical")
        if word not in known:
            what = "damage type or condition" if conditions else "damage type"
            raise ValueError(f"has an {unknown(what, word, known)}")
        entries.append((f"nonmagical {word}" if mundane else word) + (f" except {metal}" if metal else ""))
    return tuple(dict.fromkeys(entries))


def carried_items(text: str) -> tuple[str, ...]:
    """A foe's items on one line, with commas between them."""
    if values.is_none(text):
        return ()
    items = split_outside_brackets(text)
    for item in items:
        # This refuses an item that cannot be read.
        values.goods(COINAGE, item)
    return tuple(unwrapped(tidy(item)) for item in items)


def recharge(text: str) -> Allowance | None:
    """`recharge 5` or `recharge 5-6`; None if it does not speak of recharging."""
    if "recharge" not in text.lower():
        return None
    found = re.fullmatch(_RECHARGE, tidy(plain_signs(text)))
    if not found or not 1 <= int(found[1]) <= 6:
        raise ValueError(f"needs the least face of a d6, as in recharge 5 or recharge 5-6, not {quoted(text)}")
    return Allowance(1, "recharge", int(found[1]))


def counters_line(allowance: Callable[[str], Allowance], text: str) -> tuple[Reserve, ...]:
    """`legendary: 3/round, ki 2`."""
    entries = [_COUNTER.fullmatch(entry.strip()) for entry in values.prose(text).strip("{}").split(",")]
    if not all(entries):
        raise ValueError(f"needs names and amounts, as in legendary 3/round, ki 2, not {quoted(text)}")
    return tuple(Reserve(values.label(entry[1]), allowance(entry[2])) for entry in entries if entry)


def modifier_dice(text: str) -> str:
    """Signed dice, such as `+1d4`. They must be few enough for exact odds."""
    try:
        notation = parse_dice(text)
    except Refused as refusal:
        raise ValueError(f"has a modifier that cannot be read: {refusal}") from None
    totals = distribution(notation)
    if not totals or max(map(abs, totals)) > _LARGEST_MODIFIER:
        raise ValueError(f"has a modifier that could pass {_LARGEST_MODIFIER}; give smaller dice, as in +1d4")
    return notation.text


def someone(text: str) -> str:
    """Whom a condition's `of`, `by` or `from` names."""
    name = values.label(text)
    return USER if name.lower() == USER else name


def damage_types(text: str) -> tuple[str, ...]:
    kinds = defences((), text)
    if odd := next((kind for kind in kinds if kind not in DAMAGE_TYPES), None):
        raise ValueError(f"takes only damage types, such as fire, and not {quoted(odd)}")
    return kinds


def drain(text: str) -> str:
    word = values.OneOf("yes", "no", *DAMAGE_TYPES)({"true": "yes", "false": "no"}.get(text.lower(), text))
    return "" if word == "no" else word
