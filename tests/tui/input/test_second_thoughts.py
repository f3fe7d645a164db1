"""The `!` list, by its keys."""

import pytest

from tests.support import FORD
from tests.support.battles import ford_file, state
from tests.support.fifth import chapel_file
from tests.support.program import keys_in, playing

BRAWL = "goto brawl", "attack chief mira = 6 2", "note x", "attack bandit1 osric = 5 1"
WIDE = 179, 40


def test_a_digit_takes_time_over_a_wound_of_several_steps_ago():
    gm = playing(FORD, "hit mira 12 = 1 6", *BRAWL[::3], size=WIDE).type("!9")
    assert "Mira takes time, at step 1: 9" in gm.text and "no longer dead" in gm.text
    assert gm.type("<enter>").commands[0] == "prepare Mira 9"
    assert state(gm.session)["Mira"]["status"] == "down"


def test_the_dice_log_keeps_what_changed_until_it_is_undone_and_replay_leaves_it_out():
    gm = playing(FORD, *BRAWL, size=WIDE).type(":interrupt mira warded +2<enter>:note y<enter>")
    said = "Warded +2, before step 2 · 3 later steps"
    assert said in gm.text and "Chief now deals 3 to Mira" in gm.text
    assert said not in gm.type("R<end>").text
    assert said not in gm.type("Ruu").text
    assert said in gm.type("U").text


def test_a_key_again_goes_on_to_the_next_roller_and_the_arrows_to_an_earlier_step():
    gm = playing(FORD, *BRAWL).type("tt!r")
    assert "Osric rolls brawl again, for the 1" in gm.text
    assert "Bandit 1 rolls brawl again, for the 5" in gm.type("r").text
    assert "Mira rolls brawl again, for the 2" in gm.type("<up>").text
    assert "1 new die: Mira's defence" in gm.text
    steps = gm.type("<enter>6<enter>").session.history.steps
    assert [[face.value for face in step.faces] for step in steps] == [[], [6, 6], [], [5, 1]]


def test_a_forgotten_condition_is_picked_as_ever_and_goes_in_before_the_step():
    gm = playing(FORD, *BRAWL).type("!<up>ca warded +2")
    assert "Chief now deals 3 to Mira" in gm.text
    assert gm.type("<enter>").commands[1] == "mark Mira warded +2"


def test_a_forgotten_ability_is_offered_as_it_stood_then():
    hero = {"name": "Mira", "agility": 4, "endurance": 6, "abilities": [{"name": "Mend", "heal": 3, "uses": 1}]}
    gm = playing(ford_file("f.yaml", heroes=[hero]), "hit mira 5", "hit mira 3").type("!aam<enter>")
    assert gm.commands == ["hit Mira 5", "use Mira Mend", "hit Mira 3"]


def test_a_wrong_key_typed_ahead_plays_nothing():
    gm = playing(FORD, *BRAWL).type("!s<enter>")
    assert "s is not in the list" in gm.text and len(gm.session.log.lines) == len(BRAWL)


def test_with_nothing_to_answer_the_list_stays_shut():
    assert "there is no roll or damage to answer" in playing(FORD, "note x").type("!").text


CLAWS = [{"name": "Multiattack", "multiattack": ["Claw", "Claw"]}, {"name": "Claw", "attack": 5, "damage": "1d8+3"}]
PARRY = {"name": "Parry", "kind": "reaction", "interrupt": "parry 2"}
RESISTS = {"legendary resistance": 3}


def den(*lines, **options):
    heroes = [{"name": "Mira", "hp": 30, "ac": 15}, {"name": "Osric", "hp": 12, "ac": 12}]
    foes = [
        {"name": "Bear", "hp": 30, "abilities": CLAWS},
        {"name": "Knight", "hp": 50, "ac": 18, "abilities": [PARRY], "counters": RESISTS},
    ]
    return playing(chapel_file("den.yaml", heroes=heroes, foes=foes), *lines, **options)


@pytest.mark.parametrize(
    ("keys", "most", "hp"),
    [("!s<enter>", 3, 26), ("!u<enter>", 4, 21), ("!v<enter>", 7, 26), ("!p2<enter>", 4, 26), ("!d10<enter>", 5, 25)],
)
def test_the_keys_that_each_second_thought_takes(keys, most, hp):
    gm = den("attack bear mira = 11 8 19 1", "hit knight 5", "hit bear 5", "note meanwhile").type(keys)
    assert len(keys_in(keys)) <= most
    assert [state(gm.session)[name]["hp"] for name in ("Mira", "Knight", "Bear")] == [hp, 45, 25]


def test_shield_is_for_the_hero_last_hit_whatever_has_come_since():
    since = "use bear claw mira = 2", "use bear claw knight = 19 1", *["note x"] * 80
    gm = den("use bear claw osric = 8 8", *since).type("!s<enter>")
    assert gm.commands[0] == "react Osric shield" and state(gm.session)["Osric"]["hp"] == 12


def test_each_line_shows_what_it_would_change():
    text = den("attack bear mira = 11 8 19 1", size=WIDE).type("!").text
    assert "Bear's first Claw now misses Mira" in text and "Mira: 15 → 26 HP" in text
    assert "Uncanny Dodge  Mira: 15 → 21 HP" in text


def test_a_foes_own_reaction_comes_first():
    gm = den("use bear claw knight = 14 8").type("!<enter>")
    assert gm.commands[0] == "use Knight Parry" and state(gm.session)["Knight"]["hp"] == 50


def test_the_first_key_resists_and_the_second_opens_the_list():
    gm = den("save knight wis 12 = 1", "save knight dex 12 = 1").type("!")
    assert gm.commands[1] == "resist Knight"
    assert gm.type("!l<enter>").commands[::2] == ["resist Knight", "resist Knight"]


def test_a_second_reaction_in_time_asks_first():
    gm = den("react mira shield")
    assert "reacted" in gm.text
    gm.type(":react mira halve<enter>")
    assert "Mira has reacted already. Enter again does it." in gm.text
    assert gm.type("<enter>da10<enter>").session.battle.combatants[0].hp == 25


def test_a_defeat_is_taken_back_with_the_steps_that_followed_from_it():
    fight = "next = 20 15 12 10", "down mira", "next", "next", "use bear claw osric = 8 8", "hit knight 1"
    gm = den(*fight, "hit osric 1", "next = 12 12", "stabilize osric", size=WIDE).type("!s<up>")
    for said in "step 8 (next) would no longer", "The battle goes on", "Osric: 0 → 11 HP":
        assert said in gm.text
    assert "x drop steps 8 and 9 too" in gm.type("<enter>").text
    assert gm.type("x").commands[-2:] == ["hit Knight 1", "hit Osric 1"] and not gm.session.battle.over


def test_shield_is_first_offered_to_one_whom_it_would_save():
    gm = playing("chapel", "attack goblin1,goblin2 osric,mira = 9 1 19 1").type("!s<enter>")
    assert gm.commands[0] == "react Osric shield"
