"""What players are told of foes that come and go."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from encounters.model.errors import Refused
from encounters.session.format import new_header
from encounters.session.session import Session
from encounters.views.players.story import Story
from encounters.views.players.view import players_view
from tests.support import SCALE
from tests.support.battles import bundled, ford, ford_file
from tests.support.commands import random_command
from tests.support.fifth import chapel
from tests.support.program import gmscreen


def view(session):
    return players_view(session.log, len(session.history.steps))


def foes(session):
    return [c.name for c in view(session).combatants if c.side == "foe"]


def story(session):
    return [line.text for line in view(session).log]


def test_a_name_once_seen_stays_with_its_foe():
    session = ford("add bandit hidden=yes", "add bandit", "hit bandit4 1")
    assert (foes(session)[-1], story(session)[-1]) == ("Bandit 3", "Bandit 3 is hit")
    for line in "show bandit3", "hide bandit1", "hit bandit3 1":
        session.do(line)
    assert foes(session) == ["Bandit 2", "Chief", "Bandit 3", "Bandit 4"]
    assert story(session)[1:] == ["Bandit 3 is hit", "Bandit 4 comes into sight", "Bandit 4 is hit"]


def test_a_number_does_not_hint_at_a_fellow_in_hiding():
    session = ford("add wolf 3 hidden=yes", "show wolf2")
    assert foes(session)[3:] == ["Wolf"]
    assert foes(ford("add wolf 3 hidden=yes", "show wolf2,wolf3"))[3:] == ["Wolf 1", "Wolf 2"]


def test_hiding_or_renaming_a_foe_leaves_its_story_as_it_was():
    session = ford("hit chief 1", "set chief name Greta", "hide greta", "set greta name SECRET")
    assert story(session) == ["Chief is hit", "Chief is now called Greta"]


def test_a_files_name_is_never_the_title():
    ford_file("the-mayor-did-it.yaml", name=None)
    Path("the-mayor-did-it.yaml").write_text(
        Path("the-mayor-did-it.yaml").read_text("utf-8").replace("name: null", ""), "utf-8"
    )
    gmscreen("run", "the-mayor-did-it.yaml", "--log", "a.jsonl", stdin="hit a 1")
    for command in ["show"], ["show", "--json"], ["report"], ["report", "--format=html"]:
        assert "mayor" in gmscreen(*command, "a.jsonl").out
        assert "mayor" not in gmscreen(*command, "a.jsonl", "--players").out


def test_hidden_foes_who_join_the_aftermath_do_not_show_until_they_do():
    plain, secret = ford("finish", "heal a 1"), ford("finish", "add wolf hidden=yes", "heal a 1")
    assert view(secret) == view(plain)
    secret.do("show wolf")
    assert (view(secret).outcome, story(secret)[-1]) == (None, "Wolf comes into sight")


def test_what_was_tried_out_while_preparing_is_not_in_the_story():
    session = Session(new_header(ford(foes=[]).battle.opening, "battle"), bundled)
    for line in "add troll", "add wolf 3", "remove troll", "hide wolf1", "add ogre", "hide ogre", "hit wolf3 1":
        session.do(line)
    assert (foes(session), story(session)) == (["Wolf 1", "Wolf 2"], ["Wolf 2 is hit"])


SECRET_STEPS = [
    "add bandit hidden=yes",
    "add wolf 2 hidden=yes",
    "challenge {} brawl 2",
    "mark {} ready 2",
    "heal {} 1",
]
SECRET_STEPS += ["set {} name Bandit 7", "remove {}", "prepare {} 2", "set {} agility 0", "leave {}"]
OPEN_STEPS = ["add bandit", "add wolf 2", "hit chief 1", "extend", "mark foes slowed 1", "give Rope"]


@pytest.mark.parametrize("seed", range(20 * SCALE))
def test_foes_that_are_never_seen_leave_no_trace(seed):
    chance, tough = Random(seed), [{"name": "Chief", "agility": 9, "endurance": 99}]
    plain, secret = ford(foes=tough), ford(foes=tough)
    for _ in range(30):
        hidden = [c.label for c in secret.battle.lurking] or ["nobody"]
        with suppress(Refused):
            secret.do(chance.choice(SECRET_STEPS).format(chance.choice(hidden)))
        line = chance.choice(OPEN_STEPS)
        plain.do(line)
        secret.do(line)
    assert view(secret) == view(plain)


@pytest.mark.parametrize(("start", "kind"), [(ford, "bandit"), (chapel, "raider")])
@pytest.mark.parametrize("seed", range(20 * SCALE))
def test_no_later_step_moves_a_name_or_rewrites_the_story(seed, start, kind):
    chance, session, bearers, told = Random(seed), start(), {}, {}
    for _ in range(120):
        line = chance.choice([random_command(chance, session), f"add {kind} hidden=yes", "show foes", f"hide {kind}*"])
        with suppress(Refused):
            if (
                not line.startswith(("undo", "redo", "amend", "insert", "interrupt", "end", "finish"))
                and not session.battle.over
            ):
                session.do(line)
        now = Story(session.log, len(session.history.steps))
        for c in now.battle.roster:
            assert c.hidden or bearers.setdefault(c.name, c.id) == c.id
        if now.count:
            told.setdefault(now.count, now.lines(now.count))
    assert {number: now.lines(number) for number in told} == told
