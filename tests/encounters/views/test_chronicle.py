"""The story across battles."""

from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.views.reports.chronicle import last_time
from tests.support.campaigns import clock_off_by, damage_line, fight, party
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
            "**Osric dies**",
            "Mira +2 XP",
            "Loot: 9 ¤",
        ),
        *("Bought Lantern for 5 ¤", "Tam joins the party", "Mira, Osric and Tam took 14 ¤ each", "now called Tamsin"),
        *("Osric sits out", "Osric returns from the dead", "**Victory**", "Mira and Tamsin faced"),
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
    text = gmscreen("report", "--campaign", "--players", "--format", kind).out
    assert "SECRET" not in text.upper() and "Masked man is down" in text and "Guard ×2" in text
    assert all(f"SECRET {word}" in chronicle("--format", kind) for word in ("Duke", "Spy", "plan", "arc", "heir"))


def test_names_stay_text_and_only_an_unedited_chronicle_is_overwritten(campaign):
    party('add "<b>*Tam*" agility=1 endurance=1')
    assert r"\<b\>\*Tam\*" in chronicle() and "<b>" not in chronicle("--format", "html")
    chronicle("-o", "story.html")
    chronicle("-o", "story.html")
    assert "not an unedited recap" in gmscreen("report", "--campaign", "-o", "campaign.yaml").err
    assert "either LOG or --campaign" in gmscreen("report").err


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


@pytest.mark.parametrize("options", [[], ["--players"]])
def test_what_finish_fells_belongs_to_the_round_that_it_ends(campaign, options):
    fight("one", "add wolf hidden=yes", "finish", "end truce")
    assert "Round 1: Chief" in chronicle(*options)
