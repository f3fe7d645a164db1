"""A monster as its source words it, whatever the format."""

import html
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from encounters.games.fifth_edition.model.terms import SCORE_NAMES
from encounters.model.text import name_key, printable

SCORES: dict[str, str] = {score: name.lower() for score, name in SCORE_NAMES.items()}
SIZE = "tiny|small|medium|large|huge|gargantuan"
# Some publishers print one of these after the rating.
ROLES = "ambusher|artillery|brute|controller|elite|leader|minion|skirmisher|soldier|solo|support"
_NUMBER_WORDS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS, 1)}
# The usual spellings of each fact, beside its own name.
SPELLINGS = {
    "ac": ("armor class", "armour class"),
    "hp": ("hit points", "hit point", "max hp", "hp max", "max hit points", "hit point maximum", "health"),
    "hit dice": ("hd",),
    "initiative": ("init", "initiative bonus", "initiative modifier", "initiative mod", "init bonus", "init mod"),
    **{short: (full, f"{short} score", f"{full} score") for short, full in SCORES.items()},
    **{f"{short} save": (f"{full} save", f"{full} saving throw", f"save {short}") for short, full in SCORES.items()},
    "saves": ("saving throws", "saving throw"),
    "resistances": ("damage resistances", "damage resistance", "resistance", "resistant", "resistant to"),
    "vulnerabilities": (
        "damage vulnerabilities",
        "damage vulnerability",
        "vulnerability",
        "vulnerable",
        "vulnerable to",
    ),
    "immunities": ("damage immunities", "damage immunity", "immunity", "immune", "immune to"),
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
DEFENCES = "resistances", "vulnerabilities", "immunities", "condition immunities"
# Passages of this kind make an entry of their own, and need no titles.
LAIR = "lair"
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
    "villain actions": "trait",
    "lair actions": LAIR,
    "regional effects": "trait",
}
_KINDS = {name_key(heading): kind for heading, kind in HEADINGS.items()}


def fact_named(label: str) -> str | None:
    return _FACTS.get(name_key(label))


def kind_under(heading: str) -> str | None:
    return _KINDS.get(name_key(heading))


def proficiency_bonus(rating: object) -> int:
    """The bonus that goes with a challenge rating, which may be a fraction or missing."""
    return max(2, (int(str(rating)) + 7) // 4) if str(rating).isdecimal() else 2


class Passage(NamedTuple):
    """A trait or an action. Its `title` includes anything in brackets, such as a recharge."""

    kind: str
    title: str
    text: str


@dataclass
class Monster:
    """`facts` are under the names in `SPELLINGS`. `notes` are whatever else the source says.

    `doubts` tell the GM what could not be read for certain.
    """

    name: str
    facts: dict[str, str] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


_INVISIBLE = dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNSEEN = str.maketrans(_INVISIBLE | _LIGATURES)
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–‐‑‒", "-"), "—": "--", "’": "'", "＋": "+", "⁄": "/", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
)
_LINK = re.compile(
    r"\[\[(?:[^][|\n]{0,200}\|)?([^][|\n]{1,200})\]\]|\[([^][\n]{1,200})\]\((?:[^()\s]|\([^()\s]{0,50}\)){1,500}+\)"
)
# A star straight after a word marks a footnote, and opens no emphasis.
_STARRED = re.compile(r"(?<![^\W_])(\*{1,3})([^\s*][^*\n]*+)(?<!\s)\1")
_UNDERSCORED = re.compile(r"(?<![^\W_])(_{1,3})([^\s_][^_\n]*+)(?<!\s)\1")
_BREAK = re.compile(r"(?i)<br ?/?>")
_TAG = re.compile(r"</?(?:i|b|em|strong|p|span|div|hr|img|a|ul|li|table|thead|tbody|tr|th|td)(?: [^<>]{0,500})?/?>")
_PICTURE = re.compile(r"!\[\[[^][\n]{1,300}\]\]|!\[[^][\n]{0,200}\]\([^()\n]{1,500}\)(?: ?\{[^{}\n]{0,300}\})?")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,5});")
# Obsidian's dice roller, as in `dice: 1d8+3|avg|text(7)`. The dice may follow it again, in brackets.
_ROLLER = re.compile(r"`dice: ?(?P<dice>[^`|]{1,60})(?P<options>[^`]{0,100})`(?P<repeated>(?= \(`))?")


def clean(text: str) -> str:
    """Text with its line breaks, single spaces, and nothing that could act on a terminal."""
    if not text.isascii():
        text = text.translate(_UNSEEN)
    if text.isprintable():
        return " ".join(text.split())
    lines = (printable(" ".join(line.split())) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def without_links(text: str) -> str:
    """Links as their words, and no pictures."""
    return _LINK.sub(lambda link: link[1] or link[2], _PICTURE.sub("", text)) if "[" in text else text


def _roller_text(roller: re.Match[str]) -> str:
    if shown := re.search(r"text\(([^()]*)\)", roller["options"]):
        return shown[1]
    return "" if roller["repeated"] is not None else roller["dice"]


def without_markup(text: str) -> str:
    """Markdown and HTML as the words that they show."""
    text = without_links(text)
    if "`" in text:
        text = _ROLLER.sub(_roller_text, text).replace("`", "")
    for mark, emphasis in ("*", _STARRED), ("_", _UNDERSCORED):
        if mark in text:
            # Emphasis may lie inside emphasis.
            text = emphasis.sub(r"\2", emphasis.sub(r"\2", text))
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def plain(text: str) -> str:
    """Clean text in lower case, with one spelling of each sign."""
    if not text.isascii():
        text = text.translate(_SIGNS)
    return text.lower().replace("*", "").replace("_", "")
