"""The JSON of 5etools, whose text has tags such as `{@hit 5}`."""

import re

from encounters.games.fifth_edition.importing.formats.records import Record, bonuses, listing, record, titled, words
from encounters.games.fifth_edition.importing.monster import LAIR, SCORES, Monster, proficiency_bonus
from encounters.games.fifth_edition.model.terms import modifier_of
from encounters.model.errors import quoted

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_DEEPEST = 10
_FIXED_TAGS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
}
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
_ALIGNMENTS = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil", "U": "unaligned", "A": "any"}
_KINDS = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
}
_DEFENCES = {
    "resistances": "resist",
    "vulnerabilities": "vulnerable",
    "immunities": "immune",
    "condition immunities": "conditionImmune",
}


def is_five_e_tools(source: Record) -> bool:
    return "_copy" in source or ("source" in source and "str" in source and isinstance(source.get("hp"), dict))


def _attack_label(codes: str, is_roll: bool) -> str:
    """`mw,rw` is a melee or ranged weapon attack."""
    reach = " or ".join(name for code, name in (("m", "Melee"), ("r", "Ranged")) if code in codes)
    if is_roll:
        return f"{reach} Attack Roll:"
    return f"{reach} {'Spell' if 's' in codes else 'Weapon'} Attack:"


def _tag_text(found: re.Match[str]) -> str:
    tag = found[1]
    first, *others = found[2].split("|")
    match tag:
        case "atk" | "atkr":
            return _attack_label(first, is_roll=tag == "atkr")
        case "hit":
            return f"+{first}" if first.isdigit() else first
        case "dc":
            return f"DC {first}"
        case "recharge":
            return f"(Recharge {first}-6)" if first not in ("", "6") else "(Recharge 6)"
        case "actSave":
            return f"{SCORES.get(first, first).capitalize()} Saving Throw:"
        case "actSaveFail":
            return f"{_ORDINALS.get(first, '')}Failure:"
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
        case "dice" | "damage" | "filter" | "book" | "adventure" | "quickref" | "chance":
            return first
    # A link is `name|source|words to show`.
    shown = others[1] if len(others) > 1 else ""
    return _FIXED_TAGS.get(tag) or shown or first


def _untagged(text: str) -> str:
    for _ in range(_DEEPEST):
        text, count = _TAG.subn(_tag_text, text)
        if not count:
            break
    return text


def _text(entry: object, depth: int = _DEEPEST) -> str:
    """Entries as lines. One with a name, such as an item of a list, starts with it."""
    if not depth:
        return ""
    if isinstance(entry, list):
        return "\n".join(filter(None, (_text(one, depth - 1) for one in entry)))
    if not isinstance(entry, dict):
        return _untagged(words(entry))
    rows = [words(row, " ") for row in listing(entry.get("rows"))]
    body = _text([entry.get("entry"), entry.get("entries"), entry.get("items"), rows], depth - 1)
    name = _untagged(words(entry.get("name"))).rstrip(".")
    return f"{name}. {body}" if name else body


def _armor_class(entries: object) -> str:
    texts = []
    for entry in listing(entries):
        given = record(entry) or {"ac": entry}
        remark = " ".join(filter(None, (words(given.get("from")), words(given.get("condition")))))
        texts.append((words(given.get("ac") or given.get("special")), remark))
    if not texts:
        return ""
    (usual, remark), *others = texts
    remarks = ", ".join(filter(None, [remark, *(" ".join(other) for other in others)]))
    return f"{usual} ({remarks})" if remarks else usual


def _defence(entries: object, key: str) -> str:
    """Those that always hold, then each group with its note, as in `fire; slashing from nonmagical attacks`."""
    clauses = [words([entry for entry in listing(entries) if isinstance(entry, str)])]
    for group in filter(None, map(record, listing(entries))):
        parts = group.get("special"), group.get("preNote"), group.get(key), group.get("note")
        clauses.append(" ".join(filter(None, map(words, parts))))
    return "; ".join(filter(None, clauses))


def _speed(speed: object) -> str:
    ways = []
    for way, far in (record(speed) or {"walk": speed}).items():
        given = record(far) or {"number": far}
        if type(given.get("number")) is int:
            ways.append(f"{way} {given['number']} ft. {words(given.get('condition'))}".strip().removeprefix("walk "))
    return ", ".join(ways)


def _inner(value: object, key: str) -> object:
    """A value that may be written alone, or under its own key beside remarks."""
    return value.get(key) if isinstance(value, dict) else value


def _initiative(source: Record) -> str:
    given = source.get("initiative")
    rating, dexterity = words(_inner(source.get("cr"), "cr")), source.get("dex")
    times = record(given).get("proficiency")
    if not (isinstance(times, int) and isinstance(dexterity, int)):
        return words(_inner(given, "initiative"))
    return str(modifier_of(dexterity) + times * proficiency_bonus(rating))


def _facts(source: Record) -> dict[str, str]:
    hp = record(source.get("hp"))
    passive = words(source.get("passive"))
    kind = _inner(source.get("type"), "type")
    facts = {
        "size": " or ".join(SIZES.get(words(size), "") for size in listing(source.get("size"))),
        "type": words(_inner(kind, "choose"), " or "),
        "subtype": words(record(source.get("type")).get("tags")),
        "alignment": " ".join(_ALIGNMENTS.get(words(code), "") for code in listing(source.get("alignment"))),
        "ac": _armor_class(source.get("ac")),
        "hp": words(hp.get("average") or hp.get("special")),
        "hit dice": words(hp.get("formula")),
        "speed": _speed(source.get("speed")),
        "initiative": _initiative(source),
        "saves": bonuses(record(source.get("save"))),
        "skills": bonuses(record(source.get("skill"))),
        "senses": words([source.get("senses"), passive and f"passive Perception {passive}"]),
        "languages": words(source.get("languages")),
        "cr": words(_inner(source.get("cr"), "cr")),
    }
    facts |= {score: words(source.get(score)) for score in SCORES}
    facts |= {fact: _defence(source.get(key), key) for fact, key in _DEFENCES.items()}
    return {fact: _untagged(text) for fact, text in facts.items()}


def _spell_rows(casting: Record) -> list[str]:
    """A list of spells as a page prints it."""
    rows = {"At will": casting.get("will")}
    for key, period in ("daily", "Day"), ("rest", "Rest"), ("restLong", "Day"):
        for count, spells in record(casting.get(key)).items():
            rows[f"{count.removesuffix('e')}/{period}{' each' if count.endswith('e') else ''}"] = spells
    for level, given in record(casting.get("spells")).items():
        suffix = {"1": "st", "2": "nd", "3": "rd"}.get(level, "th")
        slots = f" ({words(most)} slots)" if (most := record(given).get("slots")) else ""
        rows["Cantrips (at will)" if level == "0" else f"{level}{suffix} level{slots}"] = record(given).get("spells")
    return [
        f"{label}: {words([_inner(spell, 'entry') for spell in listing(spells)])}"
        for label, spells in rows.items()
        if spells
    ]


def with_lairs(file: Record) -> list[object]:
    """A file's monsters, each with the lair actions of its legendary group."""
    lairs = {words(group): record(group).get("lairActions") for group in listing(file.get("legendaryGroup"))}
    return [
        {**monster, "lairActions": lairs.get(words(monster.get("legendaryGroup")))} if record(monster) else monster
        for monster in file["monster"]
    ]


def five_e_tools_monster(source: Record) -> Monster:
    if "_copy" in source:
        raise ValueError(f"is only a list of changes to {quoted(words(source['_copy']))}; export it as a whole block")
    monster = Monster(words(source.get("name")), _facts(source), notes=[_text(source.get("legendaryHeader"))])
    if uses := words(source.get("legendaryActions")):
        monster.notes.insert(0, f"Legendary Action Uses: {uses}.")
    for key, kind in _KINDS.items():
        for entry in map(record, listing(source.get(key))):
            monster.passages.append(titled(kind, _text(entry.get("name")), "", _text(entry.get("entries"))))
    if lair := _text(source.get("lairActions")):
        monster.passages.append(titled(LAIR, "", "", lair))
    for casting in map(record, listing(source.get("spellcasting"))):
        # The spells of a hidden list are named in the text above it.
        hidden = listing(casting.get("hidden"))
        rows = _spell_rows({key: value for key, value in casting.items() if key not in hidden})
        text = _text([casting.get("headerEntries"), rows, casting.get("footerEntries")])
        kind = _KINDS.get(words(casting.get("displayAs")), "trait")
        monster.passages.append(titled(kind, _text(casting.get("name")), "", text))
    return monster
