"""Battles of hundreds."""

import pytest

from encounters.model.errors import Refused
from tests.support.battles import ford


def test_each_of_a_crowd_attacks_once_in_a_segment():
    session = ford("set a endurance 99999/99999", "add rat 300 agility=0 endurance=1", "stance attack", "goto brawl")
    session.do("attack #200 a")
    attackers = [event.who for event in session.do("attack rat* a").events if hasattr(event, "target")]
    assert attackers == [c.id for c in session.battle.combatants if c.name.lower().startswith("rat") and c.id != 199]
    with pytest.raises(Refused, match="all who can have attacked"):
        session.do("attack rat* a")


@pytest.mark.parametrize(("wounded", "most_rounds"), [("heroes", 10**9), ("a", 50)])
def test_a_rest_too_long_to_play_is_refused_and_changes_nothing(monkeypatch, wounded, most_rounds):
    monkeypatch.setattr("encounters.games.segments.rules.rounds._MOST_COMBATANT_ROUNDS", most_rounds * 60)
    session = ford("add squire 50 side=hero agility=1 endurance=1 health=999", "end truce", "set heroes health 999")
    session.do(f"set {wounded} wounds 900")
    before = session.battle
    with pytest.raises(Refused, match="would take too many rolls"):
        session.do("rest all")
    assert session.battle is before
