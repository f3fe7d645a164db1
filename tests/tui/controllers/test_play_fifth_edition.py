"""The fifth-edition game at the keyboard."""

import re
from collections import Counter
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.games.fifth_edition.model.events import Attacked, RechargeRolled, Saved
from tests.support.battles import part_like, state
from tests.support.fifth import CHAPEL, chapel, chapel_file
from tests.support.program import Gm, gmscreen, keys_in, playing
from tui.config import Config

ORDER = "next = 15 10 12 5"


def test_a_round_of_four_heroes_four_goblins_and_a_drake_takes_at_most_77_keys():
    abilities = [
        {"name": "Multiattack", "multiattack": ["Bite", "Claw", "Claw"]},
        {"name": "Bite", "attack": 6, "damage": "1d10+4 piercing plus 1d4 fire"},
        {"name": "Claw", "attack": 6, "damage": "1d6+4 slashing"},
        {"name": "Breath", "save": "dex 13", "damage": "2d6+28 fire", "half": True, "uses": "recharge 5"},
    ]
    # The bonuses and hit points fix the order and who falls, whatever the program rolls.
    foes = [
        {"use": "Goblin", "count": 4, "hp": 60, "initiative": 30},
        {"name": "Drake", "hp": 60, "initiative": 60, "immunities": ["fire"], "abilities": abilities},
    ]
    heroes = [*({"name": name, "hp": 200} for name in ("Mira", "Osric", "Brannoc")), {"name": "Yeva", "hp": 30}]
    gm = playing(chapel_file("round.yaml", heroes=heroes, foes=foes))
    turns = [
        " 19<enter>17<enter>14<enter>11<enter>",
        # The drake's multiattack, and its breath on three heroes.
        "aa<enter>I rbcd<enter>15<enter>12<enter>10<enter>",
        " a@<enter>",
        # The last goblin is paralyzed, and tries its save as this turn ends.
        "ch pa w13<enter>",
        " de7<enter>df7<enter>",
        " s*15d 28fi<enter>",
        " dg7<enter>",
        # Yeva's death save, and then the drake's recharge.
        " 12<enter>",
        " ",
    ]
    keys = keys_in("".join(turns))
    gm.type("".join(turns))
    assert len(keys) <= 77
    now = state(gm.session)
    assert (now["round"], now["turn"], now["Mira"]["initiative"]) == (2, "Drake", 19)
    assert (now["Yeva"]["successes"], now["Drake"]["hp"]) == (1, 60)
    assert now["Goblin 1"]["hp"] in (60 - 7 - 28, 60 - 7 - 14)
    verbs = Counter(command.split()[0] for command in gm.commands)
    assert verbs == {"next": 7, "attack": 2, "use": 1, "hit": 3, "save": 1, "mark": 1}
    events = [event for step in gm.session.history.steps for event in step.events]
    assert sum(isinstance(event, Saved) and event.about == "paralyzed" for event in events) == 1
    assert sum(isinstance(event, Attacked) for event in events) == 3 + 4
    assert sum(isinstance(event, RechargeRolled) for event in events) == 1


def test_a_number_is_the_total_of_an_initiative_or_a_save_and_the_face_of_a_death_save():
    gm = playing(CHAPEL).type(" ")
    assert "Mira's initiative:" in gm.text
    gm.type("27<enter>-1<enter>:mark osric restrained +5<enter>Ierb<enter>")
    assert "Osric's Dexterity save, DC 13, with disadvantage: restrained:" in gm.text
    gm.type("12<enter>:set osric hp 0<enter>:end truce<enter> 20<enter>")
    saved = next(event for event in gm.session.history.steps[2].events if isinstance(event, Saved))
    assert (saved.roll.total, saved.made) == (12, False)
    assert [state(gm.session)[name]["initiative"] for name in ("Mira", "Osric")] == [27, -1]
    assert state(gm.session)["Osric"]["hp"] == 1


def test_at_the_table_a_number_for_a_foe_is_its_face():
    gm = playing(CHAPEL, config=Config(dice="table")).type("g*<enter>10<enter>5<enter>")
    assert state(gm.session)["Raider 1"]["initiative"] == 12


def test_an_announced_total_stays_one_when_its_step_is_edited():
    gm = playing(CHAPEL).type(" 27<enter>9<enter>E<enter>")
    assert "amend 1 next = t27 t9" in gm.text
    assert state(gm.type("<backspace>8<enter>").session)["order"][0] == "Mira"
    assert state(gm.session)["Osric"]["initiative"] == 8


def test_one_key_spends_a_legendary_resistance_and_plays_the_step_again():
    gm = playing(chapel_file("a.yaml", [{"use": "Cinder Dragon"}])).type("scf15co 20 cold = 20 1<enter>")
    assert "Dragon failed a save. ! makes it, by legendary resistance (3 left)." in " ".join(gm.text.split())
    after = {"Raider 1": {"hp": 1}, "Cinder Dragon": {"hp": 197, "counters": {"legendary resistance": 2}}}
    assert part_like(state(gm.type("!").session), after) == after
    assert "Said late" in gm.type("!").text
    gm.type("<escape>")
    assert state(gm.type("u").session)["Cinder Dragon"]["hp"] == 187


def test_the_cursor_follows_the_turn_and_moves_its_row_in_the_order():
    gm = playing(CHAPEL, ORDER).type(" >")
    assert state(gm.session)["order"] == ["Mira", "Raider 2", "Raider 1", "Osric", "Drake"]
    assert "▸c Raider 1" in gm.text
    assert "Hatchet  +4, 1d6+2 slashing" in gm.text


def test_a_resumed_battle_has_the_cursor_on_the_turn():
    chapel(ORDER, "next", log="a.jsonl").journal.close()
    gm = Gm()
    gm.navigator.resume(Path("a.jsonl"))
    assert gm.type("aa<enter>").commands[-1] == 'attack "Raider 1" Mira'


def test_the_tracker_says_what_the_next_turn_will_bring():
    lines = ["use drake breath mira = 1 1 1 1 1 1 20", "use drake tail mira = 1", "mark drake burning 1 1d4"]
    gm = playing(CHAPEL, *lines, ORDER, "next", "next", size=(160, 45))
    assert "Drake's turn: legendary refills, burning deals 1d4, burning ends and Breath may recharge." in gm.text
    assert "e Drake: 1 legendary use left" in gm.text


def test_it_warns_before_the_incapacitated_act():
    gm = playing(CHAPEL, ORDER, "mark raider1 stunned").type(" aca<enter>")
    assert "Raider 1 is stunned, and cannot act. Enter again does it." in gm.text
    assert gm.type("<enter>").commands[-1] == 'attack "Raider 1" Mira'


def test_keys_for_advantage_and_for_dodging():
    gm = playing(CHAPEL, ORDER).type("c dod<enter>aca+<enter>ada-<enter>")
    assert gm.commands[1:] == [
        "mark Mira dodging",
        'attack "Raider 1" Mira adv',
        'attack "Raider 2" Mira dis',
    ]


@pytest.mark.parametrize("keys", [":write Again<enter>", "<ctrl+s>Again<enter>"])
def test_the_roster_is_saved_by_another_word_than_save(keys):
    gm = playing(CHAPEL).type(":save foes wis 9<enter>").type(keys)
    assert gm.commands == ["save foes wis 9"]
    assert gmscreen("run", "again", "--json").json["game"] == "5e"


def test_the_cursor_stays_with_the_turn_when_someone_arrives():
    gm = playing(CHAPEL, ORDER).type(" nogre<enter>")
    assert gm.type("aa<enter>").commands[-1] == 'attack "Raider 1" Mira'


def test_enter_in_a_menu_takes_the_first_thing_that_does_something():
    abilities = [{"name": "Keen nose", "text": "It smells fear."}, {"name": "Bite", "attack": 4, "damage": "1d6"}]
    gm = playing(chapel_file("a.yaml", [{"name": "Hound", "hp": 9, "abilities": abilities}]))
    assert gm.type("If<enter>a<enter>").commands == ["use Hound Bite Mira"]


def test_a_long_preview_is_shown_to_its_end_at_80_columns():
    gm = playing(chapel_file("a.yaml", [{"use": "Cinder Dragon"}, {"use": "Ogre"}]), size=(80, 24))
    assert "immune to fire)" in " ".join(" ".join(gm.type("s* d15 8d6 fire").rows[-4:]).split())


def test_the_players_see_like_foes_in_a_row_as_one_entry():
    session = chapel(ORDER)
    phases = session.game.display.public_tracker(session.battle).phases
    assert [phase.name for phase in phases] == ["Mira", "Raider 1-2", "Osric", "Drake"]


@pytest.mark.parametrize("keys", ["Aa<enter>", "ac-ea<enter>"])
def test_a_group_picked_by_keys_passes_over_those_who_cannot_act(keys):
    gm = playing(CHAPEL, "mark raider1 stunned").type(keys)
    assert gm.commands[-1] == 'attack "Raider 2",Drake Mira'


def test_one_who_cannot_act_is_warned_of_when_picked_alone_or_when_nobody_else_can():
    assert "cannot act" in playing(CHAPEL, "mark raider1 stunned").type("acda<enter>").text
    assert "cannot act" in playing(CHAPEL, "mark foes stunned").type("Aa<enter>").text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("s*w15", "Space ends the letters"),
        ("s*w15<enter>", "Space ends the letters"),
        ("de7 sl 3 fi", "join parts with plus"),
        ("de7 sl plus 3 fi", "Drake takes 7"),
        ("Aa", "\n attack foes → Mira"),
        ("ca bless +1d4<enter>", "Mira is blessed +1d4"),
    ],
)
def test_the_prompt_says_what_to_do(keys, words):
    assert words in playing(CHAPEL).type(keys).text


def test_the_end_of_a_condition_on_the_dead_is_not_told():
    lines = "mark raider1 paralyzed by=mira", "mark raider2,osric slowed 9", "down raider1", "concentrate mira"
    gm = playing(CHAPEL, *lines, "surrender foes", "rest long")
    assert "Osric is no longer slowed" in gm.text
    assert not re.search("Raider . is no longer", gm.text)
    assert not any(c.conditions for c in gm.session.battle.roster)


def test_an_amendment_shows_that_the_old_command_is_cut():
    gm = playing(chapel_file("a.yaml", foes=[{"name": "Hobgoblin Captain", "count": 5, "hp": 99}]), "hit c-g 1")
    assert re.search("Takes out step 1, hit .*Captain 2.*…", gm.type(":amend 1 drop").text)


def test_a_recap_has_its_logs_tag_and_one_turning_point_for_a_surrender():
    playing(CHAPEL, "surrender foes").type("W")
    (log,), (recap,) = Folder().log_files(), Folder().root.glob("recaps/*.md")
    assert recap.stem == log.stem
    for text in (path.read_text(encoding="utf-8") for path in recap.parent.iterdir()):
        assert "Raider 1, Raider 2 and Drake surrender" in text and "surrenders" not in text


def test_an_ability_that_is_paid_from_a_counter_of_its_own_name_shows_what_is_left():
    abilities = [{"name": "Blink", "cost": "1 Blink"}, {"name": "Ward", "cost": "1 Blink"}]
    gm = playing(chapel_file("a.yaml", [{"name": "Hound", "hp": 9, "counters": {"Blink": 3}, "abilities": abilities}]))
    assert "b Blink 3/3" in gm.type("If").text
    assert "w Ward 1 Blink" in gm.text
