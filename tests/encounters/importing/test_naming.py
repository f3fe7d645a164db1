"""An import never takes the name of a different foe."""

import cProfile
from contextlib import suppress
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.games import game_named
from encounters.model import limits
from encounters.session.places import data_folder
from tests.support.importing import own_foes, write
from tests.support.program import gmscreen

SKELETON = "Name,HP\nSkeleton,13"
CRYPT = "game: 5e\nheroes: [{name: Tam, hp: 9}]\nfoes: [4 Skeleton]"


def imported(text, *options):
    ran = gmscreen("import", "-", *options, stdin=text)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def own(folder=None):
    return {block.name: block.stats.hp for block in own_foes(folder=folder).values()}


@pytest.mark.parametrize("name", ["Skeleton", "SKÉLE-TON"])
def test_an_encounter_pays_what_it_did(name):
    write("crypt.yaml", CRYPT)
    assert f"another has the name: {name} (imported)." in imported(f"Name,HP\n{name},13")
    assert gmscreen("run", "crypt.yaml", "--json", stdin="hit foes 99").json["combatants"][0]["xp"] == 200


@pytest.mark.parametrize(("game", "headings", "cells"), [("5e", "HP", "1"), ("segments", "Agility,Endurance", "1,1")])
def test_no_bundled_foe_changes_nor_one_that_builds_on_it(game, headings, cells):
    game = game_named(game)
    first = next(iter(Folder().bestiary(game).blocks.values()))
    write(Folder().root / "bestiary" / "zoo.yaml", f"game: {game.name}\nfoes: [{{name: Heir, use: {first.name}}}]")
    before = Folder().bestiary(game).blocks
    imported(f"Name,{headings}\n" + "".join(f"{block.name},{cells}\n" for block in before.values()))
    after = Folder().bestiary(game).blocks
    assert ({key: after[key] for key in before}, len(after)) == (before, 2 * len(before))


def test_the_new_name_works_in_a_file_and_in_a_command():
    imported("Name,HP\nSkeleton,77")
    write("crypt.yaml", CRYPT.replace("4 Skeleton", "Skeleton (imported) x2"))
    ran = gmscreen("run", "crypt.yaml", "--json", stdin="add skeleton (imported)\nadd skeleton")
    assert [c["hp"] == 77 for c in ran.json["combatants"][1:]] == [True, True, True, False]


def test_the_same_foe_comes_in_once_and_each_other_beside_it():
    rows = "Name,HP\nSkeleton,1\nSkeleton,2\nSkeleton,1\nNewt,3\nNewt,4\nNewt,3"
    imported(rows)
    expected = {"Skeleton (imported)": 1, "Skeleton (variant 2)": 2, "Newt": 3, "Newt (variant 2)": 4}
    assert own() == expected
    assert "Imported 0 monsters" in imported(rows)
    imported("Name,HP\nSkeleton,5\nNewt,6")
    assert own() == expected | {"Skeleton (variant 3)": 5, "Newt (imported)": 6}


def test_a_bracket_fits_on_the_longest_name():
    name = "N" * limits.NAME_LENGTH
    for _ in range(2):
        imported(f"Name,HP\n{name},1\n{name},2\n{name},3")
    assert sorted(own().values()) == [1, 2, 3]
    assert gmscreen("check", *Folder().bestiary_files()).status == 0


def test_outside_a_bestiary_names_are_kept():
    assert "Renamed" not in imported(SKELETON, "-o", "out.yaml")
    assert "name: Skeleton\n" in Path("out.yaml").read_text()


@pytest.mark.parametrize("output", ["bestiary.yaml", "bestiary/undead/new.yaml"])
def test_names_are_not_kept_in_the_bestiary_of_a_folder_that_is_not_this_one(output):
    write("campaign.yaml", "game: 5e\nheroes: [{name: Tam, hp: 9}]")
    other = write("../other/campaign.yaml", "game: 5e\nheroes: [{name: Tam, hp: 9}]").parent
    for root in other, data_folder():
        imported(SKELETON, "-o", root / output)
        assert "name: Skeleton (imported)\n" in (root / output).read_text()


@pytest.mark.parametrize("output", ["shelf/new.yaml", "game/bestiary/linked/new.yaml"])
def test_nor_in_a_folder_that_is_linked_into_a_bestiary(output):
    game = write("game/campaign.yaml", "game: 5e\nheroes: [{name: Tam, hp: 9}]").parent
    Path("shelf").mkdir()
    root = game if output.startswith("game") else data_folder()
    (root / "bestiary").mkdir(parents=True)
    link = root / "bestiary" / "linked"
    with suppress(OSError):
        link.symlink_to(Path("shelf").resolve(), target_is_directory=True)
    if not link.exists():
        pytest.skip("links cannot be made here")
    imported(SKELETON, "-o", output)
    assert own(Folder(root)) == {"Skeleton (imported)": 13}


def test_the_work_for_rows_of_one_name_grows_in_step_with_their_number():
    def calls(name, rows):
        with cProfile.Profile() as profile:
            imported("Name,HP\n" + "".join(f"{name},{hp}\n" for hp in range(1, rows + 1)), "-o", f"{name}.yaml")
        return sum(entry.callcount for entry in profile.getstats())

    imported("Name,HP\nToad,1", "-o", "warm.yaml")
    assert calls("Newt", 400) < 5 * calls("Eft", 100)
