import asyncio
from pathlib import Path

import pytest

from tests.support import FORD
from tests.support.battles import WYRM, ford
from tests.support.fifth import chapel
from tests.support.program import Gm, playing

FIGHT = ["stance attack", "next", "down bandit1", "hit wyrm 9", "extend", "hit mira 20 = 1 6", "note Café", "end truce"]


def replaying():
    """The log stays open for writing elsewhere."""
    gm = Gm()
    gm.writer = ford(*FIGHT, log="a.jsonl", more_foes=[WYRM])
    gm.navigator.replay(Path("a.jsonl"))
    return gm


def test_every_way_of_moving_and_none_writes():
    gm = replaying()
    before = Path("a.jsonl").read_bytes()
    moves = [("<right>", 1), ("<left><left>", 0), ("]", 2), ("m", 3), ("m", 4), ("}", 5), ("m", 6), ("M", 4)]
    moves += [("<end>", 8), ("{", 5), ("[", 2), ("g6<enter>", 6), ("3<enter>", 3), ("/cafe<enter>", 7)]
    moves += [("/down<enter>", 3), ("n", 6), ("N", 3), ("<home>du:", 0)]
    for typed, step in moves:
        assert f"step {step} of 8" in gm.type(typed).text, typed
    assert Path("a.jsonl").read_bytes() == before


def test_the_timeline_and_the_highlight():
    gm = replaying().type("mm")
    assert [glyph for glyph in gm.rows[-6] if glyph not in "━─ "] == list("▼◆┃†■")
    assert ["Wyrm" in row for row in gm.rows[:-7] if " ◆ " in row] == [True]
    assert "▌ 4 Wyrm takes" in gm.text


def marks(session):
    gm = Gm()
    gm.navigator.replay(session.log.path)
    return {mark.name: mark.steps for mark in gm.navigator.controller.landmarks if mark.name in ("down", "death")}


def test_the_timeline_marks_a_fall_or_a_death_that_was_set_and_only_once():
    falls = "set mira status down", "set mira agility 1", "set bandit1 wounds 1"
    deaths = "set mira status dead", "set mira agility 2", "set mira status down", "set mira status dead"
    assert marks(ford(*falls, *deaths, log="a.jsonl")) == {"down": (1, 3), "death": (4, 7)}


def test_the_timeline_marks_what_was_set_in_fifth_edition_too():
    falls = "set mira hp 0", "set mira failures 1", "set mira temp 2"
    deaths = "set mira failures 3", "set raider1 hp 0", "set raider1 ac 9", "set raider2 status dead"
    assert marks(chapel(*falls, *deaths, log="a.jsonl")) == {"down": (1,), "death": (4, 5, 7)}


def test_autoplay_stops_at_the_end():
    gm = replaying().type(" +++++")
    assert "playing 32/s" in gm.text

    async def played():
        while gm.navigator.controller.playing:
            await asyncio.sleep(0.01)

    gm.run(played())
    assert "step 8 of 8" in gm.text and "playing" not in gm.text


def test_one_key_from_live_play_and_back():
    gm = playing(FORD).type("da1<enter>da2<enter>R<left>")
    assert "step 1 of 2" in gm.text and "3/4" in gm.text
    assert len(gm.type("Rda1<enter>").commands) == 3


def test_branching_plays_on_in_a_new_log():
    gm = replaying()
    before = Path("a.jsonl").read_bytes()
    assert gm.type("mbda1<enter>").commands == ["stance attack", "next", 'down "Bandit 1"', "hit Mira 1"]
    assert Path("a.jsonl").read_bytes() == before


@pytest.mark.parametrize("start", ["<home>", "g5<enter>", "<end>"])
@pytest.mark.parametrize(("words", "step"), [("stance attack", 1), ("truce", 8)])
def test_a_search_goes_round_to_either_end(start, words, step):
    assert f"step {step} of 8" in replaying().type(f"{start}/{words}<enter>").text


@pytest.mark.parametrize("size", [(80, 24), (120, 32), (160, 45)])
def test_the_stat_block_takes_only_the_room_that_the_roster_leaves(size):
    gm = playing(FORD, "hit mira 1", size=size)
    for text in gm.text, gm.type("R").text:
        assert "a Mira" in text and "e Chief" in text
