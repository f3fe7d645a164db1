"""Importing from a test."""

import json
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.files.bestiary import merged
from encounters.games import game_named
from encounters.importing.batch import Batch
from tests.support import ROOT

SAMPLES = ROOT / "tests" / "fixtures" / "importing"
FIFTH = game_named("5e")
HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
CUT = "5 (1d6 + 2) slashing damage"
WEAPONS = {"Bite": HIT + CUT, "Claws": HIT + CUT, "Hooves": HIT + CUT, "Tail Spike": "Ranged Weapon Attack: +4 to hit"}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def own_foes(game=FIFTH, folder=None):
    """The entries of the GM's own bestiary files, by key."""
    _bundled, *own = (folder or Folder()).foes_by_file(game.fields)
    return merged(own)


def entries(text):
    """The fields of each monster in a text that has no bad one."""
    batch = Batch(FIFTH)
    batch.add_text(text, "text")
    found = [monster.fields for monster in batch.read()]
    assert batch.problems == []
    return found


def monster(actions=None, **more):
    """The fields of a Bog Newt. Each list of its abilities is given as texts by title."""
    lists = {
        key: [{"name": name, "desc": text} for name, text in value.items()] if isinstance(value, dict) else value
        for key, value in {"actions": actions or {}, **more}.items()
    }
    (entry,) = entries(json.dumps({"name": "Bog Newt", "hit_points": 9, **lists}))
    return entry


def without_text(ability):
    return {field: value for field, value in ability.items() if field != "text"}
