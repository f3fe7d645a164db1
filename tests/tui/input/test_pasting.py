"""Pasting a stat block, and finding it again."""

import pytest
from textual.events import Paste

from encounters.campaign.folder import Folder
from tests.support.importing import sample, write
from tests.support.program import Gm, playing

HOB = sample("pdf-2014.txt").replace("\n", "\r")


@pytest.fixture
def gm():
    return playing(write("fight.yaml", "game: 5e\nheroes: [{name: Tam, hp: 9}]\nfoes: [{name: Rat, hp: 1}]"))


@pytest.mark.parametrize("keys", ["n", "", ":add "])
def test_a_pasted_block_is_previewed_and_then_joins(gm, keys):
    gm.type(keys).look().send(Paste(HOB))
    assert "27 HP" in gm.text
    assert gm.text.index("1d8+3 bludgeoning") < gm.text.index("Speed 25 ft.")
    assert (gm.commands, Folder().bestiary_files()) == ([], [])
    gm.type("2<enter>")
    assert gm.commands == ['add "Kettle Hob" 2']
    assert "Kettle Hob" in gm.type("nfey cr 1/2").rows[-3]


def test_a_block_on_one_line_is_one_too_and_a_command_is_not(gm):
    gm.look().send(Paste("note Newt AC 11 HP 3"))
    gm.type("<enter>").send(Paste("Newt AC 11 HP 3"))
    assert gm.type("<enter>").commands == ["note Newt AC 11 HP 3", "add Newt"]


def test_escape_keeps_nothing(gm):
    gm.type("n").look().send(Paste(HOB))
    gm.type("<escape>")
    assert (gm.commands, Folder().bestiary_files(), "27 HP" in gm.text) == ([], [], False)


def test_the_same_block_is_kept_once_and_another_of_its_name_beside_it(gm):
    for text in HOB, HOB, HOB.replace("Points 27", "Points 40"):
        gm.type("n").look().send(Paste(text))
        gm.type("<enter>")
    assert [c.hp for c in gm.session.battle.combatants[2:]] == [27, 27, 40]
    assert [path.stem for path in Folder().bestiary_files()] == ["kettle-hob-imported", "kettle-hob"]


def test_a_block_with_the_name_of_a_bundled_foe_leaves_that_foe_alone(gm):
    bundled = Folder().bestiary(gm.session.game).find("Skeleton")
    for _ in range(2):
        gm.type("n").look().send(Paste("Skeleton AC 11 HP 77"))
        assert "Another foe is called Skeleton, so this one is Skeleton (imported)" in gm.text
        gm.type("<enter>")
    assert [c.hp for c in gm.session.battle.combatants[2:]] == [77, 77]
    assert Folder().bestiary(gm.session.game).find("Skeleton") == bundled
    assert len(Folder().bestiary_files()) == 1


def test_a_name_that_is_taken_during_the_preview_is_not_used(gm):
    gm.type("n").look().send(Paste("Newt AC 11 HP 77"))
    write(Folder().root / "bestiary.yaml", "game: 5e\nfoes: [{name: Newt, hp: 3}]")
    newt = gm.type("<enter>").session.battle.combatants[-1]
    assert (newt.name, newt.hp) == ("Newt (imported)", 77)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Dear\ndiary", "that is no stat block"),
        (HOB + HOB, "that is several stat blocks"),
        (HOB.replace("Hit Points 27 (6d6 + 6)\r", ""), "has no hit points"),
    ],
    ids=["prose", "two", "no hit points"],
)
def test_what_is_not_one_good_block_is_refused(gm, text, reason):
    gm.type("n").look().send(Paste(text))
    assert reason in gm.text.lower()


def test_a_block_of_another_game_is_refused():
    gm = playing("wolves")
    gm.type("n").look().send(Paste(HOB))
    assert "is a foe of the game 5e" in gm.text


@pytest.mark.parametrize("keys", ["", "n"])
def test_a_pasted_block_joins_an_encounter_in_preparation(keys):
    gm = Gm()
    gm.navigator.prepare(write("fight.yaml", "game: 5e\nfoes: [{name: Rat, hp: 1}]"))
    gm.type(keys).look().send(Paste(HOB))
    assert "27 HP" in gm.text
    gm.type("3<enter>nfey cr 1/2 hob<enter>")
    assert gm.navigator.controller.data["foes"][1:] == [{"use": "Kettle Hob", "count": "3"}, {"use": "Kettle Hob"}]


def test_a_name_that_is_pasted_into_a_list_selects_its_first_match():
    gm = Gm()
    gm.navigator.prepare(None)
    gm.type("n<down><down><down>").navigator.paste("ogre")
    assert gm.type("<enter>").navigator.controller.data["foes"] == [{"use": "Ogre"}]
