"""The sentences of an ability that no field plays."""

import pytest

from encounters.games import game_of
from encounters.views.gm.narration import narrate
from encounters.views.gm.preview import preview
from encounters.views.players.view import players_json, players_view
from tests.support.fifth import chapel

CURSE = "The target shrinks for 1d4 days."
NEWT = {
    "name": "Newt",
    "count": 2,
    "hp": 9,
    "abilities": [
        {"name": "Multiattack", "multiattack": ["Bite", "Bite"]},
        {"name": "Bite", "attack": 4, "damage": "1", "text": f"It bites. {CURSE}", "unread": CURSE},
        {"name": "Stare", "save": "wis 11", "unread": CURSE},
    ],
}


@pytest.mark.parametrize(
    ("line", "name"),
    [("attack newt* mira", "Bite"), ('use "newt 1" multiattack mira', "Bite"), ('use "newt 1" stare heroes', "Stare")],
)
def test_they_show_once_in_the_preview_and_the_dice_log_and_never_to_players(line, name):
    session = chapel(more_foes=[NEWT])
    assert preview(session.parse(line), session).count(f" · by hand: {CURSE}") == 1
    session.do(line)
    told = [told.text for told in narrate(session.history.steps[-1].events, session.battle)]
    assert [text for text in told if CURSE in text] == [f"{name}, by hand: {CURSE}"]
    assert "shrinks" not in str(players_json(players_view(session.log, 1)))


def test_the_stat_block_marks_them():
    battle = chapel(more_foes=[NEWT]).battle
    texts = {
        part.title: part.text for part in game_of(battle).display.stat_block(battle, battle.combatants[-1]).sections
    }
    assert texts["Bite"].endswith(f"It bites. [by hand] {CURSE}")
    assert texts["Stare"] == f"Wis 11 save. [by hand] {CURSE}"
