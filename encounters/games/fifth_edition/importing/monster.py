"""A monster as its source words it, whatever the format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from encounters.games.fifth_edition.terms import SCORE_NAMES
from encounters.model.text import name_key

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
