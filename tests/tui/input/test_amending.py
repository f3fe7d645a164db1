"""Typing an amendment, and a second chance at the last step."""

import pytest

from tests.support import FORD
from tests.support.battles import ford_file
from tests.support.program import playing


@pytest.mark.parametrize(
    "erase",
    [
        "<ctrl+u>",
        "<home><ctrl+k>",
        "<backspace>" * 30,
        "<ctrl+w>" * 6,
        "<ctrl+a>" + "<delete>" * 30,
        "<alt+left>" * 6 + "<alt+d>" * 6,
        "<up><ctrl+u>",
        "<ctrl+u><tab><ctrl+u>",
    ],
)
def test_no_editing_key_turns_an_amendment_into_a_new_step(erase):
    gm = playing(FORD, "hit a 1", "hit b 1").type(f"E1<enter>{erase}hit a 3<enter>")
    assert gm.commands == ["hit Mira 3", "hit Osric 1"]


def test_an_amendment_to_nothing_asks_for_its_command():
    gm = playing(FORD, "hit a 1").type("E<enter><ctrl+u><enter>")
    assert gm.type("drop<enter>").commands == []


@pytest.mark.parametrize("alone", [False, True])
def test_the_preview_of_taking_time_says_what_enter_then_does(alone):
    heroes = [{"name": "Mira", "agility": 4, "endurance": 6, "health": 0}]
    gm = playing(ford_file("f.yaml", heroes=heroes) if alone else FORD, "hit mira 12 = 1 6")
    assert gm.session.battle.combatants[0].status == "dead"
    assert gm.type("!").navigator.controller.prompt().note.tone == "dim"
    foretold = [line.text for line in gm.type("9").look().navigator.controller.keyboard.mode.changes]
    assert "no longer dead, now down" in " ".join(foretold)
    assert gm.type("<enter>").session.battle.combatants[0].status == "down"
    assert foretold == [change.text for change in gm.session.log.lines[-1].changes]


def test_the_step_picker_inserts_and_completes():
    gm = playing(FORD, "hit a 1", "hit b 1").type("Eihea<tab>mi<tab>1")
    assert "heal Mira 1, before step 2 · 1 later step plays again" in gm.text
    assert gm.type("<enter>").commands == ["hit Mira 1", "heal Mira 1", "hit Osric 1"]


def test_the_preview_warns_of_a_death_that_hangs_on_a_die_and_rolls_none():
    gm = playing(FORD, "hit a 1", "hit a 9")
    chance = gm.session._chance.getstate()
    assert "Mira must challenge health, and may die" in gm.type("E1<enter><backspace>4").text
    assert gm.session._chance.getstate() == chance


def test_a_step_that_would_make_no_sense_is_dropped_on_request_and_one_undo_brings_it_back():
    script = ["mark Mira prone", "hit Osric 1", "unmark Mira prone"]
    gm = playing(FORD, *script).type("E1x")
    assert "step 3 (unmark Mira prone) would no longer make sense" in gm.text
    assert "x drop step 3 too" in gm.type("<enter>").text and gm.commands == script
    assert gm.type("x").commands == ["hit Osric 1"]
    assert gm.type("u").commands == script


def test_an_amendment_too_far_back_for_a_preview_asks_before_a_fall():
    gm = playing(FORD, "hit a 1", *["note x"] * 70).type(":amend 1 hit a 12 = 1 6<enter>")
    assert "now dead. Enter again does it." in gm.text and gm.commands[0] == "hit Mira 1"
    assert gm.type("<enter>").commands[0] == "hit Mira 12"
