"""What a hit or a failed save does: its damage, its conditions, and any drain."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from encounters.games.fifth_edition.importing.prose.accounting import CONDITION, NO_SUM, Reading, Span, Words
from encounters.games.fifth_edition.model.terms import DAMAGE_TYPES
from encounters.model import limits

# Words after which a thing may or may not happen.
DOUBT = re.compile(
    r"\b(?:if|while|unless|when|whenever|until|instead|can(?! see| hear)|may|otherwise|either|each time|after"
    r"|(?:next|first) time|(?:as|so) long as|provided|chance|upon"
    r"|at the (?:start|end|beginning) of|on a (?:miss|crit\w+|roll|natural))\b"
    # A denial, just before the verb.
    r"|(?:n't|\bnot|\bnever|\bno longer) $"
    # A phrase that opens a clause, as in `in darkness, it is frightened`.
    r"|(?:^|, |\band )(?:should|against|once|during|in(?! addition| response)|on an?(?! hit| fail)) [^,]{1,60}, "
)
_SIZE = r"(?:medium|large|huge|gargantuan)(?:-sized?| size)?(?: creature)? or smaller"
# Whoever was hit or made the save.
_TARGET = (
    rf"(?:it|they|he|she|those|(?:(?:the|that|this|an?|each|any) )?(?:affected |target |{_SIZE} )?"
    r"(?:target|creature|victim|attacker)s?)"
    rf"(?: in (?:the|that) \w+| hit(?: by [\w' ]{{1,30}})?| that(?: is|'s) {_SIZE})?"
    r"(?: (?:that|who|which) (?:fail|make)[\w ]{0,40})?"
)
# The words before a verb whose subject is the target, or is left out.
_TARGET_IS_SUBJECT = re.compile(
    rf"(?:^|[,;:] |\b(?:and|but|damage) )(?:(?:also|then|additionally|in addition) )?(?:{_TARGET} )?"
    r"(?:(?:also|then|is|are|must|\w+ly) )*$"
)
# A comma that leads on to another effect. After any other, the words may qualify this one, as in `, except in water`.
NEXT_EFFECT = (
    r"[,;] (?:and|then|the|it|its|an?|each|is|are|has|must|takes?|falls?|becomes?|at which"
    r"|(?:tak|fall|becom|be|knock|push|repeat)ing|on a (?:fail|succe)\w*)\b"
)

# Damage, as in `13 (2d6 + 6) slashing damage plus 4 (1d8) acid damage`.
TYPE = "|".join(DAMAGE_TYPES)
_DICE = r"\d{0,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,4}(?:d\d{1,3})?){0,3}"
AMOUNT = rf"(?:(?P<mean>\d{{1,4}}) ?\( ?(?P<dice>{_DICE}) ?\)|\(?(?P<bare>{_DICE}|\d{{1,4}})\)?)"
_PART = re.compile(
    rf"{AMOUNT} ?(?:points? of )?(?:(?:non)?magical )?"
    rf"(?:(?P<type>{TYPE})(?P<other_types>(?:(?:,|,? or)? (?:{TYPE})){{0,12}})"
    r"(?: damage|(?=,|$| plus| \+ ?\d| \(dc| and (?:\d|the |is |must )))"
    r"|damage(?P<unnamed_type> of (?:the|a) [^,]{1,60}?(?= plus |,|$))?)"
    r"(?: \([^()]{0,30}\b(?:choice|included)\b[^()]{0,30}\))?(?: to the target\b(?!')| to it\b)?"
)
_PLUS = re.compile(r",? (?:plus|and|\+) ?(?:an (?:additional|extra) )?")
_ALTERNATIVE = re.compile(r"(?:,? or|,|--or) ")
_CIRCUMSTANCE = re.compile(
    r",? \(?(?:if|when|whenever|while|unless|against|to |for (?:each|every)|per|each|every|with"
    r"|at the (?:start|end|beginning)|on (?:a crit\w*|a roll|each|its)|in (?!melee)|vs|versus|during|over|once|provided"
    r"|(?:as|so) long as|(?:the )?(?:next|first) time|(?:\w+ )?only)(?:\b|(?<= ))"
)
# What may follow damage without changing it. An alternative or a save has figures of its own to account for.
_AFTER_DAMAGE = re.compile(
    rf"[,;]?$|\)|--|{NEXT_EFFECT}| (?:is|as its?|in melee|on a fail\w*)\b"
    r"|[,;]? \(?(?:(?:or|plus|\+) ?)?(?:only |takes? |an (?:additional|extra) )?\(?(?:\d|half|dc)"
    # After `to the target`, an `and` may bring in more victims.
    r"|(?<!target) and\b"
)
_CLAUSE_END = re.compile(r",| plus |$")
_TERM = re.compile(r"([-+]?)(?:(\d*)d)?(\d+)")
TAKES = re.compile(
    r"^(?=\d)|(?:\b(?:takes?|taking|suffers?|suffering|deals?|dealing)|:) (?:an (?:extra|additional) )?(?=\d)"
)
_SUBJECT = re.compile(r"\bthe (?:[\w'-]+ ){0,2}?([\w'-]+) (?:must |can |also |then )*$")
# As in `the newt bursts and takes`.
_FIRST_OF_TWO_VERBS = re.compile(r"the (?!target|creature)([\w'-]+) (?:(?!target|creature).){1,80} and ")
_BEFORE_OBJECT = re.compile(r"\b(?:of|by|to|from|with|on|in|at|near|around|beside|see|hear|\w+ing|\w+s) $")


class Part(NamedTuple):
    """An amount of damage. It is not `exact` if its type is a choice, its average is off, or strange words follow."""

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
        exact = exact and bool(_AFTER_DAMAGE.match(words.text, found.end()))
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
    if (first := _FIRST_OF_TWO_VERBS.fullmatch(before_verb)) and first[1] in own_words:
        return True
    before_verb = before_verb[-80:]
    subject = _SUBJECT.search(before_verb)
    if not subject or subject[1] not in own_words or subject[1] in ("target", "creature"):
        return False
    # In `each creature within 10 feet of the dragon must`, the dragon is not the subject.
    return not _BEFORE_OBJECT.search(before_verb[: subject.start()])


def is_about_target(before_verb: str) -> bool:
    """Whether the subject of a verb is any target, and not a bystander or only some kinds of target."""
    return bool(_TARGET_IS_SUBJECT.search(before_verb, max(0, len(before_verb) - 120)))


def hurts_itself(clause: Words, verb_start: int, own_words: Collection[str]) -> bool:
    """Whether the monster suffers what a verb says. What it deals goes to someone else."""
    return not clause.text.startswith("deal", verb_start) and is_about_monster(clause.text[:verb_start], own_words)


def parts_taken(clause: Words, own_words: Collection[str]) -> list[Part]:
    """The damage that a clause says is taken, for certain, by someone other than the monster."""
    found = TAKES.search(clause.text)
    if not found or DOUBT.search(clause.text, 0, found.start()):
        return []
    return [] if hurts_itself(clause, found.start(), own_words) else parts_at(clause, found.end())


def parts_on_failure(clause: Words, own_words: Collection[str]) -> list[Part]:
    """The damage that a clause says is taken by whoever fails a save."""
    found = TAKES.search(clause.text)
    if found and (found[0].startswith("taking") or is_about_target(without_usual_if(clause.text[: found.start()]))):
        return parts_taken(clause, own_words)
    return []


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
    r"|exhaustion levels?)"
)
# An "if" that holds for nearly any hero, such as "if the target is Large or smaller", is ignored.
_USUAL = (
    rf"if (?:the target|the creature|target|it)(?: is|'s) (?:an? )?(?:{_SIZE}(?: creature)?"
    r"|(?:living )?creature|humanoid)"
    r"(?P<exception> (?:other than|that isn't|that is not|and isn't|but not) (?:an? )?\w+(?: or (?:an? )?\w+)?)?"
)
_USUALLY = re.compile(rf"{_USUAL}(?:, | (?=it |the target )|$)")
_LATER_DOUBT = re.compile(
    r"\b(?:if|unless|instead|provided)\b|^ or (?!until|half|takes? half)"
    r"|^ (?:when|whenever|after|during|at the (?:start|end)|on a (?:crit\w*|roll))\b"
)
# What may follow a condition and its ending without changing them.
_AFTER_CONDITION = re.compile(
    r"(?:conditions? ?)?"
    # Its cause, as in `by webbing`.
    r"(?:(?:by|from|with|as it)(?: (?!for\b|until|while|when|as\b|on\b)[\w'-]+){1,10} ?)?"
    r"(?:while grappled(?: in this way)?)?"
    rf"(?:[,;]|(?:{NEXT_EFFECT}|and |(?:, )?or (?:takes? )?half|on a fail|repeating).*)?"
)
# A condition that is only spoken of, as in `while it is poisoned`.
_ONLY_MENTIONED = re.compile(
    r"(?:n't|\b(?:if|while|when|whenever|unless|until|as long as|that|who|already|can|may|prevents|avoids?))\b[^,.(]*$"
)
_OTHER_ENDING = re.compile(
    r"\b(?:wakes|awakens|end(?:s|ing) (?:early|if|when|after)|(?:two|three) successe?s|grapple lasts)\b"
    # `Until this grapple ends the target…` has only lost its comma.
    r"|(?<!grapple )(?<!poison )\bends (?:the|this)\b"
)
# An ending that comes after this may belong to the second verb alone.
_SECOND_VERB = re.compile(r"\band (?:is|its|has|can't|the)\b")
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
_ANY_ENDING = re.compile(r"\buntil\b|\blasts?\b|\bfor (?:up to )?\w+ (?:round|minute|hour|day|week)|\bwears off")
_GRAPPLE_ENDS = re.compile(r"\buntil (?:the|this) grapple ends")
_BEARER = re.compile(r"its|their|(?:the|that|each|an?) (?:\w+ )?(?:target|creature|victim)'?s")
_ROUNDS = {"round": 1, "min": 10, "minute": 10, "hour": 600, "day": 14_400}
_TURNS_END = r"at (?:the )?end of (?:each of )?(?:its|their) turns?"
_REPEATS = r"(?:repeats?|repeating) (?:the|this|that|its) sav(?:e|ing throw)"
_REPEATED = re.compile(rf"(?:{_REPEATS}|re-save) {_TURNS_END}|{_TURNS_END},? (?:\w+ ){{1,4}}{_REPEATS}")
_ON_OTHER_TERMS = re.compile(r"\b(?:whenever|when|each time|unless|if(?! (?:it )?succe))\b")
_ESCAPE = re.compile(rf"\bescape dc:? ?(\d{{1,2}}){NO_SUM}")
_ESCAPE_ASIDE = re.compile(r" \([^()]*\bdc\b[^()]*\)")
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


def _is_unsure_ending(after: str) -> bool:
    """Whether the ending that follows a condition is one of two, or may be that of something else."""
    before_ending = _ENDING.split(after, maxsplit=1)[0]
    return " or until" in after or bool(_SECOND_VERB.search(before_ending))


def _words_after(clause: Words, condition: re.Match[str]) -> str:
    """What follows a condition, as far as the next clause."""
    return without_usual_if(_NEXT_CLAUSE.split(clause.text[condition.end() :], maxsplit=1)[0]).rstrip()


def _says_more(names: str, after: str, is_timed: bool) -> bool:
    """Whether conditions come with words that are not known, such as `(EoT)` or `for 2 turns`."""
    if is_timed:
        after = _ENDING.sub("", after, count=1)
    rest = " ".join(_ESCAPE_ASIDE.sub("", after).split())
    return "(" in _ESCAPE_ASIDE.sub("", names) or not _AFTER_CONDITION.fullmatch(rest)


class _Conditions:
    """The conditions of one outcome, each with its terms as `mark` takes them."""

    def __init__(self, own_words: Collection[str]) -> None:
        self.terms: dict[str, list[str]] = {}
        self.reading = Reading()
        self._own_words = own_words
        self._given: list[Span] = []
        # The conditions for which no ending is written.
        self._endless: set[str] = set()

    def _is_certain(self, clause: Words, found: re.Match[str]) -> bool:
        before = without_usual_if(_ENDING.sub("", clause.text[: found.start()])).lstrip()
        if DOUBT.search(before) or _LATER_DOUBT.search(_words_after(clause, found)):
            return False
        return is_about_target(before) and not is_about_monster(before, self._own_words)

    def read_clause(self, clause: Words) -> None:
        for found in islice(GIVEN.finditer(clause.text), _MOST_IN_A_CLAUSE):
            if not self._is_certain(clause, found):
                break
            self._given.append(clause.span(found))
            after = _GRAPPLE_ENDS.sub("", _words_after(clause, found))
            names = _CONDITIONS.findall(found["names"])
            self.reading.doubted += exceptions_in(clause)
            if _says_more(found["names"], after, is_timed=names[-1] not in _UNTIMED):
                self.reading.doubted.append(clause.span(found))
            for name in names:
                ending = [] if name in _UNTIMED else _ending(after)
                self.terms.setdefault(name, ending or [])
                if ending is None or (ending and _is_unsure_ending(after)):
                    self.reading.doubted.append(clause.span(found))
                elif name not in _UNTIMED and not _ENDING.search(after):
                    self._endless.add(name)
        if (level := _EXHAUSTED.search(clause.text)) and self._is_certain(clause, level):
            self.terms["exhaustion"] = ["2" if level["count"] in ("two", "2") else "1"]
            if _says_more("", _words_after(clause, level), is_timed=False):
                self.reading.doubted.append(clause.span(level))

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
            self._given.append(rest.span(given))
            if _ANY_ENDING.search(_words_after(rest, given)):
                self.reading.doubted.append(rest.span(given))

    def read_repeated_save(self, words: Words, save: str) -> bool:
        timed = [name for name in self.terms if name not in _UNTIMED]
        if not (timed and (found := _REPEATED.search(words.text))):
            return False
        for name in timed:
            ending = self.terms[name] or (["10"] if "after 1 minute, it succeeds" in words.text else [])
            self.terms[name] = [*ending, f"save={save.replace(' ', ':')}"]
        self.reading.read.append(words.span(found))
        # Several would each get a save of their own, where the text has one for all.
        if len(timed) > 1:
            self.reading.doubted.append(words.span(found))
        for sentence in words.sentences():
            if sentence.span().overlaps(words.span(found)):
                self.reading.doubted += sentence.spans(_ON_OTHER_TERMS)
        return True

    def doubt_endings(self, words: Words) -> None:
        """If a condition got no ending, any that is written further on may be its own."""
        if self._endless:
            self.reading.doubted += words.spans(_ANY_ENDING)

    def doubt_the_rest(self, words: Words) -> None:
        """A condition may be given again on other terms, as on a success, or may have another way to end."""
        for found in GIVEN.finditer(words.text):
            is_read = any(span.overlaps(words.span(found)) for span in self._given)
            if not is_read and not _ONLY_MENTIONED.search(words.text, max(0, found.start() - 80), found.start()):
                self.reading.doubted.append(words.span(found))
        if self.terms.keys() - {"prone", "exhaustion"}:
            self.reading.doubted += words.spans(_OTHER_ENDING)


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
    conditions.doubt_the_rest(whole)
    reading = conditions.reading
    if marks := [" ".join((name, *terms)) for name, terms in conditions.terms.items()]:
        reading.fields["condition"] = marks if len(marks) > 1 else marks[0]
        reading.conditions = set(conditions.terms)
    return reading
