"""Saving throws, in the wording of 2014 and of 2024."""

import re
from collections.abc import Collection
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import SCORES, sentences
from encounters.games.fifth_edition.importing.prose.conditions import DOUBT, conditions_in
from encounters.games.fifth_edition.importing.prose.damage import damage_at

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
