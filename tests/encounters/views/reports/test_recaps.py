import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from encounters.session.log_reader import read_log
from encounters.views.reports.recap import recap_of
from encounters.views.reports.rendering import HEIGHT, chart_of, render
from tests.support.battles import WYRM, ford, saved
from tests.support.fifth import chapel
from tests.support.program import gmscreen

NAME = "<script>x</script> *a* [b](c) | `d` _e_ &amp; www.f.example"
FIGHT = [
    "goto brawl",
    "attack mira bandit1 = 6 3",
    "note oops",
    "undo",
    "extend",
    "hit mira 12 = 1 6",
    "finish = 1 4 4 3",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_a_recap_has_rounds_turning_points_figures_and_rewards_and_no_undone_step():
    text = gmscreen("report", saved("a.jsonl", *FIGHT)).out
    assert "**Victory** · 2 rounds" in text
    assert "- Round 2: Mira dies" in text
    assert "| Mira | 0/4 0/6, 2 wounds, dead | 4 | 12 | 1 of 1 | 2 | 3.5 |" in text
    assert "- Mira strikes Bandit 1: 4 damage `brawl 4+{6} vs brawl 3+{3} = +4`" in text
    assert "Mira and Osric: 6 XP each" in text
    assert "oops" not in text


def test_names_stay_text_in_both_forms():
    log = saved("a.jsonl", *FIGHT, f"set mira name {NAME}", name=NAME)
    markdown = MarkdownIt("gfm-like").render(gmscreen("report", log).out)
    for page in Page(markdown), Page(gmscreen("report", log, "--format", "html").out):
        assert NAME in page.texts
        assert not {"script", "a", "em", "link", "img"} & set(page.tags)


def test_the_page_charts_every_combatant():
    page = gmscreen("report", saved("a.jsonl", "add wolf", *FIGHT[:-1]), "--format", "html").out
    assert page.count('role="img"') == 6


def test_output_replaces_only_an_unedited_recap():
    log, page = saved("a.jsonl", *FIGHT), Path("recap.html")
    assert [gmscreen("report", log, "-o", target).status for target in (page, page, log)] == [0, 0, 2]
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")
    page.write_bytes(edited := page.read_bytes().replace(b"Victory", b"Triumph"))
    assert (gmscreen("report", log, "-o", page).status, page.read_bytes()) == (2, edited)


for_both_readers = pytest.mark.parametrize("for_players", [False, True], ids=["gm", "players"])


def rounds(session, for_players):
    return {r.title: [line.text for line in r.lines] for r in recap_of(session.log, for_players).rounds}


def markdown(session, for_players):
    return render(recap_of(session.log, for_players), "md")


@for_both_readers
def test_what_finish_fells_belongs_to_the_round_that_it_ends(for_players):
    session = ford("goto brawl", "finish", more_foes=[WYRM])
    told = rounds(session, for_players)
    assert sum("is down" in line for line in told["Round 1"]) == 3
    assert told["Round 2"] == []
    assert "- Round 1: Chief" in markdown(session, for_players)


@for_both_readers
def test_the_end_of_a_last_turn_belongs_to_its_round(for_players):
    foes = [{"name": "Ogre", "hp": 9}]
    order = "initiative mira 3", "initiative osric 2", "initiative ogre 1"
    told = rounds(chapel(*order, "next", "mark ogre slowed ends=end", "next", "next", "next", foes=foes), for_players)
    assert (told["Round 1"][-1], told["Round 2"]) == ("Ogre is no longer slowed", ["Mira's turn"])


@for_both_readers
def test_all_that_follows_an_ending_is_the_aftermath_until_it_is_taken_back(for_players):
    told = rounds(ford("hit mira 2", "end truce", "heal mira 1", "rest", "rest", "reopen"), for_players)
    assert list(told) == ["Round 1", "Aftermath", "Round 4"]
    assert told["Aftermath"][0].startswith("Mira heals 1")


@for_both_readers
@pytest.mark.parametrize("battle", [ford, chapel])
def test_granted_and_spent_xp_are_among_the_rewards(battle, for_players):
    session = battle("xp heroes 5", "down c", "end victory", "reopen", "end victory", "xp mira -2")
    rewards = [line.text for line in recap_of(session.log, for_players).rewards]
    assert [text for text in rewards if "granted" in text or "spent" in text] == [
        "Mira and Osric: 5 XP granted each",
        "Mira: 2 XP spent",
    ]


@for_both_readers
def test_the_rewards_tell_all_that_was_found_and_what_became_of_it(for_players):
    potions = ["give Potion of Healing"] * 2 + ['use mira "Potion of Healing"'] * 2
    session = chapel("give 19 gp", *potions, "end truce", "buy 2 Rope", "split money", "lose the map")
    rewards = [line.text for line in recap_of(session.log, for_players).rewards]
    assert rewards[-6:-1] == [
        "Loot: 19 gp, Potion of Healing ×2",
        "Mira used up Potion of Healing (2 times)",
        "Bought Rope for 2 gp",
        "Mira and Osric took 8 gp each",
        "Lost: the map",
    ]


@for_both_readers
def test_only_a_turn_in_which_something_happened_has_a_heading(for_players):
    order = "initiative mira 3", "initiative osric 2", "initiative ogre 1"
    lines = "give Rope", "next", "next", "use osric rope", "next", "next", "next"
    text = markdown(chapel(*order, *lines, foes=[{"name": "Ogre", "hp": 9}]), for_players)
    assert "- **Osric's turn**\n- Osric uses Rope\n" in text
    assert text.count("- **") == 1 and "## Round 2" not in text


@for_both_readers
def test_a_round_that_follows_a_quiet_one_is_not_called_quiet(for_players):
    text = markdown(ford("rest", "goto magic", "goto brawl", "hit mira 1"), for_players)
    assert "## Round 2\n\n- **Brawl**\n- Mira takes 1" in text and "quiet" not in text


def test_a_rest_is_told_though_nothing_follows_it():
    assert "## Aftermath\n\n- The party takes a short rest\n" in markdown(chapel("end truce", "rest short"), False)


def test_the_figures_leave_out_what_nobody_did():
    assert "| Name | At the end | Damage dealt | Damage taken |\n" in markdown(ford("hit mira 1"), False)
    text = markdown(ford("goto brawl", "attack mira bandit1 = 6 3"), False)
    assert "| Osric | 3/3 5/5 | 0 | 0 |  |  |  |\n" in text


def test_a_defeat_that_comes_in_the_step_of_a_purchase_is_no_part_of_its_price():
    session = ford("give 9 ¤", "hit mira 1", "set heroes status dead", "reopen", "buy 1 Rope")
    assert session.battle.outcome == "defeat"
    assert "- Bought Rope for 1 ¤\n- Lost: " in markdown(session, False)
    session.do("reopen")
    assert "Lost: " not in markdown(session, False)


def test_a_round_that_an_ending_interrupts_counts_once():
    assert recap_of(chapel("next", "down foes", "revive drake", "hit mira 1").log, False).rounds_fought == 1


def test_a_failed_death_save_shows_on_the_chart_of_a_hero_with_many_hit_points():
    recap = recap_of(chapel("down mira", "hit mira 1", heroes=[{"name": "Mira", "hp": 200}]).log, False)
    chart = chart_of(recap, recap.records[0])
    assert max(map(float, re.findall(r"V([0-9.]+)", chart.below))) - chart.baseline > HEIGHT / 10


def test_a_hazard_has_no_chart():
    page = render(recap_of(chapel("add Lair hazard=20").log, False), "html")
    assert "Drake ends at" in page and "Lair ends at" not in page


def test_each_chart_labels_its_rounds():
    page = render(recap_of(ford(*FIGHT[:-1]).log, False), "html")
    assert page.count(">R2<") == page.count('role="img"') == 5


BLASTER = {"name": "Wren", "agility": 3, "endurance": 5, "brawl": 9, "abilities": [{"name": "Blast", "damage": 20}]}


@pytest.mark.parametrize(
    ("line", "told", "dealt", "taken"),
    [
        ("attack wren wyrm = 6 1", "Wren strikes Wyrm: 11 damage", 11, 11),
        ("hit wyrm 20", "Wyrm takes 20, falls, and rises in Form 2, Unbound", 0, 20),
        ("use wren blast wyrm", "Wyrm takes 20, falls, and rises in Form 2, Unbound", 20, 20),
    ],
)
def test_the_blow_that_ends_a_form_counts_as_the_story_tells_it(line, told, dealt, taken):
    session = ford("goto brawl", line, heroes=[BLASTER], foes=[WYRM])
    wren, wyrm = recap_of(session.log, False).records.values()
    assert told in rounds(session, False)["Round 1"]
    assert (wren.dealt, wyrm.taken) == (dealt, taken)


def test_a_format_1_attack_that_ends_a_form_counts_in_full():
    path = saved("a.jsonl", "goto brawl", "attack wren wyrm = 6 1", heroes=[BLASTER], foes=[WYRM])
    written = path.read_bytes()
    assert b',"excess":6' in written
    path.write_bytes(written.replace(b',"excess":6', b""))
    assert recap_of(read_log(path), False).records[1].taken == 11


@pytest.mark.parametrize(
    ("battle", "numbers"), [(ford, {"agility": 0, "endurance": 50}), (chapel, {"hp": 50})], ids=["segments", "5e"]
)
def test_abilities_are_told_and_credited_to_their_user(battle, numbers):
    wren = {"name": "Wren", **numbers, "abilities": [{"name": "Blast", "damage": 7}]}
    ogre = {"name": "Ogre", **numbers, "abilities": [{"name": "Stomp", "damage": 4}]}
    lines = "use wren blast ogre", "use ogre stomp wren", "use wren blast ogre", "give Rope", "use wren rope"
    session = battle(*lines, heroes=[wren], foes=[ogre])
    assert [(r.dealt, r.taken) for r in recap_of(session.log, False).records.values()] == [(14, 4), (4, 14)]
    gm, players = markdown(session, False), markdown(session, True)
    assert "- Wren: Blast ×2, Rope\n- Ogre: Stomp\n" in gm and "Ogre uses Stomp on Wren" in gm
    assert "- Wren: Blast ×2, Rope\n\n" in players and "Wren uses Blast on Ogre" in players
    assert "Ogre uses an ability on Wren" in players and "Stomp" not in players


def used(session, for_players):
    records = recap_of(session.log, for_players).records.values()
    return {record.name: dict(record.used) for record in records if record.used}


@for_both_readers
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("shield", "Shield"),
        ("parry 5", "Parry"),
        ("halve", "Uncanny Dodge"),
        ("reduce 2", "Less damage"),
        ("absorb", "Absorb Elements"),
    ],
)
def test_a_heros_reaction_is_among_the_abilities_used(words, name, for_players):
    session = chapel("use drake bite mira = 10 1 1", f"interrupt mira {words}")
    assert used(session, for_players)["Mira"] == {name: 1}


@for_both_readers
def test_a_reaction_on_a_sheet_counts_once_under_its_own_name(for_players):
    ward = {"name": "Ward", "interrupt": "halve", "uses": 2}
    tam = {"name": "Tam", "hp": 9, "abilities": [ward], "spellcasting": {"dc": 13, "slots": [2], "spells": ["Shield"]}}
    session = chapel("use tam ward", "cast tam shield", heroes=[tam])
    assert used(session, for_players) == {"Tam": {"Ward": 1, "Shield": 1}}


def test_a_foes_reaction_is_listed_only_for_the_gm_and_being_countered_is_not():
    session = chapel("react drake halve", "react mira counter")
    assert (used(session, False), used(session, True)) == ({"Drake": {"Uncanny Dodge": 1}}, {})
