"""Battles of hundreds, whose roster is held another way than a short one."""

import pickle
from random import Random

import pytest

from encounters.model.errors import Refused
from encounters.model.lineup import with_one_changed
from tests.support.battles import ford


@pytest.mark.parametrize("size", [1, 128, 129, 192, 2000])
def test_a_lineup_reads_as_a_tuple_would_and_no_change_reaches_an_earlier_one(size):
    chance, versions = Random(size), [(tuple(range(size)), tuple(range(size)))]
    for change in range(60):
        (lineup, plain), index = chance.choice(versions), chance.randrange(size)
        versions.append((with_one_changed(lineup, index, -change), (*plain[:index], -change, *plain[index + 1 :])))
    for lineup, plain in versions:
        assert (lineup, hash(lineup), len(lineup), lineup[-1], lineup[1:9]) == (
            plain,
            hash(plain),
            size,
            plain[-1],
            plain[1:9],
        )
        assert [lineup[i] for i in range(size)] == list(pickle.loads(pickle.dumps(lineup))) == list(plain)
        assert lineup != (*plain[:-1], "other")
        with pytest.raises(IndexError):
            lineup[size]


def test_each_of_a_crowd_attacks_once_in_a_segment():
    session = ford("set a endurance 99999/99999", "add rat 300 agility=0 endurance=1", "stance attack", "goto brawl")
    session.do("attack #200 a")
    attackers = [event.who for event in session.do("attack rat* a").events if hasattr(event, "target")]
    assert attackers == [c.id for c in session.battle.combatants if c.name.lower().startswith("rat") and c.id != 199]
    with pytest.raises(Refused, match="all who can have attacked"):
        session.do("attack rat* a")


@pytest.mark.parametrize(("wounded", "most_rounds"), [("heroes", 10**9), ("a", 50)])
def test_a_rest_too_long_to_play_is_refused_and_changes_nothing(monkeypatch, wounded, most_rounds):
    monkeypatch.setattr("encounters.games.segments.rules.rounds._WIDEST_REST", most_rounds * 60)
    session = ford("add squire 50 side=hero agility=1 endurance=1 health=999", "end truce", "set heroes health 999")
    session.do(f"set {wounded} wounds 900")
    before = session.battle
    with pytest.raises(Refused, match="would take too many rolls"):
        session.do("rest all")
    assert session.battle is before
