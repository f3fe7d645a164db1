"""Traits that act by themselves, and those of which the GM is reminded."""

import re

from encounters.games.fifth_edition.importing.prose.accounting import Reading, Words
from encounters.games.fifth_edition.importing.prose.effects import TYPE

_EACH_TURN = r"at the (?:start|beginning) of (?:each of )?(?:its|his|her|their) turns?"
_REGAINS = re.compile(
    rf"(?P<first>{_EACH_TURN},? )?(?P<subject>[\w' -]{{1,44}}) (?:regains|regenerates) "
    rf"(?P<hp>[1-9]\d{{0,3}}) (?:hit points?|hp)(?(first)| {_EACH_TURN})"
    r"(?:,? (?:if|as long as|provided) \w+ ha(?:s|ve) at least (?:1|one) (?:hit point|hit$|hp))?(?P<rest>.*)"
)
# Words that make a subject more than the monster's name.
_NOT_ITS_NAME = re.compile(r"\b(?:if|while|when|as long|in|within|during|under|each|any|all|ally|other)\b")
_TYPES = rf"(?P<types>(?:{TYPE})(?:(?: damage)?(?:,? or|,)? (?:{TYPE}))*) damage"
_NOT_TAKEN = re.compile(rf" and hasn'?t taken {_TYPES} since its last turn")
_STOPPED = re.compile(
    rf"if [\w' -]{{1,40}} takes? {_TYPES}(?P<more>.*?),? "
    r"(?:this trait|its regeneration|it) (?:doesn'?t|does not) (?:function|work|regenerate)(?P<how_long> for | until )?"
)
_UNDYING = re.compile(r"(?:dies|is destroyed) only if \w+ starts? \w+ turn with 0 (?:hit points|hp)")
_FORTITUDE = re.compile(r"to 0 hit points.* constitution saving throw.*\b(?:of|dc) 5 ?(?:\+|plus) ?the damage")
_REMINDERS = {
    "death": re.compile(r"^(?:when|if) [\w' -]{1,40} (?:dies|is killed|is destroyed)\b|\bexplodes when it dies"),
    "hit": re.compile(
        r"\b(?:that|who) (?:touches [\w' -]{1,40} or )?hits (?:it|the [\w' -]{1,30}) with a melee"
        r"|\battack rolls against (?:it|the [\w' -]{1,30}) have (?:dis)?advantage"
        r"|^whenever [\w' -]{1,40} is subjected to \w+ damage"
    ),
    "attack": re.compile(
        r"\bha(?:s|ve) (?:dis)?advantage on (?:an |all |melee |ranged |weapon |ability checks and )*attack rolls?\b"
        r"|\bdeals? an (?:extra|additional) \d[^.]{0,60} damage (?:when|to a)"
        r"|\bmoves at least \d+ f[^.]{0,80} hits\b"
    ),
    "turn": re.compile(
        r"^at the (?:start|end) of each of (?:its|the [\w' -]{1,30}) turns|\bthat (?:starts|ends) its turn"
    ),
}
_PARRY = re.compile(
    r"\b(?:adds? \+?(?P<added>[1-9]) to (?:its|his|her|their)|gains a \+(?P<gained>[1-9]) bonus to(?: its)?) ac "
    r"against (?:one|that|the|a) (?:\w+ ){0,2}attack"
)


def read_regeneration(words: Words) -> Reading | None:
    """None unless it regenerates wherever it is. An exception, such as sunlight, is left unread."""
    first, *later = words.sentences()
    regains = _REGAINS.fullmatch(first.text)
    if not regains or _NOT_ITS_NAME.search(regains["subject"]):
        return None
    reading = Reading({"hp": int(regains["hp"])})
    if unhurt := _NOT_TAKEN.fullmatch(regains["rest"]):
        reading.fields["unless"] = re.findall(TYPE, unhurt["types"])
    elif re.match(r",? (?:unless|and (?:isn'?t|is not))\b", regains["rest"]):
        reading.doubted.append(first.span())
    elif regains["rest"]:
        return None
    for sentence in filter(lambda sentence: sentence.text, later):
        stopped = _STOPPED.match(sentence.text)
        if stopped:
            types = [*reading.fields.get("unless", ()), *re.findall(TYPE, stopped["types"])]
            reading.fields["unless"] = list(dict.fromkeys(types))
        if _UNDYING.search(sentence.text):
            reading.fields["undying"] = True
        elif not stopped or stopped["more"] or stopped["how_long"]:
            reading.doubted.append(sentence.span())
    return reading


def is_fortitude(words: Words) -> bool:
    """Whether it is Undead Fortitude as the rules give it, and not a variant with other exceptions or hit points."""
    text = words.text[:600]
    if "critical" not in text or not _FORTITUDE.search(text):
        return False
    return set(re.findall(TYPE, text)) == {"radiant"} and set(re.findall(r"(\d+) hit point", text)) <= {"0", "1"}


def always_holds(text: str) -> bool:
    """False if a trait holds only at some times, as in `while it holds its staff`."""
    return not re.search(r"\b(?:while|when|if|unless|as long as)\b", text)


def reminder_moment(words: Words) -> str:
    """When a trait matters, for `remind`. Empty if at no one moment."""
    return next((moment for moment, pattern in _REMINDERS.items() if pattern.search(words.text[:400])), "")


def parry_bonus(words: Words) -> int | None:
    found = _PARRY.search(words.text)
    return int(found["added"] or found["gained"]) if found else None
