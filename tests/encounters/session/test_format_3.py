"""A campaign of each game in format 3. Its logs hold every line and every event, with the states that they gave."""

import shutil
from pathlib import Path
from typing import get_args, get_origin

import pytest

from encounters.games import FOLDERS, game_named
from encounters.session.format import AnyLine
from encounters.session.log_reader import read_log
from tests.support import FIXTURES
from tests.support.program import gmscreen
from tests.support.stored import assert_campaign_as_then

SOURCE = FIXTURES / "format-3"
pytestmark = pytest.mark.parametrize("game", FOLDERS)


def test_the_logs_hold_every_line_and_every_event(game):
    logs = [read_log(path) for path in (SOURCE / game).glob("logs/*.jsonl")]
    held = {type(event) for log in logs for step in log.history.steps for event in step.events}
    possible = {get_origin(event) or event for event in get_args(game_named(game).events)}
    assert possible - held == set(), "add a log that holds these, and its state to expected.json"
    assert {type(line) for log in logs for line in log.lines} == set(get_args(AnyLine))
    assert {log.header.version for log in logs} == {3}


def test_the_campaign_opens_to_the_party_and_the_battles_that_it_gave(game):
    assert_campaign_as_then(SOURCE / game)


def test_each_log_is_whole_and_has_its_recaps(game):
    shutil.copytree(SOURCE / game, Path(), dirs_exist_ok=True)
    for path in Path("logs").glob("*.jsonl"):
        for command in (["check"], ["report"], ["report", "--players"]):
            ran = gmscreen(*command, path)
            assert (ran.status, ran.err) == (0, "")
