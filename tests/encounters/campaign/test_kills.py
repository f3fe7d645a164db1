"""A kill at any write leaves a campaign as it was before the command, or as it is after."""

import os
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from tests.support.campaigns import CAMPAIGN, party
from tests.support.importing import own_foes
from tests.support.kills import killed_at_each_write
from tests.support.program import gmscreen

FILE = Path("campaign.yaml")
pytestmark = pytest.mark.usefixtures("campaign")


def mira():
    hero = party()["Mira"]
    return hero["endurance"], hero["max_endurance"]


def test_a_step_is_in_both_files_or_neither_and_undo_survives():
    seen = set()
    for _ in killed_at_each_write("party", "--do", "set mira endurance 3/9", prepare=lambda: party("xp osric 2")):
        seen.add(now := mira())
        if now == (3, 9):
            party("undo")
        assert (FILE.read_text(), party("undo")["Osric"]["xp"]) == (CAMPAIGN, 0)
    assert seen == {(6, 6), (3, 9)}


def test_an_undo_that_removes_lines_is_whole_too():
    seen = set()
    for _ in killed_at_each_write("party", "--do", "undo", prepare=lambda: party("add Tam agility=1 endurance=2")):
        seen.add(recruited := "Tam" in party())
        assert ("Tam" in party("undo" if recruited else "redo")) != recruited
    assert seen == {True, False}


def test_an_edit_made_after_the_kill_outlasts_the_recovery():
    for _ in killed_at_each_write("party", "--do", "set mira endurance 3/9"):
        FILE.write_text(FILE.read_text().replace("agility: 3", "agility: 7"))
        assert mira() in ((6, 6), (3, 9))
        assert party()["Osric"]["agility"] == 7


def test_a_file_with_another_link_is_whole_even_if_its_write_is_cut_short():
    text = CAMPAIGN + "".join(f"# Note {number}\n" for number in range(200))
    FILE.write_text(text)
    seen, command = set(), "set mira endurance 3/12"
    for _ in killed_at_each_write("party", "--do", command, prepare=lambda: Path("link").hardlink_to(FILE), cut_at=512):
        seen.add(now := mira())
        party("xp mira 1", "undo", *(["undo"] if now == (3, 12) else []))
        assert FILE.read_text() == Path("link").read_text() == text
    assert seen == {(6, 6), (3, 12)}


def test_an_import_leaves_all_of_a_bestiary_file_or_none():
    Path("foes.csv").write_text("Name,HP,AC\n" + "".join(f"Imp {number},5,12\n" for number in range(30)))
    FILE.write_text("game: 5e\nheroes: [{name: Mira, hp: 9}]\n")
    seen = set()
    for _ in killed_at_each_write("import", "foes.csv", cut_at=512):
        folder = Folder()
        seen.add((len(folder.bestiary_files()), len(own_foes(folder.game, folder))))
    assert seen == {(0, 0), (1, 30)}


@pytest.mark.parametrize("command", [("run", "ford", "--log", "logs/one.jsonl"), ("init", "new")])
def test_no_new_file_is_left_empty(command):
    for _ in killed_at_each_write(*command):
        assert [path for path in Path().rglob("[!.]*") if path.is_file() and not path.stat().st_size] == []
        assert party()["warnings"] == []


def test_the_party_screen_clears_what_a_kill_left_once_it_is_old():
    others = {Path("notes.tmp"), Path(".draft.tmp"), Path("maps/.0123abcd.tmp")}
    folders = set()
    for _ in killed_at_each_write("party", "--do", "set mira endurance 3/9"):
        left = set(Path().rglob("*.tmp"))
        folders |= {path.parent for path in left}
        party("xp mira 1")
        assert set(Path().rglob("*.tmp")) == left
        Path("maps").mkdir()
        for path in others | left:
            path.touch()
            os.utime(path, (0, 0))
        party("xp mira 1")
        assert set(Path().rglob("*.tmp")) == others
    assert folders == {Path(), Path("logs")}


def test_a_recap_that_is_written_again_is_never_cut_off():
    gmscreen("run", "ford", "--log", "logs/one.jsonl", stdin="hit mira 1")
    command = "report", "logs/one.jsonl", "-o", "one.md"
    gmscreen(*command)
    whole = Path("one.md").read_text()
    for _ in killed_at_each_write(*command):
        assert Path("one.md").read_text() == whole
