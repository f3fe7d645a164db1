"""`spellcasting` and `spells`, as files give them and as the program writes them back."""

import pytest

from encounters.files.encounter_writer import encounter_text
from encounters.games.fifth_edition.files.fields import FIELDS
from encounters.games.fifth_edition.model.spells import KnownSpell, Spellcasting
from encounters.model.errors import BadFile
from tests.support.fifth import chapel_file, opening_of


def read(tmp_path, spellcasting=13, spells=(), **fields):
    witch = {"name": "Witch", "hp": 9, "spellcasting": spellcasting, **fields}
    return opening_of(chapel_file(tmp_path / "hut.yaml", more_foes=[witch], spells=list(spells)))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (13, Spellcasting(13)),
        ("DC 13", Spellcasting(13)),
        ("none", None),
        ({"dc": 13, "slots": "4, 3"}, Spellcasting(13, slots=(4, 3))),
        ({"dc": 13, "slots": {"3rd": 2}, "pact": True}, Spellcasting(13, slots=(0, 0, 2), pact=True)),
        ({"dc": 13, "spells": "Light, Hex"}, Spellcasting(13, spells=(KnownSpell("Light"), KnownSpell("Hex")))),
        (
            {"dc": 13, "spells": [{"name": "Hex", "uses": "At Will", "level": "2nd"}]},
            Spellcasting(13, spells=(KnownSpell("Hex", 2, at_will=True),)),
        ),
    ],
)
def test_spellcasting_is_read_as_people_write_it(tmp_path, written, meant):
    assert read(tmp_path, written).entrants[-1].block.spellcasting == meant


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"spellcasting": {"slots": [2]}}, "needs the DC"),
        ({"spellcasting": {"dc": 13, "slots": [1] * 10}}, "at most 9"),
        ({"spellcasting": {"dc": 13, "slots": {0: 4}}}, "from 1 to 9"),
        ({"spellcasting": {"dc": 13, "spells": ["Hex", "hex"]}}, "two entries"),
        ({"spellcasting": {"dc": 13, "spells": [{"name": "Hex", "cost": "mana"}]}}, "unknown counter"),
        ({"spellcasting": {"dc": 13, "spells": [{"name": "Hex", "uses": 1}]}, "counters": {"hex": 2}}, "keep one"),
        ({"spells": [{"name": "Zap"}]}, "Zap needs a level"),
        ({"spells": [{"name": "Zap", "level": 1, "rays": 2}]}, "has rays and no attack"),
        ({"spells": [{"name": "Zap", "level": 1, "higher": "1d6"}]}, "which has none"),
        ({"spells": [{"name": "Zap", "level": 1, "condition": "dazed save=luck:DC"}]}, "unknown ability"),
    ],
)
def test_a_mistake_is_named(tmp_path, fields, says):
    with pytest.raises(BadFile, match=says):
        read(tmp_path, **fields)


def test_a_saved_roster_reads_back_the_same(tmp_path):
    known = ["Light", {"name": "Hex", "uses": "1/short", "level": 2}, {"name": "Bane", "cost": "MANA", "dc": 9}]
    zap = {"name": "Zap", "level": 1, "attack": "melee", "damage": "1d6 cold", "higher": "1d6", "concentration": True}
    zap |= {"then": {"save": "con", "condition": "dazed save=con:DC"}, "options": {"hot": {"damage": "1d6 fire"}}}
    casting = {"dc": 13, "attack": 6, "slots": [0, 2], "spells": [*known, {"name": "Fly", "uses": "at will"}]}
    first = read(tmp_path, casting, [zap], counters={"mana": 2})
    (tmp_path / "saved.yaml").write_text(encounter_text(first.begin(), "Saved", FIELDS, None), encoding="utf-8")
    second = opening_of(tmp_path / "saved.yaml")
    assert second.spells == first.spells != ()
    assert second.entrants[-1].block.spellcasting == first.entrants[-1].block.spellcasting
