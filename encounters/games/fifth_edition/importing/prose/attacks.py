"""Attack rolls and what a hit does, and the damage or healing that needs no roll."""

import re
from collections.abc import Collection, Sequence

from encounters.games.fifth_edition.importing.prose.accounting import Reading, Words
from encounters.games.fifth_edition.importing.prose.effects import (
    ABOUT_TARGET,
    AMOUNT,
    DOUBT,
    NEXT_EFFECT,
    TAKES,
    Part,
    amount_of,
    damage_reading,
    exceptions_in,
    is_about_target,
    parts_at,
    parts_taken,
    read_conditions,
    read_drain,
    without_usual_if,
)
from encounters.games.fifth_edition.importing.prose.saves import Save, first_save, halving, read_save
from encounters.games.fifth_edition.model.conditions import WEAPONS

ATTACK = re.compile(
    r"(?:\b(?=melee|ranged|weapon|spell)(?:(?P<range>melee|ranged) (?:(?:weapon |spell )?or (?:melee|ranged) )?)?"
    r"(?:(?P<means>weapon|spell|magic) )?attack(?: roll)? ?[:.,]? ?|^(?=[-+]\d{1,2} to hit))"
    r"(?P<bonus>[-+] ?\d{1,2}|\d{1,2}(?= to hit))(?![\dd]| ?(?:[-+]|plus))"
)
# What may follow the bonus without changing it.
_AFTER_BONUS = re.compile(r"(?: to hit)? ?(?:$|[,;:.]|reach|range|hit|one |\d)")
_RANGE_ONLY = re.compile(r"(?: to hit)?,? range ")
_HIT = re.compile(r"(?<!to )\bhit(?: ?[:.] ?| (?=\d))|\bon a hit[,:]? ")
_DISTANCE = r"(?:reach |range |(?<=, ))[\d/ ]{1,12}(?:ft ?\.?|feet\.?|')"
# Some sources leave out `Hit:`, and go straight on from the reach.
_REACH = re.compile(rf"{_DISTANCE}(?:,? (?:or|and) {_DISTANCE})?(?:,? one [\w ]{{1,40}}[.,])?,? ")
_TARGET_TAKES = re.compile(r"(?:the (?:target|creature) takes )?")
_EFFECT_FOLLOWS = re.compile(r"following effect\W{1,2}$")
_SECOND_EFFECT = re.compile(r"(?:,? and|\.) the target (?:also )?(?=takes |is )")
_NOT_AT_ONCE = re.compile(r",? (?:at the (?:start|end)|every|each|after|when|once|if|unless|while)\b")


def _always_follows_hit(save: Save) -> bool:
    if save.subject is None or len(save.earlier) > 2 or _NOT_AT_ONCE.match(without_usual_if(save.rest.text)):
        return False
    if "\n" in save.words.before(save.lead.start).text:
        return False
    subject = without_usual_if(save.subject)
    if not save.earlier:
        # An "if" in the first sentence may belong to its damage, and not to the save.
        subject = re.split(r",? and (?=the target|it |must )", subject)[-1]
    # A sentence between the damage and the save may say who has to make it.
    between = [without_usual_if(sentence.text) for sentence in save.earlier[1:]]
    if DOUBT.search(subject) or any(text.startswith(("if ", "when ")) for text in between):
        return False
    return is_about_target(subject) or bool(_EFFECT_FOLLOWS.search(subject))


def _halved_part(save: Save, parts: Sequence[Part]) -> Reading | None:
    """A save that halves the last part of a hit, as in `… plus 9 (2d8) poison damage, or half as much poison …`."""
    joint = save.comes_after_effect
    if not (joint and parts) or len(save.earlier) > 1 or save.has_choice:
        return None
    success = save.success_words(joint)
    half = halving(success, parts[-1:])
    names_its_type = any(parts[-1].type in words.text for words in success)
    between = save.words.between(parts[-1].span.end, success[0].start).text
    if not half.fields or (len(parts) > 1 and not names_its_type) or "damage" in between:
        return None
    reading = Reading({"save": save.save}, [save.span])
    reading.add(damage_reading(parts[-1:]))
    reading.add(half)
    return reading


def _save_after_hit(save: Save, parts: Sequence[Part], own_words: Collection[str]) -> Reading | None:
    if not save.comes_after_effect:
        return read_save(save, own_words, parts) if _always_follows_hit(save) else None
    # The save is about a second effect, as in `…, and the target takes 7 (2d6) poison damage, or half with …`.
    second = _SECOND_EFFECT.search(save.words.text)
    if not second or len(save.earlier) > 2 or DOUBT.search(save.words.text, 0, second.start()):
        return None
    own_save = first_save(save.words.cut(second.end()))
    return read_save(own_save, own_words) if own_save else None


def _read_hit(hit: Words, own_words: Collection[str]) -> Reading:
    save = first_save(hit)
    before_save = hit.before(save.span.start) if save else hit
    first, *later = before_save.sentences()
    takes = _TARGET_TAKES.match(first.text)
    parts = parts_at(first, takes.end() if takes else 0)
    on_hit = None
    if save and (on_hit := _halved_part(save, parts)):
        parts = parts[:-1]
    elif save and (on_hit := _save_after_hit(save, parts, own_words)):
        on_hit.doubted += [span for words in (*save.earlier[1:], save.lead) for span in exceptions_in(words)]
    reading = damage_reading(parts)
    if not parts and not on_hit and "damage" in first.text:
        reading.doubted.append(first.span())
    clauses = [first, *(one for one in later[:2] if ABOUT_TARGET.match(without_usual_if(one.text)))]
    if save and save.comes_after_effect:
        # What is written just before such a save may depend on it.
        just_before = save.earlier[-1] if save.earlier else save.lead
        clauses = [clause for clause in clauses if clause.start < just_before.start]
    reading.add(read_conditions(clauses, before_save, own_words))
    reading.add(read_drain(clauses, parts))
    if on_hit:
        reading.add(on_hit, under="on_hit")
    return reading


def read_attack(words: Words, magic_weapons: bool, own_words: Collection[str]) -> Reading | None:
    """The fields of an attack, if the first paragraph is one."""
    text = words.text
    if not (head := ATTACK.search(text.partition("\n")[0])):
        return None
    reading = Reading({"attack": int(head["bonus"].replace(" ", ""))}, [words.span(head)])
    if not _AFTER_BONUS.match(text, head.end()):
        reading.doubted.append(words.span(head))
    if head["range"] == "ranged" or (not head["range"] and _RANGE_ONLY.match(text, head.end())):
        reading.fields["range"] = "ranged"
    start = _HIT.search(text, head.end()) or _REACH.search(text, head.end())
    if not start:
        return reading
    reading.add(_read_hit(words.cut(start.end()).lstrip(), own_words))
    is_magic = magic_weapons or head["means"] in ("spell", "magic")
    if is_magic and any(kind in reading.fields.get("damage", "") for kind in WEAPONS):
        reading.fields["damage"] += " magic"
    return reading


_HEALS = re.compile(
    rf"\b(?:regains?|regaining|restores?|restoring|heals?) {AMOUNT} (?:hit points|hp)(?=$|,| and | to )"
)
_AFTER_HEALING = re.compile(rf"$| and | to |{NEXT_EFFECT}")
_TRIGGER = re.compile(r"trigger: .*|(?:response: )|(?:when|if|immediately after) [^,]{1,200}, ")
_LATER_VICTIM = re.compile(r"\b(?:that|who) (?:enters|starts|ends|moves|touches)\b")
_ROLLED = re.compile(
    r"\bsav(?:e|es|ing)\b|\bcheck\b|\battacks?\b|\bhits?\b(?! point)|\bextra\b|\badditional\b|\beach \w+ deals"
)


def read_unrolled(words: Words, own_words: Collection[str]) -> Reading | None:
    """Damage or healing that simply happens. A first `when…,` only says when the ability is used."""
    for index, sentence in enumerate(words.sentences()[:2]):
        trigger = _TRIGGER.match(sentence.text)
        may_have_trigger = index == 0 or sentence.text.startswith("response")
        clause = sentence.cut(trigger.end()) if trigger and may_have_trigger else sentence
        if _ROLLED.search(clause.text):
            return None
        heals = _HEALS.search(clause.text)
        # Searching from 1 skips a bare number at the start, since damage needs a verb here.
        parts = parts_taken(clause, own_words) if TAKES.search(clause.text, 1) else []
        if parts:
            reading = damage_reading(parts)
            reading.doubted += clause.spans(_LATER_VICTIM)
            reading.add(read_conditions([clause], words.between(clause.start), own_words))
            return reading
        if heals and not DOUBT.search(clause.text, 0, heals.start()):
            after = clause.cut(heals.end())
            doubted = after.spans(DOUBT) if _AFTER_HEALING.match(after.text) else [after.span()]
            return Reading({"heal": amount_of(heals)}, [clause.span(heals)], doubted)
    return None
