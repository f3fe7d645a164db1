"""What a hit or a failed save does: its damage, its conditions, and any drain."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from encounters.games.fifth_edition.importing.prose.accounting import CONDITION, Reading, Span, Words
from encounters.games.fifth_edition.model.terms import DAMAGE_TYPES
from encounters.model import limits

# Words after which a thing may or may not happen.
DOUBT = re.compile(
    r"\b(?:if|while|unless|when|whenever|until|instead|can(?! see| hear)|may|otherwise|either|each time|after"
    r"|at the (?:start|end|beginning) of|on a (?:miss|crit\w+))\b"
)

# Damage, as in `13 (2d6 + 6) slashing damage plus 4 (1d8) acid damage`.
TYPE = "|".join(DAMAGE_TYPES)
_DICE = r"\d{0,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,4}(?:d\d{1,3})?){0,3}"
AMOUNT = rf"(?:(?P<mean>\d{{1,4}}) ?\( ?(?P<dice>{_DICE}) ?\)|\(?(?P<bare>{_DICE}|\d{{1,4}})\)?)"
_PART = re.compile(
    rf"{AMOUNT} ?(?:points? of )?(?:(?:non)?magical )?"
    rf"(?:(?P<type>{TYPE})(?P<other_types>(?:(?:,|,? or)? (?:{TYPE})){{0,12}})"
    r"(?: damage|(?=,|$| plus| \+ ?\d| \(dc| and (?:\d|the |is |must )))"
    r"|damage(?P<unnamed_type> of (?:the|a) [^,]{1,60}?(?= plus |,|$))?)(?: \((?![^()]*\d)[^()]{0,40}\))?"
)
_PLUS = re.compile(r",? (?:plus|and|\+) ?(?:an (?:additional|extra) )?")
_ALTERNATIVE = re.compile(r"(?:,? or|,|--or) ")
_CIRCUMSTANCE = re.compile(
    r",? \(?(?:if|when|whenever|while|unless|against|to (?!the target|it\b)|for (?:each|every)|per|each|every|with"
    r"|at the (?:start|end|beginning)|on (?:a crit|each|its)|in (?!melee))(?:\b|(?<= ))"
)
_CLAUSE_END = re.compile(r",| plus |$")
_TERM = re.compile(r"([-+]?)(?:(\d*)d)?(\d+)")
TAKES = re.compile(
    r"^(?=\d)|(?:\b(?:takes?|taking|suffers?|suffering|deals?|dealing)|:) (?:an (?:extra|additional) )?(?=\d)"
)
_SUBJECT = re.compile(r"\bthe (?:[\w'-]+ ){0,2}?([\w'-]+) (?:must |can |also |then )*$")
_BEFORE_OBJECT = re.compile(r"\b(?:of|by|to|from|with|on|in|at|near|around|beside|see|hear|\w+ing|\w+s) $")


class Part(NamedTuple):
    """An amount of damage. It is not `exact` if the text offers a choice of types, or its average is misprinted."""

    amount: str
    type: str
    span: Span
    exact: bool


def amount_of(found: re.Match[str]) -> str:
    """The dice of an `AMOUNT`, or its number if it has none."""
    return (found["dice"] or found["bare"]).replace(" ", "")


def _mean_fits(found: re.Match[str]) -> bool:
    if not found["mean"]:
        return True
    mean = 0.0
    for term in _TERM.finditer(amount_of(found)):
        sign, count, number = term.groups()
        value = int(number) if count is None else int(count or 1) * (int(number) + 1) / 2
        mean += -value if sign == "-" else value
    return abs(mean - int(found["mean"])) <= 1.5


def _parts_from(words: Words, start: int) -> tuple[list[Part], int]:
    """The parts that are joined by `plus` from `start` on, and where they end."""
    parts: list[Part] = []
    end = start
    while found := _PART.match(words.text, start):
        exact = not found["other_types"] and not found["unnamed_type"] and _mean_fits(found)
        parts.append(Part(amount_of(found), found["type"] or "", words.span(found), exact))
        end = found.end()
        if not (plus := _PLUS.match(words.text, end)):
            break
        start = plus.end()
    return parts, end


def _clause_end(text: str, start: int) -> int:
    found = _CLAUSE_END.search(text, start + 1)
    return found.start() if found else len(text)


def parts_at(sentence: Words, start: int = 0) -> list[Part]:
    """The damage that is always dealt, of that which is written from `start` on."""
    text = sentence.text
    certain: list[Part] = []
    parts, end = _parts_from(sentence, start)
    while parts:
        if _CIRCUMSTANCE.match(text, end):
            parts.pop()
            end = _clause_end(text, end)
        certain += parts
        while (other := _ALTERNATIVE.match(text, end)) and (run := _parts_from(sentence, other.end()))[0]:
            end = _clause_end(text, run[1] - 1)
        plus = _PLUS.match(text, end)
        parts, end = _parts_from(sentence, plus.end()) if plus and certain else ([], end)
    return certain


def is_about_monster(before_verb: str, own_words: Collection[str]) -> bool:
    """Whether the subject of a verb is the monster, going by the words of its name."""
    before_verb = before_verb[-80:]
    subject = _SUBJECT.search(before_verb)
    if not subject or subject[1] not in own_words or subject[1] in ("target", "creature"):
        return False
    # In `each creature within 10 feet of the dragon must`, the dragon is not the subject.
    return not _BEFORE_OBJECT.search(before_verb[: subject.start()])


def parts_taken(clause: Words, own_words: Collection[str]) -> list[Part]:
    """The damage that a clause says is taken, for certain, by someone other than the monster."""
    found = TAKES.search(clause.text)
    if not found or DOUBT.search(clause.text, 0, found.start()):
        return []
    hurts_itself = not found[0].startswith("deal") and is_about_monster(clause.text[: found.start()], own_words)
    return [] if hurts_itself else parts_at(clause, found.end())


def damage_reading(parts: Sequence[Part]) -> Reading:
    if not parts:
        return Reading()
    damage = " plus ".join(f"{part.amount} {part.type}".strip() for part in parts)
    return Reading({"damage": damage}, [part.span for part in parts if part.exact])


_DRAIN = re.compile(
    r"(?:its|their|the (?:target|creature)'?s) (?:hit point maximum|hp max(?:imum)?|maximum hit points) "
    r"(?:is reduced|are reduced|decreases) by (?:an amount equal to |the amount of )?"
    rf"(?:the (?:(?P<type>{TYPE}) )?damage(?: taken| dealt| it takes| it took)?|the same amount|that amount)"
)


def read_drain(clauses: Sequence[Words], parts: Sequence[Part]) -> Reading:
    """A fall in the target's maximum, by all of some damage or by one type of it."""
    for clause in clauses if parts else ():
        found = _DRAIN.search(clause.text)
        is_dealt = found and found["type"] in (None, *(part.type for part in parts))
        if found and is_dealt and not DOUBT.search(without_usual_if(clause.text[: found.start()])):
            return Reading({"drain": found["type"] or True}, [clause.span(found)])
    return Reading()


# Conditions, and when they end.
_CONDITIONS = re.compile(CONDITION)
_ASIDE = r"(?: \([^()]{0,40}\))?"
GIVEN = re.compile(
    r"(?:^|(?<!that )(?<!who )(?<!n't )(?<!not )(?<!to )(?<!against )(?<!from )"
    r"\b(?:be|being|is|are|becomes?|becoming|falls?|falling|knocked|knocking it|(?:has|have|gains?) the) )"
    rf"(?:also |magically |knocked |then )*"
    rf"(?P<names>(?:{CONDITION}){_ASIDE}(?:(?:,|,? and)? (?:knocked )?(?:{CONDITION}){_ASIDE}){{0,5}})"
    r"(?! (?:creature|target)s?\b)"
)
_EXHAUSTED = re.compile(
    r"\b(?:gains?|gaining|suffers?|suffering|takes?) (?P<count>a|one|two|1|2) (?:levels? of exhaustion"
    r"|exhaustion level)"
)
_SIZE = r"(?:medium|large|huge|gargantuan)(?:-sized?| size)?(?: creature)? or smaller"
# An "if" that holds for nearly any hero, such as "if the target is Large or smaller", is ignored.
_USUAL = (
    rf"if (?:the target|the creature|target|it)(?: is|'s) (?:an? )?(?:{_SIZE}(?: creature)?"
    r"|(?:living )?creature|humanoid)"
    r"(?P<exception> (?:other than|that isn't|that is not|and isn't|but not) (?:an? )?\w+(?: or (?:an? )?\w+)?)?"
)
_USUALLY = re.compile(rf"{_USUAL}(?:, | (?=it |the target )|$)")
_LATER_DOUBT = re.compile(r"\b(?:if|unless|instead)\b|^ or (?!until|half|takes? half)")
_NEXT_CLAUSE = re.compile(r", (?:and|at which|when|ending)|;| and (?:repeats|must|can)")
ABOUT_TARGET = re.compile(
    r"(?:in addition,? |additionally,? )?(?:the target|the creature|it)(?: (?:is|has|also|falls"
    r"|becomes)\b|'?s hit point)"
    r"|its hit point"
)
_MEANWHILE = re.compile(
    r"(?:until (?:this|the) (?P<noun>grapple|poison) ends|while (?:it is )?(?P<state>\w+ed)"
    r"(?: in this way| this way)?),? "
    r"(?=(?:the|a) (?:target|creature)|it )"
    r"|(?:the|a) (?P<adjective>\w+ed) (?:target|creature) (?=is )"
)
_ENDING = re.compile(
    r"\bfor (?P<count>\d{1,3}|one|an?) (?P<unit>round|min(?:ute)?|hour|day)s?\b"
    r"|\buntil (?:the )?(?P<edge>start|beginning|end) of (?P<whose>[\w' -]{1,40}?) next turn"
)
_ANY_ENDING = re.compile(r"\buntil\b|\blasts?\b|\bfor (?:up to )?\w+ (?:round|minute|hour|day)")
_GRAPPLE_ENDS = re.compile(r"\buntil (?:the|this) grapple ends")
_BEARER = re.compile(r"its|their|(?:the|that) (?:target|creature|victim)'?s")
_ROUNDS = {"round": 1, "min": 10, "minute": 10, "hour": 600, "day": 14_400}
_TURNS_END = r"at (?:the )?end of (?:each of )?(?:its|their) turns?"
_REPEATS = r"(?:repeats?|repeating) (?:the|this|that|its) sav(?:e|ing throw)"
_REPEATED = re.compile(rf"(?:{_REPEATS}|re-save) {_TURNS_END}|{_TURNS_END},? (?:\w+ ){{1,4}}{_REPEATS}")
_ESCAPE = re.compile(r"\bescape dc:? ?(\d{1,2})\b")
_MOST_IN_A_CLAUSE = 10
# These end by standing up, breaking free or resting.
_UNTIMED = "prone", "grappled", "exhaustion"


def without_usual_if(text: str) -> str:
    return _USUALLY.sub("", text)


def exceptions_in(sentence: Words) -> list[Span]:
    """Where it spares some creatures, as in `if the target is a creature other than an elf`."""
    return [sentence.span(found) for found in _USUALLY.finditer(sentence.text) if found["exception"]]


def _ending(words: str) -> list[str] | None:
    """The terms of the ending that follows a condition. None if there is one that no terms can say."""
    if not (found := _ENDING.search(words)):
        return None if _ANY_ENDING.search(words) else []
    if found["unit"]:
        rounds = (int(found["count"]) if found["count"].isdigit() else 1) * _ROUNDS[found["unit"]]
        return [str(rounds)] if 0 < rounds <= limits.RATING else []
    edge = "ends=end" if found["edge"] == "end" else "ends=start"
    if _BEARER.fullmatch(found["whose"]):
        return [edge]
    return [edge, "of=user"] if found["whose"].endswith(("s", "'")) and found["whose"] != "his" else None


class _Conditions:
    """The conditions of one outcome, each with its terms as `mark` takes them."""

    def __init__(self, own_words: Collection[str]) -> None:
        self.terms: dict[str, list[str]] = {}
        self.reading = Reading()
        self._own_words = own_words
        self._endless: set[str] = set()

    def _is_certain(self, clause: Words, found: re.Match[str]) -> bool:
        before = without_usual_if(_ENDING.sub("", clause.text[: found.start()]))
        after = without_usual_if(_NEXT_CLAUSE.split(clause.text[found.end() :], maxsplit=1)[0])
        return not (DOUBT.search(before) or _LATER_DOUBT.search(after) or is_about_monster(before, self._own_words))

    def read_clause(self, clause: Words) -> None:
        for found in islice(GIVEN.finditer(clause.text), _MOST_IN_A_CLAUSE):
            if not self._is_certain(clause, found):
                break
            after = _NEXT_CLAUSE.split(clause.text[found.end() :], maxsplit=1)[0]
            self.reading.doubted += exceptions_in(clause)
            for name in _CONDITIONS.findall(found["names"]):
                ending = [] if name in _UNTIMED else _ending(_GRAPPLE_ENDS.sub("", after))
                self.terms.setdefault(name, ending or [])
                if ending is None or (ending and " or until" in after):
                    self.reading.doubted.append(clause.span(found))
                elif name not in _UNTIMED and not _ENDING.search(after):
                    self._endless.add(name)
        if (found_level := _EXHAUSTED.search(clause.text)) and self._is_certain(clause, found_level):
            self.terms["exhaustion"] = ["2" if found_level["count"] in ("two", "2") else "1"]

    def read_grapple(self, words: Words) -> None:
        if "grappled" in self.terms:
            self.terms["grappled"] = ["from=user"]
            if "restrained" in self._endless:
                self._endless.remove("restrained")
                self.terms["restrained"] = ["from=user"]
            if found := _ESCAPE.search(words.text):
                self.terms["grappled"].append(f"escape={int(found[1])}")
                self.reading.read.append(words.span(found))

    def read_meanwhile(self, sentence: Words) -> None:
        """Conditions that last as long as another, as in `while poisoned, the target is paralyzed`."""
        if not (found := _MEANWHILE.match(sentence.text)):
            return
        nouns = {"grapple": "grappled", "poison": "poisoned"}
        cause = nouns.get(found["noun"]) or found["state"] or found["adjective"]
        rest = sentence.cut(found.end())
        given = GIVEN.search(rest.text)
        if cause in self.terms and given and self._is_certain(rest, given):
            shared = [term for term in self.terms[cause] if not term.startswith("escape")]
            for name in _CONDITIONS.findall(given["names"]):
                self.terms.setdefault(name, shared)

    def read_repeated_save(self, words: Words, save: str) -> bool:
        timed = [name for name in self.terms if name not in _UNTIMED]
        if not (timed and (found := _REPEATED.search(words.text))):
            return False
        for name in timed:
            ending = self.terms[name] or (["10"] if "after 1 minute, it succeeds" in words.text else [])
            self.terms[name] = [*ending, f"save={save.replace(' ', ':')}"]
        self.reading.read.append(words.span(found))
        # Each would get a save of its own, where the text has one for all.
        if len(timed) > 1:
            self.reading.doubted.append(words.span(found))
        return True

    def doubt_endings(self, words: Words) -> None:
        """If a condition got no ending, any that is written further on may be its own."""
        if self._endless:
            self.reading.doubted += [words.span(found) for found in _ANY_ENDING.finditer(words.text)]


def read_conditions(clauses: Sequence[Words], whole: Words, own_words: Collection[str], save: str = "") -> Reading:
    """The conditions that some clauses give. `whole` is all the text about that outcome, and `save` was failed."""
    if not _CONDITIONS.search(whole.text) and "exhaustion" not in whole.text:
        return Reading()
    conditions = _Conditions(own_words)
    for clause in clauses:
        conditions.read_clause(clause)
    conditions.read_grapple(whole)
    # What lasts as long as another condition must not be given a save of its own, so it is left unread.
    if not (save and conditions.read_repeated_save(whole, save)):
        for sentence in whole.sentences()[1:4]:
            conditions.read_meanwhile(sentence)
        conditions.doubt_endings(whole)
    reading = conditions.reading
    if marks := [" ".join((name, *terms)) for name, terms in conditions.terms.items()]:
        reading.fields["condition"] = marks if len(marks) > 1 else marks[0]
        reading.conditions = set(conditions.terms)
    return reading
