"""Logs of format 2, which between them hold every line and every event, with the states that they gave."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import FIXTURES
from tests.support.program import gmscreen
from tests.support.stored import assert_as_then, assert_campaign_as_then

SOURCE = FIXTURES / "format-2"
EXPECTED = json.loads((SOURCE / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_each_opens_to_the_state_that_it_gave(name):
    assert_as_then(gmscreen("show", SOURCE / name, "--json").json, EXPECTED[name])
    assert [gmscreen("report", SOURCE / name, *options).status for options in ([], ["--players"])] == [0, 0]


def test_a_campaign_opens_to_the_party_and_the_battles_that_it_gave():
    assert_campaign_as_then(FIXTURES / "format-2-campaign")


def test_a_long_rest_of_format_2_cancels_the_logs_before_it():
    shutil.copytree(FIXTURES / "format-2-campaign", Path(), dirs_exist_ok=True)
    before = gmscreen("party", "--json").json["heroes"]
    assert gmscreen("run", "logs/1-pit.jsonl", stdin="hit mira 3").status == 0
    assert gmscreen("party", "--json").json["heroes"] == before
