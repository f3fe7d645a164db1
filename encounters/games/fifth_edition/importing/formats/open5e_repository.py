"""Monsters as Open5e's repository stores them, put in the form of its replies."""

import json
from collections import defaultdict

from encounters.games.fifth_edition.importing.formats.records import Record, record, words
from encounters.games.fifth_edition.importing.monster import SCORES

# Version 2 keeps these in files of their own, beside Creature.json.
_PARTS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}


def _with_prefix(fields: Record, prefix: str) -> dict[str, object]:
    return {key.removeprefix(prefix): value for key, value in fields.items() if key.startswith(prefix)}


def _version_1(fields: Record) -> Record:
    """Its lists are JSON inside strings."""
    monster = dict(fields)
    for key, value in fields.items():
        if key.endswith("_json") and isinstance(value, str):
            try:
                monster[key.removesuffix("_json")] = json.loads(value or "null", strict=False)
            except (ValueError, RecursionError):
                raise ValueError(f"has {key} that is not JSON") from None
    return monster


class Repository:
    """The actions and traits that one import has met, by the key of their monster."""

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
