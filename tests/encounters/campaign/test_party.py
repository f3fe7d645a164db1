"""The party's own commands, which edit campaign.yaml, and the bin."""

from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.campaign.party_session import PartySession
from encounters.model import limits
from encounters.model.errors import BadFile, Refused
from encounters.session.journal import Journal
from tests.support.campaigns import fight, merge, party, two_clones
from tests.support.program import gmscreen

FILE = Path("campaign.yaml")
COMMENTED = """id: test  # keep
party: {money: 41, items: [Rope, Torch x3, Deed to the mill]}

heroes:
  # Ann's
  - name: Mira   # the thief
    agility: 4
    endurance: 6
    brawl: 4     # rusty

  - {name: Osric, agility: 3, endurance: 5}
# the end
"""


@pytest.fixture(autouse=True)
def commented(campaign):
    FILE.write_text(COMMENTED)


def refusal(*commands):
    ran = gmscreen("party", *(word for command in commands for word in ("--do", command)))
    assert ran.status, ran.out
    return ran.err


def fighters():
    return {c["name"]: c for c in gmscreen("run", "ford", "--json").json["combatants"] if c["side"] == "hero"}


def session():
    return PartySession(Folder())


@pytest.mark.parametrize(
    ("command", "old", "new"),
    [
        ("set mira brawl 6", "brawl: 4 ", "brawl: 6 "),
        ("set mira brawl 3", "brawl: 4 ", "brawl: 3 "),
        ("set mira brawl=6", "brawl: 4 ", "brawl: 6 "),
        ("set mira max_endurance +2", "endurance: 6", "endurance: 8"),
        ("set mira endurance=+2", "endurance: 6", "endurance: 8"),
        ("set mira endurance 8/8", "endurance: 6", "endurance: 8"),
        ('set osric armour=1 counters="mana 6"', "endurance: 5}", "endurance: 5, counters: {mana: 6}, armor: 1}"),
        (
            "set osric name Os, the Old",
            "Osric, agility: 3, endurance: 5",
            '"Os, the Old", agility: 3, endurance: 5, key: Osric',
        ),
        (
            "add Old Tam agility=1 endurance=2 xp=7",
            "5}\n",
            "5}\n  - {name: Old Tam, agility: 1, endurance: 2, xp: 7}\n",
        ),
        ("bench mira", "rusty\n", "rusty\n    benched: yes\n"),
        ("retire osric", "5}", "5, retired: yes}"),
    ],
)
def test_each_edit_changes_its_own_line_and_is_undone_in_a_later_run(command, old, new):
    fight("one", "hit mira 5", "xp heroes 3", "end truce")
    before, after = party()["heroes"], party(command)["heroes"]
    assert FILE.read_text() == COMMENTED.replace(old, new)
    assert (party("undo")["heroes"], FILE.read_text()) == (before, COMMENTED)
    assert (party("redo")["heroes"], FILE.read_text()) == (after, COMMENTED.replace(old, new))


def test_the_screen_and_the_ledger_agree_through_any_mix_of_steps():
    fight("one", "hit mira 7", "xp heroes 3", "end truce")
    live = session()
    for command in (
        *("heal mira 1", "set mira endurance=12", "hit mira 7", "add Tam agility=1 endurance=2 xp=7", "xp tam 2"),
        *("hand rope to tam", "set mira name=Mirabel xp=9", "retire tam", "add tam", "hit tam 1", "undo", "redo"),
    ):
        live.do(command)
        ledger = Folder().ledger().at_rest("").begin()
        assert [(c.name, c.harm, c.xp) for c in ledger.roster] == [(c.name, c.harm, c.xp) for c in live.battle.roster]
    assert [c.xp for c in live.battle.roster] == [9, 3, 9]
    live.close()


def test_a_renamed_hero_keeps_their_history_and_a_pool_alone_is_still_what_remains():
    fight("one", "hit mira 5", "xp mira 3", "end truce")
    now = party("set mira name Mirabel", "set mirabel agility 2", "set mirabel name=Bel")
    assert (now["Bel"]["xp"], now["Bel"]["agility"], now["Bel"]["endurance"], now["warnings"]) == (3, 2, 5, [])
    assert "agility: 4" in FILE.read_text()


def test_the_benched_are_in_no_battle_and_earn_nothing():
    now = party("bench osric", "xp heroes 2", "split money")
    assert (now["Osric"]["benched"], now["Osric"]["xp"], now["Osric"]["money"], now["Mira"]["money"]) == (
        True,
        0,
        0,
        41,
    )
    assert list(fighters()) == ["Mira"]
    fight("one", "finish")
    assert party("unbench osric")["Osric"]["xp"] == 0
    assert list(fighters()) == ["Mira", "Osric"]
    party("bench heroes")
    assert "every hero is benched" in gmscreen("run", "ford").err


def test_the_retired_keep_their_history_and_may_come_back():
    fight("one", "xp osric 4", "hit osric 2", "end truce")
    now = party("retire osric")
    assert (now["absent"], "Osric" in now, list(fighters())) == (
        [{"name": "Osric", "xp": 4, "dead": False}],
        False,
        ["Mira"],
    )
    fight("two", "end truce")
    assert "a newcomer needs another" in refusal("add Osric agility=1 endurance=1")
    back = party("add osric")["Osric"]
    assert (back["xp"], back["agility"], FILE.read_text()) == (4, 1, COMMENTED)


def test_one_who_joined_in_mid_battle_is_offered_a_place():
    fight("one", "add Tam agility=2 endurance=5 brawl=6 side=hero", "hit tam 3", "xp tam 2", "end truce")
    assert "add Tam gives them a place" in gmscreen("party").out
    tam = party("add tam")["Tam"]
    assert (tam["xp"], tam["endurance"], "brawl: 6" in FILE.read_text(), party()["absent"]) == (2, 4, True, [])


def test_goods_change_hands_and_money_is_split_among_the_living():
    now = party(
        "hand 2 torch to mira", "hand deed to the mill to osric", "hand torch from mira to osric", "split money"
    )
    assert (now["money"], now["items"]) == (1, {"Rope": 1, "Torch": 1})
    assert (now["Mira"]["money"], now["Mira"]["items"]) == (20, {"Torch": 1})
    assert "could each give that" in refusal("hand torch to party")
    fight("one", "set osric status dead", "give 6 ¤", "end truce", "hand money from osric to party", "split money")
    now = party("hand deed to party")
    assert (now["money"], now["Mira"]["money"], now["Osric"]["money"], now["Osric"]["items"]) == (
        0,
        47,
        0,
        {"Torch": 1},
    )


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("add Tam agility=1", "Tam needs endurance"),
        ("add mira agility=1 endurance=1", "in the party already"),
        ("add Tam agility=1 endurance=lots", "endurance needs a whole number"),
        ("add Tam agility=1 endurance=2d6", "has dice for a number"),
        ("set mira name=Osric", "two combatants are named"),
        ("set mira side foe", "retire takes a hero out"),
        ("set mira brwal=4", 'did you mean "brawl"'),
        ("set mira brawl=+1", "could be a change or the new value"),
        ("unbench mira", "not benched"),
        ("hand lamp to mira", "nobody else has"),
        ("hand 42 ¤ to mira", "nobody else has 42"),
        ("hand rope", "say to whom"),
    ],
)
def test_a_refusal_leaves_the_file_and_no_log(command, reason):
    assert reason in refusal(command)
    assert (FILE.read_text(), Folder().log_files()) == (COMMENTED, [])


def test_a_read_only_file_stays_as_it_is():
    FILE.chmod(0o444)
    assert "read-only" in refusal("bench mira")
    assert (FILE.read_text(), party()["Mira"]["benched"]) == (COMMENTED, False)


def test_an_edit_and_its_undo_keep_what_an_editor_wrote_meanwhile():
    live = session()
    FILE.write_text("# new\n" + COMMENTED)
    live.do("set mira brawl=5")
    FILE.write_text(FILE.read_text() + "# newer\n")
    live.do("undo")
    assert FILE.read_text() == f"# new\n{COMMENTED}# newer\n"
    live.do("redo")
    FILE.write_text(by_hand := FILE.read_text().replace("brawl: 5", "brawl: 7"))
    with pytest.raises(Refused, match="changed in an editor"):
        live.do("undo")
    assert FILE.read_text() == by_hand
    live.close()


def test_the_file_is_put_back_if_the_log_refuses_the_step(monkeypatch):
    live = session()
    monkeypatch.setattr(limits, "LOG_BYTES", live.log.size + 1)
    with pytest.raises(BadFile, match="larger than the limit"):
        live.do("retire mira")
    assert FILE.read_text() == COMMENTED
    live.close()


def test_edits_on_two_machines_merge(monkeypatch):
    here, there = two_clones()
    party("set mira agility=5", "xp mira 1")
    monkeypatch.chdir(there)
    party("add Tam agility=1 endurance=1 xp=5", "xp mira,tam 2")
    merge(here, there)
    assert [(hero["name"], hero["xp"]) for hero in party()["heroes"]] == [("Mira", 3), ("Osric", 0), ("Tam", 7)]


def test_a_discarded_battle_counts_for_nothing_and_comes_back_in_its_place():
    fight("z", "note a", "note b", "hit mira 1", "xp mira 5", "end truce")
    written = Path("logs/z.jsonl").read_bytes()
    assert "gmscreen restore z" in gmscreen("discard", "z").out
    assert (party()["Mira"]["xp"], gmscreen("restore").out.strip()) == (0, str(Path("discarded/z.jsonl")))
    fight("a", "hit mira 3", "end truce")
    assert gmscreen("restore", "z").status == 0
    assert (party()["Mira"]["xp"], party()["Mira"]["agility"], Path("logs/z.jsonl").read_bytes()) == (5, 0, written)


def test_the_bin_overwrites_nothing_and_takes_only_idle_logs():
    for _ in range(2):
        fight("one", "hit mira 1")
        gmscreen("discard", "logs/one.jsonl")
    assert sorted(path.name for path in Path("discarded").glob("*.jsonl")) == ["one-2.jsonl", "one.jsonl"]
    assert "is not a log" in gmscreen("discard", "campaign.yaml").err
    assert "stays as it is" in gmscreen("discard", "barrow-recorded").err
    live = Journal.resume(Path("discarded/one.jsonl").rename("logs/one.jsonl"))
    assert "open in another gmscreen" in gmscreen("discard", live.log.path).err
    live.close()


def test_a_fifth_edition_party_levels_up_and_shares_its_gold():
    FILE.write_text("game: 5e\nparty: {money: 9}\nheroes:\n  - name: Mira\n    hp: 10  # d10\n")
    now = party(
        *(
            "hit mira 4",
            "set mira level 2",
            "set mira level=+1",
            "set mira level +1",
            "set mira level -2",
            "set mira max_hp +7",
            'set mira saves="con +2" resistances=fire',
        ),
        *("add Bo hp=8 ac=15", "hand 2 gp to bo", "split money"),
    )
    assert (now["Mira"]["hp"], now["Mira"]["max_hp"], now["Bo"]["money"], now["money"]) == (13, 17, 5, 1)
    assert "hp: 17  # d10\n    level: 2\n" in FILE.read_text()
