"""Abilities and physical dice on the screen."""

import pytest

from tests.support.battles import ford_file
from tests.support.program import Gm, gmscreen, keys_in, playing
from tui.config import Config
from tui.input.using import menu_keys

MAGIC = ("stance attack", "goto magic")


@pytest.mark.parametrize(
    ("typed", "most", "command"),
    [
        ("Idma<enter>", 5, "use Yeva Mend Mira"),
        ("Ibfefg<enter>", 7, 'use Osric Fireburst "Wolf 1","Wolf 2","Wolf 3"'),
        ("Iah<enter>", 5, 'use Mira "Healing potion"'),
        ("Iahc<enter>", 5, 'use Mira "Healing potion" Brannoc'),
        ("jI <down><enter><enter>", 6, "use Osric Ward"),
    ],
)
def test_keystrokes(typed, most, command):
    assert playing("wolves", *MAGIC).type(typed).commands[2:] == [command]
    assert len(keys_in(typed)) <= most


def test_a_poison_costs_no_key_a_round():
    gm = playing("wolves", "stance wait", "goto brawl").type("ce pois 2 damage=2<enter>")
    assert gm.commands[-1] == 'mark "Wolf 1" poisoned 2 damage=2'
    gm.type("x<enter>")
    assert gm.session.battle.combatants[4].agility == 1


@pytest.mark.parametrize("terms", ["3 1d4", "d4", "3 heal=2d4+1", "-1 secret=yes"])
def test_the_start_of_a_condition_is_enough_whatever_follows(terms):
    gm = playing("wolves").type(f"ce pois {terms}<enter>")
    assert [condition.name for condition in gm.session.battle.combatants[4].conditions] == ["poisoned"]


def test_the_menu_says_what_is_left_and_refuses_what_is_spent():
    gm = playing("wolves", "spend osric mana 3", size=(160, 45)).type("Ib")
    assert "f Fireburst 2 mana  magic attack, 1d4 damage" in gm.text
    assert "h Healing potion ×2  heals 2d4+2" in gm.text
    assert "Fireburst costs 2 mana, and Osric cannot pay" in gm.type("f").text


def test_menu_keys_are_initials_where_they_can_be():
    assert menu_keys(["Fireburst", "Frost ray", "Fear", "火", "Éclair"]) == ["f", "r", "e", "a", "c"]
    assert menu_keys(["x"] * 28)[-3:] == ["z", "", ""]


def test_a_wave_is_chosen_like_a_foe():
    gm = playing("wolves").type("nwave")
    assert "all its foes" in gm.text
    gm.type("=cowards<enter>")
    assert gm.session.battle.combatants[-1].name == "Toll-Keeper"


def test_a_step_that_waits_for_a_die_shows_the_blow_so_far():
    gm = playing("wolves", config=Config(dice="players")).type("da12<enter>")
    assert "Mira rolls d6 for health" in gm.text
    assert "┆ Mira takes 12" in gm.text
    assert "0/6" in next(row for row in gm.rows if "a Mira" in row)
    assert gm.text.count("not saved yet") == 2
    assert (gm.commands, gm.session.battle.combatants[0].endurance) == ([], 6)
    assert "Mira takes" not in gm.type("<escape>").text


@pytest.mark.parametrize(("typed", "asked"), [("Idm<enter>", "Yeva rolls d6"), ("Iah<enter>", "Mira rolls d4")])
def test_players_roll_for_their_own_abilities_and_items(typed, asked):
    assert asked in playing("wolves", config=Config(dice="players")).type(typed).text


def resumed(gm, **config):
    path = gm.session.log.path
    gm.navigator.go_home()
    again = Gm(config=Config(**config))
    again.navigator.resume(path)
    return again


def test_the_dice_mode_is_remembered_with_the_battle_and_no_undo_takes_it_back():
    gm = resumed(playing("wolves", "hit a 1").type("ttu"))
    assert (gm.navigator.controller.keyboard.dice, gm.commands) == ("players", [])
    assert gm.type("U").commands == ["hit Mira 1"]
    assert gmscreen("show", gm.session.log.path, "--json").json["step"] == 1
    assert resumed(gm, dice_asked="table").navigator.controller.keyboard.dice == "table"


def test_a_mode_from_the_config_is_remembered_once_a_step_is_played():
    gm = playing("wolves", config=Config(dice="table")).type("da1<enter>")
    assert resumed(gm).navigator.controller.keyboard.dice == "table"


def test_changing_the_dice_alone_leaves_no_log():
    gm = playing("wolves").type("t")
    path = gm.session.log.path
    gm.navigator.go_home()
    assert not path.exists()


def test_space_offers_the_arrows_of_an_ambush():
    gm = playing("ambush").type("   ")
    assert (gm.commands, "Bandit 1" in gm.rows[-4] + gm.rows[-3]) == ([], True)
    assert gm.type("A n").commands == ["attack foes", "next"]
    assert playing("ambush").type(" n").session.battle.segment == "close"


def test_an_attack_on_ones_own_side_needs_a_second_enter():
    gm = playing("wolves", "stance attack", "goto brawl").type("aac<enter>")
    assert (gm.commands[2:], "Mira and Brannoc are on the same side" in gm.text) == ([], True)
    assert gm.type("<enter>").commands[2:] == ["attack Mira Brannoc"]


def test_a_lone_letter_of_the_cursors_side_is_the_attacker():
    gm = playing("wolves", "stance attack", "goto brawl").type("ac<enter>ae<enter>")
    assert gm.commands[2:] == ["attack Brannoc", 'attack Yeva "Wolf 1"']


def test_the_finishing_question_names_the_rule_and_offers_to_fight_on():
    gm = playing(
        "wolves", "stance attack", "goto brawl", "down f-j", "attack e a = 1 6", "attack heroes = 1 6 1 6 1 6 1 6"
    )
    gm.type(" ")
    assert "By the book's rule" in gm.text
    assert gm.type("x").session.battle.round == 2


def test_the_whole_stat_block_can_be_read_on_a_small_screen():
    text = "\n".join(f"Line {number} of the lore." for number in range(1, 31))
    sage = {"name": "Sage", "agility": 1, "endurance": 1, "abilities": [{"name": "Lore", "text": text}]}
    gm = playing(ford_file("sage.yaml", foes=[sage]), size=(80, 24)).type("jj")
    assert "Line 1 of the lore." in gm.text
    assert "Tab ↓" in gm.text
    gm.type("<tab>").look()
    assert "Line 30 of the lore." in gm.type("<pagedown>").text


def test_a_wide_row_shows_what_is_left_to_spend():
    gm = playing("wolves", *MAGIC, size=(160, 45))
    assert "mana 4/4" in next(row for row in gm.rows if "b Osric" in row)


@pytest.mark.parametrize("finding", ["/yev<enter>", "#4 "])
def test_the_user_of_an_ability_can_be_found_by_name_or_number(finding):
    assert playing("wolves", *MAGIC).type(f"I{finding}ma<enter>").commands[2:] == ["use Yeva Mend Mira"]
