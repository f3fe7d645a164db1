"""Saving throws, in the wording of 2024, of 2014, and of other publishers."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from encounters.games.fifth_edition.importing.monster import SCORES
from encounters.games.fifth_edition.importing.prose.accounting import NO_SUM, Reading, Span, Words
from encounters.games.fifth_edition.importing.prose.effects import (
    ABOUT_TARGET,
    GIVEN,
    TAKES,
    TYPE,
    Part,
    damage_reading,
    hurts_itself,
    is_about_monster,
    parts_on_failure,
    parts_taken,
    read_conditions,
    read_drain,
    without_usual_if,
)

_SCORE = "|".join([*SCORES.values(), *SCORES])
_THROW = r"sav(?:ing throws?|ing|es?)\b"
_SAVE = re.compile(
    rf"\bdc ?(?P<dc>\d{{1,2}}) (?P<score>{_SCORE})(?P<choice> or (?:{_SCORE}))?(?: {_THROW}| (?=half|negates))"
    rf"|\b(?P<heading>{_SCORE}) saving throw ?[:.] ?dc ?(?P<headed_dc>\d{{1,2}}){NO_SUM}"
    rf"|\b(?P<first_choice>(?:{_SCORE}) or )?(?P<score_first>{_SCORE}) {_THROW}"
    rf"(?: \(|,? | against )dc ?(?P<dc_last>\d{{1,2}}){NO_SUM}\)?"
)

# The words just before the DC, which say how the sentence is built.
_CALLED_FOR = re.compile(
    r"(?:^|: |\b(?:(?:make or )?(?P<fails>fails?)|makes?|succeeds?|attempts?|pass|rolls?|must)(?: on| at| in| with)? )"
    r"(?:an? )?(?:successful )?$"
)
_OR_HALF = re.compile(
    r",? \(?(?:or|and) (?:takes? )?(?:only )?(?=half)[^,;]{0,70}? "
    r"(?:with|on|if (?:it|they) (?:makes?|succeeds? on)) (?:an? )?(?:successful )?$"
)
_UNLESS = re.compile(r",? unless (?:it|they|the \w+) (?:makes?|succeeds?(?: on)?) (?:an? )?(?:successful )?$")
_AFTERTHOUGHT = re.compile(
    r"(?:^|[;,] (?:but |although )?| ?\()(?:(?:with |on |making )?an? successful "
    r"|(?:[\w ]{1,20} (?:that|who) )(?:succeeds?(?: on)? an?|makes? an? successful) )$| \($"
)
_OPTIONAL = re.compile(r"\b(?:can|may) (?:\w+ ){0,6}$|\bby $")
_LATER_OR_FOR_SOME = re.compile(r"^if (?:the target|it) is |^at the (?:start|end) of [\w' -]{1,40} next turn|\blater,")

# The words after it.
_AT_ONCE = re.compile(
    r"(?: against [\w' ]{1,40}?)?(?:,? with disadvantage[^,.]{0,60}?)?(?: \([^()]{0,80}\))?"
    r"(?:,? or (?:else )?| to avoid |,? (?:and )?(?=(?:taking|falling|becoming|being|suffering|gaining|takes) ))"
)
_FAILED = r"(?:the |this |that |its |their )?(?:sav(?:e|ing throw)s?)"
_ON_A_FAILURE = rf"(?:on a fail(?:ed sav(?:e|ing throw)|ure)?|if (?:it|they|the [\w ]{{1,20}}) fails?(?: {_FAILED})?)"
# A worse failure than the plain one, or a later one.
_WORSE = r"(?:by|of \d|again|twice|a second|\w+ (?:times|saves|saving throws))\b"
_FAILURE_FIRST = re.compile(
    rf"(?:also |in addition,? )?(?:{_ON_A_FAILURE}[,:]? |fail(?:ure)?: "
    rf"|(?:(?:an?|each|any) \w+|those|creatures|targets) (?:that|who|which) fails?(?: {_FAILED})? )"
    rf"(?!{_WORSE}|and |{_FAILED})"
)
_FAILURE_LAST = re.compile(rf",? {_ON_A_FAILURE}\b(?! {_WORSE}| {_FAILED})")
_ANY_FAILURE = re.compile(r"\bfail")
_SUCCESS = re.compile(r"\bsucce(?:ss|ed)|\b(?:that|who|it|they|on a) saves?\b")
_SUCCESS_CLAUSE = re.compile(
    r"(?:,? (?:or|and)|;|,) (?:takes? |taking )?(?:only )?half\b|[;,] (?:on a succe|if it succ)"
)
_HALF = re.compile(
    r"\bhalf (?:as much(?: \w+){0,2}|(?:\w+ ){0,5}damage|(?=on a succe|with a succe|on a save))"
    r"|\bhalves\b(?! (?:\w+ |the \w+'s )speed)(?: the \w+ damage)?"
    r"|(?:\w+ )?damage (?:(?:by|to|in) half\b|is halved)|^half\b(?! (?:its |their )?(?:speed|move))"
)
# As in `objects take half damage`.
_ONLY_SOME = re.compile(r"(?!creatures|targets|victims|others)\w+s (?:take|suffer) ")
# Damage on a success. It is unread unless it became `half`.
_STILL_HURT = re.compile(
    r"\b(?:or|takes?|taking) (?:only )?(?:half|a quarter|a third)\b(?! (?:its|their) )"
    r"|\bsucce\w+[^.]{0,40} takes? (?!no |half)[\w ]{0,30}damage|\bsuccess reduces"
)
# A save that is not the same for everyone. A bracket straight after it usually says for whom.
_CHANGED_ROLL = re.compile(
    r"^ \(|\bon a succe\w+(?: \w+)? (?:if|unless)\b|"
    r"advantage on (?:the|this|that) (?:\w+ )?sav|(?:\bsav\w+|throw|turns?|^),? (?:with|at) (?:dis)?advantage"
    r"|automatically (?:fail|succeed)|(?<!it )(?:fail|succeed)s? automatically"
    r"|\bthe dc\b|\bsav\w+[\w ]{0,30} [-+]\d (?:penalty|bonus)|(?:penalty|bonus) (?:on|to) (?:the|this) sav"
    r"|\bor none\b(?! on a succe)|\bsuccess ?: (?:the )?same"
)
# Some are spared whatever they roll, as in `Elves are immune`. An immunity for a time is what a success earns.
_EXEMPTION = re.compile(r"\b(?:immune|unaffected|no effect on)\b(?!.*\b(?:for|until)\b)|^\w+ succeeds?$")
_SPARED = re.compile(r"\b(?:negat|avoid|prevent)|\bnot\b|n't\b|\bonly\b")
_NO_DAMAGE = re.compile(r"(?:negates|avoids|prevents)(?:\)|$| (?:the|this|all) (?:damage|effect))|takes? no damage")
_FAILURE_HEADING = re.compile(r"\b(?:first )?failure ?[:.] ")
_OTHER_HEADING = re.compile(r"\b(?:success ?[:.]|failure or success|second failure|subsequent failure|failure by \d)")
_HALF_HEADING = re.compile(r"\bsuccess ?[:.] (?:the target takes )?(?=half)")
_TRIGGER = re.compile(r"(?:if|when|whenever) (the (?:[\w'-]+ ){1,4}?)(?:takes|starts|is|drops|ends)\b")


class Save(NamedTuple):
    """A saving throw in an ability's text."""

    # As a field gives it, such as `dex 13`.
    save: str
    span: Span
    # All the text, as far as the next save.
    words: Words
    # The sentences before its own.
    earlier: list[Words]
    # Its own sentence, as far as the DC.
    lead: Words
    # From the DC to the next save.
    rest: Words
    # In the layout of 2024: `Dexterity Saving Throw: DC 13`.
    is_heading: bool
    # As in `Strength or Dexterity`.
    has_choice: bool

    @property
    def comes_after_effect(self) -> re.Match[str] | None:
        """The words that bring it in, if its effect is written first, as in `or half damage with a successful`."""
        if self.is_heading:
            return None
        lead = self.lead.text
        tail = max(0, len(lead) - 150)
        return _OR_HALF.search(lead, tail) or _UNLESS.search(lead, tail) or _AFTERTHOUGHT.search(lead, tail)

    def success_words(self, joint: re.Match[str]) -> list[Words]:
        """What its sentence says of success, on each side of the DC. `joint` is from `comes_after_effect`."""
        return [self.lead.cut(joint.start()), self.rest.sentences()[0]]

    @property
    def subject(self) -> str | None:
        """Its sentence as far as the verb that calls for it. None if nothing does, or if it is only offered."""
        if self.is_heading:
            return self.lead.text
        if not (verb := _CALLED_FOR.search(self.lead.text, max(0, len(self.lead.text) - 50))):
            return None
        subject = self.lead.text[: verb.start()]
        return None if _OPTIONAL.search(re.sub(r"can (?:see|hear)", "", subject[-80:])) else subject


def first_save(words: Words) -> Save | None:
    if "dc" not in words.text or not (found := _SAVE.search(words.text)):
        return None
    score = found["score"] or found["score_first"] or found["heading"]
    dc = int(found["dc"] or found["dc_last"] or found["headed_dc"])
    following = _SAVE.search(words.text, found.end())
    *earlier, last = words.cut(0, found.start()).sentences()
    lead = words.between(last.start, words.span(found).start)
    words = words.cut(0, following.start() if following else None)
    rest = words.cut(found.end())
    choice = bool(found["choice"] or found["first_choice"])
    return Save(f"{score[:3]} {dc}", words.span(found), words, earlier, lead, rest, bool(found["heading"]), choice)


def _without_success(clause: Words) -> Words:
    ends = [found.start() for pattern in (_FAILURE_LAST, _SUCCESS_CLAUSE) if (found := pattern.search(clause.text))]
    return clause.cut(0, min(ends, default=None))


def _failure_in_own_sentence(save: Save) -> Words | None:
    rest = save.rest.sentences()[0]
    verb = _CALLED_FOR.search(save.lead.text)
    if found := _AT_ONCE.match(rest.text):
        clause = _without_success(rest.cut(found.end()))
    elif verb and verb["fails"]:
        clause = _without_success(rest.lstrip(", "))
    elif rest.text.startswith(("; ", ", ", ": ")) and (found := _FAILURE_FIRST.match(rest.text, 2)):
        clause = _without_success(rest.cut(found.end()))
    else:
        return None
    # Some books misprint `taking 9 damage on a success`.
    return None if re.search(r"damage on a succe", clause.text) else clause


def _says_failure_last(sentence: Words) -> bool:
    """As in `It takes 7 (2d6) fire damage on a failure`."""
    found = _FAILURE_LAST.search(sentence.text)
    return found is not None and not re.search("repeat|succe", sentence.text[: found.start()])


def _later_failures(sentences: Sequence[Words], follows_failure: bool) -> list[Words]:
    """The clauses that say what failing does, in the sentences after the save's own."""
    clauses = []
    for sentence in sentences[:5]:
        if found := _FAILURE_FIRST.match(sentence.text):
            clauses.append(_without_success(sentence.cut(found.end())))
            follows_failure = not _SUCCESS.search(sentence.text)
        elif _says_failure_last(sentence):
            clauses.append(_without_success(sentence))
            follows_failure = False
        elif follows_failure and ABOUT_TARGET.match(sentence.text) and not _SUCCESS.search(sentence.text):
            clauses.append(sentence)
        elif re.search(r"\brepeat|\bcheck\b|\bsav(?:e|ing throw) at the", sentence.text):
            # From here on, a failure is that of another roll.
            break
        else:
            follows_failure = False
    return clauses


def _failure_clauses(save: Save) -> list[Words]:
    if save.is_heading:
        if not (heading := _FAILURE_HEADING.search(save.rest.text)):
            return []
        end = _OTHER_HEADING.search(save.rest.text, heading.end())
        first, *later = save.rest.cut(heading.end(), end.start() if end else None).sentences()
        return [first, *(sentence for sentence in later[:2] if _continues(sentence))]
    own_sentence, *later = save.rest.sentences()
    clause = _failure_in_own_sentence(save)
    follows_failure = clause is not None and not _SUCCESS.search(own_sentence.text)
    return [*filter(None, [clause]), *_later_failures(later, follows_failure)]


def _continues(sentence: Words) -> bool:
    return bool(ABOUT_TARGET.match(sentence.text)) or sentence.text.startswith("if the target is a")


def halving(sentences: Sequence[Words], parts: Sequence[Part]) -> Reading:
    """`half`, if one of these sentences about success halves all of the damage."""
    for sentence in sentences:
        if found := _HALF.search(sentence.text):
            named = set(re.findall(TYPE, found[0]))
            if not _ONLY_SOME.match(sentence.text) and (not named or named == {part.type for part in parts}):
                return Reading({"half": True}, [sentence.span(found)])
    return Reading()


def _half(save: Save, parts: Sequence[Part]) -> Reading:
    if save.is_heading:
        found = _HALF_HEADING.search(save.rest.text)
        success = save.rest.cut(found.end()).sentences()[:1] if found else []
        return halving(success, parts)
    sentences = save.rest.sentences()[:5]
    return halving([one for one in sentences if _SUCCESS.search(one.text) and "regain" not in one.text], parts)


def _read_effect_last(save: Save, own_words: Collection[str], hit: Sequence[Part] | None) -> Reading:
    """`must succeed on a DC 13 Strength saving throw or be knocked prone`, and the like."""
    reading = Reading({"save": save.save}, [save.span])
    clauses = _failure_clauses(save)
    if parts := next(filter(None, (parts_on_failure(clause, own_words) for clause in clauses)), []):
        reading.add(damage_reading(parts))
        half = _half(save, parts)
        reading.add(half if half.fields else Reading(doubted=save.rest.spans(_STILL_HURT)))
    reading.add(read_conditions(clauses, save.rest, own_words, save.save))
    reading.doubted += save.rest.spans(_CHANGED_ROLL)
    reading.add(read_drain(clauses, parts if hit is None else hit))
    if len(reading.fields) == 1:
        # The save would be rolled to no effect, so the GM is told what failing it does.
        reading.doubted += [clauses[0].span()] if clauses else [save.span, *save.rest.spans(_ANY_FAILURE)[:1]]
    return reading


def _effect_before(save: Save, joint: re.Match[str], own_words: Collection[str]) -> Words | None:
    """The effect that is written before the save, from its verb on. None if it is on the monster itself."""
    clause = save.lead.cut(0, joint.start())
    if not clause.text and save.earlier:
        clause = save.earlier[-1]
    starts = [found.start() for pattern in (TAKES, GIVEN) if (found := pattern.search(clause.text))]
    if not starts or hurts_itself(clause, min(starts), own_words):
        return None
    return clause.cut(min(starts))


def _read_effect_first(save: Save, joint: re.Match[str], own_words: Collection[str]) -> Reading:
    """`takes 7 (2d6) fire damage, or half damage with a successful DC 13 Dexterity saving throw`, and the like."""
    reading = Reading({"save": save.save}, [save.span])
    later = save.rest.sentences()[1:]
    success = save.success_words(joint)
    success_text = " ".join(words.text for words in success)
    spares_all = joint.re is _UNLESS
    clauses = _later_failures(later, follows_failure=False)
    if effect := _effect_before(save, joint, own_words):
        parts = parts_taken(effect, own_words)
        half = halving(success, parts)
        if parts and (half.fields or spares_all or _NO_DAMAGE.search(success_text)):
            reading.add(damage_reading(parts))
            reading.add(half)
        if spares_all or _SPARED.search(success_text):
            clauses.insert(0, effect)
    whole = save.words.between((effect or save.rest).start)
    reading.add(read_conditions(clauses, whole, own_words, save.save))
    may_spare_only_some = effect in clauses and len(reading.conditions) > 1 and not spares_all
    if len(reading.fields) == 1 or may_spare_only_some:
        reading.doubted.append(save.span)
    return reading


def _is_monsters_own(subject: str, own_words: Collection[str]) -> bool:
    trigger = _TRIGGER.match(subject)
    if trigger and re.search(r"\bit (?:must |can )?$", subject):
        return is_about_monster(trigger[1], own_words)
    return is_about_monster(subject, own_words)


def read_save(save: Save, own_words: Collection[str], hit: Sequence[Part] | None = None) -> Reading | None:
    """The fields of a save. None if it is the monster's own, or offers a choice, or is not called for.

    If it follows a hit, `hit` is that hit's damage.
    """
    if save.has_choice:
        return None
    if joint := save.comes_after_effect:
        reading = _read_effect_first(save, joint, own_words)
    elif save.subject is None or _is_monsters_own(save.subject, own_words):
        return None
    else:
        reading = _read_effect_last(save, own_words, hit)
    if _LATER_OR_FOR_SOME.search(without_usual_if(save.lead.text)):
        reading.doubted.append(save.span)
    for sentence in save.rest.sentences():
        found = _EXEMPTION.search(sentence.text)
        if found and not _SUCCESS.search(sentence.text, 0, found.start()):
            reading.doubted.append(sentence.span(found))
    return reading
