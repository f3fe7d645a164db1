"""What a hit or a failed save does: its damage, its conditions, and saving throws in the wording of 2014 and 2024."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import SCORES, sentences
from encounters.games.fifth_edition.terms import DAMAGE_TYPES
from encounters.model import limits

# Damage, as in `13 (2d6 + 6) slashing damage plus 4 (1d8) acid damage`.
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


# Conditions, and when they end.
_CONDITION = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned"
    "|unconscious"
)
_CONDITIONS = re.compile(_CONDITION)
_GIVEN = re.compile(
    r"(?<!that )(?<!who )\b(?:be|is|are|becomes?|becoming|falls?|knocked|(?:has|have|gains?) the) "
    rf"(?:also |magically |knocked )*((?:{_CONDITION})(?: \([^()]{{0,40}}\))?(?:(?:,|,? and) (?:{_CONDITION})){{0,5}})"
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
        for name in _CONDITIONS.findall(found[1]):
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


# Saving throws.
_SCORE = "|".join([*SCORES.values(), *SCORES])
_SAVE = re.compile(
    rf"\b(?:makes?|succeeds?|fails?|attempt)(?: on| at)? (?:an? )?(?:successful )?"
    rf"(?:dc ?(?P<dc>\d{{1,2}}) (?P<score>{_SCORE}) sav(?:ing throw|e)"
    rf"|(?P<score_first>{_SCORE}) sav(?:ing throw|e) \(dc ?(?P<dc_last>\d{{1,2}})\))"
    rf"|\b(?P<heading>{_SCORE}) saving throw ?[:.] ?dc ?(?P<headed_dc>\d{{1,2}})\b(?! ?(?:\+|plus))"
)
_FAILURE = re.compile(r"\b(?:first failure ?[:.]?|failure ?[:.]) ")
_OTHER_RESULT = re.compile(r"\b(?:success ?[:.]|failure or success|second failure|subsequent failure|failure by \d)")
_HALVED = re.compile(r"\bsuccess ?[:.] (?:the target takes )?half")
_HALF = re.compile(r"\bhalf (?:as much|(?:of )?(?:the |that |this )?(?:\w+ )?damage|on a succe)")
_AT_ONCE = re.compile(r"(?: against [\w' ]{1,40}?)?(?: \([^()]{0,60}\))?(?:,? or |,? (?=taking )| (?=is |takes ))")
_ON_FAILING = re.compile(
    r"(?:on a fail(?:ed sav(?:e|ing throw)|ure)?|if (?:it|the [\w ]{1,20}) fails(?: the sav(?:e|ing throw))?), "
    r"|(?:an?|each|any) \w+ that fails(?: the sav(?:e|ing throw)| this sav(?:e|ing throw))? (?!by )"
    r"|(?=(?:an?|the|each) \w+ takes .{1,150} on a fail)"
)
_TAKES = re.compile(r"^(?=\d)|\b(?:takes?|taking|suffers?) (?:an (?:extra|additional) )?(?=\d)")
_ON_SUCCEEDING = re.compile(r",? (?:or|and) (?:only )?half\b| on a fail(?:ed sav(?:e|ing throw)|ure)")
_SAVER = re.compile(r"(?:^|, |\band )the (?:[\w'-]+ ){0,2}?([\w'-]+) (?:must|can) (?:then )?$")
_SUBJECT = re.compile(r"(?:if|when|whenever) the (?:[\w'-]+ ){0,3}?([\w'-]+) (?:takes|starts|is|drops|ends)\b")
# Stands in for the words of a saving throw, so that the sentence cut short there is not dropped or trimmed.
SAVE_MARK = "-"


class Save(NamedTuple):
    """A saving throw's fields, and the text that comes before it."""

    fields: Fields
    lead: str

    def sentences_up_to(self) -> list[str]:
        """The sentences before the saving throw. The last is its own, and ends in `SAVE_MARK`."""
        return sentences(self.lead + SAVE_MARK)


def _failure_of_2014(rest: str) -> list[str]:
    """The sentences from the one that says what failing does."""
    if found := _AT_ONCE.match(rest):
        return sentences(rest[found.end() :])
    later = sentences(SAVE_MARK + rest)[1:]
    for index, sentence in enumerate(later[:3]):
        if found := _ON_FAILING.match(sentence):
            return [sentence[found.end() :], *later[index + 1 :]]
    return []


def _failure_of_2024(rest: str) -> list[str]:
    found = _FAILURE.search(rest)
    return sentences(_OTHER_RESULT.split(rest[found.end() :], maxsplit=1)[0]) if found else []


def _damage(sentence: str) -> str:
    found = _TAKES.search(sentence)
    return damage_at(sentence, found.end()) if found and not DOUBT.search(sentence, 0, found.start()) else ""


def first_save(text: str) -> Save | None:
    if not (found := _SAVE.search(text)):
        return None
    score = found["score"] or found["score_first"] or found["heading"]
    save = f"{score[:3]} {int(found['dc'] or found['dc_last'] or found['headed_dc'])}"
    following = _SAVE.search(text, found.end())
    rest = text[found.end() : following.start() if following else None]
    outcome = _failure_of_2024(rest) if found["heading"] else _failure_of_2014(rest)
    fields: Fields = {"save": save}
    if outcome and (damage := _damage(outcome[0])):
        fields["damage"] = damage
        if (_HALVED if found["heading"] else _HALF).search(rest):
            fields["half"] = True
    if outcome:
        outcome[0] = _ON_SUCCEEDING.split(outcome[0], maxsplit=1)[0]
    if conditions := conditions_in(outcome, save):
        fields["condition"] = conditions if len(conditions) > 1 else conditions[0]
    return Save(fields, text[: found.start()])


def is_own(save: Save, own_words: Collection[str]) -> bool:
    """Whether it is the monster that saves, going by the words of its name."""
    sentence = save.sentences_up_to()[-1].removesuffix(SAVE_MARK)
    found = _SAVER.search(sentence[-100:]) or (_SUBJECT.match(sentence) if sentence.endswith(" it must ") else None)
    return found is not None and found[1] in own_words and found[1] not in ("target", "creature")
