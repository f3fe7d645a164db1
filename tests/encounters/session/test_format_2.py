"""Logs of format 2, which between them hold every line and every event, with the states that they gave."""

import json
from typing import get_args, get_origin

import pytest

from encounters.games import FOLDERS, game_named
from encounters.session.format import AnyLine
from encounters.session.log_reader import read_log
from tests.support import FIXTURES
from tests.support.battles import part_like
from tests.support.program import gmscreen

SOURCE = FIXTURES / "format-2"
EXPECTED = json.loads((SOURCE / "expected.json").read_bytes())


@pytest.mark.parametrize("game", FOLDERS)
def test_the_logs_of_a_game_hold_every_line_and_every_event(game):
    logs = [log for name in EXPECTED if (log := read_log(SOURCE / name)).header.game == game]
    held = {type(event) for log in logs for step in log.history.steps for event in step.events}
    possible = {get_origin(event) or event for event in get_args(game_named(game).events)}
    assert possible - held == set(), "add a log that holds these, and its state to expected.json"
    assert {type(line) for log in logs for line in log.lines} == set(get_args(AnyLine))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_opens_to_the_state_that_it_gave(name):
    now, then = gmscreen("show", SOURCE / name, "--json").json, EXPECTED[name]
    now["combatants"] = [part_like(*pair) for pair in zip(now["combatants"], then["combatants"], strict=True)]
    assert part_like(now, then) == then
    assert [gmscreen("report", SOURCE / name, *options).status for options in ([], ["--players"])] == [0, 0]
