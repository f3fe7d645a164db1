"""A small campaign in the current folder, played from the command line."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import pytest

from encounters.session.journal import branch
from encounters.session.log_reader import read_log
from tests.support.battles import ford_file
from tests.support.program import gmscreen

CAMPAIGN = """id: test
party: {money: 40, supplies: 6}
rules: {xp: {max: 9}}
heroes:
  - {name: Mira, agility: 4, endurance: 6, thief: yes}
  - {name: Osric, agility: 3, endurance: 5}
"""


def write_campaign():
    Path("campaign.yaml").write_text(CAMPAIGN)
    Path("encounters").mkdir()
    ford_file("encounters/ford.YML", heroes=None, party=None)


def fight(name, *lines, options=()):
    """Start or go on with logs/NAME.jsonl."""
    log = f"logs/{name}.jsonl"
    ran = gmscreen("run", *([log] if Path(log).exists() else ["ford", "--log", log]), *options, stdin="\n".join(lines))
    assert ran.status == 0, ran.err
    return ran


def branch_off(source, name, step=0):
    branch(read_log(Path(f"logs/{source}.jsonl")), step, Path(f"logs/{name}.jsonl")).close()


def party(*commands):
    """What `party --json` prints after some commands, with the heroes also by name."""
    ran = gmscreen("party", "--json", *(word for command in commands for word in ("--do", command)))
    assert ran.status == 0, ran.err
    return ran.json | {hero["name"]: hero for hero in ran.json["heroes"]}


@contextmanager
def clock_off_by(hours):
    with patch("encounters.session.format.datetime") as clock:
        clock.now = lambda zone: datetime.now(zone) + timedelta(hours=hours)
        yield


def git(folder, *arguments):
    """Real git, away from the user's settings. A conflict fails the test."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    identity = ["-c", "user.name=GM", "-c", "user.email=gm@example.invalid"]
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    ran = subprocess.run(["git", *identity, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def _commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "-m", "Play")


def two_clones():
    """The current folder, and a clone of it."""
    here = Path.cwd()
    git(here, "init")
    _commit(here)
    git(here, "clone", ".", "../clone")
    return here, here.parent / "clone"


def merge(one, other):
    _commit(one)
    _commit(other)
    git(one, "pull", "--no-rebase", "--no-edit", other, "HEAD")
    git(other, "pull", "--ff-only", one, "HEAD")


def damage_line(path, number):
    lines = Path(path).read_bytes().splitlines(keepends=True)
    lines[number - 1] = lines[number - 1][:30] + b"\n"
    Path(path).write_bytes(b"".join(lines))
