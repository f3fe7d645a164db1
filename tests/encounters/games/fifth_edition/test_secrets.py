"""What players are told in the fifth-edition game."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from encounters.model.errors import Refused
from encounters.views.players.view import players_json, players_view
from encounters.views.reports.recap import recap_of
from encounters.views.reports.rendering import render
from tests.support import SCALE
from tests.support.commands import random_command
from tests.support.fifth import chapel

ORDER = "next = 15 10 12 5"
SECRET_STEPS = ["add raider hidden=yes", "add ogre 2 hidden=yes", "initiative {} {n}", "mark {} ready 2 save=wis:11"]
SECRET_STEPS += ["mark {} burning damage=1", "heal {} 1", "temp {} 3", "remove {}", "leave {}", "save {} dex 11"]
SECRET_STEPS += ["concentrate {}", "set {} name Raider 7", "mark mira watched secret=yes of={} ends=end", "earlier {}"]
OPEN_STEPS = ["next"] * 5 + ["hit drake 1", "mark foes slowed 1", "give Rope", "mark mira blessed 1", "heal drake 1"]


def view(session):
    return players_view(session.log, len(session.history.steps))


def hidden_turn(session):
    return session.battle.turn is not None and session.battle.combatants[session.battle.turn].hidden


@pytest.mark.parametrize("seed", range(20 * SCALE))
def test_foes_that_are_never_seen_leave_no_trace_even_in_their_turns(seed):
    chance, plain, secret = Random(seed), chapel(ORDER), chapel(ORDER)
    for _ in range(40):
        hidden = [c.label for c in secret.battle.lurking] or ["nobody"]
        with suppress(Refused):
            secret.do(chance.choice(SECRET_STEPS).format(chance.choice(hidden), n=chance.randint(0, 25)))
        line = chance.choice(OPEN_STEPS)
        secret.do(line)
        while hidden_turn(secret):
            assert view(secret) == view(plain)
            secret.do("next")
        plain.do(line)
        assert view(secret) == view(plain)


def test_a_foe_that_strikes_from_hiding_takes_its_turn_in_sight():
    lurkers = [{"use": "Goblin", "count": 2, "hidden": True}]
    session = chapel("initiative goblin1,goblin2 30", "next = 15 10 12 5", more_foes=lurkers, rules={"groups": "apart"})
    assert view(session).tracker.situation == ""
    for line in "attack goblin1 mira = 1", "next":
        session.do(line)
    assert dict(view(session).tracker.facts) == {
        "turn": "Goblin",
        "order": ("Goblin", "Mira", "Raider 1", "Raider 2", "Osric", "Drake"),
    }
    session.do("next")
    assert [line.text for line in view(session).log][-2:] == ["Round 1", "Mira's turn"]


def test_foes_are_only_ever_a_word():
    session = chapel("hit raider1 11", "hit raider2 1", "add imp hp=10", "hit imp 5", "temp drake 5", "hit drake 5")
    foes = [c for c in view(session).combatants if c.side == "foe"]
    assert [c.word for c in foes] == ["dead", "hurt", "unhurt", "bloodied"]
    assert not any(c.gauges or c.figures or c.facts for c in foes)


@pytest.mark.parametrize("seed", range(10 * SCALE))
def test_no_number_or_ability_of_a_foe_reaches_them(seed):
    abilities = [
        {"name": "SECRET bite", "attack": 771, "damage": 1, "on_hit": {"save": "str 772", "condition": "prone s772"}},
        {"name": "SECRET glare", "save": "wis 773", "condition": "SECRETLY secret=yes by=user", "uses": "recharge 2"},
    ]
    foe = {"name": "SECRET", "alias": "Shape", "hp": 7777, "ac": 774, "initiative": 775, "abilities": abilities}
    session = chapel(seed=seed, foes=[{**foe, "count": 2, "counters": {"legendary resistance": 776}}])
    chance = Random(seed)
    # A hero who is moved past a foe in the order takes its initiative, and then it is their own.
    left_out = "unmask", "amend", "insert", "earlier", "later"
    for _ in range(120):
        with suppress(Refused):
            if not (line := random_command(chance, session)).startswith(left_out):
                session.do(line)
        assert not re.search(r"SECRET|\b77[0-9]\b", json.dumps(players_json(view(session))))
    assert not re.search(r"SECRET|\b77[0-9]\b", render(recap_of(session.log, for_players=True), "md"))


def test_a_foe_that_hides_in_its_turn_is_no_longer_named_as_in_turn():
    session = chapel("next = 1 1 1 20")
    assert view(session).tracker.acting == ("Drake",)
    session.do("hide drake")
    assert "Drake" not in view(session).tracker.acting


def told(session):
    recap = recap_of(session.log, for_players=True)
    return json.dumps(players_json(view(session)), ensure_ascii=False) + render(recap, "md")


def test_a_secret_condition_is_not_in_a_heros_ac():
    session = chapel("mark mira cover", "mark mira hexed ac=-4 secret=yes", "mark mira exhaustion secret=yes")
    facts = dict(view(session).combatants[0].facts)
    assert (facts["ac"], facts["exhaustion"]) == (17, 0)


def test_traits_hazards_and_crowds_give_no_number_or_name_away():
    traits = [{"name": "SECRET", "remind": "turn", "text": "SECRET"}]
    troll = {"name": "Troll", "hp": 777, "regeneration": "771 undying", "always": ["SECRET ac=+1"], "abilities": traits}
    foes = [troll, {"name": "Lair", "hazard": 772}, {"name": "SECRET", "hp": 773, "xp": 774, "hidden": True}]
    lines = (
        "hit troll 777",
        "shape drake secret",
        "attack raider* troll",
        "check troll dex",
        "set raider1 xp 775",
        "leave secret,raider1",
    )
    session = chapel(*lines, "initiative troll 30", "next", "next", "end truce", more_foes=foes)
    assert "Troll stirs again" in told(session)
    assert not re.search(r"SECRET|\b77[0-9]\b|of 2 hit", told(session))


def test_a_hidden_member_of_a_group_is_not_named_in_its_turn():
    session = chapel("hide raider1", "next = 1 1 20 1")
    assert [view(session).tracker.acting, view(session).log[-1].text] == [("Raider 2",), "Raider 2's turn"]
