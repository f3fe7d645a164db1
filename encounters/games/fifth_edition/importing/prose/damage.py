"""Damage, as in `13 (2d6 + 6) slashing damage plus 4 (1d8) acid damage`."""

import re

from encounters.games.fifth_edition.terms import DAMAGE_TYPES

_TYPE = "|".join(DAMAGE_TYPES)
_DICE = r"\d{0,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,4}(?:d\d{1,3})?){0,3}"
AMOUNT = rf"(?:\d{{1,4}} ?\( ?(?P<dice>{_DICE}) ?\)|\(?(?P<bare>{_DICE}|\d{{1,4}})\)?)"
_PART = re.compile(
    rf"{AMOUNT} ?(?:points? of )?(?:(?:non)?magical )?"
    rf"(?:(?P<type>{_TYPE})(?:(?:,|,? or) (?:{_TYPE})){{0,12}}(?: damage|(?=,|$| plus))|damage)(?: \([^()]{{0,40}}\))?"
)
_PLUS = re.compile(r",? (?:plus|and|\+) (?:an (?:additional|extra) )?")
_ALTERNATIVE = re.compile(r"(?:,? or|,|--or) ")
_CIRCUMSTANCE = re.compile(
    r",? \(?(?:if|when|whenever|while|unless|against|to (?!the target|it\b)|for (?:each|every)|per|each|every|with"
    r"|at the (?:start|end|beginning)|on (?:a crit|each|its)|in (?!melee))(?:\b|(?<= ))"
)
_DAMAGE_AHEAD = re.compile(r"\d(?:(?! and | or )[^,]){0,60}? damage")
_CLAUSE_END = re.compile(r",| plus |$")


class UnreadDamage(Exception):
    """Damage that is misprinted or is no plain amount, without which the ability would play wrongly."""


def amount_of(found: re.Match[str]) -> str:
    """The dice of an `AMOUNT`, or its number if it has none."""
    return (found["dice"] or found["bare"]).replace(" ", "")


def _parts_from(text: str, start: int) -> tuple[list[str], int]:
    """The parts that are joined by `plus` from `start` on, and where they end."""
    parts: list[str] = []
    end = start
    while found := _PART.match(text, start):
        parts.append(f"{amount_of(found)} {found['type'] or ''}".strip())
        end = found.end()
        if not (plus := _PLUS.match(text, end)):
            return parts, end
        start = plus.end()
    if _DAMAGE_AHEAD.match(text, start):
        raise UnreadDamage
    return parts, end


def _clause_end(text: str, start: int) -> int:
    found = _CLAUSE_END.search(text, start + 1)
    return found.start() if found else len(text)


def damage_at(sentence: str, start: int = 0) -> str:
    """The damage that is always dealt, of that which is written from `start` on."""
    certain: list[str] = []
    parts, end = _parts_from(sentence, start)
    while parts:
        if _CIRCUMSTANCE.match(sentence, end):
            parts.pop()
            end = _clause_end(sentence, end)
        certain += parts
        while (other := _ALTERNATIVE.match(sentence, end)) and (run := _parts_from(sentence, other.end()))[0]:
            end = _clause_end(sentence, run[1] - 1)
        plus = _PLUS.match(sentence, end)
        parts, end = _parts_from(sentence, plus.end()) if plus and certain else ([], end)
    return " plus ".join(certain)
