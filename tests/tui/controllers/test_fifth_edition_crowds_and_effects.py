"""Crowds, effects and shapes of the fifth-edition game, at the keyboard."""

import re
from pathlib import Path

from tests.support import FIXTURES
from tests.support.battles import part_like, state
from tests.support.fifth import CHAPEL, chapel_file
from tests.support.program import Gm, keys_in, playing
from tui.input.keymap import Keymap

CRYPT = FIXTURES / "crypt.yaml"
KOBOLDS_FIRST = ":next = 1 1 1 20 1 1 1<enter>"


def words(gm):
    return " ".join(gm.text.split())


def test_twenty_kobolds_attack_the_party_and_their_turn_passes_in_4_keys():
    dagger = {"name": "Dagger", "attack": 4, "damage": "1d4+2 piercing"}
    foes = [{"name": "Kobold", "count": 20, "hp": 5, "abilities": [dagger]}]
    heroes = [{"name": name, "hp": 200} for name in ("Mira", "Osric", "Brannoc", "Yeva", "Tam")]
    gm = playing(chapel_file("warren.yaml", heroes=heroes, foes=foes)).type(":next = 5 4 3 2 1 20<enter>")
    keys = "a@<enter> "
    assert "to hit: Mira ×4 75% · Osric ×4 75%" in words(gm.type(keys[:2]))
    gm.type(keys[2:])
    attacks = [event for event in gm.session.history.steps[1].events if type(event).__name__ == "Attacked"]
    assert len(keys_in(keys)) == 4
    assert len({attack.who for attack in attacks}) == 20
    assert sorted(attack.target for attack in attacks) == sorted([0, 1, 2, 3, 4] * 4)
    assert state(gm.session)["turn"] == "Mira"


def test_a_barbarian_rages_in_7_keys():
    keys = "ca rag<enter>"
    gm = playing(CHAPEL).type(keys).type("da9sl<enter>")
    mira = state(gm.session)["Mira"]
    assert len(keys_in(keys)) == 7
    assert (mira["conditions"], mira["max_hp"] - mira["hp"]) == (["raging"], 4)


def test_a_druid_becomes_a_bear_in_at_most_12_keys_and_has_its_attacks():
    keys = "Fb bear k<enter>"
    gm = playing(CHAPEL).type(keys).type("abc<enter><tab>")
    bear = {"Osric": {"shape": "Bear", "ac": 11, "temp": 0}}
    assert len(keys_in(keys)) <= 12
    assert part_like(state(gm.session), bear) == bear
    assert "Osric's Bite" in gm.text


def test_the_cursor_moves_on_in_a_group_and_the_rest_attack_together():
    gm = playing(CRYPT).type(KOBOLDS_FIRST).type("aa<enter>ab<enter>a@<enter>")
    assert gm.commands[1:] == ['attack "Kobold 1" Mira', 'attack "Kobold 2" Osric', 'attack "Kobold 3" heroes']


def test_those_of_a_group_who_cannot_act_are_left_out():
    gm = playing(CRYPT, "mark kobold2 stunned").type(KOBOLDS_FIRST).type("a@<enter>")
    assert gm.commands[-1] == 'attack "Kobold 1","Kobold 3" heroes'


def test_the_preview_says_what_a_condition_will_do():
    gm = playing(CRYPT).type("cb shi")
    assert "+5 AC until Osric's next turn" in words(gm)
    assert "+2 AC, +2 on Dex saves" in words(gm.type("<escape>").type("cb half c"))


def test_the_preview_reminds_of_traits_and_gives_a_zombies_odds():
    gm = playing(CRYPT, "add wolf", "add kiln").type("aja")
    assert "Harry: It attacks with advantage" in words(gm)
    assert "Glowing shell: Whoever hits it" in words(gm.type("<escape>").type("dk3"))
    assert "80% to drop, or 1 HP on a Con 20 save" in words(gm.type("<escape>").type("dh15"))


def test_a_heros_check_is_an_announced_total():
    gm = playing(CRYPT).type("xa perc 12<enter>")
    assert "Mira's Perception check, DC 12:" in gm.text
    assert "Mira makes the Perception check" in gm.type("23<enter>").text


def test_a_narrow_row_keeps_an_escape_dc_and_a_level():
    gm = playing(CRYPT, "mark mira grappled from=bear escape=14", "mark osric exhaustion 2", size=(80, 24))
    roster = "\n".join(row for row in gm.rows if "/" in row)
    assert "grappled DC 14" in roster
    assert "exhaustion 2" in roster


def test_no_two_actions_share_a_key():
    assert Keymap({}, "5e").clashes == []


def test_a_hazard_is_prepared_with_no_hit_points():
    Path("campaign.yaml").write_text("id: test\ngame: 5e\nheroes: [{name: Mira, hp: 30}]\n")
    gm = Gm()
    gm.navigator.go_home()
    gm.type("<ctrl+n>nOld Lair hazard=20<enter>")
    (lair,) = gm.navigator.controller.battle.side("foe")
    assert (lair.name, lair.initiative, lair.in_reach) == ("Old Lair", 20, False)


def test_the_stat_block_gives_each_spell_that_can_be_cast_the_key_that_casts_it():
    heroes = [{"name": "Mira", "hp": 200}]
    gm = playing(chapel_file("shrine.yaml", heroes=heroes, foes=[{"use": "Ash Priest"}])).type(":next = 1 20<enter>")
    key = re.search(r"\b(\w) Scorching Ray", gm.type("<tab>").text)[1]
    gm.type("<escape>" + f"Ib{key}a<enter>" * 2)
    assert gm.commands[1:] == ['cast "Ash Priest" "Scorching Ray" Mira'] * 2
    text = gm.type("<tab>").text
    assert "Scorching Ray" in text
    assert f"{key} Scorching Ray" not in text


def test_one_who_falls_to_a_blow_that_knocks_down_is_told_prone_once():
    assert playing("chapel", "hit osric 16", "use drake claw osric = 19 1").text.count("Osric is prone") == 1
