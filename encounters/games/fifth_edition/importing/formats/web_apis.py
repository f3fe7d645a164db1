"""The JSON of 5e-database and of Open5e. Their fields for attacks and saves are often wrong, so only prose is taken."""

from encounters.games.fifth_edition.importing.formats.records import (
    Record,
    bonuses,
    facts_in,
    listing,
    record,
    titled,
    words,
)
from encounters.games.fifth_edition.importing.monster import Monster, kind_under

_ACTION_TYPES = {"BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
_LISTS = "special_abilities", "traits", "actions", "bonus_actions", "reactions", "legendary_actions", "lair_actions"
_SENSES = "blindsight", "darkvision", "tremorsense", "truesight"
_SAVING_THROW, _SKILL = "Saving Throw: ", "Skill: "


def _usage(action: Record) -> str:
    usage = record(action.get("usage") or action.get("usage_limits"))
    kind = words(usage.get("type")).lower().replace("_", " ")
    number = words(usage.get("times") or usage.get("min_value") or usage.get("param"))
    if "rest" in kind:
        return f"Recharges after a {'Long' if usage.get('rest_types') == ['long'] else 'Short or Long'} Rest"
    if kind.startswith("recharge") and number:
        return f"Recharge {number}"
    return f"{number}/Day" if kind == "per day" and number else f"{number} {kind}".strip()


def _armor_class(source: Record) -> str:
    """The usual AC, then any that a spell or a condition gives it."""
    if not isinstance(classes := source.get("armor_class"), list):
        detail = words(source.get("armor_detail") or source.get("armor_desc"))
        return f"{words(classes)} ({detail})" if detail else words(classes)
    usual, others = "", []
    for entry in map(record, classes):
        value = words(entry.get("value"))
        if cause := words(entry.get("spell") or entry.get("condition")):
            others.append(f"{value} with {cause}")
        else:
            usual = value
            others += filter(None, [words(entry.get("armor") or entry.get("desc"))])
    if not usual and classes:
        usual = words(record(classes[0]).get("value") or classes[0])
    return f"{usual} ({', '.join(others)})" if others else usual


def _speed(speed: object) -> str:
    if not isinstance(speed, dict):
        return words(speed)
    ways = {way: f"{far} ft." if type(far) is int and far else far for way, far in speed.items() if way != "unit"}
    return words({"walk": ways.pop("walk", None), **ways}).removeprefix("walk ")


def _proficiencies(source: Record, prefix: str) -> Record:
    named = {words(entry.get("proficiency")): entry.get("value") for entry in map(record, listing(source))}
    return {name.removeprefix(prefix): value for name, value in named.items() if name.startswith(prefix)}


def _open5e_facts(source: Record) -> dict[str, str]:
    """What version 2 of Open5e keeps in places of its own."""
    facts = facts_in(record(source.get("ability_scores")))
    defences = record(source.get("resistances_and_immunities"))
    facts |= facts_in({key: defences.get(f"{key}_display") or value for key, value in defences.items()})
    senses = [f"{sense} {words(far)} ft." for sense in _SENSES if (far := source.get(f"{sense}_range"))]
    if passive := words(source.get("passive_perception")):
        facts["senses"] = ", ".join([*senses, f"passive Perception {passive}"])
    if isinstance(languages := source.get("languages"), dict):
        facts["languages"] = words(languages.get("as_string"))
    return facts


def _place(action: Record) -> tuple[bool, str, int]:
    order = action.get("order_in_statblock")
    kind = words(action.get("action_type"))
    return kind == "LEGENDARY_ACTION", kind, order if isinstance(order, int) else 0


def api_monster(source: Record) -> Monster:
    facts = facts_in(source) | _open5e_facts(source)
    proficiencies = source.get("proficiencies", [])
    facts |= {
        "ac": _armor_class(source),
        "hit dice": words(source.get("hit_points_roll") or source.get("hit_dice")),
        "speed": _speed(source.get("speed")),
        "saves": bonuses(record(source.get("saving_throws")) or _proficiencies(proficiencies, _SAVING_THROW)),
        "skills": bonuses(
            record(source.get("skill_bonuses") or source.get("skills")) or _proficiencies(proficiencies, _SKILL)
        ),
    }
    # Above CR 0 the rating decides the XP, and these sources' own XP is sometimes wrong.
    if facts.get("cr", "") not in ("", "0", "0.0"):
        facts.pop("xp", None)
    monster = Monster(words(source.get("name")), facts)
    monster.notes = [words(source.get(key), "\n") for key in ("legendary_desc", "desc")]
    for key in _LISTS:
        entries = [entry if isinstance(entry, dict) else {"desc": entry} for entry in listing(source.get(key))]
        for action in sorted(entries, key=_place):
            kind = _ACTION_TYPES.get(words(action.get("action_type"))) or kind_under(key) or "trait"
            passage = titled(kind, action.get("name"), _usage(action), action.get("desc"))
            if kind == "legendary" and (cost := words(action.get("legendary_action_cost"))) not in ("", "1"):
                passage = titled(kind, passage.title, f"Costs {cost} Actions", passage.text)
            monster.passages.append(passage)
    return monster
