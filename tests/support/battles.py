"""Battles for tests: the worked encounter, with any keys replaced."""

import tempfile
from functools import cache
from pathlib import Path

import yaml

from encounters.campaign.folder import Folder
from encounters.files.bestiary import Bestiary, read_bestiary
from encounters.files.document import read_document
from encounters.files.encounter_file import read_encounter
from encounters.games import examples_of, game_named
from encounters.session.format import new_header
from encounters.session.journal import Journal
from encounters.session.session import Session, verbs_of
from encounters.views.gm.state import battle_json
from tests.support import FORD

SEGMENTS_GAME = game_named("segments")
VERBS = verbs_of("segments")
EXAMPLES = examples_of("segments") / "encounters"
RECORDINGS = examples_of("segments") / "logs"


class BundledOnly:
    """A source of foes with no folder of the GM's."""

    def bestiary_files(self):
        return []

    def foes_by_file(self, game):
        return [read_bestiary([], read_document(examples_of(game.opening_type.game) / "bestiary.yaml"), game)]

    def wave_names(self, game):
        return Folder().wave_names(game)

    def wave(self, game, name, seed):
        return Folder().wave(game, name, seed)


@cache
def bundled(game):
    return Bestiary(game.fields, BundledOnly())


BESTIARY = bundled(SEGMENTS_GAME)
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
        header = new_header(
            read_encounter(read_document(ford_file(Path(folder, "ford.yaml"), **changes)), BESTIARY), "battle", "ford"
        )
    session = Session(Journal.create(Path(log), header) if log else header, bundled, seed)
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
