"""A battle's roster as an encounter file."""

from itertools import groupby, pairwise
from typing import Any

import yaml
from msgspec.structs import asdict, replace

from encounters.library.values import FORM_FIELDS
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant, Stats
from encounters.model.house_rules import HouseRules
from encounters.model.terms import Frozen, changes
from encounters.model.text import split_number


def _changes(new: Frozen, old: Frozen) -> dict[str, Any]:
    return {f: _changes(v, getattr(old, f)) if isinstance(v, Frozen) else v for f, v in changes(new, old).items()}


def _fields(c: Combatant) -> dict[str, Any]:
    """A combatant as it would arrive: unhurt and in its first Form."""
    forms = (*c.fallen_forms, c.stats, *c.later_forms)
    first = replace(forms[0], rank="antagonist") if len(forms) > 1 else forms[0]
    fields = _changes(first, Stats(-1, -1))
    later = [
        {field: value for field, value in _changes(form, before).items() if field in FORM_FIELDS}
        for before, form in pairwise(forms)
    ]
    extras = {"later_forms": later, "ally": c.ally, "hidden": c.hidden, "notes": c.notes}
    return fields | {field: value for field, value in extras.items() if value}


def _entries(combatants: list[Combatant]) -> list[dict[str, Any]]:
    entries = []
    for (stem, fields), run in groupby(combatants, lambda c: (split_number(c.name)[0], _fields(c))):
        names = [c.name for c in run]
        if len(names) > 1 and names == [f"{stem} {n + 1}" for n in range(len(names))]:
            entries.append({"name": stem, "count": len(names), **fields})
        else:
            entries += [{"name": name, **fields} for name in names]
    return entries


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def encounter_text(battle: Battle, name: str, campaign_rules: HouseRules | None) -> str:
    """The roster in YAML. A campaign brings its own party, so there the heroes are left out."""
    opening = battle.opening
    alone = campaign_rules is None
    fields = {
        "name": name,
        "notes": " ".join((opening.notes, *battle.notes)).strip(),
        "on_defeat": opening.on_defeat,
        "extended": opening.extended,
        "stance": opening.stance,
        "segment": opening.segment if opening.segment != "distant" else None,
        "rules": _changes(opening.rules, campaign_rules or HouseRules()),
        "party": alone and {key: value for key, value in asdict(opening.party).items() if value},
        "heroes": _entries([hero for hero in battle.side("hero") if alone or hero.ally]),
        "foes": _entries(battle.side("foe")),
    }
    given = {field: value for field, value in fields.items() if value}
    return yaml.dump(given, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
