"""The story across battles."""

import re
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.views.reports.chronicle import last_time
from tests.support.campaigns import branch_off, clock_off_by, damage_line, fight, party
from tests.support.program import gmscreen

SECRET_GUEST = "  - {name: SECRET guest, agility: 1, endurance: 1, benched: yes}\n"
SECRETS = """notes: SECRET plan
foes:
  - {name: SECRET Duke, alias: Masked man, agility: 1, endurance: 1, notes: SECRET}
  - {name: SECRET Spy, agility: 1, endurance: 1, hidden: yes}
  - {name: Guard, count: 2, agility: 1, endurance: 1}
"""


def chronicle(*options):
    ran = gmscreen("report", "--campaign", *options)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_it_tells_who_fought_what_deaths_returns_trade_and_records(campaign):
    fight("one", "hit mira 3", "set osric status dead", "note A cold night", "give 9 ¤", "xp mira 2", "end truce")
    party("revive osric", "buy 5 Lantern", "add Tam agility=1 endurance=1", "split money", "set tam name Tamsin")
    party("buy 1 Mistake", "undo", "bench osric")
    fight("two", "end victory")
    fight("practice", "note never", "end truce", options=["--practice"])
    text = chronicle()
    told = [
        *(
            "2 battles",
            "**Truce**",
            "Mira and Osric faced",
            "A cold night",
            "**Round 1: Osric dies**",
            "Mira +2 XP",
            "Loot: 9 ¤",
        ),
        *("Osric returns from the dead", "Bought Lantern for 5 ¤", "Tam joins the party"),
        *("Mira, Osric and Tam took 14 ¤ each", "now called Tamsin", "Osric sits out"),
        *("**Victory**", "Mira and Tamsin faced"),
        *("| Mira | in the party | 2 | 2 | 1 | 0 | 0 | 3 | 14 ¤ |", "| Osric | benched | 0 | 1 | 0 | 1 |"),
    ]
    assert [words for words in told if words not in text] == []
    assert sorted(told, key=text.index) == told
    assert "Mistake" not in text and "never" not in text


@pytest.mark.parametrize("kind", ["md", "html"])
def test_the_players_chronicle_keeps_every_secret(campaign, kind):
    Path("encounters/SECRET-betrayal.yaml").write_text(SECRETS)
    Path("campaign.yaml").write_text(Path("campaign.yaml").read_text() + SECRET_GUEST + "notes: SECRET arc\n")
    script = (
        'mark mira SECRET secret=yes lasting=yes\nnote SECRET\nadd "SECRET Ghost" agility=1 endurance=1 hidden=yes\n'
    )
    assert (
        gmscreen("run", "SECRET-betrayal", "--log", "logs/SECRET.jsonl", stdin=script + "down c\nend truce").status == 0
    )
    party("note SECRET", "set mira notes SECRET heir", 'set osric items="SECRET ring"', "unmark mira SECRET")
    fight("SECRET-open", "hit mira 1")
    text = gmscreen("report", "--campaign", "--players", "--format", kind).out.replace("\xa0", " ")
    assert "SECRET" not in text.upper() and "Masked man is down" in text and "Guard ×2" in text
    assert all(f"SECRET {word}" in chronicle("--format", kind) for word in ("Duke", "Spy", "plan", "arc"))


for_both_readers = pytest.mark.parametrize("options", [[], ["--players"]], ids=["gm", "players"])


def test_players_are_not_told_of_a_recruit_until_they_have_met(campaign):
    party("add Tam agility=1 endurance=1", "hand 5 ¤ to Tam", "bench tam", "xp tam 3", "set tam name Tamsin")
    fight("one", "end truce")
    assert "Tam joins the party" in chronicle() and "Tam" not in chronicle("--players")
    party("unbench tamsin")
    assert "Tam joins the party" in chronicle("--players")


def test_who_fought_has_all_who_were_seen_to_and_tells_the_gm_of_the_rest(campaign):
    Path("encounters/plot.yaml").write_text(SECRETS)
    script = "add wolf\nhide wolf\nhit c 1\nhide c\nend truce"
    assert gmscreen("run", "plot", "--log", "logs/plot.jsonl", stdin=script).status == 0
    assert "faced Guard ×2 and Masked man.\n" in chronicle("--players")
    assert "| Masked man | out of sight |" in gmscreen("report", "logs/plot.jsonl", "--players").out
    assert "faced Guard ×2 and SECRET Duke (as Masked man). SECRET Spy and Wolf stayed hidden." in chronicle()


@for_both_readers
def test_each_death_and_return_is_told_once_and_in_order(campaign, options):
    fight("one", "hit mira 12 = 1 6", "revive mira", "extend", "set mira status dead", "end truce", "revive mira")
    party("set mira status dead", "revive mira", "buy 1 Rope")
    text = chronicle(*options)
    assert [line.strip("- *") for line in text.splitlines() if re.search(r"dies|\bdead\b|revived|Bought", line)] == [
        *("Round 1: Mira dies", "Round 1: Mira returns from the dead"),
        *("Round 2: Mira dies", "Afterwards: Mira returns from the dead"),
        *("Mira dies", "Mira returns from the dead", "Bought Rope for 1 ¤"),
    ]
    assert "| Mira | in the party | 0 | 1 | 0 | 3 |" in text


@for_both_readers
def test_a_reopened_battle_is_as_long_as_in_its_recap_and_has_no_price_that_was_taken_back(campaign, options):
    fight("one", "hit mira 2", "end defeat", "rest", "rest", "reopen", "end truce")
    text = chronicle(*options)
    assert "· 2 rounds ·" in text and "· 2 rounds ·" in gmscreen("report", "logs/one.jsonl", *options).out
    assert "Lost" not in text


def test_what_was_used_up_is_told_and_edits_of_a_sheet_are_not(campaign):
    fight("one", "give Salve", "use mira salve", "end truce")
    party("set mira brawl=7", "give Bandage", "use osric bandage")
    text = chronicle()
    assert "- Loot: Salve\n- Mira used up Salve\n" in text and "Osric used up Bandage" in text
    assert "brawl" not in text


@for_both_readers
def test_a_recap_says_when_its_rewards_do_not_count(campaign, options):
    fight("trial", "end victory", options=["--practice"])
    fight("real", "end victory")
    assert "a practice battle, so its rewards do not count" in gmscreen("report", "logs/trial.jsonl", *options).out
    assert "do not count" not in gmscreen("report", "logs/real.jsonl", *options).out
    gmscreen("discard", "logs/real.jsonl")
    assert "discarded, so its rewards do not count" in gmscreen("report", "discarded/real.jsonl", *options).out


@for_both_readers
def test_a_recap_says_when_an_adopted_branch_has_replaced_its_battle(campaign, options):
    def replaced(*names):
        caveat = "An adopted branch has replaced this battle, so its rewards do not count"
        return [name for name in names if caveat in gmscreen("report", f"logs/{name}.jsonl", *options).out]

    fight("spring/real", "end victory")
    for name in "first", "second":
        branch_off("spring/real", name)
    assert replaced("spring/real", "first", "second") == []
    fight("first", "end truce", "adopt")
    assert replaced("spring/real", "first", "second") == ["spring/real"]
    fight("second", "end truce", "adopt")
    assert replaced("spring/real", "first", "second") == ["spring/real", "first"]


def test_names_stay_text_and_only_an_unedited_chronicle_is_overwritten(campaign):
    party('add "<b>*Tam*" agility=1 endurance=1')
    assert r"\<b\>\*Tam\*" in chronicle() and "<b>" not in chronicle("--format", "html")
    chronicle("-o", "story.html")
    chronicle("-o", "story.html")
    assert "not an unedited recap" in gmscreen("report", "--campaign", "-o", "campaign.yaml").err
    assert "either LOG or --campaign" in gmscreen("report").err


def test_the_page_names_each_round_once_and_keeps_amounts_with_their_units(campaign):
    fight("one", "set osric status dead", "revive osric", "give Torch x2", "end truce")
    page = chronicle("--format", "html")
    assert re.findall("<d[td].*?>(.*?)<", page) == ["Round 1", "Osric dies", "Osric returns from the dead"]
    assert "The party holds 40\xa0¤, 6\xa0supplies, Torch\xa0×2." in page


def test_a_damaged_log_costs_only_its_own_chapter(campaign):
    fight("one", "note a", "note b", "note c", "end truce")
    fight("two", "end victory")
    damage_line("logs/one.jsonl", 2)
    assert "left out of the story" in chronicle() and "**Victory**" in chronicle()


def test_last_time_is_the_last_sitting(campaign):
    for name, hours in ("old", -170), ("first", -3), ("second", -1):
        with clock_off_by(hours):
            fight(name, "end truce")
    party("buy 1 Rope")
    assert [entry.source.path.stem for entry in last_time(Folder().ledger())][:-1] == ["first", "second"]


@for_both_readers
def test_what_finish_fells_belongs_to_the_round_that_it_ends(campaign, options):
    fight("one", "add wolf hidden=yes", "finish", "end truce")
    assert "Round 1: Chief" in chronicle(*options)
