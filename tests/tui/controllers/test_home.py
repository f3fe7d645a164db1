from pathlib import Path

import pytest

from tests.support.battles import ford_file
from tests.support.program import Gm, gmscreen, playing


def home(**options):
    gm = Gm(**options)
    gm.navigator.go_home()
    return gm


@pytest.fixture
def campaign(monkeypatch):
    gmscreen("init", "camp")
    monkeypatch.chdir("camp")
    ford_file("encounters/second.yaml")


def test_a_newcomer_is_in_a_battle_in_two_keys_and_can_replay_one_at_once():
    assert "▸ DISTANT" in home().type("<enter><enter>").text
    assert "Replay: The Barrow King" in home().type("victory<enter>").text


def test_trying_another_encounter_never_wipes_a_paused_one():
    gm = playing("barrow").type("de2<enter>Hwolves<enter>da1<enter>H")
    assert [row[3:12] for row in gm.rows[2:5]] == ["nfinished", "Hungry Wo", "The Barro"]
    assert gm.type("<enter>").commands == ["hit Mira 1"]
    assert gm.type("H<down><enter>").commands == ['hit "Barrow King" 2']


def test_playing_an_encounter_again_offers_to_resume():
    playing("wolves").type("da1<enter>").navigator.close()
    for key, steps in ("n", 0), ("<enter>", 1):
        gm = Gm()
        gm.navigator.begin_or_offer(gm.navigator.folder.find("wolves"), False)
        assert "Resume it?" in gm.type("x").text
        assert len(gm.type(key).commands) == steps
        gm.navigator.close()
    assert len(gm.navigator.folder.log_files()) == 1


def test_one_bad_file_hides_no_other(campaign):
    Path("encounters/bad.yaml").write_text("foes:\n\t- x")
    Path("logs/bad.jsonl").write_text("nonsense")
    Path("bestiary.yaml").write_text("foes: [{name: X}]")
    gm = home(size=(120, 50))
    assert all(words in gm.text for words in ("bad.yaml:2: a tab", "The Old Mill", "bad.jsonl"))
    assert "bestiary.yaml:1" in gm.type("<down><enter>").text
    assert "Segments" in gm.type("<down><enter>").text


def test_the_next_battle_is_a_key_away_with_the_party_as_it_was_left(campaign):
    gm = home().type("<enter>da7<enter>Xtruce<enter>Y$5 Lamp<enter>")
    assert "35 ¤" in gm.text and "The Old Mill: truce" in gm.text
    gm.type("B")
    assert (gm.session.battle.opening.name, gm.session.battle.party.items["Lamp"]) == ("Ambush at the Ford", 1)
    assert gm.session.battle.combatants[0].endurance == 3


def test_preparing_with_no_file_and_saving_the_roster(campaign):
    gm = home().type("new<enter>nmill")
    assert "Drowned Miller" in gm.text
    gm.type(" 3<enter>nwitch<enter>nBog Thing agility=1 endurance=5<enter><ctrl+s>Bog fight<enter>")
    names = [c["name"] for c in gmscreen("run", "bog-fight", "--json").json["combatants"][4:]]
    assert names == ["Mill Rat 1", "Mill Rat 2", "Mill Rat 3", "Hedge Witch", "Bog Thing"]
    assert "never overwritten" in gm.type(":save bog fight<enter>").text
    assert "Unfinished" not in gm.type("<escape>H").text


def test_a_file_is_checked_on_return_from_the_editor(campaign):
    gm = home()
    gm.editor = lambda path: path.write_text("foes: [{name: X, agilty: 1}]")
    assert 'did you mean "agility"' in gm.type("<ctrl+o>").text
    gm.editor = ford_file
    assert "without a mistake" in gm.type("<ctrl+o>").text


def test_an_adopted_branch_is_the_real_battle_from_then_on(campaign):
    gm = playing("old-mill", "hit a 1", size=(120, 50)).type("Rb:adopt<enter>da1<enter>H")
    assert gm.text.count("replaced") == 1
    folder, mill = gm.navigator.folder, Path("encounters/old-mill.yaml")
    assert (folder.unfinished(mill, False).last.step, folder.unfinished(mill, True)) == (3, None)
    assert gm.type("<enter>Xtruce<enter>B").session.log.header.kind == "battle"
    gm.navigator.resume(next(path for path in folder.log_files() if path.stem.endswith("old-mill")))
    assert "nothing here reaches the ledger" in gm.text


@pytest.mark.parametrize(("keys", "screen"), [("", "Truce"), ("Y", "between battles")])
def test_with_no_encounter_left_the_gm_is_told_so_and_stays(campaign, keys, screen):
    gm = home().type(f"<enter>Xtruce<enter>BXtruce<enter>{keys}B")
    assert "no encounter is left to play; H goes home, where Ctrl+N prepares another" in gm.text
    assert screen in gm.text


def test_the_filter_finds_a_file_whose_name_has_capitals(campaign):
    ford_file("encounters/Week2.yaml")
    assert [row.path.name for row in home().type("Week2").navigator.controller.rows] == ["Week2.yaml"]
