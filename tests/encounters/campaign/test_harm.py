"""Harm in the ledger, when logs overlap, change or meet a long rest. Brannoc has 13 of the pool that counts."""

from pathlib import Path

import pytest

from tests.support.campaigns import fight, merge, party, two_clones
from tests.support.program import Gm, gmscreen

GAMES = {
    "5e": ("hp: 13", "rest long"),
    "segments": ("agility: 0, endurance: 13", "rest night"),
}


@pytest.fixture(params=GAMES)
def rest(request):
    """A campaign of each game, and its command for a long rest."""
    pools, command = GAMES[request.param]
    heroes = f"[{{name: Brannoc, {pools}}}, {{name: Mira, {pools}}}]"
    Path("campaign.yaml").write_text(f"id: test\ngame: {request.param}\nparty: {{money: 9}}\nheroes: {heroes}\n")
    Path("encounters").mkdir()
    Path("encounters/ford.yaml").write_text(f"on_defeat: money\nfoes: [{{name: Imp, {pools}}}]")
    return command


def left(hero=None):
    hero = hero or party()["Brannoc"]
    return hero.get("hp", hero.get("endurance"))


def test_a_paused_battle_does_not_stand_up_one_who_fell_meanwhile(rest):
    fight("a", "hit brannoc 1")
    fight("b", "down brannoc" if rest == "rest long" else "down brannoc = 1 3", "end truce")
    fight("a", "end truce")
    assert (left(), party()["Brannoc"]["status"]) == (0, "down")
    (why,) = party()["corrections"]
    assert why.startswith("Brannoc has ") and "12/13" in why and "it did not know of" in why
    assert why in gmscreen("party").out


def test_a_paused_battles_blow_comes_on_top_of_a_rest(rest):
    party("hit brannoc 10")
    fight("a", "hit brannoc 1")
    party(rest)
    fight("a", "end truce")
    assert left() == 12


def test_a_rest_cancels_a_blow_that_is_amended_later(rest):
    fight("a", "hit brannoc 5", "end truce")
    party(rest)
    fight("a", "amend 1 hit brannoc 12")
    assert (left(), party()["corrections"]) == (13, [])


def test_a_discarded_battles_blow_is_gone_from_later_ones(rest):
    fight("a", "hit brannoc 10", "end truce")
    fight("b", "hit brannoc 1", "end truce")
    assert gmscreen("discard", "logs/a.jsonl").status == 0
    assert left() == 12
    assert party()["corrections"][0].endswith("an earlier log has since been changed or discarded.")


def test_a_battle_that_was_in_the_bin_during_a_rest_comes_back_rested(rest):
    fight("a", "hit brannoc 10", "end truce")
    gmscreen("discard", "logs/a.jsonl")
    party(rest)
    assert gmscreen("restore", "a").status == 0
    assert left() == 13


def test_a_rest_on_another_machine_heals_nothing_that_it_never_knew_of(rest, monkeypatch):
    fight("first", "hit brannoc 10", "end truce")
    table, laptop = two_clones()
    monkeypatch.chdir(laptop)
    fight("train", *["note on the train"] * 20, "end truce")
    party(rest)
    monkeypatch.chdir(table)
    party(rest)
    fight("a", "hit brannoc 12", "end truce")
    merge(table, laptop)
    assert left() == 1


def test_two_blows_that_each_left_him_standing_do_not_fell_him(rest):
    fight("a", "hit brannoc 9")
    fight("b", "hit brannoc 9", "end truce")
    fight("a", "end truce")
    assert (left(), party()["Brannoc"]["status"]) == (1 if rest == "rest long" else 0, "active")


def test_no_rest_cancels_a_death(rest):
    fight("a", "hit brannoc 1", "end truce")
    party(rest)
    fight("a", "amend 1 set brannoc status dead")
    assert party()["Brannoc"]["status"] == "dead"
    fight("a", "undo")
    assert (left(), party()["Brannoc"]["status"]) == (13, "active")


def test_an_undone_rest_cancels_nothing(rest):
    fight("a", "hit brannoc 5", "end truce")
    assert left(party(rest, "note x", "undo", "undo")["Brannoc"]) == 8


def test_update_takes_the_party_in_as_neither_harm_nor_healing(rest):
    fight("first", "hit brannoc 10", "end truce")
    fight("a", "hit brannoc 1", "mark brannoc prone")
    party(rest, "buy 4 Rope", "xp brannoc 7")
    assert "update takes that in" in fight("a", "note back").err
    shown = fight("a", "update", options=["--json"]).json
    brannoc = shown["combatants"][0]
    assert (left(brannoc), brannoc["xp"], brannoc["conditions"], shown["party"]["money"]) == (12, 7, ["prone"], 5)
    assert "nothing to take in" in gmscreen("run", "logs/a.jsonl", stdin="update").err
    fight("a", "amend 1 hit brannoc 2", "end defeat")
    now = party()
    assert (left(), now["Brannoc"]["xp"], now["money"], now["items"]) == (11, 7, 0, {"Rope": 1})
    assert (now["corrections"], now["warnings"]) == ([], [])


def test_the_screen_offers_the_update_when_a_paused_battle_is_resumed(rest):
    fight("a", "hit brannoc 1")
    party("hit brannoc 4")
    gm = Gm()
    gm.navigator.resume(Path("logs/a.jsonl"))
    assert "The party has changed" in gm.text
    gm.type("<enter>")
    assert "8/13" in gm.text
