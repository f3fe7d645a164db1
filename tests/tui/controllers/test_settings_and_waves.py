"""The campaign's settings and an encounter's waves, on their forms."""

from pathlib import Path

import pytest
import yaml

from tests.support.campaigns import CAMPAIGN, fight, party
from tests.support.program import Gm, gmscreen

pytestmark = pytest.mark.usefixtures("campaign")


def settings():
    gm = Gm()
    gm.navigator.go_home()
    return gm.type("settings<enter>")


def go_to(gm, *place):
    gm.navigator.controller.form.select(place)
    return gm


def test_a_setting_is_written_to_the_file_and_undone():
    gm = go_to(settings(), "on_defeat").type("<enter>supplies<enter>")
    go_to(gm, "extended").type("<enter>")
    assert Path("campaign.yaml").read_text() == f"{CAMPAIGN}on_defeat: supplies\nextended: yes\n"
    gm.type("uu")
    assert Path("campaign.yaml").read_text() == CAMPAIGN


def test_a_new_usable_item_works_at_once_and_after_the_screen_is_closed():
    party("give Antidote x2", "mark heroes cursed lasting=yes")
    gm = go_to(settings(), "usables").type("<enter>Antidote<enter>")
    go_to(gm, "usables", 0, "cure").type("<enter>cursed<enter><escape><escape>:use mira antidote<enter>")
    gm.navigator.close()
    now = party("use osric antidote")
    assert (now["Mira"]["conditions"], now["Osric"]["conditions"], now["items"]) == ([], [], {})


def test_a_wave_is_prepared_on_the_screen_and_is_no_encounter():
    gm = Gm()
    gm.navigator.prepare(Path("encounters/ford.YML"))
    go_to(gm, "waves").type("<enter>Reserves<enter>wolf 2<enter>+ngoblin<enter>s")
    waves = yaml.safe_load(Path("encounters/ford.YML").read_text())["waves"]
    assert waves == {"Reserves": [{"use": "Wolf", "count": 3}, {"use": "Goblin"}]}
    assert "Wave: Reserves" in gm.text
    assert "Reserves" not in [row.name for row in gm.type("<escape>").navigator.controller.rows]
    assert "Wolf 3" in gm.type("<enter>nwave<enter>").text


def test_odds_sets_the_fight_with_its_waves_beside_the_fight_without():
    with Path("encounters/ford.YML").open("a") as file:
        file.write("waves: {reserves: [9 Ogre]}\n")
    assert "With every wave: " in gmscreen("odds", "ford", "-n", 40, "--seed", 1).out
    figures = gmscreen("odds", "ford", "-n", 40, "--seed", 1, "--json").json
    assert figures["with_waves"]["outcomes"]["defeat"] > figures["outcomes"].get("defeat", 0)


def test_a_defeat_takes_only_what_a_hero_has_left():
    party("split money")
    fight("paused", "note x")
    party("buy 15 Rope by mira")
    fight("paused", "end defeat")
    assert [hero["money"] for hero in party()["heroes"]] == [0, 0]
