"""A step between battles sees what an editor, or another gmscreen, has done."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from tests.support.campaigns import fight, party
from tests.support.program import Gm, gmscreen

FILE = Path("campaign.yaml")
pytestmark = pytest.mark.usefixtures("campaign")


def at_party():
    gm = Gm()
    gm.navigator.open_party()
    return gm


def edit(old, new, path=FILE):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_amount_is_added_to_what_an_editor_wrote():
    FILE.write_text("game: 5e\nheroes:\n  - name: Mira\n    hp: 10\n")
    gm = at_party().type(":set mira hp=+2")
    edit("hp: 10", "hp: 30")
    assert "32/32" in gm.type("<enter>").text
    assert "hp: 32" in FILE.read_text()
    gm.type("u")
    assert "hp: 30" in FILE.read_text()


def test_a_hero_from_the_bestiary_follows_an_edit_to_it():
    bestiary = Path("bestiary.yaml")
    bestiary.write_text("- {name: Squire, agility: 2, endurance: 3}\n")
    FILE.write_text("heroes:\n  - {name: Tam, use: Squire}\n")
    gm = at_party()
    edit("endurance: 3", "endurance: 30", bestiary)
    gm.type(":set tam endurance=+2<enter>")
    assert party()["Tam"]["max_endurance"] == 32


def test_the_screen_shows_a_change_with_no_key_pressed():
    gm = at_party().look()
    edit("Osric", "Yeva")
    gm.run(gm.pilot.pause(gm.navigator.controller.poll_seconds + 0.1))
    assert ("Yeva" in gm.text, "Osric" in gm.text) == (True, False)


def test_two_screens_cannot_spend_the_same_money():
    one, other = at_party().type(":buy 30 Rope"), at_party().type(":buy 30 Lamp")
    one.type("<enter>")
    other.type("<enter>")
    assert (party()["money"], party()["items"]) == (10, {"Rope": 1})


def test_screens_and_the_shell_take_turns_at_one_log_and_share_its_undo():
    one, other = at_party(), at_party()
    one.type(":set mira endurance=+1<enter>")
    other.type(":set mira endurance=+1<enter>")
    assert party("set mira endurance=+1")["Mira"]["max_endurance"] == 9
    one.type("uu")
    other.navigator.close()
    one.navigator.close()
    assert (party()["Mira"]["max_endurance"], len(Folder().log_files())) == (7, 1)


LOOP = """
from tests.support.campaigns import party
party()
print(flush=True)
input()
for _ in range(8):
    party("set mira endurance=+1", "xp mira 1")
"""


def test_loops_in_two_processes_lose_no_step(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    start = partial(subprocess.Popen, [sys.executable, "-c", LOOP], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with start() as one, start() as other:
        # Both are ready before either begins.
        for loop in one, other:
            loop.stdout.readline()
        for loop in one, other:
            loop.stdin.write(b"\n")
            loop.stdin.flush()
        assert (one.wait(), other.wait()) == (0, 0)
    assert (party()["Mira"]["max_endurance"], party()["Mira"]["xp"]) == (22, 16)


def test_a_battle_that_ends_or_is_discarded_is_taken_in():
    gm = at_party().type(":xp osric 1<enter>")
    fight("one", "give 60 money", "end truce")
    gm.type(":buy 45 Rope<enter>")
    assert party()["money"] == 55
    gmscreen("discard", "one")
    gm.type(":buy 1 Lamp<enter>")
    assert (party()["money"], party()["items"]) == (-5, {"Rope": 1})


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file where it is")
def test_the_partys_own_log_stays_in_the_bin():
    gm = at_party().type(":xp mira 1<enter>")
    assert gmscreen("discard", gm.navigator.log_in_play).status == 0
    gm.navigator.close()
    assert Folder().log_files() == []


def test_a_mistake_in_the_file_refuses_steps_until_it_is_mended():
    gm = at_party()
    edit("endurance: 6", "endurance: lots")
    assert "campaign.yaml:5" in gm.type(":xp mira 1<enter>").text
    edit("lots", "8")
    gm.type("<enter>")
    assert (party()["Mira"]["xp"], party()["Mira"]["max_endurance"]) == (1, 8)


def test_an_open_sheet_is_closed_when_its_row_becomes_another_heros():
    gm = at_party().type("<enter>")
    edit("heroes:\n", "heroes:\n  - {name: Ada, agility: 1, endurance: 1}\n")
    assert "begin that again" in gm.type("<enter>").text
    gm.type("b<enter>")
    assert [hero["name"] for hero in party()["heroes"] if hero["benched"]] == ["Mira"]
