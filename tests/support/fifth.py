"""Battles of the fifth-edition game for tests."""

import tempfile
from pathlib import Path

import yaml

from encounters.files.document import read_document
from encounters.files.encounter_file import read_encounter
from encounters.games import game_named
from encounters.session.format import new_header
from encounters.session.journal import Journal
from encounters.session.session import Session
from tests.support import FIXTURES
from tests.support.battles import bundled

CHAPEL = FIXTURES / "chapel.yaml"
# Between them they have every kind of ability, defence and secret.
MENAGERIE = [
    {"use": "Cinder Dragon", "hp": 40},
    {"use": "Fen Hag", "alias": "Old woman", "hp": 20, "spellcasting": {"dc": 13, "slots": [4, 3, 2]}},
    {"use": "Ash Priest", "hidden": True, "hp": 9},
    {"use": "Thicket Spider", "hp": "2d6"},
]


def chapel_file(path, more_foes=(), **changes):
    encounter = yaml.safe_load(CHAPEL.read_bytes()) | changes
    encounter["foes"] = [*encounter["foes"], *more_foes]
    Path(path).write_text(yaml.safe_dump(encounter, sort_keys=False), encoding="utf-8")
    return Path(path)


def opening_of(path):
    return read_encounter(read_document(path), bundled(game_named("5e")), seed=0)


def chapel(*lines, log=None, seed=0, **changes):
    """A session in the chapel after some commands, saved to `log` if one is given."""
    with tempfile.TemporaryDirectory() as folder:
        header = new_header(opening_of(chapel_file(Path(folder, "chapel.yaml"), **changes)), "battle", "chapel")
    session = Session(Journal.create(Path(log), header) if log else header, bundled, seed)
    for line in lines:
        session.do(line)
    return session
