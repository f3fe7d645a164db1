"""Comparing what a release stored with the results that it gave. Keys that were added since are ignored."""

import json
import shutil
from pathlib import Path

from tests.support.battles import part_like
from tests.support.program import gmscreen


def assert_as_then(now, then, people="combatants"):
    now[people] = [part_like(*pair) for pair in zip(now[people], then[people], strict=True)]
    assert part_like(now, then) == then


def assert_campaign_as_then(source):
    """Copy a campaign here. It must give the party and the states in its expected.json, and stay as it was."""
    shutil.copytree(source, Path(), dirs_exist_ok=True)
    expected = json.loads((source / "expected.json").read_bytes())
    assert_as_then(gmscreen("party", "--json").json, expected["party"], "heroes")
    for name, states in expected["logs"].items():
        for then in states:
            assert_as_then(gmscreen("show", f"logs/{name}", "--json", "--at", then["step"]).json, then)
        assert Path("logs", name).read_bytes() == (source / "logs" / name).read_bytes()
