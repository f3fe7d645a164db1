"""Casting spells at the keyboard."""

from tests.support.battles import state
from tests.support.fifth import chapel_file
from tests.support.program import keys_in, playing
from tui.config import Config

HEROES = [{"name": name, "hp": 90, "spellcasting": 15} for name in ("Mira", "Osric", "Brannoc")]
SPELLS = ["Fire Bolt", "Light", "Shield", "Magic Missile", "Hold Person", "Fireball", "Moonbeam"]
MAGE = {"name": "Mage", "hp": 90, "spellcasting": {"dc": 14, "level": 9, "slots": [4, 3, 1, 1], "spells": SPELLS}}


def tower(dice="app"):
    return playing(chapel_file("tower.yaml", heroes=HEROES, foes=[MAGE]), config=Config(dice=dice))


def test_a_mages_fireball_on_three_heroes_takes_7_keys_and_its_slot():
    gm = tower().type("Id")
    assert "i Fireball level 3 slot" in gm.text
    gm.type("iabc<enter>")
    assert len(keys_in("Idiabc<enter>")) == 7
    assert gm.commands == ["cast Mage Fireball Mira,Osric,Brannoc"]
    now = state(gm.session)
    assert now["Mage"]["slots"] == [4, 3, 0, 1]
    assert all(now[hero["name"]]["hp"] < 90 for hero in HEROES)
    assert "slots 4 3 0 1" in gm.text


def test_a_digit_is_a_higher_level_and_a_spell_with_no_slot_keeps_its_key():
    gm = tower().type("Idia4<enter>Idia<enter>Idi")
    assert gm.commands == ["cast Mage Fireball Mira 4", "cast Mage Fireball Mira"]
    assert "no slot of level 3 or higher" in gm.text


def test_a_spell_that_goes_on_is_listed_again():
    gm = tower().type("Ido<enter>Idab<enter>")
    assert gm.commands == ["cast Mage Moonbeam", "cast Mage Moonbeam again Osric"]
    assert state(gm.session)["Mage"]["slots"] == [4, 2, 1, 1]


def test_too_many_targets_need_a_second_enter():
    gm = tower().type("Idhab<enter>")
    assert not gm.commands and "Hold Person takes 1 target, not 2" in gm.text


def test_a_hero_finds_any_spell_by_name_and_announces_one_total():
    gm = tower("players").type("Iblightning b<enter>d<enter>")
    assert "Osric's 8d6 lightning damage:" in gm.text
    gm.type("31<enter>")
    assert state(gm.session)["Mage"]["hp"] in (90 - 31, 90 - 15)


def test_an_announced_total_stands_when_the_program_rolls_the_rest():
    gm = tower("players").type("Ibfireball<enter>ac<enter><enter>40<tab>")
    assert {state(gm.session)[name]["hp"] for name in ("Mira", "Brannoc")} <= {50, 70}


def test_a_total_that_is_left_to_the_program_is_rolled_with_no_more_questions():
    gm = tower("players").type(":cast b fireball d<enter><enter>")
    assert [face.sides for face in gm.session.history.steps[-1].faces].count(6) == 8


def test_an_ability_that_only_tells_of_a_spell_casts_it():
    mage = MAGE | {"abilities": [{"name": "Shield", "text": "The mage casts Shield."}]}
    gm = playing(chapel_file("tower.yaml", heroes=HEROES, foes=[mage])).type("Id")
    assert [entry.name for entry in gm.navigator.controller.keyboard.mode.entries].count("Shield") == 1
    assert gm.type("s<enter>").commands == ["cast Mage Shield"]


def test_a_slash_finds_a_spell_even_for_one_whose_list_is_empty():
    gm = tower().type("Ib/fireball<enter>d<enter>")
    assert gm.commands[-1].startswith("cast Osric Fireball")
