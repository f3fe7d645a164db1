"""What one look at a crowded, bloody fight must answer."""

import re

import pytest

from tests.support.crowded import FIGHTS
from tests.support.program import playing

SIZES = (80, 24), (120, 36), (200, 55)


def crowded(game, size=(80, 24)):
    encounter, script = FIGHTS[game]
    return playing(encounter, *script, size=size)


def row_of(gm, name):
    return next(row for row in gm.rows if re.match(rf"│.[ ▸•]. {name}", row))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", FIGHTS)
def test_every_hero_shows_wherever_the_cursor_is_and_danger_is_said_in_words(game, size):
    gm = crowded(game, size)
    for _ in range(13):
        rows = {name: row_of(gm, name) for name in ("Mira", "Osric", "Brannoc", "Yeva", "Tam")}
        assert "15 fallen" in gm.text
        gm.type("j")
    assert [bool(re.search("DOWN|DYING", row)) for row in rows.values()] == [False, True, False, False, True]
    assert "LOW" in rows["Brannoc"] and {row[1] for row in rows.values()} == {"▌"}


@pytest.mark.parametrize("game", FIGHTS)
def test_what_does_not_fit_a_row_is_counted_and_is_whole_in_the_stat_block(game):
    gm = crowded(game)
    assert "poisoned 2…+2" in row_of(gm, "Mira")
    assert "prone" in gm.type("/mira<enter><tab>").text


def test_every_bar_is_one_width_and_an_ally_has_a_mark_of_its_own():
    gm = crowded("5e", (120, 50))
    bars = [re.search("[0-9] ([■·]+)", row_of(gm, name))[1] for name in ("Mira", "Brannoc", "Cinder", "Wolf")]
    assert bars == ["■■■■■", "■····", "■■■■·", "■■■■■"]
    assert (row_of(gm, "Wolf")[1], row_of(gm, "Cinder")[1]) == ("+", " ")


def test_the_cursor_passes_the_fallen_as_one_row_and_enter_or_a_click_lists_them():
    gm = crowded("segments", (120, 60)).type("/mira<enter>k")
    assert "Enter lists them" in gm.text and "h Raider 1 " not in gm.text
    assert "▸A Raider 20" in gm.type("k").text
    assert "▸h Raider 1 " in gm.type("j<enter>").text
    assert "h Raider 1 " not in gm.click("15 fallen").text


def test_a_fallen_foe_that_is_picked_shows():
    assert "•h Raider 1 " in crowded("segments").type("hh").text


def test_whoever_is_scrolled_out_of_the_roster_is_named_under_it():
    gm = playing("wolves", size=(80, 24))
    assert "j Old Grey" not in gm.text and "↓1 more: Old Greymuzzle ─╯" in gm.text
    assert "↑3 more: Wolf 1-3 ─╯" in gm.type("nbandit 2<enter>").text
    assert "↑23 more ─╯" in gm.type("nbandit 20<enter>").text


def test_rows_out_of_sight_are_still_counted_while_a_die_is_awaited():
    gm = playing("wolves", size=(80, 24)).type(":dice table<enter>da20<enter>")
    assert re.search("◆ not saved yet  [↑↓][0-9]", gm.text)


def test_the_foe_that_a_hero_aims_at_is_scrolled_into_view():
    gm = playing("wolves", "stance attack", "next", "next", size=(80, 24)).look()
    assert "•j Old Grey" in gm.type("aaj").text


def test_skipped_segments_are_not_ticked():
    assert re.search("✓ Distant +– Magic +▸ MISSILES +Close", crowded("segments").text)


def test_the_order_says_how_many_are_out_of_sight():
    gm = playing("chapel", *(f"add Stranger{letter} hp=1" for letter in "abcdefghij"), "next", size=(80, 24))
    line = gm.rows[2].lower()
    shown = sum(c.name.lower() in line for c in gm.session.battle.roster if "Goblin" not in c.name)
    assert shown + 4 * ("goblin" in line) + int(re.search(r"\+([0-9]+) more", line)[1]) == 19


@pytest.mark.parametrize("size", SIZES)
def test_the_four_panes_keep_their_titles(size):
    text = crowded("segments", size).text
    assert all(title in text for title in ("Segments", "Roster", "Dice log", "Loot"))


def test_a_short_choice_is_a_popup_over_the_battle():
    text = crowded("segments").type(":theme<enter>").text
    assert "Theme" in text and "a Mira" in text


def test_the_stat_block_gives_each_ability_its_key_and_puts_traits_last():
    rows = crowded("segments", (120, 50)).type("/yeva<enter>").text
    assert rows.index("m Mend (3/3)") < rows.index("Keen eyes")


def test_a_heading_in_the_stat_block_stays_above_its_passive_abilities():
    lines = playing("watchtower", size=(120, 50)).type("/wolf<enter>").text.splitlines()
    heading = next(number for number, line in enumerate(lines) if line.startswith("│ Traits"))
    assert "Harry" in lines[heading + 1]
