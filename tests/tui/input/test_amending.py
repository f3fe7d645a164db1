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
    note = gm.type("9").navigator.controller.prompt().note
    mira = gm.type("<enter>").session.battle.combatants[0]
    assert mira.status != "dead" and note.tone == "good"
    assert f"Mira → {gm.session.game.narrator.state_text(mira)}" in note.text
