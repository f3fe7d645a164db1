"""The GM screen, as stories told in keys."""

import threading
from string import ascii_lowercase

import pytest

from tests.support import FORD
from tests.support.battles import ford_file, state
from tests.support.program import ACTIONS, keys_in, playing


def crowd(rows=26):
    return ford_file("crowd.yaml", foes=[{"name": "Orc", "count": rows - 2, "agility": 4, "endurance": 9}])


@pytest.mark.parametrize("row", range(26))
def test_the_keystroke_table_holds_on_any_row(row):
    gm = playing(crowd(), "goto brawl")
    x, y, z = (ascii_lowercase[(row + n) % 26] for n in (0, 9, 17))
    rival = "z" if row < 2 else "a"
    one, two, three, foe = (f"#{ascii_lowercase.index(letter) + 1}" for letter in (x, y, z, rival))
    jobs = [
        (f"d{x}7<enter>", 4, f"hit {one} 7"),
        (f"d{x}{y}{z}7<enter>", 6, f"hit {one},{two},{three} 7"),
        (f"a{x}{rival}<enter>", 4, f"attack {one} {foe}"),
        ("A<enter>", 2, "attack foes"),
        (f"c{x} p<enter>", 5, f"mark {one} prone"),
        ("nban 4<enter>", 7, "add Bandit 4"),
    ]
    before = gm.session.battle
    for typed, most, command in jobs:
        assert len(keys_in(typed)) <= most
        meant = gm.session.do(command).command
        gm.session.do("undo")
        assert gm.type(typed).commands == ["goto brawl", meant]
        gm.type("<escape>u")
        assert gm.session.battle == before
    assert gm.type("u ").commands == ["next"]


def test_the_four_panes_say_what_is_going_on():
    gm = playing(FORD, size=(80, 24))
    assert "Space: roll the reaction (flee 8%, wait 8%, attack 83%)" in gm.text
    gm.type(":next = 3 3<enter>  naac= 6 3<enter>")
    for words in "▸ MISSILES", "Foes: attack (+3)", "5+{6} vs 3+{3} = +5", "Loot: 1 XP each", "2† down", "✓ 4/4":
        assert words in gm.text
    assert "1: Axe  2: Map  3: 25 ¤" in gm.type("/chief<enter><tab>").text


@pytest.mark.parametrize(
    ("typed", "preview"),
    [
        ("dde2", "Bandit 2 → 0/1 1/2 · Chief → 0/2 4/4"),
        ("ac", "Mira → Bandit 1: 58% to hurt, 17% to down"),
        ("ma", "Mira rolls: back 28%, repeat 14%, on 58%"),
        (":hit foes 9", "Victory"),
        (":amend 1 hit a 3", "Mira: agility 4 → 1"),
    ],
)
def test_the_effect_is_previewed_and_escape_backs_out(typed, preview):
    gm = playing(FORD, "goto brawl").type(typed)
    assert preview in gm.text
    assert preview not in gm.type("<escape>").text
    assert gm.commands == ["goto brawl"]


def test_a_run_of_spaces_never_wins_a_battle():
    gm = playing(FORD, "stance attack", "goto close").type(" " * 30 + "." * 3)
    assert (gm.session.battle.segment, gm.session.battle.outcome) == ("brawl", None)
    assert "Yet to strike: Mira, Osric, Bandit 1, Bandit 2 and Chief" in gm.text
    assert gm.type("A   f").commands[-2:] == ["attack foes", "finish"]
    assert "Mira and Osric: 6 XP each" in gm.text and "2 normal × 1 + 1 elite × 4 (3, +1 for tier)" in gm.text


def test_a_refusal_keeps_the_text_for_fixing():
    gm = playing(FORD).type(":hit band 3<enter>")
    assert ":hit band 3" in gm.text and "could be Bandit 1 or Bandit 2" in gm.text
    assert gm.type("<left><left>it2<enter>").commands == ['hit "Bandit 2" 3']


def test_a_letter_that_nobody_has_never_falls_back_on_the_cursor():
    assert playing(FORD).type("dz7<enter>").commands == []


def test_completion_history_repeat_and_editing():
    gm = playing(FORD).type(":hi<tab><tab><tab><ctrl+u>hit ba<tab><tab> 1<enter>.")
    gm.type(":<up><ctrl+a><delete><delete><delete>heal<ctrl+e><ctrl+w>2<enter>")
    assert gm.commands == ['hit "Bandit 2" 1', 'hit "Bandit 2" 1', 'heal "Bandit 2" 2']


def test_a_paste_never_runs_as_keys():
    gm = playing(FORD)
    gm.navigator.paste("hit a 1\r\n# comment\nhit b 2\nquite wrong\n")
    assert (gm.commands, ":hit a 1" in gm.text) == ([], True)
    assert gm.type("<enter><enter><escape>").commands == ["hit Mira 1", "hit Osric 2"]
    assert not gm.navigator.finished and "quite" not in gm.text


def test_conditions_offer_the_used_count_down_and_announce_their_end():
    gm = playing(FORD).type("cc on fire 1 -1<enter>cd on<enter>")
    assert "on fire -1 (1)" in gm.text
    assert "Bandit 1 is no longer on fire" in gm.type("x<enter>").text
    assert gm.type("Cd<enter>").commands[-1] == 'unmark "Bandit 2" "on fire"'


def test_physical_dice_name_the_roller_and_take_a_face_a_total_or_nothing():
    gm = playing(FORD, "goto brawl").type("taac<enter>")
    assert "Mira rolls d6 for brawl:" in gm.text
    assert "a d6 shows 1 to 6, not 9" in gm.type("9<enter>").text
    assert "Bandit 1 rolls d6 for brawl" in gm.type("<home>t<enter>").text
    assert gm.type("<escape>").commands == ["goto brawl"]
    gm.type("aae<enter>t9<enter><enter>")
    first, second = gm.session.history.steps[-1].faces
    assert (first.value, first.typed, second.typed) == (5, True, False)
    assert "Osric rolls d6" in gm.type("taeb<enter>").text


def test_taking_time_over_the_first_health_roll_is_offered_when_the_wound_lands():
    gm = playing(FORD).type("da12 = 1 3<enter>")
    assert "a bonus on that roll" in gm.text and state(gm.session)["Mira"]["status"] == "dead"
    gm.type("!2<enter>")
    assert gm.commands == ["prepare Mira 2", "hit Mira 12"]
    assert "extra attack" in gm.text and "19% to die" in gm.text


def test_a_defeat_with_no_stated_loss_asks():
    gm = playing(ford_file("f.yaml", on_defeat=None)).type("Xdef<enter>")
    assert "What is it?" in gm.text
    assert "Lost: 6 supplies" in gm.type(" s").text


def test_amending_from_the_dice_log():
    gm = playing(FORD, "hit a 1", "hit b 1", "hit c 1").type("E<up><up><enter><backspace>3<enter>E2x<enter>")
    assert gm.commands == ["hit Mira 3", 'hit "Bandit 1" 1']
    assert len(gm.type("u").commands) == 3


def test_a_large_roster_stays_reachable():
    gm = playing(crowd(200)).type("dA1<enter>d/orc150<enter>#60 2<enter>/orc 198<enter>d3<enter>")
    assert gm.commands == ['hit "Orc 25" 1', 'hit "Orc 150","Orc 58" 2', 'hit "Orc 198" 3']
    assert "▸#200 Orc 198" in gm.text


def test_the_dice_log_scrolls_and_is_searched():
    gm = playing(FORD, *(f"note entry{n}." for n in range(100)))
    assert "entry50." not in gm.text
    assert "entry50." in gm.type("<pageup><pageup>").text
    assert "entry0." in gm.type("<pageup>" * 9).text
    assert "entry99." in gm.type("<escape>").text
    assert "step 8: note entry7." in gm.type("/ENTRY7.<enter>").text


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
@pytest.mark.parametrize("name", ["Goblin [A]", "[/b]", "Zoë d'Arc", "小鬼", "Sir " + "Long" * 14])
def test_names_show_whole_or_visibly_shortened_and_aligned(name, size):
    # Reading `rows` checks that every row is exactly as wide as the screen.
    gm = playing(FORD, f"set a name {name}", "hit a 1", "finish", size=size).type("da1")
    row = next(row for row in gm.rows if row.startswith("│▌▸a "))
    assert name in row or (len(name) == 60 and "Sir Long" in row and "…" in row)
    assert gm.text.count(name[:8]) >= 4


def test_help_lists_every_action_and_the_palette_runs_them():
    gm = playing(FORD, size=(200, 120)).type("?")
    assert all(action.summary in gm.text for action in ACTIONS if "play" in action.contexts)
    assert gm.type("<escape><ctrl+p>srndr<enter>e<enter>").commands == ["surrender Chief"]
    assert "summed bravery" in gm.type("i").text


def test_any_pane_zooms():
    gm, titles = playing(FORD), ["Roster", "Dice log", "Loot", "Segments"]
    for title in titles:
        assert [t for t in titles if f" {t} " in gm.type("z" * (t == "Roster")).text] == [title]


def test_clicks_and_the_wheel():
    gm = playing(FORD).click("Chief").click("d damage").type("1<enter>d").click("Osric  ").type("2<enter>")
    assert gm.commands == ["hit Chief 1", "hit Osric 2"]
    gm.wheel(5, 8, -1)
    assert "▸d Bandit 2" in gm.text
    assert "step 1: hit Chief 1" in gm.click("Chief takes").text


def test_a_run_of_letters_and_typed_dice():
    assert playing(FORD).type("dc-e1d4 =1<enter>").commands == ['hit "Bandit 1","Bandit 2",Chief 1d4']


def test_a_hidden_foe_that_keeps_the_battle_open_is_pointed_out_and_a_key_away():
    gm = playing("ambush", "finish", size=(80, 24))
    assert "Still hidden: Outlaw Captain" in gm.text and "v reveal" in gm.text
    assert gm.type("v<enter>").commands[-1] == 'show "Outlaw Captain"'


def test_a_preview_warns_of_distraction_and_a_volley_is_summed_up():
    gm = playing(ford_file("f.yaml", rules={"targets": "in_order"}), "goto brawl", "attack mira chief = 1 6")
    assert "Makes Mira distracted -2" in gm.type("ma").text
    assert "Mira takes 4 and Osric takes 1." in gm.type("<escape>A= 6 1 3 1 1 6<enter>").text


def test_a_name_with_many_spaces_in_it_is_still_read():
    assert playing(FORD).type("ca on" + " " * 60 + "fire<enter>").commands == ['mark Mira "on fire"']


def test_a_click_right_after_a_key_lands_on_what_is_there_by_then():
    gm = playing(FORD, "hit a 1", "hit b 1")
    y = next(y for y, row in enumerate(gm.rows) if "Osric takes" in row)
    gm.navigator.press("u", 0)
    gm.click_at(90, y)
    assert "step 2:" not in gm.text


def test_a_defeat_is_asked_about_again_after_taking_time():
    gm = playing(ford_file("f.yaml", on_defeat=None), "down osric = 1 3").type("da15 = 1 6<enter>!1<enter>")
    assert (gm.commands[1], "What is it?" in gm.text) == ("prepare Mira 1", True)


def test_tab_casts_the_rest_only_once_what_was_typed_is_good():
    gm = playing(FORD).type("tde3d6<enter>9<tab><backspace>1<enter>")
    assert "The GM rolls d6" in gm.text
    assert [face.typed for face in gm.type("2<tab>").session.history.steps[0].faces] == [True, True, False]


def test_an_amended_step_may_need_fewer_of_its_typed_dice():
    gm = playing(FORD).type("da11 = 6 1<enter>E<enter>" + "<left>" * 6 + "<backspace><enter>")
    assert gm.commands == ["hit Mira 1"]


def test_the_forecast_stays_in_view_after_a_hero_is_wounded(monkeypatch):
    gm = playing(FORD, "hit mira 12 = 1 2", forecasts=True)
    forecaster = gm.navigator.forecaster
    finished = threading.Event()
    monkeypatch.setattr(forecaster, "_wake", finished.set)
    gm.type("o<escape>")
    assert finished.wait(30)
    assert "a hero goes down" in gm.text
    gm.navigator.close()


def test_the_first_thief_steals_unless_another_is_named():
    assert playing("wolves").type("jSe<enter>").commands == ['steal Mira "Wolf 1"']


@pytest.mark.parametrize(
    ("lines", "offered"),
    [((), False), (("next = 3 3",), True), (("next = 3 3", "next"), False), (("next = 3 3", "goto brawl"), False)],
)
def test_sway_is_hinted_only_while_it_can_be_done(lines, offered):
    assert ("s sway" in playing("wolves", *lines).rows[-1]) == offered


def test_the_cursor_goes_to_the_next_row_when_its_own_is_removed():
    assert "▸d Bandit 2" in playing(FORD).type("jj:remove c<enter>").text


def test_escape_drops_the_pasted_lines_that_wait():
    gm = playing(FORD)
    gm.navigator.paste("hit a 1\nhit a 2\nhit a 3")
    assert gm.type("<enter><escape>db1<enter>").commands == ["hit Mira 1", "hit Osric 1"]


@pytest.mark.parametrize("crowd", [1, 200])
@pytest.mark.parametrize(
    "line", ["set c max_endurance 99999", "set c name The bandit with the longest name", "remove a"]
)
def test_the_columns_follow_a_change_to_anyone_as_if_drawn_afresh(crowd, line):
    kept = playing(FORD, f"add Rat {crowd} agility=1 endurance=1", "set a max_agility 5000").look()
    kept.session.do(line)
    afresh = playing(FORD, *kept.commands)
    assert kept.rows[5:8] == afresh.rows[5:8]


def test_the_footer_says_how_to_revive_the_dead_hero_under_the_cursor():
    gm = playing(FORD, "set mira status dead")
    assert ":revive" in gm.rows[-1]
    assert ":revive" not in gm.type("j").rows[-1]


def test_nobody_is_said_to_earn_nothing():
    assert "earns" not in playing(FORD, "leave foes").text
    assert "Mira earns 1 XP" in playing(FORD, "down bandit1", "leave foes").text
