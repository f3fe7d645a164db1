"""Recaps and the chronicle are made while the keys go on."""

from pathlib import Path
from threading import Event

import pytest

from encounters.model.errors import BadFile
from tests.support.program import gmscreen, playing


@pytest.fixture
def gm(monkeypatch):
    """A GM whose background work is held up until `gm.finish()`."""
    gmscreen("init", "camp")
    monkeypatch.chdir("camp")
    gm, gate = playing("old-mill", "note The miller lied"), Event()
    gm.patient = False
    gm.navigator.background.start(gate.wait, lambda result: None)

    def finish():
        gate.set()
        gm.navigator.background.hand_over(wait=True)
        return gm

    gm.finish = finish
    yield gm
    gate.set()


def test_play_goes_on_while_a_recap_is_written_and_it_holds_the_battle_as_it_was(gm):
    assert "Writing…" in gm.type("W").text
    assert gm.type("u:note Afterwards<enter>").commands == ["note Afterwards"]
    assert "Wrote " in gm.finish().text
    (recap,) = (path.read_text(encoding="utf-8") for path in Path("recaps").glob("*.md"))
    assert "The miller lied" in recap and "Afterwards" not in recap


def test_a_recap_that_cannot_be_written_says_so_on_whichever_screen_is_up(gm):
    Path("recaps").write_text("in the way", encoding="utf-8")
    text = gm.type("WH").finish().text
    assert "✗ " in text and "recaps" in text and "Type to filter" in text


def test_a_recap_that_fails_after_quitting_is_still_reported(gm):
    Path("recaps").write_text("in the way", encoding="utf-8")
    with pytest.raises(BadFile, match="recaps"):
        gm.type("Wq").finish()


def test_last_time_opens_at_once_and_fills_when_it_is_read(gm):
    before = gm.type("<ctrl+l>").text
    assert "Last time…" in before and "Reading the logs…" in before and "Unfinished" not in before
    after = gm.finish().text
    assert "Unfinished: The Old Mill" in after and "Reading the logs…" not in after


def test_a_page_that_was_closed_meanwhile_stays_closed(gm):
    assert "Last time…" not in gm.type("<ctrl+l><escape>").finish().text


@pytest.mark.parametrize("keys", ["nyeti<enter>", ":add yeti<enter>"])
def test_a_bestiary_that_was_read_ahead_is_read_again_once_it_is_edited(gm, keys):
    gm.navigator.controller.read_ahead()
    Path("bestiary").mkdir()
    Path("bestiary/snow.yaml").write_text("- {name: Yeti, agility: 2, endurance: 9}", encoding="utf-8")
    assert gm.type(keys).session.battle.combatants[-1].name == "Yeti"


def test_an_encounter_that_is_saved_in_mid_battle_is_offered_as_a_wave(gm):
    gm.navigator.controller.read_ahead()
    assert "▸wave=second-help" in gm.type(":save Second helping<enter>nsecond").resize((160, 45)).text
