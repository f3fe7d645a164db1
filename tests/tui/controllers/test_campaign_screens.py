"""The party, home and preparation screens, and the story, as a GM meets them."""

import re
import time
from pathlib import Path
from random import Random

import pytest

from encounters.campaign.folder import Folder
from tests.support import SCALE
from tests.support.campaigns import fight, party
from tests.support.program import Gm, gmscreen, playing

FILE, DEN = Path("campaign.yaml"), Path("encounters/den.yaml")
WRITTEN = """# For the second night.
name: The Den   # or the Lair?
foes:
  - 2 Wolf  # hungry
  - name: Bear
    agility: 1
    endurance: 9   # tough

notes: It stinks.
"""


def home(**options):
    gm = Gm(**options)
    gm.navigator.go_home()
    return gm


def at_party():
    gm = Gm()
    gm.navigator.open_party()
    return gm


def preparing():
    return home().type("the den<tab>")


def go_to(gm, field):
    """Move down a form to a field or, for a list, to the row that adds to it."""
    form = gm.type("<home>").navigator.controller.form
    rows = [row.place[-1] for row in form.rows()]
    return gm.type("<down>" * rows.index(field))


def foes(encounter):
    return [c for c in gmscreen("run", encounter, "--json").json["combatants"] if c["side"] == "foe"]


@pytest.fixture
def den(campaign):
    DEN.write_text(WRITTEN)


def test_a_recruit_is_asked_for_what_is_missing_and_a_slip_keeps_the_answers(campaign):
    gm = at_party().type("nTam<enter>2<enter>lots<enter>")
    assert "endurance needs a whole number" in gm.text
    gm.type("<enter><enter><ctrl+u>5<enter>").type("nIlse agility=1 brawl=6<enter>4<enter>")
    assert [(hero["name"], hero["endurance"]) for hero in party()["heroes"][2:]] == [("Tam", 5), ("Ilse", 4)]
    assert "brawl: 6" in FILE.read_text()


def test_the_form_changes_a_sheet_and_its_abilities_and_each_change_is_undone(campaign):
    before, gm = FILE.read_text(), at_party().type("<enter>")
    go_to(gm, "endurance").type("9<enter>")
    go_to(gm, "counters").type("<enter>mana 6<enter>")
    go_to(gm, "abilities").type("<enter>Mend<enter>")
    go_to(gm, "heal").type("1d6<enter>")
    assert "unknown counter" in go_to(gm, "cost").type("2 rage<enter>").text
    assert "Mira › Mend" in gm.type("<ctrl+w>mana<enter>").text
    assert "Mend (2 mana)  heals 1d6" in gm.type("<escape><escape>").text
    assert (party()["Mira"]["endurance"], party()["Mira"]["counters"]) == (9, {"mana": 6})
    gm.type("<enter>uuuuu")
    assert FILE.read_text() == before


def test_keys_bench_retire_hand_and_split(campaign):
    gm = at_party().type("bb<enter>")
    assert "benched" in gm.text
    gm.type("vb<enter>s<enter>g5 ¤ from a to b<enter><delete>a<enter>")
    assert gm.commands == [
        "bench Osric",
        "unbench Osric",
        "split money",
        "hand 5 money from Mira to Osric",
        "retire Mira",
    ]
    assert [(hero["name"], hero["money"]) for hero in party()["heroes"]] == [("Osric", 25)]


def test_a_command_on_a_read_only_file_waits_to_be_tried_again(campaign):
    FILE.chmod(0o444)
    gm = at_party().type("ea brawl=5<enter>")
    assert "read-only" in gm.text
    FILE.chmod(0o644)
    gm.type("<enter>")
    assert "brawl: 5" in FILE.read_text()


def test_one_who_joined_in_mid_battle_is_offered_a_place(campaign):
    gm = playing("ford", "add Tam agility=2 endurance=5 side=hero", "end truce").type("Y")
    assert "Tam joined in Ambush at the Ford" in gm.text
    assert "Not in the party" not in gm.type("<enter>").text
    assert party()["Tam"]["endurance"] == 5


def test_fought_encounters_are_marked_and_a_binned_battle_comes_back(den):
    fight("one", "xp mira 2", "end truce")
    gm = home()
    assert "✓Ambush at the Ford" in gm.text and "✓The Den" not in gm.text
    assert "The bin" in gm.type("truce · 20<delete>").text
    assert (party()["Mira"]["xp"], "✓" in gm.text) == (0, False)
    assert "in the bin already" in gm.type("<delete>").text
    gm.type("<enter>")
    assert party()["Mira"]["xp"] == 2


def test_a_campaign_is_started_from_home_and_found_again_from_anywhere(monkeypatch, tmp_path):
    Path("letter.txt").touch()
    gm = home().type("new camp<enter>Salt: a Saga<enter>5e<enter><enter>Ann<enter>")
    assert "dice" not in gm.text
    gm.type("12<enter>16<enter>3<enter>Bo<enter>9<enter><enter><enter>Cy level=2<enter>8<enter>13<enter>Di hp=7<enter>")
    sheets = [(c.name, c.stats.hp, c.stats.ac, c.stats.level) for c in gm.type("<enter>").session.battle.roster]
    assert sheets == [("Ann", 12, 16, 3), ("Bo", 9, 10, 1), ("Cy", 8, 13, 2), ("Di", 7, 10, 1)]
    gm.navigator.close()
    assert gmscreen("check", "salt-a-saga").status == 0
    monkeypatch.chdir(tmp_path)
    assert "Salt: a Saga" in home().text
    assert "Ann" in home().type("<enter>the party<enter>").text


@pytest.mark.parametrize(
    ("answers", "healed"),
    [
        ("5e<enter><enter>Ann hp=12<enter>", {"hp": 11}),
        ("<enter><enter><enter>Ann agility=0 endurance=12<enter>", {"endurance": 11}),
    ],
)
def test_potions_heal_in_a_campaign_that_was_started_on_the_screen(answers, healed):
    gm = home().type(f"new camp<enter>Salt<enter>{answers}<enter>")
    gm.type(":give Healing potion<enter>:hit ann 5<enter>:use ann potion = 1 1<enter>").navigator.close()
    assert healed.items() <= party()["Ann"].items()
    assert "extended: yes" not in FILE.read_text()


@pytest.mark.parametrize("game", ["segments", "5e"])
def test_the_party_screen_speaks_of_no_attacks_turns_or_rounds(game):
    gmscreen("init", ".", "--game", game)
    gm = Gm(size=(120, 120))
    gm.navigator.open_party()
    assert not re.search("attack|this turn|maneuver", gm.type("?").text)
    assert "Round 2" not in gm.type("<escape>w").text


def test_the_key_for_a_nights_rest_restores_endurance():
    gmscreen("init", ".")
    gmscreen("party", "--do", "set Mira endurance 1")
    gm = Gm()
    gm.navigator.open_party()
    gm.type("Q<enter>")
    assert not gm.navigator.controller.battle.combatants[0].harm.endurance
    assert gm.navigator.controller.history.steps[-1].command == "rest night"


def test_a_finished_battles_preview_gives_its_outcome_once(campaign):
    fight("one", "lose supplies", "end defeat", "lose supplies")
    text = home().type("defeat · 20").text
    assert len(re.findall(r"│ ?Defeat  ", text)) == 1
    assert "nothing, as it had no supplies" in text


def test_only_a_few_open_battles_are_named(campaign):
    for name in "abcdef":
        fight(name, "give Rope", "end truce", "reopen")
    assert "and 3 more are still open" in party()["warnings"][0]


def test_a_modifier_of_dice_is_refused_with_its_cure_in_the_segment_game(campaign):
    assert "roll 1d4 first" in gmscreen("run", "ford", stdin="mark mira blessed +1d4").err


def test_preparing_changes_only_what_was_edited_and_leaves_no_log(den):
    gm = preparing().type("+<down><enter>")
    go_to(gm, "endurance").type("12<enter>")
    go_to(gm, "items").type("<enter>Pelt, nothing, 2d6 ¤<enter><escape>")
    go_to(gm, "extended").type("<enter>nbandit 2<enter>")
    assert DEN.read_text() == WRITTEN
    gm.type("s<escape>")
    assert DEN.read_text(encoding="utf-8") == (
        WRITTEN.replace("2 Wolf", "{use: Wolf, count: 3}").replace(
            "9   # tough\n", "12   # tough\n    items: [Pelt, nothing, 2d6 ¤]\n  - use: Bandit\n    count: 2\n"
        )
        + "extended: yes\n"
    )
    assert (len(foes("den")), Folder().log_files(), gm.navigator.controller.context) == (6, [], "home")


def test_a_mistake_is_refused_with_the_typing_kept(den):
    gm = go_to(preparing().type("<down><enter>"), "items").type("<enter>Pelt, Claw<enter>")
    assert "exactly three entries" in gm.text and "Items: Pelt, Claw" in gm.text


def test_a_new_encounter_with_a_made_up_foe_who_is_kept(campaign):
    gm = home().type("<ctrl+n>")
    assert "needs a foe" in gm.type("s").text
    gm.type("nBog Thing 2<enter>1<enter>5<enter><enter>Grab<enter><escape><escape>b<enter>")
    assert "already" in gm.type("b<enter>").text
    gm.type("<escape>pBog fight<enter>")
    assert [c.name for c in gm.session.battle.side("foe")] == ["Bog Thing 1", "Bog Thing 2"]
    assert gmscreen("run", "ford", stdin="add bog thing\nuse bogthing grab").status == 0


def test_an_example_is_saved_as_a_copy(campaign):
    gm = home().type("hungry<tab>+s<enter>")
    assert "Saved as" in gm.text
    assert len(foes("hungry-wolves")) == len(foes("wolves")) + 1


def test_unsaved_changes_outlast_a_crash_and_merge_with_an_editors(den):
    go_to(preparing().type("<down><enter>"), "agility").type("4<enter>").navigator.close()
    DEN.write_text(WRITTEN.replace("stinks", "reeks"))
    gm = preparing()
    assert "unsaved changes are back" in gm.text
    gm.type("s")
    assert DEN.read_text() == WRITTEN.replace("stinks", "reeks").replace("agility: 1", "agility: 4")
    assert "unsaved" not in preparing().text


@pytest.mark.parametrize("reason", ["changed by another program", "read-only"])
def test_an_edit_that_cannot_be_saved_over_the_file_is_saved_beside_it(den, reason):
    gm = go_to(preparing().type("<down><enter>"), "agility").type("4<enter>")
    if reason == "read-only":
        DEN.chmod(0o444)
    else:
        DEN.write_text(WRITTEN.replace("agility: 1", "agility: 2"))
    theirs = DEN.read_text()
    assert reason in " ".join(gm.type("s").text.split())
    gm.type("SDen two<enter>")
    assert (DEN.read_text(), foes("den-two")[2]["agility"]) == (theirs, 4)


def test_a_file_with_a_mistake_is_mended_in_the_form(den):
    DEN.write_text(WRITTEN.replace("agility: 1", "agility: 1\n    brwal: 2"))
    gm = preparing()
    assert "brwal" in gm.text
    go_to(gm.type("<down><enter>"), "brwal").type("<delete>s")
    assert DEN.read_text() == WRITTEN


def test_last_time_is_one_key_and_recaps_are_another(campaign):
    gm = playing("ford", "note The ferryman lied", "set osric status dead", "end truce").type("W")
    assert sorted(path.suffix for path in Path("recaps").iterdir()) == [".html", ".md"]
    assert "ferryman" not in next(Path("recaps").glob("*-players.html")).read_text(encoding="utf-8")
    assert all(
        words in gm.type("H<ctrl+l>" if words == "Osric dies" else "").text for words in ("Osric dies", "ferryman")
    )
    assert "ferryman" not in gm.type("p").text
    gm.type("w")
    assert "ferryman" in Path("recaps/chronicle.md").read_text(encoding="utf-8")


def test_the_party_screen_writes_the_recaps_of_the_last_battle(campaign):
    assert "the party has finished none" in at_party().type("W").text
    fight("first", "note The ferryman lied", "end truce")
    fight("second", "note The miller knew", "end truce")
    fight("unfinished", "note The abbot fled")
    assert "Wrote" in at_party().type("$5 Rope<enter>W").text
    [own], [players] = Path("recaps").glob("*.md"), Path("recaps").glob("*-players.html")
    assert "The miller knew" in own.read_text(encoding="utf-8")
    assert "miller" not in players.read_text(encoding="utf-8")


def test_a_replay_of_the_party_screen_shows_its_holdings_and_no_battle(campaign):
    replay = at_party().type("G3 Lantern<enter>R").navigator.controller
    assert (replay.context, replay.tracker().title, replay.idle()) == ("replay", "The party holds", "")
    assert "Lantern ×3" in replay.lead()
    replay.do_first()
    assert "Lantern" not in replay.lead()


def test_last_time_names_a_battle_that_was_left_unfinished(campaign):
    assert "Unfinished: Ambush at the Ford, in round 1" in playing("ford", "hit c 1").type("H<ctrl+l>").text


def test_an_ability_joins_those_that_a_bestiary_foe_has(campaign):
    Path("bestiary.yaml").write_text("- {name: Hag, agility: 1, endurance: 1, abilities: [{name: Hex, uses: 1}]}")
    gm = home().type("<ctrl+n>nhag<enter><enter>")
    assert "Hex" in gm.text
    go_to(gm, "abilities").type("<enter>Cackle<enter>")
    go_to(gm, "uses").type("2<enter>sCoven<enter>")
    assert foes("coven")[0]["uses"] == {"Hex": 1, "Cackle": 2}


@pytest.mark.parametrize("game", ["segments", "5e"])
def test_the_forecast_is_in_plain_figures_for_the_party_as_it_is_and_rested(game, monkeypatch):
    gmscreen("init", "camp", "--game", game)
    monkeypatch.chdir("camp")
    party("hit heroes 4")
    gm = home(size=(80, 24), forecasts=True)
    row, forecaster = gm.navigator.controller.row, gm.navigator.forecaster
    deadline = time.monotonic() + 60
    while not (gm.look() and row.battles and forecaster.forecast_of(row.battles["Rested"])):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    now, rested = (forecaster.forecast_of(battle).figures for battle in row.battles.values())
    assert now != rested and re.search("As it is +Rested", gm.text) and "–" not in gm.text
    gm.navigator.close()


KEYS = [*"nnuU+-bseSpgvk19 =,", *(f"<{key}>" for key in ("enter", "down", "escape") * 4), "<up>", "<delete>", "<tab>"]
KEYS += ["<ctrl+l>", "<ctrl+n>", "<end>", "wolf", "[", "a: 1", "2d6", "<ctrl+u>"]


@pytest.mark.parametrize("seed", range(2 * SCALE))
@pytest.mark.parametrize("game", ["segments", "5e"])
@pytest.mark.parametrize("screen", ["party", "prepare"])
def test_random_keys_never_crash_or_spoil_a_file(screen, game, seed, monkeypatch):
    gmscreen("init", "camp", "--game", game)
    monkeypatch.chdir("camp")
    gm, chance = Gm(size=(80, 24)), Random(seed)
    navigator = gm.navigator
    reopen = navigator.open_party if screen == "party" else lambda: navigator.prepare(navigator.folder.find("old-mill"))
    reopen()
    controller = navigator.controller
    for count in range(300):
        gm.type(chance.choice(KEYS))
        if navigator.controller is not controller:
            navigator.go_home()
            reopen()
            controller = navigator.controller
        controller.prompt(), controller.hints()
        if count % 60 == 0:
            gm.look()
    navigator.close()
    assert gmscreen("check", ".").err == ""


def test_the_home_screen_gives_a_campaigns_name_and_not_its_folders():
    FILE.write_text("name: Salt Road\nheroes: [{name: Ann, agility: 1, endurance: 1}]\n")
    assert "campaign: Salt Road" in home().text


@pytest.mark.parametrize(
    ("game", "wound", "sheet"), [("segments", "agility 2", "agility=2"), ("5e", "hp 3", "hp=30")], ids=str
)
def test_the_preview_says_whether_a_number_is_a_wound_or_for_the_sheet(game, wound, sheet):
    gmscreen("init", ".", "--game", game)
    gm = Gm()
    gm.navigator.open_party()
    assert "A wound or healing; the sheet stays" in gm.type(f"e {wound}").text
    text = gm.type(f"<escape>e {sheet}").text
    assert "Mira's sheet is changed" in text and "A wound" not in text
