"""Fifth edition's coins: gp is money, and the others are items that never pass for another."""

import pytest

from encounters.games import game_of
from encounters.model.errors import Refused
from encounters.model.holdings import Holdings
from encounters.views.gm.state import spoils
from tests.support.fifth import chapel


def with_purse(*items):
    return chapel(party={"money": 30, "items": ["Spear", "Epaulette", "Silver bell", *items]})


def change_by(line, *items):
    """What a command does to all that the party has. Its resolved form must do the same."""
    session, again = with_purse(*items), with_purse(*items)
    before = session.battle.party
    again.do(session.do(line).command)
    assert again.battle == session.battle
    return session.battle.party + session.battle.loot - before


@pytest.mark.parametrize(
    "text", ["15 sp", "15sp", "15 SP", "sp x15", "15 silver", "15 Silver Pieces", "15 silver coins", "15 sp.", "5*3 sp"]
)
def test_coins_are_no_start_of_an_item(text):
    assert change_by(f"give {text}") == Holdings(items={"sp": 15})


@pytest.mark.parametrize(
    ("line", "held", "money", "items"),
    [
        ("give 2 ep", [], 0, {"ep": 2}),
        ("give 12 gold pieces", [], 12, {}),
        ("give 2 silver daggers", [], 0, {"silver daggers": 2}),
        ("give spe", ["3 sp"], 0, {"Spear": 1}),
        ("lose 2 silver", ["3 sp"], 0, {"sp": -2}),
        ("buy 5 sp Ale", ["7 sp"], 0, {"sp": -5, "Ale": 1}),
        ("buy 5 sp Ale", [], -1, {"sp": 5, "Ale": 1}),
        ("buy 15sp Ale", ["7 sp"], -1, {"sp": -5, "Ale": 1}),
        ("buy Ale x2 for 20 silver", [], -2, {"Ale": 2}),
        ("buy Ale 4 copper pieces", [], -1, {"cp": 96, "Ale": 1}),
        ("buy 3 pp Horse", ["1 pp"], -20, {"pp": -1, "Horse": 1}),
        ("buy 1 gp 10 sp", [], -1, {"sp": 10}),
        ("buy 5 Silver dagger", [], -5, {"Silver dagger": 1}),
        ("buy silver dagger for 5 gp", [], -5, {"silver dagger": 1}),
        ("buy 5 silver dagger", [], -5, {"silver dagger": 1}),
        ("sell 25 silver bell", [], 25, {"Silver bell": -1}),
        ("sell 5 sp Spear", [], 0, {"Spear": -1, "sp": 5}),
        ("sell 10 sp for 1 gp", ["12 sp"], 1, {"sp": -10}),
    ],
)
def test_a_price_in_coins_is_paid_in_them_or_with_change(line, held, money, items):
    assert change_by(line, *held) == Holdings(money, items=items)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sell 1 gp 1 ep", "has only 0 ep"),
        ("hand 1 sp to mira", "nobody else has"),
        ("give 3 sp 5 cp", "one at a time"),
        ("give 5 sp Ale", "one at a time"),
        ("buy 1 gp 5 sp Ale", "one kind of coin"),
        ("buy 4 pp Horse", "has only 30 gp"),
    ],
)
def test_coins_that_cannot_be_meant_are_refused(line, reason):
    with pytest.raises(Refused, match=reason):
        with_purse().do(line)


def test_coins_that_were_never_listed_are_lost_in_words_as_any_item_is():
    session = with_purse()
    session.do("lose 5 sp")
    assert [loss.text for loss in session.battle.losses] == ["sp ×5"]
    assert session.battle.party == with_purse().battle.party


def test_coins_are_shown_as_sums():
    session = chapel("down foes", foes=[{"name": "Imp", "hp": 1, "items": ["4d1 x 100 gp", "11 sp"]}])
    battle = session.battle
    assert "Loot: 400 gp, 11 sp" in [line.text for line in spoils(battle)]
    assert game_of(battle).display.stat_block(battle, battle.combatants[2]).sections[-1].text == "4d1×100 gp, 11 sp"
