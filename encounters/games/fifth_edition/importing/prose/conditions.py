"""The conditions that a hit or a failed save gives, and when they end."""

import re
from collections.abc import Sequence

from encounters.model import limits

_NAME = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned"
    "|unconscious"
)
_NAMES = re.compile(_NAME)
_GIVEN = re.compile(
    r"(?<!that )(?<!who )\b(?:be|is|are|becomes?|becoming|falls?|knocked|(?:has|have|gains?) the) "
    rf"(?:also |magically |knocked )*((?:{_NAME})(?: \([^()]{{0,40}}\))?(?:(?:,|,? and) (?:{_NAME})){{0,5}})"
)
_SIZE = r"(?:medium|large|huge|gargantuan)(?: size)? or smaller"
# An "if" that holds for nearly any hero, such as "if the target is Large or smaller", is ignored.
_USUAL = (
    rf"if (?:the target|the creature|it) is (?:an? )?(?:{_SIZE}(?: creature)?|creature|humanoid)"
    r"(?: (?:other than|that isn't|and isn't|but not) an? \w+(?: or (?:an? )?\w+)?)?"
)
_USUALLY = re.compile(rf"{_USUAL}, | {_USUAL}$")
DOUBT = re.compile(r"\b(?:if|while|unless|when|whenever|until|instead|can|may|otherwise|at the (?:start|end) of)\b")
_LATER_DOUBT = re.compile(r"\b(?:if|unless|instead)\b")
_NEXT_CLAUSE = re.compile(r", (?:and|at which|when|ending|or until)|;| and (?:repeats|must|can)")
_ABOUT_TARGET = re.compile(r"(?:in addition, )?(?:the target|the creature|it) (?:is|has|also|falls|becomes)\b")
_MEANWHILE = re.compile(
    r"(?:until (?:this|the) (grapple|poison) ends|while (grapple|poison)e?d(?: in this way| this way)?), "
)
_ENDING = re.compile(
    r"\bfor (?P<count>\d{1,3}|one|an?) (?P<unit>round|minute|hour)"
    r"|\buntil the (?P<edge>start|beginning|end) of (?P<whose>its|their|the [\w' -]{1,40}?'s?) next turn"
)
_BEARER = "its", "their", "the target's", "the creature's"
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_REPEATED = re.compile(
    r"repeats? (?:the|this|that) sav(?:e|ing throw) at the end of each of (?:its|their) turns"
    r"|at the end of each of its turns, (?:the \w+|it) (?:can )?repeats? the sav"
)
# These end by standing up or breaking free.
_UNTIMED = "prone", "grappled"


def without_usual_if(sentence: str) -> str:
    return _USUALLY.sub("", sentence)


def _ending(words: str) -> list[str]:
    if not (found := _ENDING.search(words)):
        return []
    if found["unit"]:
        rounds = (int(found["count"]) if found["count"].isdigit() else 1) * _ROUNDS[found["unit"]]
        return [str(rounds)] if 0 < rounds <= limits.RATING else []
    edge = "ends=end" if found["edge"] == "end" else "ends=start"
    return [edge] if found["whose"] in _BEARER else [edge, "of=user"]


def _given_in(sentence: str) -> dict[str, list[str]]:
    """Each condition that a sentence gives for certain, with the terms of its ending."""
    given: dict[str, list[str]] = {}
    for found in _GIVEN.finditer(sentence):
        after = _NEXT_CLAUSE.split(sentence[found.end() :], maxsplit=1)[0]
        before = _ENDING.sub("", sentence[: found.start()])
        if DOUBT.search(before) or _LATER_DOUBT.search(after):
            break
        for name in _NAMES.findall(found[1]):
            given.setdefault(name, [] if name in _UNTIMED else _ending(after))
    return given


def conditions_in(outcome: Sequence[str], save: str = "") -> list[str]:
    """The conditions of an outcome's sentences, as `mark` takes them. `save` is the one that was failed."""
    if not outcome:
        return []
    given = _given_in(without_usual_if(outcome[0]))
    for sentence in map(without_usual_if, outcome[1:2]):
        if _ABOUT_TARGET.match(sentence):
            given = _given_in(sentence) | given
    whole = ". ".join(outcome)
    repeated = save and _REPEATED.search(whole)
    for sentence in outcome[1:3]:
        # What lasts as long as another condition must not be given a save of its own.
        if (found := _MEANWHILE.match(sentence)) and not repeated:
            cause = "grappled" if "grapple" in found.groups() else "poisoned"
            if cause in given:
                given |= {name: given[cause] for name in _given_in(sentence[found.end() :]) if name not in given}
    for name in given:
        if repeated and name not in _UNTIMED:
            terms = given[name] or (["10"] if "after 1 minute, it succeeds" in whole else [])
            given[name] = [*terms, f"save={save.replace(' ', ':')}"]
    return [" ".join((name, *terms)) for name, terms in given.items()]
