"""Resistances, vulnerabilities and immunities, as stat blocks word them."""

import re
from typing import NamedTuple

from encounters.games.fifth_edition.importing.wording import plain
from encounters.games.fifth_edition.terms import CONDITIONS, DAMAGE_TYPES

_PHYSICAL = "bludgeoning", "piercing", "slashing"
_ONE = "|".join(_PHYSICAL)
_RUN = rf"(?:{_ONE})(?:(?:,? (?:and|or|&) |, ?|/| )(?:{_ONE})){{0,2}}(?: damage)?"
_NONMAGICAL = r"non-? ?magic(?:al)?"
# Weapon damage with words after it, which are about all of its types.
_QUALIFIED = re.compile(rf"(?P<first>{_NONMAGICAL} )?(?P<types>(?>{_RUN}))(?P<rest>(?(first)[^,]*| (?!and )[^,]+))")
_FROM_NONMAGICAL = re.compile(rf" (?:from|by|that is|dealt by) {_NONMAGICAL}(?: (?:weapons?|attacks?|sources?))*")
_PASSING = re.compile(r"\b(?:while|when|if|during|in|from(?! non))\b")
_AND = re.compile(r",? (?:and|&) |, ?")
_NOTHING = "", "-", "--", "none", "n/a"
_OTHER_FORMS = {"exhausted": "exhaustion", "paralysed": "paralyzed", "all damage": "all"}


class Defences(NamedTuple):
    """The entries that always hold. If they are not `whole`, the words say more."""

    entries: list[str]
    whole: bool


def _weapon_entries(found: re.Match[str]) -> Defences:
    source = _FROM_NONMAGICAL.match(found["rest"])
    rest = found["rest"][source.end() if source else 0 :].strip()
    if not (source or found["first"]) or _PASSING.search(rest):
        return Defences([], False)
    return Defences([f"nonmagical {kind}" for kind in _PHYSICAL if kind in found["types"]], not rest)


def read_defences(words: str, conditions_too: bool) -> Defences:
    known = {*DAMAGE_TYPES, "all", *(CONDITIONS if conditions_too else ())}
    entries: list[str] = []
    whole = True
    for clause in re.split("[;\n]", plain(words)):
        weapons = [_weapon_entries(found) for found in _QUALIFIED.finditer(clause)]
        items = [item.strip(" .").removeprefix("and ") for item in _AND.split(_QUALIFIED.sub("", clause))]
        items = [_OTHER_FORMS.get(item, item).removesuffix(" damage") for item in items if item not in _NOTHING]
        # In `cold and fire while raging`, the last words may be about both.
        if not any(re.match(r"\w+ (?:damage )?(?:while|when|if|during|in)\b", item) for item in items):
            entries += [item for item in items if item in known]
        entries += [entry for weapon in weapons for entry in weapon.entries]
        whole = whole and all(weapon.whole for weapon in weapons) and all(item in entries for item in items)
    return Defences(list(dict.fromkeys(entries)), whole)
