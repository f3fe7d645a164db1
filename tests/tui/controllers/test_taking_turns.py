"""In the segment game, the screen sees that every hero gets their attack."""

from tests.support import FORD
from tests.support.battles import ford_file
from tests.support.program import playing


def in_brawl(*lines):
    return playing(FORD, "stance attack", "goto close", *lines).type(" ")


def cursor(gm):
    controller = gm.navigator.controller
    return controller.battle.combatants[controller.cursor.id].name


def test_the_cursor_goes_from_hero_to_hero():
    gm = in_brawl()
    assert cursor(gm) == "Mira"
    assert cursor(gm.type("a<enter>")) == "Osric"
    assert gm.type("a<enter>").commands[-2:] == ["attack Mira", "attack Osric"]
    assert "Osric has attacked already" in gm.type("a").text


def test_the_cursor_comes_back_for_a_hero_who_was_left_out():
    assert cursor(in_brawl().type("ab<enter>")) == "Mira"


def test_space_offers_the_heroes_attacks_with_the_foes():
    gm = in_brawl().type(" ")
    assert "Yet to strike: Mira, Osric, Bandit 1" in gm.text
    assert gm.type("<enter>").commands[-1] == "attack heroes,foes"
    assert in_brawl().type(" Z").commands[-1] == "attack heroes"


def test_space_offers_the_heroes_attacks_once_the_foes_have_made_theirs():
    gm = playing(FORD, "stance wait", "goto brawl").type(" ")
    assert "Yet to strike: Mira and Osric." in gm.text and "would start the fight" in gm.text
    assert gm.type("<enter>").commands[-1] == "attack heroes"


def test_a_fight_that_only_a_hidden_foe_keeps_open_says_so_at_the_first_space():
    foes = [
        {"name": "Rat", "agility": 1, "endurance": 1},
        {"name": "Lurker", "agility": 1, "endurance": 1, "hidden": True},
    ]
    ford_file("lurker.yaml", foes=foes)
    gm = playing("lurker.yaml", "down rat")
    assert "only hidden foes are left" in gm.text
    assert "only because of Lurker" in gm.type(" ").text
    assert not gm.type("<enter>").session.battle.lurking
    assert playing("lurker.yaml", "down rat").type(" x").session.battle.round == 2


def test_sway_says_which_way_each_ability_pushes():
    gm = playing(FORD, "react = 1 1").type("sa ")
    assert "interact: toward attack; leadership: toward flight" in gm.text
    assert "Leadership pushes the foes toward fleeing: flee" in gm.type("l").text
