"""The party when a campaign is not played in a straight line."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from encounters.campaign.folder import Folder
from encounters.campaign.party_session import downtime
from encounters.campaign.start_battle import header_for, resume, start
from encounters.model.errors import BadFile, Refused
from encounters.session.session import Session
from tests.support.battles import ford_file
from tests.support.campaigns import CAMPAIGN, branch_off, clock_off_by, damage_line, fight, merge, party, two_clones
from tests.support.program import Gm, gmscreen, playing

pytestmark = pytest.mark.usefixtures("campaign")
OSRIC = "Osric, agility: 3, endurance: 5"


def pools(name="Mira"):
    hero = party()[name]
    return hero["agility"], hero["endurance"]


def downtime_logs():
    return sorted(Path("logs").glob("*between-battles.jsonl"))


@pytest.mark.parametrize(
    ("line", "mira"),
    [
        ("hit mira 1", (4, 5)),
        ("hand 5 ¤ to mira", (4, 6)),
        ("mark mira cursed lasting=yes", (4, 6)),
    ],
)
def test_healing_while_a_battle_is_paused_stands(line, mira):
    fight("first", "hit mira 7", "end truce")
    fight("a", "note paused")
    party("heal mira 20")
    fight("a", line, "end truce")
    assert pools() == mira


def test_a_long_rest_while_a_battle_is_paused_stands():
    hero = "{name: Mira, hp: 24, counters: {slots: 3, luck: 2}}"
    Path("campaign.yaml").write_text(f"id: test\ngame: 5e\nheroes: [{hero}, {{name: Osric, hp: 9}}]")
    Path("encounters/ford.YML").write_text("foes: [{name: Imp, hp: 5}]")
    fight("first", "hit mira 10", "spend mira slots 2", "hit osric 4", "end truce")
    fight("a", "spend mira luck", "down osric")
    party("rest long")
    fight("a", "end truce")
    now = party()
    assert (now["Mira"]["hp"], now["Mira"]["counters"]) == (24, {"slots": 3, "luck": 1})
    assert (now["Osric"]["hp"], now["Osric"]["status"]) == (0, "down")


def test_a_paused_battle_does_not_raise_one_who_died_meanwhile():
    fight("a", "hit osric 1")
    fight("b", "set osric status dead", "end truce")
    fight("a", "end truce")
    assert party()["Osric"]["status"] == "dead"


@pytest.mark.parametrize("hours", [1, -1, 24 * 365])
def test_no_clock_decides_what_came_last(hours):
    party("hit mira 1")
    with clock_off_by(hours):
        fight("one", "hit mira 8", "set osric status dead", "end truce")
    assert pools() == (0, 1)
    assert (party("heal mira 20", "revive osric")["Osric"]["status"], pools()) == ("active", (4, 6))
    assert party("undo")["Osric"]["status"] == "dead"


@pytest.mark.parametrize("lines", [["note later"], ["undo", "end truce"], ["amend 1 hit mira 8"], ["reopen", "finish"]])
def test_a_battle_keeps_the_place_of_its_first_ending(lines):
    fight("one", "hit mira 9", "end truce")
    party("heal mira 20")
    fight("two", "hit mira 1", "end truce")
    fight("one", *lines)
    assert (pools(), party()["entries"][0]["log"]) == ((3, 6), "one.jsonl")


def test_the_latest_adoption_stands():
    fight("one", "end truce")
    fight("two", "end truce")
    for number in 1, 2:
        branch_off("one", f"b{number}")
        with clock_off_by(-number):
            fight(f"b{number}", f"give {number} ¤", "end truce", "adopt")
    assert [entry["log"] for entry in party()["entries"]] == ["b2.jsonl", "two.jsonl"]
    assert "adopted already" in gmscreen("run", "logs/b2.jsonl", stdin="adopt").err
    story = [("b1", "note x", 42), ("b1", "undo", 42), ("b1", "amend 1 give 5 ¤", 42), ("b1", "adopt", 45)]
    story += [("b1", "undo", 42), ("b2", "undo", 45), ("b2", "redo", 42), ("one", "note x", 42)]
    for log, line, money in story:
        fight(log, line)
        assert party()["money"] == money, (log, line)


def test_two_clones_merge_cleanly_and_both_count(monkeypatch):
    party("hit mira 6")
    clones = two_clones()
    for clone, price in zip(clones, (5, 7), strict=True):
        monkeypatch.chdir(clone)
        party(f"buy {price} Rope", "heal mira 1")
        gm = playing("ford", "give 100 ¤", "end truce")
        gm.navigator.close()
    merge(*clones)
    for clone in clones:
        monkeypatch.chdir(clone)
        assert (party()["money"], party()["items"], pools(), party()["warnings"]) == (228, {"Rope": 2}, (0, 6), [])


def test_another_machine_with_the_same_path_begins_its_own_downtime_log(monkeypatch, tmp_path):
    party("buy 5 Rope")
    (first,) = downtime_logs()
    before = first.read_bytes()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another machine"))
    assert (party("buy 5 Rope")["money"], first.read_bytes(), len(downtime_logs())) == (30, before, 2)


def test_a_party_screen_left_open_over_a_battle_refuses_what_would_be_lost():
    session = Session(downtime(Folder())[0], Folder().bestiary)
    session.do("hit mira 1")
    fight("one", "hit mira 5", "end truce")
    with pytest.raises(Refused, match="has ended since the party was shown"):
        session.do("heal mira 1")
    session.journal.close()


@pytest.mark.parametrize(("lines", "money"), [([2], 40), ([3], 39), ([4, 5], 37)])
def test_after_salvage_the_good_part_of_downtime_counts_and_play_goes_on(lines, money):
    party("buy 1 Rope", "buy 2 Map", "buy 4 Axe", "buy 8 Mule")
    (log,) = downtime_logs()
    for number in lines:
        damage_line(log, number)
    assert gmscreen("salvage", log).status == 0
    assert (party()["money"], party()["warnings"]) == (money, [])
    assert (party("buy 16 Boat")["money"], party()["warnings"]) == (money - 16, [])


def test_a_salvaged_battle_keeps_its_place():
    fight("one", "hit mira 9", "note x", "end truce")
    party("heal mira 20")
    damage_line("logs/one.jsonl", 3)
    gmscreen("salvage", "logs/one.jsonl")
    assert "one-salvaged.jsonl) is still open" in party()["warnings"][0]
    fight("one-salvaged", "end truce")
    assert (pools(), party()["warnings"]) == ((4, 6), [])


def test_the_copy_played_last_counts_whatever_the_clocks_and_names():
    fight("one", "end truce")
    shutil.copy("logs/one.jsonl", "logs/z.jsonl")
    with clock_off_by(5):
        fight("z", "give 1 ¤", "note x", "note y")
    fight("one", "give 2 ¤")
    assert (party()["money"], len(party()["warnings"])) == (42, 1)


def test_every_open_battle_that_holds_changes_is_named_wherever_the_party_is():
    fight("reopened", "set osric status dead", "finish", "add wolf")
    fight("paused", "hit mira 1")
    fight("harmless", "hit chief 1", "hit mira 1", "undo")
    fight("trial", "hit mira 1", options=["--practice"])
    screen = Gm(size=(200, 50))
    screen.navigator.open_party()
    battle = playing("ford", size=(200, 50))
    for text in gmscreen("party").err, party()["warnings"][0], screen.text, battle.text:
        named = [name for name in ("reopened", "paused", "harmless", "trial") if f"{name}.jsonl" in text]
        assert named == ["reopened", "paused"]


def test_a_defeat_takes_no_more_than_is_left_after_any_chain_of_logs():
    fight("paused", "note x")
    party("buy 10 Rope")
    fight("between", "give 3 ¤", "end truce")
    party("buy 25 Horse")
    with clock_off_by(-9):
        fight("paused", "end defeat")
    assert (party()["money"], party()["warnings"]) == (3, [])


def test_an_absent_heros_xp_is_summed_over_their_battles():
    fight("one", "finish")
    fight("two", "finish")
    Path("campaign.yaml").write_text(CAMPAIGN.replace("Osric", "Tam"))
    assert party()["absent"] == [{"name": "Osric", "xp": 12, "dead": False}]


def test_a_hero_taken_out_keeps_their_history_and_brings_no_warning():
    fight("one", "set osric status dead", "finish")
    Path("campaign.yaml").write_text(CAMPAIGN.replace("Osric", "Tam"))
    now = party()
    assert (now["warnings"], now["entries"][0]["xp"]) == ([], {"Mira": 6, "Osric": 6})
    assert now["absent"] == [{"name": "Osric", "xp": 6, "dead": True}]
    assert "Not in the party: Osric" in gmscreen("party").out


@pytest.mark.parametrize(
    ("successor", "warned"),
    [
        ("Tam, agility: 3, endurance: 5", True),
        ("Osric the Grey, agility: 3, endurance: 8", True),
        ("Osrik, agility: 4, endurance: 5", True),
        ("Tam, agility: 1, endurance: 9", False),
        ("Tam, key: Osric, agility: 3, endurance: 5", False),
    ],
)
def test_only_what_looks_like_a_rename_is_warned_of_and_only_until_the_newcomer_has_fought(successor, warned):
    fight("one", "finish")
    Path("campaign.yaml").write_text(CAMPAIGN.replace(OSRIC, successor))
    assert ['"key: osric"' in warning for warning in party("give Rope")["warnings"]] == [True] * warned
    fight("two", "finish")
    assert party()["warnings"] == []


@pytest.mark.parametrize(
    ("lines", "earned"),
    [
        ([], 0),
        (["xp heroes 2"], 0),
        (["xp osric 2"], 2),
        (["revive osric"], 6),
        (["revive osric", "set osric status dead"], 6),
    ],
)
def test_one_who_died_in_an_earlier_battle_earns_nothing(lines, earned):
    fight("one", "set osric status dead", "finish")
    assert party()["Osric"]["xp"] == 6
    fight("two", *lines, "finish")
    assert party()["Osric"]["xp"] == 6 + earned


@pytest.mark.parametrize(
    ("foe", "message"),
    [({"count": 1_700, "notes": "x" * 9_990}, "limit of 16 MB a line"), ({"count": 1_999}, "the party included")],
)
def test_nothing_is_written_that_cannot_be_read_back(foe, message):
    ford_file("encounters/horde.yaml", heroes=None, party=None, foes=[{"use": "goblin", **foe}])
    for command in ["check", "encounters/horde.yaml"], ["run", "horde", "--log", "logs/horde.jsonl"]:
        ran = gmscreen(*command)
        assert (ran.status, "horde.yaml" in ran.err, message in ran.err) == (2, True, True)
    assert not Path("logs/horde.jsonl").exists()


def test_an_opening_that_would_not_decode_is_not_written():
    header = header_for(Folder(), Folder().find("ford"))[0]
    crowd = replace(header.opening, entrants=header.opening.entrants[:1] * 2_001)
    with pytest.raises(BadFile, match="past what a log can hold"):
        start(Folder(), replace(header, opening=crowd), [])
    assert Folder().log_files() == []


def test_an_adoption_outranks_one_made_while_its_branch_was_open():
    fight("one", "end truce")
    for name in "b1", "b2":
        branch_off("one", name, 1)
    fight("b1", "adopt")
    session = Session(resume(Folder(), Path("logs/b1.jsonl")), Folder().bestiary)
    session.do("note x")
    fight("b2", "note y", "note z", "adopt")
    session.do("adopt")
    session.journal.close()
    assert party()["entries"][0]["log"] == "b1.jsonl"


def test_a_defeat_makes_no_debt_when_an_earlier_battle_loses_its_loot():
    fight("one", "give 10 ¤", "end truce")
    fight("two", "end defeat")
    fight("one", "amend 1 drop")
    assert (party()["money"], party()["warnings"]) == (0, [])


def test_another_campaigns_log_does_not_count():
    fight("one", "give 10 ¤", "end truce")
    Path("campaign.yaml").write_text(CAMPAIGN.replace("id: test", "id: other"))
    assert (party()["money"], "not played under this campaign's id" in party()["warnings"][0]) == (40, True)
