"""Exhaustion and a changed maximum in the ledger, and what a battle of 2.0 keeps."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.campaign.party_session import PartySession
from encounters.campaign.sheets import SheetStep
from encounters.files.editing.data import Edit
from tests.support.campaigns import fight, party
from tests.support.fifth import chapel
from tests.support.program import gmscreen


@pytest.fixture(autouse=True)
def campaign():
    heroes = "[{name: Mira, hp: 30, skills: {perception: +4}}, {name: Osric, hp: 20}]"
    Path("campaign.yaml").write_text(f"id: test\ngame: 5e\nheroes: {heroes}\n")
    Path("encounters").mkdir()
    sip = "{name: Sip, damage: 7 necrotic, drain: yes}"
    Path("encounters/ford.yaml").write_text(f"foes: [{{name: Imp, hp: 9, abilities: [{sip}]}}]")


def mira(*commands):
    hero = party(*commands)["Mira"]
    return hero["hp"], hero["max_hp"], hero["exhaustion"]


def test_a_drain_goes_from_battle_to_battle_until_a_long_rest():
    fight("a", "use imp sip mira", "end truce")
    fight("b", "heal mira 20", "use imp sip mira", "end truce")
    assert mira("rest short") == (16, 16, 0)
    assert mira("rest long") == (30, 30, 0)


def test_a_maximum_that_was_set_stays_on_top_of_a_changed_sheet():
    fight("a", "set mira max_hp +5", "end truce")
    assert mira("set mira hp=40") == (45, 45, 0)
    assert mira("rest long") == (40, 40, 0)


@pytest.mark.parametrize("change", ["max_hp +5", "max_hp 35", "hp=+5"])
def test_levelling_up_while_drained_changes_the_sheet_by_that_much(change):
    fight("a", "use imp sip mira", "end truce")
    assert mira(f"set mira {change}") == (28, 28, 0)
    assert mira("rest long") == (35, 35, 0)


def test_each_long_rest_takes_off_one_level():
    fight("a", "mark mira exhaustion 3", "end truce")
    assert mira("rest long") == (30, 30, 2)
    fight("b", "end truce", "rest long")
    assert mira("mark mira exhaustion") == (30, 30, 2)
    assert mira("unmark mira exhaustion") == (30, 30, 0)


def test_battles_that_were_open_at_once_add_up():
    fight("a", "use imp sip mira", "mark mira exhaustion")
    fight("b", "use imp sip mira", "mark mira exhaustion 2", "end truce")
    fight("a", "end truce")
    assert mira() == (16, 16, 3)


def test_a_paused_battle_takes_in_a_drain_and_a_level():
    fight("a", "use imp sip mira", "mark mira exhaustion", "shape mira bear")
    fight("b", "use imp sip mira", "mark mira exhaustion", "end truce")
    hero = fight("a", "update", options=["--json"]).json["combatants"][0]
    assert [hero[key] for key in ("max_hp", "exhaustion", "shape", "temp")] == [16, 2, "Bear", 30]
    fight("a", "end truce")
    assert (*mira(), party()["Mira"]["temp"]) == (16, 16, 2, 0)


def test_a_paused_battle_takes_in_a_new_sheet_under_what_was_set_in_it():
    fight("a", "set mira counters ki 2", "set mira attack=+20 damage=3")
    party("set mira spellcasting=13")
    played = fight("a", "update", "cast mira bless", "spend mira ki", "attack mira imp = 10 1")
    assert "Mira casts Bless" in played.out
    assert "Imp takes 3" in played.out
    assert "ki 1/2" in played.out


def test_a_changed_sheet_has_the_terms_of_the_campaigns_own_words():
    text = "id: test\ngame: 5e\nconditions: {barkskin: ac=+3}\nheroes: [{name: Mira, hp: 30, always: [%s]}]\n"
    Path("campaign.yaml").write_text(text % "evasion")
    fight("a", "hit mira 1")
    Path("campaign.yaml").write_text(text % "barkskin")
    assert fight("a", "update", options=["--json"]).json["combatants"][0]["ac"] == 13
    with closing(PartySession(Folder())) as session:
        session.do("set mira hp=31")
        assert session.battle.combatants[0].ac == 13
        for words, ac in ({"barkskin": "ac=+1"}, 11), (None, 10):
            change = partial(SheetStep.change_setting, edit=Edit(("conditions",), words))
            session.commit(session.sheet_step("settings", change))
            assert session.battle.combatants[0].ac == ac


def test_a_rest_cancels_a_drain_that_is_amended_later_but_not_its_levels():
    fight("a", "hit mira 1", "mark mira exhaustion 2", "end truce")
    party("rest long")
    fight("a", "amend 1 use imp sip mira", "amend 2 mark mira exhaustion 3")
    assert mira() == (30, 30, 2)


def test_a_discarded_battle_takes_its_drain_and_its_levels_with_it():
    fight("a", "use imp sip mira", "mark mira exhaustion 2", "end truce")
    fight("b", "mark mira exhaustion", "end truce")
    assert gmscreen("discard", "logs/a.jsonl").status == 0
    assert mira() == (30, 30, 1)


def test_the_party_shows_passive_perception():
    assert "passive Perception 14" in gmscreen("party").out


def test_a_battle_of_2_0_keeps_its_separate_turns_and_the_meaning_of_its_conditions():
    chapel(
        "next = 1 1 20 1", "mark mira X +5", "mark osric Y 2", log="old.jsonl", rules={"groups": "apart"}
    ).journal.close()
    text = Path("old.jsonl").read_text().replace('"X"', '"shield"').replace('"Y"', '"exhaustion"')
    header, *steps = map(json.loads, text.splitlines())
    del header["opening"]["group_turns"]
    Path("old.jsonl").write_text("".join(json.dumps(line) + "\n" for line in (header | {"version": 2}, *steps)))
    now = gmscreen("run", "old.jsonl", "--json", stdin="next").json
    assert now["acting"] == ["Raider 2"]
    assert (now["combatants"][0]["ac"], now["combatants"][1]["exhaustion"]) == (15, 0)


def test_a_spell_of_hours_carries_until_a_long_rest_and_adds_nothing_twice():
    heroes = "[{name: Mira, hp: 30}, {name: Osric, hp: 20, spellcasting: {dc: 13}}]"
    Path("campaign.yaml").write_text(f"id: test\ngame: 5e\nheroes: {heroes}\n")
    fight("a", "cast osric aid mira", 'cast osric "mage armor" osric', "end truce")
    fight("b", "cast osric aid mira", "end truce")
    assert mira("rest short") == (35, 35, 0)
    assert party()["Osric"]["ac"] == 13
    assert mira("rest long") == (30, 30, 0)
    assert (party()["Osric"]["ac"], party()["Mira"]["conditions"]) == (10, [])
    fight("a", "amend 1 cast osric aid osric")
    assert (party()["Osric"]["max_hp"], party()["Osric"]["conditions"]) == (20, [])
