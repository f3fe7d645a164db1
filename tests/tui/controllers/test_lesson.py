"""A new user's first ten minutes: the lessons, the first example and the help."""

import pytest

from encounters.campaign.lessons import lesson_of
from encounters.games import FOLDERS, game_named
from encounters.session.session import Session
from tests.support import SCALE
from tests.support.program import Gm, playing


def at_home(**options):
    gm = Gm(**options)
    gm.navigator.go_home()
    return gm


def keys_of(step):
    return "".join(key if len(key) == 1 else f"<{key}>" for key, _ in step.presses)


def learning(game, **options):
    return at_home(**options).type(f"<enter>{game}<enter>")


@pytest.mark.parametrize("game", FOLDERS)
def test_a_lesson_goes_as_it_says_and_leaves_no_log(game):
    gm = learning(game)
    for step in lesson_of(game_named(game)).steps:
        assert step.then in gm.type(keys_of(step)).text
    assert gm.navigator.controller.prompt().coaching.title == "The lesson is over"
    assert gm.type("H").navigator.folder.log_files() == []


@pytest.mark.parametrize("game", FOLDERS)
def test_a_lesson_in_a_campaign_has_its_own_heroes(game, campaign):
    gm = at_home().type(f"learn<enter>{game}<enter>")
    assert [hero.name for hero in gm.session.battle.side("hero")] == ["Mira", "Osric", "Brannoc", "Yeva"]


def test_a_lesson_waits_for_its_key():
    gm = learning("segments").type("x")
    assert ("The lesson is waiting for Space" in gm.text, gm.commands) == (True, [])


def test_a_lesson_can_be_left_or_played_on_alone():
    assert learning("segments").type("<escape><enter>").navigator.controller.context == "home"
    gm = learning("segments").type(" <escape>pde1<enter>")
    assert (gm.commands[-1], gm.navigator.controller.prompt().coaching) == ('hit "Wolf 1" 1', None)
    assert len(gm.type("H").navigator.folder.log_files()) == 1


def test_the_lesson_comes_first_only_until_a_battle_has_been_played():
    assert at_home().navigator.controller.row.name == "Learn to play"
    gm = playing("wolves", "next").type("H")
    assert gm.navigator.controller.row.name == "Hungry Wolves"


@pytest.mark.parametrize("seed", range(12 * SCALE))
def test_the_first_example_shows_the_game_to_one_who_presses_only_what_it_suggests(seed, monkeypatch):
    monkeypatch.setattr("tui.controllers.play.Session", lambda journal, foes: Session(journal, foes, seed))
    gm = at_home().type("first fight<enter>")
    segments = set()
    for _ in range(30):
        if not gm.session.battle.over:
            segments.add(gm.session.battle.segment)
            gm.type("<enter>" if gm.navigator.controller.keyboard.mode else " ")
    battle, events = gm.session.battle, [event for step in gm.session.history.steps for event in step.events]
    assert (len(segments), battle.outcome, bool(battle.loot)) == (5, "victory", True)
    assert {event.segment for event in events if hasattr(event, "armor") and event.who in battle.heroes} == {
        "magic",
        "missiles",
        "brawl",
    }
    assert any(event.fate == "fall" and event.who in battle.heroes for event in events)


def test_the_first_example_is_the_first_on_the_home_screen():
    assert next(row for row in at_home().navigator.controller.rows if row.kind == "example").name == "A First Fight"


@pytest.mark.parametrize("encounter", ["wolves", "chapel"])
def test_help_opens_on_ten_things_that_fit_the_smallest_screen(encounter):
    text = playing(encounter, size=(80, 24)).type("?").text
    assert "Do what comes next" in text and "Quit. Every step is saved already." in text and "e-m" not in text


def test_escape_never_quits():
    assert not at_home().type("<escape><escape>").navigator.finished


def test_replay_of_a_finished_battle_opens_at_its_start():
    assert playing("wolves", "finish").type("R").navigator.controller.position == 0
