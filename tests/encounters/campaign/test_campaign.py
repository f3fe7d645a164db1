import shutil
from pathlib import Path
from unittest.mock import ANY

import pytest

from encounters.session.journal import branch
from encounters.session.log_reader import read_log
from tests.support.campaigns import CAMPAIGN, fight, party
from tests.support.program import gmscreen

pytestmark = pytest.mark.usefixtures("campaign")


def test_three_battles_and_a_shopping_trip():
    # A victory: two bandits at 1 XP and the chief at 3+1 make 6 XP each. Drops: Rope, 10 ¤, Map, 25 ¤.
    # Mira takes 7 and ends with 3 endurance. Money: 40 + 35 = 75.
    fight("one", "hit mira 7", "finish = 1 3 2 3", "rest")
    # Shopping: 75 - 20 - 5 = 50 ¤, 6 + 4 = 10 supplies. Mira heals to 5 endurance, and Osric spends 4 XP.
    after = party("buy 20 Shield", "buy 5 4 supplies", "heal mira 2", "xp osric -4", "give Charm", "undo")
    assert (after["money"], after["supplies"], after["Mira"]["endurance"], after["Osric"]["xp"]) == (50, 10, 5, 2)
    # A defeat takes those 50 ¤. One bandit is down: 1 XP each, and 10 ¤. Osric dies; Mira comes to with nothing left.
    fight("two", "down bandit1", "hit heroes 10 = 1 3 1 6 3", "rest all = 6 1")
    # A victory, reopened for a wolf, which is undone: 6 XP for Mira once, and one Dagger. Mira steals an Axe.
    fight("three", "steal mira chief = 1", "finish = 2 4 4 4")
    fight("three", "add wolf")
    assert party()["Mira"]["xp"] == 7
    fight("three", "undo")
    end = party()
    assert (end["money"], end["supplies"]) == (10, 10)
    assert end["items"] == {"Rope": 1, "Map": 1, "Shield": 1, "Axe": 1, "Dagger": 1}
    assert [end["Mira"][key] for key in ("xp", "agility", "endurance", "status")] == [6 + 1 + 6, 4, 0, "active"]
    assert [end["Osric"][key] for key in ("xp", "status")] == [6 - 4 + 1, "dead"]
    assert [entry["money"] for entry in end["entries"]] == [35, -25, -40, 0]
    assert "+6 XP each, +35 ¤, +Rope, +Map" in gmscreen("party").out


def test_unfinished_and_practice_battles_count_for_nothing():
    before = party()
    fight("paused", "hit mira 9", "give 5 ¤")
    fight("trial", "hit mira 9", "finish", options=["--practice"])
    assert party() == before | {"warnings": [ANY]}


def test_a_copied_log_counts_once_and_copies_that_differ_are_named():
    fight("one", "finish = 3 4 4 4")
    shutil.copy("logs/one.jsonl", "logs/copy.jsonl")
    fight("copy", "give 1 ¤")
    assert (party()["money"], party()["warnings"]) == (51, [])
    fight("one", "give 2 ¤")
    assert party()["money"] == 52
    assert "copy.jsonl and one.jsonl" in party()["warnings"][0]


def test_a_branch_counts_only_once_adopted_and_then_in_place_of_its_original():
    fight("one", "hit mira 9", "finish = 3 4 4 4")
    branch(read_log(Path("logs/one.jsonl")), 0, Path("logs/branch.jsonl")).close()
    fight("branch", "finish = 4 4 4 3")
    assert party()["money"] == 50
    fight("branch", "adopt")
    assert (party()["money"], party()["Mira"]["xp"], party()["Mira"]["endurance"]) == (65, 6, 6)
    fight("branch", "undo")
    assert party()["money"] == 50


def test_two_battles_open_at_once_lose_one_purse_and_keep_both_harms():
    fight("one", "hit mira 20 = 1 6", "give 3 ¤")
    fight("two", "hit mira 1", "hit osric 4", "give 4 ¤")
    fight("two", "end defeat")
    fight("one", "end defeat")
    now = party()
    assert (now["Mira"]["status"], now["Osric"]["endurance"]) == ("dead", 4)
    assert now["money"] == 7


def test_editing_a_hero_changes_the_next_battle_and_no_old_one():
    fight("one", "hit mira 7", "finish")
    old = Path("logs/one.jsonl").read_bytes()
    Path("campaign.yaml").write_text(
        CAMPAIGN.replace("Mira, agility: 4, endurance: 6", "Mirabel, key: Mira, agility: 4, endurance: 9")
    )
    mira = gmscreen("run", "ford", "--json").json["combatants"][0]
    assert (mira["name"], mira["endurance"], mira["xp"]) == ("Mirabel", 6, 6)
    assert Path("logs/one.jsonl").read_bytes() == old


def test_reopening_an_old_battle_warns():
    fight("one", "finish")
    fight("two", "finish")
    assert "1 later log" in fight("one", "reopen").err


def test_allies_stay_out_of_the_ledger_and_house_rules_come_from_the_campaign():
    fight("one", "add spearman ally=yes", "add barrow", "surrender foes", "set spearman wounds 1")
    assert [hero["name"] for hero in party()["heroes"]] == ["Mira", "Osric"]
    assert read_log(Path("logs/one.jsonl")).header.opening.rules.xp.max == 9


def test_downtime_can_be_undone_after_a_restart():
    party("buy 5 Rope")
    assert (party("undo")["money"], len(list(Path("logs").iterdir()))) == (40, 1)


def test_a_party_that_cannot_fight_is_not_sent_to_lose_again():
    fight("one", "down heroes = 1 3 1 3")
    assert "party screen" in gmscreen("run", "ford").err


def test_init_makes_a_playable_campaign_and_overwrites_nothing(monkeypatch):
    Path("new").mkdir()
    Path("new/bestiary.yaml").write_text(
        "- {name: Mill Rat, agility: 1, endurance: 7}\n- {use: wolf, name: Drowned Miller}"
    )
    assert [gmscreen("init", "new").status, gmscreen("init", "new").status, gmscreen("check", "new").status] == [
        0,
        2,
        0,
    ]
    monkeypatch.chdir("new")
    assert gmscreen("run", "The Old Mill", "--json").json["combatants"][4]["endurance"] == 7


def test_downtime_during_a_paused_battle_neither_wipes_its_harm_nor_doubles_its_loss():
    fight("one", "hit mira 6", "finish = 4 4 4 4")
    fight("paused", "hit mira 4")
    party("rest", "heal mira 1", "buy 30 Horse")
    fight("paused", "end defeat")
    assert (party()["Mira"]["endurance"], party()["money"], party()["warnings"]) == (1, 0, [])


def test_spending_one_purse_twice_is_shown_as_a_debt():
    for line in "note open", "end truce", "buy 40 Horse":
        fight("one", line)
        fight("two", line)
    assert (party()["money"], "spent more" in party()["warnings"][0]) == (-40, True)


def test_a_log_counts_under_any_name_and_a_bad_last_line_is_named():
    gmscreen("run", "ford", "--log", "logs/one", stdin="finish = 3 4 4 4\ngive 1 ¤")
    Path("logs/one").write_bytes(Path("logs/one").read_bytes()[:-20])
    assert (party()["money"], party()["warnings"]) == (50, ["one ends in a bad line, which is left out."])


@pytest.mark.parametrize("command", ["remove osric", "add wolf"])
def test_what_would_not_carry_is_refused_between_battles(command):
    ran = gmscreen("party", "--do", command)
    assert (ran.status, "campaign.yaml" in ran.err) == (1, True)


def test_only_a_lasting_condition_is_marked_between_battles():
    ran = gmscreen("party", "--do", "mark mira ill")
    assert (ran.status, "lasting=yes" in ran.err) == (1, True)
    gmscreen("party", "--do", "mark mira ill lasting=yes")
    assert party()["heroes"][0]["conditions"] == ["ill"]
