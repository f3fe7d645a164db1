"""Awkward battles of both games, and the devices that they are read on."""

import pytest

from tests.support.battles import ford
from tests.support.fifth import chapel

PHONE, SIDEWAYS, TV = (320, 568), (844, 340), (1920, 1080)
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "w" * 20
HEBREW, ARABIC = "אביגיל", "محمد علي"
METALS, THINGS = "Silver Rusty Elven Broken Dwarven", "dagger lantern rope mirror key flask compass"
INVENTORY = [f"{metal} {thing}" for metal in METALS.split() for thing in THINGS.split()]


def segments(*lines, heroes, **changes):
    party = [{"name": name, "agility": 4, "endurance": 20} for name in heroes]
    foes = [{"name": "Ogre", "agility": 1, "endurance": 9}]
    return ford(*lines, heroes=party, foes=foes, **changes)


def fifth(*lines, heroes, **changes):
    party = [{"name": name, "hp": 20} for name in heroes]
    return chapel(*lines, heroes=party, foes=[{"name": "Ogre", "hp": 10, "cr": 1}], **changes)


in_both_games = pytest.mark.parametrize("battle", [segments, fifth])
