"""A monster as a bestiary entry. What has no field goes into its notes."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import takewhile
from textwrap import shorten, wrap
from typing import NamedTuple

from encounters.files.importer import Entry, Fields
from encounters.games.fifth_edition.importing.abilities import LEGENDARY_COUNT, ability_fields, lair_of
from encounters.games.fifth_edition.importing.monster import (
    DEFENCES,
    LAIR,
    ROLES,
    SCORES,
    SIZE,
    Monster,
    Passage,
    clean,
    plain,
    without_markup,
)
from encounters.games.fifth_edition.importing.prose.accounting import NO_SUM
from encounters.games.fifth_edition.model.conditions import WEAPONS
from encounters.games.fifth_edition.model.terms import CONDITIONS, DAMAGE_TYPES, SKILLS, XP_BY_CR, modifier_of
from encounters.model import limits
from encounters.model.errors import quoted
from encounters.model.terms import Side

_WEAPON = "|".join(WEAPONS)
_WEAPON_LIST = rf"(?:{_WEAPON})(?:(?:,? (?:and|or|&) |, ?|/| )(?:{_WEAPON})){{0,2}}(?: damage)?"
_NONMAGICAL = r"non-? ?magic(?:al)?"
# Types of weapon damage, with `nonmagical` before them or other words after. Those words are about all of the types.
_QUALIFIED = re.compile(
    rf"(?P<nonmagical>{_NONMAGICAL} )?(?P<types>(?>{_WEAPON_LIST}))(?P<rest>(?(nonmagical)[^,]*| (?!and )[^,]+))"
)
_FROM_NONMAGICAL = re.compile(rf" (?:from|by|that is|dealt by) {_NONMAGICAL}(?: (?:weapons?|attacks?|sources?))*")
_ANY_WEAPON = re.compile(rf"(?:^ ?|(?<=, ))(?:damage from |(?={_NONMAGICAL} (?:weapons|attacks)\b))(?={_NONMAGICAL})")
_OTHER_AMONG_WEAPONS = re.compile(
    rf"({_WEAPON}), (poison|psychic|necrotic|radiant|fire|cold|force|lightning)(?=,? (?:and )?(?:{_WEAPON}) from)"
)
_METAL = re.compile(r"(?:that (?:aren'?t|are not)|not made with) (silver|adamantine)(?:ed)?(?: weapons)?\.?")
_CIRCUMSTANCE = re.compile(r"\b(?:while|when|if|during|in|from(?! non))\b")
_AND = re.compile(r",? (?:and|&) |, ?")
_BLANK = "", "-", "--", "none", "n/a"
_OTHER_FORMS = {
    "exhausted": "exhaustion",
    "paralysed": "paralyzed",
    "paralysis": "paralyzed",
    "blindness": "blinded",
    "all damage": "all",
}


class _Defences(NamedTuple):
    """The defences that always apply. `whole` is false if the source's text says more than they do."""

    entries: list[str]
    whole: bool


def _weapon_entries(found: re.Match[str]) -> _Defences:
    source = _FROM_NONMAGICAL.match(found["rest"])
    rest = found["rest"][source.end() if source else 0 :].strip()
    if not (source or found["nonmagical"]) or _CIRCUMSTANCE.search(rest):
        return _Defences([], False)
    metal = _METAL.fullmatch(rest)
    exception = f" except {metal[1]}" if metal else ""
    entries = [f"nonmagical {kind}{exception}" for kind in WEAPONS if kind in found["types"]]
    return _Defences(entries, bool(metal) or not rest)


def _as_usually_worded(clause: str) -> str:
    """Weapon damage with its types named, and with any other type that was among them moved out of the way."""
    clause = _ANY_WEAPON.sub("bludgeoning, piercing, and slashing from ", clause)
    clause = re.sub(r"nonmagical,? non-?(\w+) weapons", r"nonmagical weapons that aren't \1", clause)
    if found := _OTHER_AMONG_WEAPONS.search(clause):
        return f"{found[2]}, {clause[: found.start()]}{found[1]}{clause[found.end() :]}"
    return clause


def _opens_no_list(item: str) -> bool:
    """False if the items after this one are exceptions or choices, as in `all except force, psychic and radiant`."""
    return not re.match(
        r"(?:all|any|every)\w*(?: \w+){0,2} (?:except|but|other than)|except|one of|while|when|if ", item
    )


def _read_defences(words: str, conditions_too: bool) -> _Defences:
    known = {*DAMAGE_TYPES, "all", *(CONDITIONS if conditions_too else ())}
    entries: list[str] = []
    whole = True
    for clause in map(_as_usually_worded, re.split("[;\n]", plain(words))):
        weapons = [_weapon_entries(found) for found in _QUALIFIED.finditer(clause)]
        items = [item.strip(" .").removeprefix("and ") for item in _AND.split(_QUALIFIED.sub("", clause))]
        items = [_OTHER_FORMS.get(item, item).removesuffix(" damage") for item in items if item not in _BLANK]
        # In `cold and fire while raging`, the last words may be about both.
        if not any(re.match(r"\w+ (?:damage )?(?:while|when|if|during|in)\b", item) for item in items):
            entries += [item for item in takewhile(_opens_no_list, items) if item in known]
        entries += [entry for weapon in weapons for entry in weapon.entries]
        whole = whole and all(weapon.whole for weapon in weapons) and all(item in entries for item in items)
    return _Defences(list(dict.fromkeys(entries)), whole)


# A number with a mark between its thousands.
_GROUPED = r"\d{1,3}(?:[,. ]\d{3})+(?!\d)"
_NUMBER = re.compile(rf"([-+]? ?(?:{_GROUPED}|\d{{1,9}}))(?:[.,]0{{1,2}})?(?: ?(?:hp|xp))?(?:$| ?\(|[,;] | [a-z]{{2}})")
# As in `13 + PB`, or `5 times its level`.
_FORMULA = re.compile(r"[^(]*(?:\d ?\+|\bplus\b|\btimes\b|\bper\b|\bfor e(?:ach|very)\b|\d (?:to|or) \d)")
_DICE = re.compile(r"\(?(\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,5})?)\)?")
_RATING = re.compile(
    rf"(?:cr ?)?(\d{{1,2}} ?/ ?[1-9]|\d{{0,2}}[.,]\d{{1,3}}|\d{{1,2}})(?:$| ?\(|[,;] | (?=xp|pb|or |{ROLES}))"
)
_XP = re.compile(rf"xp ({_GROUPED}|\d{{1,9}})|(?<![\d/])({_GROUPED}|\d{{1,9}})(?: or \d+)? ?xp")
_SAVE = re.compile(rf"\b({'|'.join(SCORES)})[a-z]{{0,9}}\.?:? ?([-+]? ?\d{{1,2}}){NO_SUM}")
_SKILL = re.compile(rf"\b({'|'.join(SKILLS)}):? ?([-+] ?\d{{1,2}}){NO_SUM}")
_TYPE = re.compile(rf"(?:(?:{SIZE})(?: or (?:{SIZE}))?\b ?)?([^,(]*)")
_AS_NOTES = "speed", "senses", "languages", "gear"
_LONGEST_FACT = 2_000
_DEFENCE_DOUBT = "A defence is not wholly played, and is in the notes"
_MODIFIERS_DOUBT = "Its scores are so low that they may be modifiers, but they were read as scores"
_HIGHEST_USUAL_MODIFIER = 7
# Room is left for a bracket that tells two abilities apart.
_LONGEST_TITLE = limits.NAME_LENGTH - 20
_HERO_FACTS = "hp", "ac", "initiative", *SCORES, "saves", "skills", "resistances", "vulnerabilities", "immunities"


def _number(facts: Mapping[str, str], fact: str) -> int:
    """The number that a fact starts with, as in `15 (natural armor)`."""
    words = plain(facts[fact])
    if not (found := _NUMBER.match(words)) or _FORMULA.match(words):
        raise ValueError(f"has {quoted(facts[fact])} for its {fact}, which needs a whole number")
    return int(re.sub("[,. ]", "", found[1]))


def _hit_points(facts: Mapping[str, str]) -> int | str:
    if "hp" not in facts and "hit dice" not in facts:
        raise ValueError("has no hit points")
    if dice := _DICE.fullmatch(plain(facts.get("hp") or facts["hit dice"])):
        return dice[1].replace(" ", "")
    return _number(facts, "hp" if "hp" in facts else "hit dice")


def _saves(facts: Mapping[str, str]) -> dict[str, int]:
    saves = {score: int(bonus.replace(" ", "")) for score, bonus in _SAVE.findall(plain(facts.get("saves", "")))}
    return saves | {score: _number(facts, f"{score} save") for score in SCORES if f"{score} save" in facts}


def _reward(facts: Mapping[str, str]) -> Fields:
    fields: Fields = {}
    words = plain(facts.get("cr", ""))
    if found := _RATING.match(words):
        rating = Fraction(found[1].replace(" ", "").replace(",", "."))
        fields["cr"] = int(rating) if rating.denominator == 1 else str(rating)
    elif words and not words.startswith(("-", "none", "unknown", "?")):
        cure = "write a number, and 0.25 if a spreadsheet makes a date of 1/4"
        raise ValueError(f"has {quoted(facts['cr'])} for its cr; {cure}")
    if "xp" in facts:
        fields["xp"] = _number(facts, "xp")
    elif found := _XP.search(words):
        fields["xp"] = int(re.sub(r"\D", "", found[1] or found[2]))
    if "cr" in fields and fields.get("xp") == XP_BY_CR.get(str(fields["cr"])):
        fields.pop("xp", None)
    return fields


def _score(facts: Mapping[str, str], score: str) -> int:
    if plain(facts[score]).startswith(("+", "-")):
        raise ValueError(
            f"has {quoted(facts[score])} for its {score}, which is a modifier; write the score, such as 14"
        )
    return _number(facts, score)


def _numbers(facts: Mapping[str, str]) -> Fields:
    """The numbers, less those that follow from the scores."""
    scores = {score: _score(facts, score) for score in SCORES if score in facts}
    modifiers = {score: modifier_of(scores.get(score, 10)) for score in SCORES}
    fields: Fields = {"hp": _hit_points(facts)}
    if "ac" in facts:
        fields["ac"] = _number(facts, "ac")
    fields |= scores
    if "initiative" in facts and (initiative := _number(facts, "initiative")) != modifiers["dex"]:
        fields["initiative"] = initiative
    if saves := {score: bonus for score, bonus in _saves(facts).items() if bonus != modifiers[score]}:
        fields["saves"] = saves
    if skills := _SKILL.findall(plain(facts.get("skills", ""))):
        fields["skills"] = {skill: int(bonus.replace(" ", "")) for skill, bonus in skills}
    return fields


def _description(facts: Mapping[str, str]) -> str:
    """`Large fiend (devil), lawful evil`."""
    subtype = f"({facts['subtype']})" if "subtype" in facts else ""
    what = " ".join(filter(None, (facts.get("size"), facts.get("type"), subtype)))
    return ", ".join(filter(None, (what, facts.get("alignment"))))


def _remarks(facts: Mapping[str, str]) -> Iterator[str]:
    """The facts that say more than their fields do."""
    if facts.keys() & {"size", "subtype", "alignment"} or " " in facts.get("type", ""):
        yield _description(facts)
    for fact in "ac", "hp":
        # A bracket, or any letter but the d of dice.
        if re.search(r"[(a-ce-z]", plain(facts.get(fact, ""))):
            yield f"{fact.upper()} {facts[fact]}"
    if "hit dice" in facts and "(" not in facts.get("hp", ""):
        yield f"Hit dice {facts['hit dice']}"
    yield from (f"{fact.capitalize()} {facts[fact]}" for fact in _AS_NOTES if fact in facts)
    for fact, bonus in ("saves", _SAVE), ("skills", _SKILL):
        if re.search(r"\w", bonus.sub("", plain(facts.get(fact, "")))):
            yield f"{fact.capitalize()} {facts[fact]}"
    if re.search(f"lair|{ROLES}", plain(facts.get("cr", ""))):
        yield f"CR {facts['cr']}"


def _defences(facts: Mapping[str, str], notes: list[str], doubts: list[str]) -> Fields:
    fields: dict[str, list[str]] = {}
    for fact in DEFENCES:
        if fact in facts:
            field = fact.split()[-1]
            entries, whole = _read_defences(facts[fact], conditions_too=field == "immunities")
            fields[field] = list(dict.fromkeys([*fields.get(field, ()), *entries]))
            if not whole:
                notes.append(f"{fact.capitalize()}: {facts[fact]}")
                doubts.append(_DEFENCE_DOUBT)
    return {field: entries for field, entries in fields.items() if entries}


def _missing(fields: Fields) -> Iterator[str]:
    if "ac" not in fields:
        yield "No AC was found, so it is 10"
    if "cr" not in fields and "xp" not in fields:
        yield "No CR was found, so it pays no XP"
    if "abilities" in fields and not fields.keys() >= SCORES.keys():
        yield "An ability score was not found, so it is 10"


def _may_be_modifiers(fields: Fields) -> bool:
    """`DEX 2` is a fair score for a fungus, but no creature has only such scores."""
    scores = [fields[score] for score in SCORES if score in fields]
    return bool(scores) and max(scores) <= _HIGHEST_USUAL_MODIFIER


def _tidied(passage: Passage) -> Passage:
    """A passage as clean text. Some sources have whole sentences where its title should be."""
    title, text = clean(without_markup(passage.title)).replace("\n", " "), clean(without_markup(passage.text))
    if len(title) > _LONGEST_TITLE:
        title, text = shorten(title[:_LONGEST_TITLE], 40, placeholder="…"), f"{title} {text}".strip()
    untitled = "" if passage.kind == LAIR else "Untitled"
    return Passage(passage.kind, title.strip("…") or untitled, text)


def entry_of(monster: Monster, side: Side = "foe") -> Entry:
    """ValueError says what is wrong with the monster."""
    facts = {fact: clean(words) for fact, words in monster.facts.items()}
    if long := [fact for fact, words in facts.items() if len(words) > _LONGEST_FACT]:
        raise ValueError(f"has more than {_LONGEST_FACT:,} characters for its {long[0]}")
    facts = {fact: words for fact, words in facts.items() if plain(words) not in _BLANK}
    if not (name := clean(monster.name).replace("\n", " ")):
        raise ValueError("has no name")
    fields: Fields = {"name": name}
    if (found := _TYPE.match(plain(facts.get("type", "")))) and found[1].strip():
        fields["type"] = found[1].strip()[: limits.NAME_LENGTH]
    notes, doubts = list(_remarks(facts)), list(monster.doubts)
    fields |= _reward(facts) | _numbers(facts) | _defences(facts, notes, doubts)
    notes += filter(None, (clean(without_markup(note)) for note in monster.notes))
    passages, lair_actions = [], []
    for passage in map(_tidied, monster.passages):
        # Some sources list the sentence that counts the legendary actions as one of them.
        if passage.kind == "legendary" and LEGENDARY_COUNT.search(plain(passage.title)):
            notes.append(f"{passage.title.rstrip('.')}. {passage.text}")
        elif passage.kind == LAIR:
            lair_actions.append(passage)
        else:
            passages.append(passage)
    if not (lair := lair_of(name, lair_actions)):
        notes += [f"Lair actions: {passage.text}" for passage in lair_actions]
    text = "\n".join(notes)
    if len(text) > limits.TEXT_LENGTH:
        text, *overflow = wrap(text, limits.TEXT_LENGTH, replace_whitespace=False, break_on_hyphens=False)
        passages += [Passage("trait", "Notes, continued", part) for part in overflow]
    fields |= ability_fields(Monster(name, facts, passages, notes), fields)
    if text:
        fields["notes"] = text
    if _may_be_modifiers(fields):
        doubts.append(_MODIFIERS_DOUBT)
    told = tuple(dict.fromkeys(doubts))
    # What a monster should have, such as a rating, is not missing from a hero.
    if side == "hero":
        return Entry(fields, told)
    return Entry(fields, (*told, *_missing(fields)), (lair,) if lair else ())


def hero_entry(player: Monster) -> Entry:
    """A player's character, whose level stands where a monster's rating would. Players keep their own abilities."""
    level = re.fullmatch(r"(?:level )?([1-9]|1[0-9]|20)", plain(clean(player.facts.get("cr", ""))))
    facts = {fact: words for fact, words in player.facts.items() if fact in _HERO_FACTS}
    fields = entry_of(Monster(player.name, facts)).fields
    fields.pop("notes", None)
    if not level:
        return Entry(fields, ("No level was found, so it is 1",))
    return Entry(fields | {"level": int(level[1])})
