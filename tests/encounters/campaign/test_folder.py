"""Finding a campaign and its files."""

import shutil
import sys
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.campaign.start_battle import next_encounter
from encounters.session.log_reader import read_summary
from tests.support.campaigns import fight, party
from tests.support.program import gmscreen, playing

pytestmark = pytest.mark.usefixtures("campaign")
GHOUL = "name: Marsh Ghoul\nagility: 1\nendurance: 7\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize("folder", ["encounters", "logs", "notes/act 1/maps/old"])
def test_the_campaign_is_found_from_any_folder_below_it(folder, monkeypatch):
    fight("one", "give 2 ¤", "end truce")
    party("buy 1 Map")
    Path(folder).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(folder)
    assert party("undo")["money"] == 42
    playing("ford", "hit mira 1", "end truce").navigator.close()
    assert (party()["Mira"]["agility"], party()["warnings"]) == (3, [])


def test_an_encounter_played_from_outside_its_campaign_says_so(monkeypatch):
    monkeypatch.chdir("..")
    assert "campaign in work" in playing("work/encounters/ford.YML").text


@pytest.mark.parametrize("bestiary", ["bestiary.yaml", "bestiary/ghoul.yaml", "bestiary/dead/marsh/deep/config.yaml"])
@pytest.mark.parametrize("encounter", ["bog", "act/one/night/bog", "bestiary/bog", "act/config"])
def test_check_and_play_agree_about_subfolders_and_a_bare_foe(bestiary, encounter):
    write(bestiary, GHOUL)
    write(f"encounters/{encounter}.yaml", "foes: [Marsh Ghoul]")
    for target in ".", bestiary, f"encounters/{encounter}.yaml", "encounters":
        ran = gmscreen("check", target)
        assert (ran.status, ran.err) == (0, "")
    assert gmscreen("run", encounter, "--json").json["combatants"][2]["endurance"] == 7


def test_check_and_play_both_refuse_a_foe_with_a_heros_name():
    write("encounters/twin.yaml", "foes: [{use: wolf, name: Mira}]")
    for ran in gmscreen("check", "encounters/twin.yaml"), gmscreen("run", "twin"):
        assert (ran.status, "also a hero of the campaign" in ran.err) == (2, True)


def test_encounters_of_one_name_in_two_subfolders_are_two_encounters():
    for act in "act1", "act2":
        write(f"encounters/{act}/boss.yaml", "foes: [Wolf]")
    assert "act1" in gmscreen("run", "boss").err
    gmscreen("run", "act1/boss", "--log", "logs/one.jsonl", stdin="hit wolf 1")
    folder, second = Folder(), Path("encounters/act2/boss.yaml")
    assert folder.unfinished(Path("encounters/act1/boss.yaml"), False).path.name == "one.jsonl"
    assert folder.unfinished(second, False) is None
    fight("one", "finish")
    assert next_encounter(folder, read_summary(Path("logs/one.jsonl")).header) == second


def test_a_log_is_found_by_its_date_and_title():
    path = Folder().new_log("The Ford")
    fight("one", "hit mira 1")
    shutil.move("logs/one.jsonl", path)
    assert gmscreen("show", f"{path.name[:10]}-the-ford", "--json").json["step"] == 1


def test_a_folder_named_like_a_yaml_file_is_only_a_folder():
    write("bestiary/swamp.yaml/ghoul.yaml", GHOUL)
    assert gmscreen("run", "ford", "--json", stdin="add marshghoul").json["combatants"][-1]["name"] == "Marsh Ghoul"


def break_link(name):
    if sys.platform == "win32":
        pytest.skip("Windows needs a privilege to make a link, and Wine makes none")
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to("unplugged", target_is_directory=True)
    return f"{Path(name)} is a link to unplugged, which cannot be found"


@pytest.mark.parametrize("name", ["bestiary", "bestiary/shared", "bestiary/a/b", "encounters/act-2", "logs/spring"])
def test_a_broken_link_to_a_folder_is_named_and_play_goes_on(name):
    warning = break_link(name)
    assert warning in gmscreen("check", ".").out
    assert warning in fight("one", "end truce").err
    assert [warning in text for text in party()["warnings"]] == [True]
    assert "unplugged" not in gmscreen("report", "--campaign", "--players").out


def test_a_broken_link_is_named_outside_a_campaign():
    Path("campaign.yaml").unlink()
    warning = break_link(Folder().root / "bestiary" / "shared")
    assert warning in gmscreen("run", "ambush", "--log", "a.jsonl", stdin="end truce").err


def test_an_unknown_foe_or_hero_is_refused_with_the_broken_link_that_may_have_held_it():
    warning = break_link("bestiary/shared")
    write("encounters/marsh.yaml", "foes: [Marsh Ghoul]")
    assert warning in gmscreen("run", "marsh").err
    write("campaign.yaml", "id: test\nheroes: [{use: Marsh Ghoul}]")
    assert warning in gmscreen("party").err
