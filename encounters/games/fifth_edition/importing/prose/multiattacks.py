"""Which attacks a multiattack is made of. Of several choices, it is the first that the monster can make."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import NUMBERS, plain
from encounters.games.fifth_edition.importing.prose.accounting import Reading, Words

_COUNTS = {
    **NUMBERS,
    **{str(number): number for number in NUMBERS.values()},
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
    "thrice": 3,
}
_COUNT = "|".join(_COUNTS)
# A number of feet or of targets is no number of attacks.
_HOW_MANY = re.compile(rf"\b({_COUNT})\b(?![- ](?:f[eo]+t|ft|(?:different |single )?(?:target|creature)))")
_NUMBER = "|".join(NUMBERS)
_MAKES = re.compile(rf"\bmakes?\b|\battacks(?= (?:{_COUNT}|with)\b)")
# Some books write only `One Bite and two Claws`.
_BARE_LIST = re.compile(rf"(?=(?:{_NUMBER}|[1-9]) )")
# A total, and then its parts, as in `three attacks: one with its bite…`.
_BREAKDOWN = re.compile(
    rf"\b({_COUNT}) (?:(?:\w+ ){{0,2}}attacks|times) ?(?::|--| - |;|,?(?= (?:{_COUNT}) (?:with|to) )) ?"
)
_OTHER_CHOICE = re.compile(
    rf"(?:,|--|;)? ?\bor (?=(?:{_COUNT}|it|he|she|they|the|makes?|attacks|uses?|casts?|throws?|can|with) )"
)
_NEXT_ITEM = re.compile(
    rf",? (?:and(?: then)?|then|plus|followed by) |, (?!using|with|either)|(?<!attacks) (?=(?:{_NUMBER}"
    r"|once|twice) with )"
)
_ASIDE = re.compile(r" ?\([^()]{0,80}\)|,? if (?:(?:it is |it's )?available|it can|able|possible)\b")
_UNCERTAIN = re.compile(
    r"\b(?:if|when|while|whenever|until|unless|after|before|can't|cannot|doesn't|does not|never|as many"
    r"|number of|each|per|instead|in place of|replace|attack rolls?|saving throw|check)\b|\dd\d"
)
# A range of numbers, or a number that is not one of the counts.
_ODD_COUNT = re.compile(
    rf"\b(?:{_NUMBER}|\d)(?: or | to | ?- ?)(?:{_NUMBER}|\d)\b|\b(?!10)\d\d+ (?!f[eo]+t|ft|hit|hp|or )"
)
_COUNT_IN_BRACKETS = re.compile(rf"\([^()]*(?:\b(?:{_NUMBER}|twice)\b|\d)[^()]*\)")
_SOMEONE_ELSE = re.compile(r"\b(?:ally|allies|target|creatures?|that|who|to)(?: \w+)? $")
# What may follow the attacks, and adds none.
_AFTERTHOUGHT = re.compile(
    r",? (?:and,? if|and (?:then )?uses [^,]* if|(?:each|one|any|either|two) of which|(?:and|but) "
    r"(?:it )?(?:can|may|commands?)\b|(?:and )?(?:it can )?replac).*"
)
_ANY_COMBINATION = re.compile(r"(?:,(?! using)| or| and) (?:(?!using)[^:])*in any combination")
_COMBINATION_OF = re.compile(r"(?<=using )any combination of ([^,]*?)(?:,| and | or ).*")
# The start of a sentence in which the monster itself attacks.
_OWN_DEED = re.compile(
    r"(?:response: )?(?:the (?!\w+'s )[\w' -]{1,40}?|it|he|she|[\w'-]+) (?:can |then )*(?:[^,]{1,100} and (?:then )?)?"
)
_AT_MOST_ONE = re.compile(r",? (?:but )?(?:only|no more than) one of (?:which|them) can be (.*)")
_ALSO = re.compile(r"(?:it|he|she|the [\w' -]{1,40}?) (?:can )?(?:also|then) makes? ")
# Attacks that are counted and not named, as in `two melee attacks`.
_ANY_WEAPON = re.compile(
    rf"(?:makes? |attacks )?(?:up to )?(?:{_COUNT})(?: times| (?:(melee|ranged) )?(?:or ranged )?"
    r"(?:weapon |spell )?attacks?)?"
    r"(?: against .*)?"
)


@lru_cache(maxsize=1_024)
def _stems(name: str) -> tuple[str, ...]:
    """The words of a name, in the singular."""
    words = re.findall(r"[^\W\d]+", _ASIDE.sub("", plain(name)).replace("hooves", "hoof"))
    return tuple(re.sub(r"(?:(?<=[sc]h)es|e?s|e)$", "", word) for word in words)


_FILLER = {*_stems("a an of the and with attack melee ranged weapon")}
_USUAL_WORDS = _FILLER | {
    *_stems(" ".join(_COUNTS)),
    *_stems("make it its he his she her they their or then also either using in any combination other times to spell"),
    *_stems("only which can be each different"),
}


class _Actions:
    """A monster's actions, by the names that prose calls them."""

    def __init__(self, actions: Sequence[Fields]) -> None:
        self._stems = [(_stems(action["name"]), action) for action in actions]
        self.at_will = [action for action in actions if "attack" in action and "uses" not in action]

    def named_in(self, words: str) -> list[Fields]:
        """The actions whose whole names are in some words, in order. A name inside a longer one is not counted."""
        text = f" {' '.join(_stems(words))} "
        places = []
        for stems, action in self._stems:
            if {*stems} - _FILLER and stems[0] in text and (found := re.search(f" {' ?'.join(stems)} ", text)):
                places.append((found.start(), found.end(), action))
        # Of two names that start together, the longer comes first.
        places.sort(key=lambda place: (place[0], -place[1]))
        named, reached = [], 0
        for _, end, action in places:
            if end > reached:
                named.append(action)
                reached = end
        return named

    def explain(self, words: str) -> bool:
        """Whether each word is part of an attack's name, or is one of the usual words of a multiattack."""
        known = {stem for stems, action in self._stems if "attack" in action for stem in stems}
        return {*_stems(words)} <= known | _USUAL_WORDS

    def meant(self, words: str) -> Fields | None:
        """The action that is named first, or else the only attack that shares a word, as `spike` for Tail Spike."""
        if named := self.named_in(words):
            return named[0]
        wanted = {*_stems(re.split(" or | against ", words)[0])} - _FILLER
        alike = [action for stems, action in self._stems if "attack" in action and wanted & {*stems}]
        return alike[0] if len(alike) == 1 else None


class _Item(NamedTuple):
    """Part of a multiattack. `times` is None where none is written."""

    actions: list[Fields]
    times: int | None


def _item(words: str, actions: _Actions, excluded: Fields | None) -> _Item | None:
    """None if it names no action and counts nothing, as in `moves up to its speed`."""
    how_many = _HOW_MANY.search(words)
    count = _COUNTS[how_many[1]] if how_many else None
    if any_weapon := _ANY_WEAPON.fullmatch(words):
        fitting = [one for one in actions.at_will if any_weapon[1] in (None, one.get("range", "melee"))]
        return _Item([one for one in fitting if one is not excluded], count)
    if action := actions.meant(words):
        # Two names with no `or` between them are a list that has lost its commas, or something else again.
        is_unclear = len(actions.named_in(words)) > 1 and " or " not in words
        return _Item([] if is_unclear else [action], count)
    is_other_deed = re.match(r"(?:it |can )*(?:uses?|casts?|moves?|takes?)\b", words)
    return _Item([], count) if (count or "attack" in words) and not is_other_deed else None


def _choice(words: str, actions: _Actions) -> list[Fields]:
    """The actions of one choice, or none if any is in doubt."""
    limited = _AT_MOST_ONE.search(words)
    excluded = actions.meant(limited[1]) if limited else None
    words, different, _ = words[: limited.start() if limited else None].partition(", each one with a different")
    if _UNCERTAIN.search(words):
        return []
    words = _COMBINATION_OF.sub(r"\1", _ANY_COMBINATION.sub("", words))
    items = [item for part in _NEXT_ITEM.split(words) if (item := _item(part, actions, excluded))]
    attacks = [item for item in items if not item.actions or "attack" in item.actions[0]]
    # `three attacks with its bite and claws` does not say how many of each.
    if any(item.times is None for item in attacks[1:]) and (attacks[0].times or 1) > 1:
        return []
    made: list[Fields] = []
    for item in items:
        count = item.times or 1
        if len(item.actions) < (count if different else 1):
            return []
        made += item.actions[:count] if different else [item.actions[0]] * count
    return made


def _first_choice(sentence: str, actions: _Actions, is_multiattack: bool) -> list[Fields]:
    sentence = _ASIDE.sub("", sentence)
    if not (makes := _MAKES.search(sentence) or (is_multiattack and _BARE_LIST.match(sentence))):
        return []
    before, words, total = sentence[: makes.start()], sentence[makes.start() :], None
    if _UNCERTAIN.search(before) or _SOMEONE_ELSE.search(before):
        return []
    if not is_multiattack and not (_OWN_DEED.fullmatch(before) and "attack" in words):
        return []
    if not _AT_MOST_ONE.search(words):
        words = _AFTERTHOUGHT.sub("", words)
    if _ODD_COUNT.search(words):
        return []
    if breakdown := _BREAKDOWN.search(words):
        words, total = words[breakdown.end() :], _COUNTS[breakdown[1]]
    for choice in _OTHER_CHOICE.split(words):
        made = _choice(choice, actions)
        if any("attack" in action for action in made) and total in (None, len(made)):
            return made
    return []


def read_multiattack(words: Words, others: Sequence[Fields], is_multiattack: bool) -> Reading | None:
    """The attacks that a text calls for, among the monster's `others`.

    An ability that is not a multiattack, such as a legendary action, must say early on that the monster makes them.
    """
    if not (is_multiattack or _MAKES.search(words.text)):
        return None
    actions, made, reading = _Actions(others), list[Fields](), Reading()
    for index, sentence in enumerate(words.sentences()[:10]):
        text = sentence.text[:500]
        is_early = index < (6 if is_multiattack else 2)
        may_add_attacks = _ALSO.match(text) if made else is_early
        more = _first_choice(text, actions, is_multiattack) if may_add_attacks else []
        made += more
        # Only attacks are played, so a breath or a gaze among them is left to the GM.
        names_more = any("attack" not in action for action in actions.named_in(text))
        if more:
            verb = _MAKES.search(text)
            is_explained = actions.explain(text[verb.start() if verb else 0 :])
            says_more = not is_explained or bool(_COUNT_IN_BRACKETS.search(text))
        else:
            says_more = bool(re.search(r"\b(?:attacks?|hits?)\b(?! point)", text))
        if names_more or says_more:
            reading.doubted.append(sentence.span())
    if not made:
        return None
    reading.fields["multiattack"] = [action["name"] for action in made if "attack" in action]
    return reading
