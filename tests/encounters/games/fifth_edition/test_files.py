"""Campaigns, examples and written encounters of the fifth-edition game."""

import subprocess
import sys
from pathlib import Path

import pytest

from encounters.files.encounter_writer import encounter_text
from encounters.games import game_named
from tests.support.battles import bundled, part_like
from tests.support.campaigns import party
from tests.support.fifth import chapel, opening_of
from tests.support.program import gmscreen


@pytest.fixture
def camp(own_folders):
    assert gmscreen("init", ".", "--game", "5e").status == 0


def fight(name, *lines):
    ran = gmscreen("run", "old-mill", "--log", f"logs/{name}.jsonl", "--json", stdin="\n".join(lines))
    assert ran.status == 0, ran.err
    return ran.json | {c["name"]: c for c in ran.json["combatants"]}


def test_harm_and_spoils_carry_until_a_long_rest(camp):
    cursed = "mark yeva cursed 9 lasting=yes by=brannoc"
    fight("1", "hit mira 3", "temp yeva 4", cursed, "down osric", "hit osric 1", "show themiller", "down foes")
    carried = {
        "Mira": {"hp": 7, "xp": 50},
        "Osric": {"status": "down", "hp": 0, "failures": 1},
        "Yeva": {"temp": 4, "conditions": ["cursed"]},
    }
    assert part_like(party(), carried) == part_like(fight("2"), carried) == carried
    assert "Osric is dying" in gmscreen("party", "--do", "rest long").err
    assert party("next = 12", "stabilize osric")["Osric"]["stable"]
    rested = {"Mira": {"hp": 10}, "Osric": {"status": "active", "hp": 8}, "Yeva": {"temp": 0, "conditions": []}}
    assert part_like(party("rest long"), rested) == rested
    assert party("hit mira 10", "use yeva healing mira = 1 1")["Mira"]["hp"] == 4


def test_a_new_level_keeps_the_damage_taken_and_wakes_nobody(camp):
    fight("1", "hit mira 3", "down osric", "end truce")
    path = Path("campaign.yaml")
    path.write_text(path.read_text("utf-8").replace("hp: 10", "hp: 17").replace("hp: 8", "hp: 14"), "utf-8")
    assert (party()["Mira"]["hp"], party()["Osric"]["hp"], party()["Osric"]["status"]) == (14, 0, "down")


def test_an_encounter_of_the_other_game_is_named_as_such(camp):
    assert "an encounter of the game segments, and the campaign's game is 5e" in gmscreen("run", "wolves").err
    Path("encounters/old.yaml").write_text("foes:\n  - name: Imp\n    agility: 1\n")
    assert "old.yaml:3: agility is a field of the game segments" in gmscreen("run", "old").err


def test_every_bundled_foe_is_written_as_it_was_read():
    names = [block.name for block in bundled(game_named("5e")).blocks.values()]
    battle = chapel(foes=[{"use": name, "hp": 9} for name in names], rules={"xp": "milestone"}).battle
    Path("saved.yaml").write_text(encounter_text(battle, battle.opening.name, game_named("5e").fields, None), "utf-8")
    assert len(names) >= 30
    assert opening_of(Path("saved.yaml")) == battle.opening


@pytest.mark.parametrize("name", ["watchtower", "chapel", "dragon"])
def test_the_examples_are_within_a_partys_budget(name):
    assert gmscreen("odds", name, "--json").json["difficulty"] == "moderate"


def test_a_saved_roster_leaves_out_the_summoned():
    fields, session = game_named("5e").fields, chapel()
    without_summons = encounter_text(session.battle, "Saved", fields, None)
    session.do("add Wolf 2 by=mira")
    session.do("add Wolf by=drake")
    assert encounter_text(session.battle, "Saved", fields, None) == without_summons


def test_opening_a_battle_loads_no_odds_of_a_fight_importer_or_second_thoughts():
    program = (
        "import sys; from encounters.games import game_named; game_named('5e');"
        "print(*(name.removeprefix('encounters.games.fifth_edition.') for name in sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "commands.verbs" in loaded
    assert not {"odds.course", "odds.difficulty", "importing", "commands.second_thoughts"}.intersection(loaded)
