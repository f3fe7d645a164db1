"""A small campaign in the current folder, played from the command line."""

from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from encounters.session.log_reader import read_log
from encounters.session.session import branch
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
