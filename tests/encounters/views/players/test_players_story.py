"""Players are told of each change that they can see, and of nothing more."""

from pathlib import Path

import pytest

from encounters.session.following import Follower
from encounters.views.players.story import Story
from encounters.views.players.view import Watcher, players_tables, players_view
from tests.support.battles import ford
from tests.support.fifth import chapel


def last_step(session):
    count = len(session.history.steps)
    return Story(session.log, count).lines(count)


@pytest.mark.parametrize(
    ("battle", "lines", "told"),
    [
        (ford, ["set mira agility 1"], ["Mira is set to agi 1, end 6, active"]),
        (ford, ["set mira brawl 5"], ["Mira's brawl: 5"]),
        (ford, ["set chief agility 1"], ["Chief is now winded"]),
        (ford, ["set chief endurance 3/9"], ["Chief is now hurt"]),
        (ford, ["set chief status down"], ["Chief is now down"]),
        (ford, ["set chief status left"], ["Chief has left"]),
        (ford, ["set chief agility 1", "set chief agility 0"], []),
        (ford, ["set chief armor 5"], []),
        (ford, ["hide chief", "set chief agility 1"], []),
        (ford, ["remove chief"], ["Chief is no longer in the battle"]),
        (ford, ["hide chief", "remove chief"], []),
        (ford, ["mark mira distracted secret=yes", "end heroes_fled"], ["THE HEROES FLED"]),
        (ford, ["xp mira 3"], ["Mira gains 3 XP"]),
        (ford, ["hit chief 0"], []),
        (ford, ["hit mira 0"], []),
        (ford, ["end truce", "reopen"], ["The ending is taken back", "Round 2: the battle resumes"]),
        (
            ford,
            ["down chief", "end victory", "reopen"],
            ["The ending is taken back, with its XP", "Round 2: the battle resumes"],
        ),
        (ford, ["end defeat", "reopen"], ["The ending is taken back, with its price", "Round 2: the battle resumes"]),
        (chapel, ["set mira hp 3"], ["Mira is set to 3 HP"]),
        (chapel, ["set mira ac 17"], ["Mira's ac: 17"]),
        (chapel, ["set drake hp 3"], ["Drake is now bloodied"]),
        (chapel, ["set drake status dead"], ["Drake is now dead"]),
        (chapel, ["set drake ac 17"], []),
        (chapel, ["temp drake 9"], []),
        (chapel, ["remove drake"], ["Drake is no longer in the battle"]),
        (chapel, ["xp mira 3"], ["Mira gains 3 XP"]),
        (chapel, ["hit drake 0"], []),
        (chapel, ["hit drake 9 fire"], ["Drake takes no damage"]),
        (chapel, ["down mira", "hit mira 1"], ["Mira takes 1 → dying (death saves: 0 made, 1 failed)"]),
        (chapel, ["add Wolf 2 by=osric"], ["Osric summons Wolf 1 and Wolf 2", "Osric is concentrating"]),
        (ford, ["add wolf hidden=yes", "down c,d,e", "extend"], ["Round 2"]),
        (chapel, ["hit mira 0"], ["Mira takes no damage"]),
        (chapel, ["down drake", "end victory", "reopen"], ["The ending is taken back, with its XP"]),
    ],
)
def test_what_players_are_told(battle, lines, told):
    assert [line.text for line in last_step(battle(*lines))] == told


@pytest.mark.parametrize(
    ("secret", "lines"),
    [
        ("mark mira cursed -2", ["goto brawl", "attack mira chief = 1 6"]),
        ("mark mira cursed 9 -2", ["challenge mira brawl 0 = 6 1"]),
        ("mark mira cursed 9 +2", ["maneuver mira = 6 1"]),
        ("mark mira cursed 9 +1", ["hit mira 11 = 6 1"]),
        # It ends in the very step in which it bears on the roll.
        ("mark mira cursed 1 +1", ["mark mira burning 1 damage=11", "extend = 6 1"]),
    ],
)
def test_a_roll_under_a_secret_modifier_reads_as_one_under_none(secret, lines):
    plain, cursed = last_step(ford(*lines)), last_step(ford(f"{secret} secret=yes", *lines))
    assert any(line.working for line in plain)
    assert cursed == plain


def test_a_foe_that_is_renamed_to_its_alias_never_had_another_name():
    vampire = {"name": "Vampire", "alias": "Stranger", "agility": 5, "endurance": 5}
    session = ford("hit vampire 1", "set c name Stranger", foes=[vampire])
    assert [line.text for line in players_view(session.log, 2).log] == ["Stranger is hit"]


@pytest.mark.parametrize("battle", [ford, chapel])
@pytest.mark.parametrize("lines", [["set mira status dead"], ["set mira status down", "heal mira 5"]])
def test_a_death_by_hand_and_a_rise_by_healing_are_turning_points(battle, lines):
    assert last_step(battle(*lines))[0].turning


def test_players_see_shapes_summons_and_hazards_but_no_secret_of_them():
    lines = "shape osric Bear", "shape drake Bear", "add Lair hazard=20", "add Wolf by=raider1"
    session = chapel(*lines, "add Bear by=raider2", "hide raider2")
    rows = {row[0]: row[-1] for row in players_tables(players_view(session.log, 6))[1]}
    assert "Bear shape" in rows["Osric"]
    assert [rows[name] for name in ("Drake", "Lair", "Wolf", "Bear")] == [
        "unhurt, in another shape",
        "hazard",
        "unhurt, summoned by Raider 1",
        "unhurt",
    ]


def test_a_hero_sees_their_death_saves_and_temporary_hit_points():
    session = chapel("down mira", "hit mira 1", "temp osric 5")
    rows = players_tables(players_view(session.log, 3))[1]
    assert (rows[1][-1], rows[2][-1]) == ("dying, death saves: 0 made, 1 failed, prone", "unhurt, 5 temp")


@pytest.mark.parametrize("battle", [ford, chapel])
def test_a_watcher_says_that_something_was_taken_back_but_not_what(battle):
    session, watcher = battle(log="a.jsonl"), Watcher(Follower(Path("a.jsonl"), Path("logs")))

    def after(line):
        session.do(line)
        watcher.poll()
        return [told.text for told in watcher.view.log]

    assert after("mark mira lucky") == ["Mira is lucky"]
    assert after("note x") == after("undo") == ["Mira is lucky"]
    assert after("mark mira doomed") == ["Mira is lucky", "Mira is doomed"]
    assert after("undo") == after("note x") == ["Mira is lucky", "The GM takes a step back"]
    assert after("amend 1 mark osric lucky") == ["Osric is lucky", "The GM corrects an earlier step"]
    assert after("give Rope") == ["Osric is lucky", "The party gains Rope"]
    session.journal.close()
