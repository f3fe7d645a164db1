"""Which battle the players' view shows, and when."""

import os
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.campaign.start_battle import header_for, start
from encounters.session.following import Follower
from encounters.session.session import Session
from encounters.views.players.view import Watcher
from tests.support.campaigns import clock_off_by, fight, party

pytestmark = pytest.mark.usefixtures("campaign")
PREPARING = ["add wolf", "remove wolf", "add goblin 2", "mark goblin1 asleep", "roll 1d6", "stance wait", "note x"]


@pytest.fixture(autouse=True)
def scan_at_every_poll(monkeypatch):
    monkeypatch.setattr("encounters.session.following._LONGEST_RESCAN_SECONDS", 0)
    monkeypatch.setattr("encounters.session.following._RESCAN_SECONDS", 0)


def watching(path=None):
    return Watcher(Follower(path, Path("logs")))


def showing(watcher):
    """The names in sight, or why there are none."""
    watcher.poll()
    return [c.name for c in watcher.view.combatants] if watcher.view else watcher.waiting


def test_a_roster_being_prepared_stays_off_the_screen_until_its_fight_starts():
    fight("old", "end truce")
    folder, path = Folder(), Path("logs/new.jsonl")
    running, named = watching(), watching(path)
    before = showing(running)
    session = Session(start(folder, *header_for(folder, None), path), folder.bestiary)
    for line in PREPARING:
        session.do(line)
        assert (showing(running), showing(watching())) == (before, before)
        assert showing(named) == "Waiting for a battle to begin."
    session.do("hit goblin1 1")
    for watcher in running, named, watching():
        assert showing(watcher) == ["Mira", "Osric", "Goblin 1", "Goblin 2"]
    session.journal.close()


@pytest.mark.parametrize(
    "lines", [["note x"], ["roll 1d6"], ["note x", "undo"], ["note x", "amend 3 note y"], ["set chief brawl 9"]]
)
def test_only_what_players_would_see_switches_them_to_an_old_log(lines):
    fight("old", "set mira name Old", "hit chief 1")
    fight("now", "set mira name Now")
    running = watching()
    assert showing(running)[0] == "Now"
    fight("old", *lines)
    party("buy 1 Rope")
    assert (showing(running)[0], showing(watching())[0]) == ("Now", "Now")
    fight("old", "hit osric 1")
    assert (showing(running)[0], showing(watching())[0]) == ("Old", "Old")


def test_no_clock_and_no_files_time_chooses_the_battle():
    with clock_off_by(9):
        fight("old", "set mira name Old")
    fight("now", "set mira name Now")
    running = watching()
    running.poll()
    os.utime("logs/old.jsonl", (2**32, 2**32))
    Path("logs/copy.jsonl").write_bytes(Path("logs/old.jsonl").read_bytes())
    assert (showing(running)[0], showing(watching())[0]) == ("Now", "Now")
    Path("logs/now.jsonl").unlink()
    assert showing(running)[0] == "Old"


def test_a_log_that_is_overwritten_with_a_longer_one_is_read_afresh():
    fight("a", "set mira name One")
    fight("b", "set mira name Two", "hit osric 1")
    watcher = watching(Path("logs/a.jsonl"))
    assert showing(watcher)[0] == "One"
    Path("logs/a.jsonl").write_bytes(Path("logs/b.jsonl").read_bytes())
    assert showing(watcher)[0] == "Two"
