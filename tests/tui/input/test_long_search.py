"""Searching a dice log that is too long for one key."""

import pytest

from tests.support import FORD
from tests.support.program import playing


@pytest.fixture
def gm():
    gm = playing(FORD)
    session = gm.session
    session.journal, journal = None, session.journal
    for line in ["note needle", *["note hay"] * 1500]:
        session.do(line)
    session.journal = journal
    return gm


def prompt(gm):
    return gm.navigator.controller.prompt()


def test_keys_typed_during_a_search_wait_for_what_it_finds(gm):
    gm.type("/needle<tab>e")
    assert prompt(gm).label == "Searching…"
    gm.look()
    while gm.navigator.searching:
        gm.run(gm.pilot.pause(0.05))
    assert "amend 1 note needle" in gm.text


def test_escape_stops_a_search_and_drops_what_waited(gm):
    gm.type("/needle<tab>x<enter><escape>")
    gm.navigator.search_on()
    assert (prompt(gm).label, prompt(gm).editor.text, len(gm.commands)) == ("find:", "needle", 1501)


@pytest.mark.parametrize(
    ("keys", "refusal"), [("/thimble<tab>", "not in the dice log"), ("R/thimble<enter>", "in no step")]
)
def test_keys_meant_for_a_find_are_dropped_if_there_is_none(gm, keys, refusal):
    session = gm.session
    gm.type(f"{keys}x<enter>")
    while gm.navigator.searching:
        gm.navigator.search_on()
    assert refusal in prompt(gm).note.text and "is dropped" in prompt(gm).note.text
    assert len(session.history.steps) == 1501
