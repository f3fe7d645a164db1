"""Battles for tests: the worked encounter, with any keys replaced."""

import tempfile
from pathlib import Path

import yaml

from encounters.library.bestiary import Bestiary
from encounters.library.reading import read_encounter
from encounters.session.format import new_header
from encounters.session.journal import Journal
from encounters.session.session import Session
from encounters.views.state import battle_json
from tests.support import FORD

BESTIARY = Bestiary()
WYRM = {
    "name": "Wyrm",
    "rank": "antagonist",
    "tier": 2,
    "agility": 1,
    "endurance": 3,
    "items": ["Scale", "Tooth", "9 ¤"],
    "later_forms": [{"endurance": 9, "tier": 3, "title": "Unbound"}],
}
LURKER = {"name": "Lurker", "hidden": True, "agility": 1, "endurance": 1, "maneuver": 9, "bravery": 50}


def ford_file(path, more_foes=(), **changes):
    encounter = yaml.safe_load(FORD.read_bytes()) | changes
    encounter["foes"] = [*encounter["foes"], *more_foes]
    Path(path).write_text(yaml.safe_dump(encounter, allow_unicode=True), encoding="utf-8")
    return Path(path)


def ford(*lines, log=None, seed=0, **changes):
    """A session on the ford after some commands, saved to `log` if one is given."""
    with tempfile.TemporaryDirectory() as folder:
        header = new_header(read_encounter(ford_file(Path(folder, "ford.yaml"), **changes), BESTIARY), "battle", "ford")
    session = Session(Journal.create(Path(log), header) if log else header, BESTIARY, seed)
    for line in lines:
        session.do(line)
    return session


def saved(path, *lines, **changes):
    ford(*lines, log=path, **changes).journal.close()
    return Path(path)


def state(session):
    """What --json prints, with the combatants also by name."""
    shown = battle_json(session.battle, len(session.history.steps))
    return shown | {c["name"]: c for c in shown["combatants"]}


def part_like(actual, expected, key=""):
    """`actual` cut down to the keys of `expected`, except among items."""
    if isinstance(expected, dict) and isinstance(actual, dict) and key != "items":
        return {k: part_like(actual.get(k, "<missing>"), value, k) for k, value in expected.items()}
    return actual
