"""Which attacks a multiattack is made of. Of several choices, it is the first that the monster can make."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import plain, sentences

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {
    **{word: count for count, number in enumerate(_NUMBERS, 1) for word in (number, str(count))},
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
    "thrice": 3,
}
_COUNT = "|".join((*_NUMBERS, "10", "[1-9]", "an?"))
_TIMES = rf"(?P<times>once|twice|thrice|(?:{_COUNT})(?= times))(?: times)?"
_OWN = r"(?:(?:its|his|her|their|the|an?) )?"
_NAME = r"[\w' -]{1,60}?"
_END = r"(?=,|$| and | or | against | in any | if | at | on | each | then )"
_ITEMS = re.compile(
    rf"\b(?P<count>{_COUNT}) (?:"
    rf"(?:(?:melee |ranged )?(?:weapon |spell )?attacks?,? )?(?:either )?(?:with|using|to) (?:either )?{_OWN}"
    rf"(?P<weapon>{_NAME}){_END}"
    rf"|(?P<named>(?:(?!(?:{_COUNT}|and) )[\w'-]+,? ){{0,8}}?)(?:attacks?\b|(?<= )(?=and (?:{_COUNT}) )))"
    rf"|\battacks {_TIMES}(?: with {_OWN}(?P<wielded>{_NAME}){_END})?"
)
_MAKES = re.compile(r"\b(?:makes?|attacks(?= (?:once|twice|thrice|\w+ times)))\b")
_BREAKDOWN = re.compile(rf"\b({_COUNT}) (?:\w+ ){{0,2}}attacks ?(?::|--| - |;|,(?= (?:{_COUNT}) (?:with|to) )) ?")
_OTHER_CHOICE = re.compile(rf"(?:,|--|;)? ?\bor (?=(?:{_COUNT}|it|he|she|they|the|makes?|uses?|casts?|can) )")
_ASIDE = re.compile(r" ?\([^()]{0,80}\)| if (?:available|it can|able)\b")
_UNCERTAIN = re.compile(r"\b(?:if|when|while|whenever|as many|number of|for each|instead|in place of|replace)\b|\dd\d")
_AFTERTHOUGHT = re.compile(r",? (?:and,? if|each of which|and (?:it )?can|(?:and )?(?:it can )?replac)\b.*")
_AT_MOST_ONE = re.compile(rf",? (?:only|no more than) one of which can be (?:with )?{_OWN}({_NAME})(?: attack)?$")
_ALSO = re.compile(r"(?:it|he|she|the [\w' -]{1,40}?) (?:also|then) makes ")
_ANY_WEAPON = re.compile(r"(melee|ranged)? ?(?:weapon|spell)?")


@lru_cache(maxsize=1_024)
def _stems(name: str) -> tuple[str, ...]:
    """The words of a name, in the singular."""
    words = re.findall(r"\w+", _ASIDE.sub("", plain(name)))
    return tuple(re.sub(r"(?:(?<=[sc]h)es|e?s|e)$", "", word.replace("hooves", "hoof")) for word in words)


class _Actions:
    """A monster's actions, by the names that prose calls them."""

    def __init__(self, actions: Sequence[Fields]) -> None:
        self._stems = [(_stems(action["name"]), action) for action in actions]
        self._at_will = [action for action in actions if "attack" in action and "uses" not in action]

    def named(self, words: str) -> Fields | None:
        wanted = _stems(words)
        same = [action for stems, action in self._stems if "".join(stems) == "".join(wanted)]
        alike = [
            action
            for stems, action in self._stems
            if wanted and stems and "attack" in action and ({*wanted} <= {*stems} or {*stems} <= {*wanted})
        ]
        return same[0] if same else alike[0] if len(alike) == 1 else None

    def meant(self, words: str, but: Fields | None) -> list[Fields]:
        """The action that is named first or, for `melee` or no name, all that would do."""
        first = re.split(r",| or ", words, maxsplit=1)[0].strip()
        if not (kind := _ANY_WEAPON.fullmatch(first)):
            return [action] if (action := self.named(first)) else []
        return [a for a in self._at_will if a is not but and kind[1] in (None, a.get("range", "melee"))]


def _choice(words: str, actions: _Actions) -> list[Fields]:
    """The actions of one choice, or none if any is in doubt."""
    limited = _AT_MOST_ONE.search(words)
    but = actions.named(limited[1]) if limited else None
    words, different, _ = words[: limited.start() if limited else None].partition(", each one with a different")
    made: list[Fields] = []
    for item in _ITEMS.finditer(words):
        count = _COUNTS[item["count"] or item["times"]]
        meant = actions.meant(item["weapon"] or item["named"] or item["wielded"] or "", but)
        if len(meant) < (count if different else 1):
            return []
        made += meant[:count] if different else [meant[0]] * count
    return made


def _choices(sentence: str, actions: _Actions) -> Iterator[list[Fields]]:
    sentence = _AFTERTHOUGHT.sub("", _ASIDE.sub("", sentence))
    if not (makes := _MAKES.search(sentence)) or _UNCERTAIN.search(sentence, 0, makes.start()):
        return
    words, total = sentence[makes.start() :], None
    if breakdown := _BREAKDOWN.search(words):
        words, total = words[breakdown.end() :], _COUNTS[breakdown[1]]
    for choice in _OTHER_CHOICE.split(words):
        made = [] if _UNCERTAIN.search(choice) else _choice(choice, actions)
        if made and total in (None, len(made)):
            yield made


def read_multiattack(text: str, others: Sequence[Fields]) -> list[str]:
    """The names of the attacks that the text calls for, among the monster's `others`."""
    if not _MAKES.search(text):
        return []
    actions, made = _Actions(others), list[Fields]()
    for sentence in sentences(text)[:6]:
        if not made or _ALSO.match(sentence):
            made += next(_choices(sentence[:500], actions), [])
    return [action["name"] for action in made if "attack" in action]
