"""A monster as its source words it, whatever the format."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from encounters.games.fifth_edition.terms import SCORE_NAMES
from encounters.model.text import name_key, printable

SCORES: dict[str, str] = {score: name.lower() for score, name in SCORE_NAMES.items()}
# The usual spellings of each fact, beside its own name.
SPELLINGS = {
    "ac": ("armor class", "armour class"),
    "hp": ("hit points", "hit point", "max hp", "hp max", "max hit points", "hit point maximum", "health"),
    "hit dice": ("hd",),
    "initiative": ("init", "initiative bonus", "initiative modifier", "initiative mod", "init bonus", "init mod"),
    **{short: (full, f"{short} score", f"{full} score") for short, full in SCORES.items()},
    **{f"{short} save": (f"{full} save", f"{full} saving throw", f"save {short}") for short, full in SCORES.items()},
    "saves": ("saving throws", "saving throw"),
    "resistances": ("damage resistances", "damage resistance", "resistance"),
    "vulnerabilities": ("damage vulnerabilities", "damage vulnerability", "vulnerability"),
    "immunities": ("damage immunities", "damage immunity", "immunity"),
    "condition immunities": ("condition immunity",),
    "cr": ("challenge", "challenge rating"),
    "xp": ("experience", "experience points", "exp"),
    "size": (),
    "type": ("creature type", "monster type"),
    "subtype": (),
    "alignment": (),
    "speed": (),
    "skills": (),
    "senses": (),
    "languages": ("language",),
    "gear": (),
    "proficiency bonus": ("pb",),
}
_FACTS = {name_key(spelling): fact for fact, others in SPELLINGS.items() for spelling in (fact, *others)}
# The kind of ability under each heading.
HEADINGS = {
    "traits": "trait",
    "special traits": "trait",
    "special abilities": "trait",
    "actions": "action",
    "attacks": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
    "mythic actions": "legendary",
    "lair actions": "trait",
    "regional effects": "trait",
}
_KINDS = {name_key(heading): kind for heading, kind in HEADINGS.items()}


def fact_named(label: str) -> str | None:
    return _FACTS.get(name_key(label))


def kind_under(heading: str) -> str | None:
    return _KINDS.get(name_key(heading))


class Passage(NamedTuple):
    """A trait or an action. Its `title` includes anything in brackets, such as a recharge."""

    kind: str
    title: str
    text: str


@dataclass
class Monster:
    """`facts` are under the names in `SPELLINGS`. `notes` are whatever else the source says."""

    name: str
    facts: dict[str, str] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


_INVISIBLE = dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNSEEN = str.maketrans(_INVISIBLE | _LIGATURES)
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–‐‑‒", "-"), "—": "--", "’": "'", "＋": "+", "⁄": "/", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
)
_LINK = re.compile(r"\[\[(?:[^][|\n]{0,200}\|)?([^][|\n]{1,200})\]\]|\[([^][\n]{1,200})\]\([^()\s]{1,500}\)")
# A star after a word is a footnote's.
_STARRED = re.compile(r"(?<![^\W_])(\*{1,3})([^\s*][^*\n]*+)(?<!\s)\1")
_UNDERSCORED = re.compile(r"(?<![^\W_])(_{1,3})([^\s_][^_\n]*+)(?<!\s)\1")
_BREAK = re.compile(r"(?i)<br ?/?>")
_TAG = re.compile(r"</?(?:i|b|em|strong|p|span)>")
_FULL_STOP = re.compile(r"(?<!\bft)(?<!\bft )[.!?](?: |$)|\n|(?<=\bft)\. (?=(?:if|the|each|on a|it|a|any|until) )")


def clean(text: str) -> str:
    """Text with its line breaks, single spaces, and nothing that could act on a terminal."""
    if not text.isascii():
        text = text.translate(_UNSEEN)
    if text.isprintable():
        return " ".join(text.split())
    lines = (printable(" ".join(line.split())) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def without_markup(text: str) -> str:
    """Markdown's emphasis and links as their words."""
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2], text)
    for mark, emphasis in ("*", _STARRED), ("_", _UNDERSCORED):
        if mark in text:
            # Emphasis may lie inside emphasis.
            text = emphasis.sub(r"\2", emphasis.sub(r"\2", text))
    return _BREAK.sub("\n", text) if "<" in text else text


def plain(text: str) -> str:
    """Clean text in lower case, with one spelling of each sign."""
    if not text.isascii():
        text = text.translate(_SIGNS)
    text = text.lower().replace("*", "").replace("_", "")
    return _TAG.sub("", text) if "<" in text else text


def sentences(text: str) -> list[str]:
    """The sentences of plain text, without their stops."""
    return [sentence.strip() for sentence in _FULL_STOP.split(text) if sentence.strip()]
