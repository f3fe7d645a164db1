"""The JSON of 5e-database and of Open5e. Their fields for attacks and saves are often wrong, so only prose is taken."""

import json
from collections import defaultdict

from encounters.games.fifth_edition.importing.formats.records import (
    Record,
    bonuses,
    facts_in,
    listing,
    record,
    titled,
    words,
)
from encounters.games.fifth_edition.importing.monster import SCORES, Monster, kind_under

_ACTION_TYPES = {"BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
_LISTS = "special_abilities", "traits", "actions", "bonus_actions", "reactions", "legendary_actions", "lair_actions"
_SENSES = "blindsight", "darkvision", "tremorsense", "truesight"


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


def _with_prefix(fields: Record, prefix: str) -> Record:
    """The values whose keys have a prefix, under the rest of their keys."""
    return {key.removeprefix(prefix): value for key, value in fields.items() if key.startswith(prefix)}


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
    """Where an action is printed: by its kind, with legendary ones last."""
    order = action.get("order_in_statblock")
    kind = words(action.get("action_type"))
    return kind == "LEGENDARY_ACTION", kind, order if isinstance(order, int) else 0


def api_monster(source: Record) -> Monster:
    facts = facts_in(source) | _open5e_facts(source)
    listed = map(record, listing(source.get("proficiencies")))
    proficiencies = {words(entry.get("proficiency")): entry.get("value") for entry in listed}
    saves = record(source.get("saving_throws")) or _with_prefix(proficiencies, "Saving Throw: ")
    skills = record(source.get("skill_bonuses") or source.get("skills")) or _with_prefix(proficiencies, "Skill: ")
    facts |= {
        "ac": _armor_class(source),
        "hit dice": words(source.get("hit_points_roll") or source.get("hit_dice")),
        "speed": _speed(source.get("speed")),
        "saves": bonuses(saves),
        "skills": bonuses(skills),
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


# Version 2 of Open5e's repository keeps these in files of their own, beside Creature.json.
_PARTS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}


def _version_1(fields: Record) -> Record:
    """A monster of version 1 of Open5e's repository, whose lists are JSON inside strings."""
    monster = dict(fields)
    for key, value in fields.items():
        if key.endswith("_json") and isinstance(value, str):
            try:
                monster[key.removesuffix("_json")] = json.loads(value or "null", strict=False)
            except (ValueError, RecursionError):
                raise ValueError(f"has {key} that is not JSON") from None
    return monster


class Repository:
    """Puts the rows of Open5e's repository in the form of its replies. A monster's actions may be in another file."""

    def __init__(self) -> None:
        self._parts: defaultdict[str, defaultdict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))

    def keep_part(self, row: Record) -> bool:
        """False if the row is neither an action nor a trait."""
        if not (key := _PARTS.get(words(row.get("model")))):
            return False
        fields = record(row.get("fields"))
        usage = {"type": fields.get("uses_type"), "param": fields.get("uses_param")}
        self._parts[words(fields.get("parent"))][key].append({**fields, "usage": usage})
        return True

    def monster(self, row: Record) -> Record:
        fields = record(row.get("fields"))
        if row.get("model") != "api_v2.creature":
            return _version_1(fields)
        if not any("actions" in parts for parts in self._parts.values()):
            raise ValueError("has its actions in CreatureAction.json; import the folder that holds both files")
        saves = _with_prefix(fields, "saving_throw_")
        return {
            **fields,
            **self._parts[words(row.get("pk"))],
            "challenge_rating": fields.get("challenge_rating_decimal", fields.get("challenge_rating")),
            "ability_scores": _with_prefix(fields, "ability_score_"),
            "saving_throws": {score: saves.get(score) for score in SCORES.values()},
            "skill_bonuses": _with_prefix(fields, "skill_bonus_"),
            "resistances_and_immunities": fields,
            "speed": {way: fields.get(way) for way in ("walk", "burrow", "climb", "fly", "swim")},
        }
