"""gmscreen import."""

import json
from pathlib import Path

import pytest
import yaml

from encounters.campaign.folder import Folder
from encounters.files.bestiary import read_bestiary
from encounters.files.document import read_document
from encounters.games import game_named
from encounters.importing import save
from encounters.model import limits
from tests.support.importing import FIFTH, SAMPLES, own_foes, sample, write
from tests.support.program import gmscreen

NEWT = {"name": "Newt", "hit_points": 3}


def own(game=FIFTH):
    return {block.name: block for block in own_foes(game).values()}


def imported(data, *options):
    return gmscreen("import", "-", *options, stdin=data if isinstance(data, str | bytes) else json.dumps(data))


def test_an_imported_monster_passes_check_and_plays_each_ability():
    ran = gmscreen("import", SAMPLES / "database.json")
    path = Folder().root / "bestiary" / "database.yaml"
    assert (ran.status, ran.out) == (0, f"Imported 1 monster into {path}. 1 of 6 abilities is text only.\n")
    assert gmscreen("check", path).status == 0
    write("fight.yaml", "game: 5e\nheroes: [{name: Tam, hp: 999}]\nfoes: [Kettle Hob]")
    script = "".join(f'use b "{ability.name}" a\n' for ability in own()["Kettle Hob"].abilities)
    ran = gmscreen("run", "fight.yaml", "--json", stdin=script)
    tam, hob = ran.json["combatants"]
    assert (ran.status, hob["uses"], hob["counters"]) == (0, {"Scalding Broth": 0}, {"legendary": 1})
    assert tam["hp"] < 999


def test_the_gms_own_work_is_neither_overwritten_nor_shadowed():
    root = Folder().root
    mine = write(root / "bestiary" / "imported.yaml", "game: 5e\nfoes: [{name: NEWT, hp: 50}]  # mine")
    ran = imported([NEWT, NEWT | {"name": "Eft"}])
    assert "Renamed, since another has the name: Newt (imported)." in ran.out
    assert {name: block.stats.hp for name, block in own().items()} == {"NEWT": 50, "Newt (imported)": 3, "Eft": 3}
    assert mine.read_text().endswith("# mine")
    assert "Imported 0 monsters." in imported([NEWT | {"name": "Eft"}]).out
    ran = imported(NEWT, "-o", mine)
    assert (ran.status, "already exists" in ran.err, len(list(mine.parent.iterdir()))) == (2, True, 2)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ({"name": "Eft", "armor_class": 9}, "Eft has no hit points"),
        ({"name": "Eft", "hit_points": "5 + five times your level"}, "for its hp, which needs a whole number"),
        ({"name": "Eft", "hit_points": "30 for each head"}, "for its hp, which needs a whole number"),
        ({"name": "Eft", "hit_points": 1, "challenge_rating": 77}, "Eft cannot be read: cr needs 0, 1/8"),
        (
            {"name": "Eft", "hit_points": 1, "actions": [{"name": "Hum", "desc": "m" * 10_001}]},
            '10,000 characters under "Hum"',
        ),
        ({"name": "Eft", "url": "/api/monsters/eft"}, "Eft is only a link"),
        ({"hit_points": 1}, "entry 1 has no name"),
        (7, "entry 1 is not a stat block"),
    ],
)
def test_a_bad_monster_is_named_and_the_rest_come_in(bad, reason):
    ran = imported([bad, NEWT])
    assert (ran.status, list(own())) == (1, ["Newt"])
    assert reason in ran.err
    assert "1 could not be read" in ran.out


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "is empty"),
        ("Dear diary", "holds no stat block"),
        ('{"recipes": []}', "holds no stat block"),
        ('[{"name": "Newt",\n', "not JSON"),
        ("[" * 100_000, "nested too deep"),
        (b"%PDF-1.7", "is a PDF"),
        ("Name,HP\nN\xe9wt,3".encode("cp1252"), ":2: these bytes are not Unicode text"),
        ("Name,AC\nNewt,3", "there is no column for hp"),
        ("Name,HP,DEX\nNewt,3,+2", 'has "+2" for its dex, which is a modifier'),
        ("Name,HP,Hit Points\nNewt,3,4", "both give the hp"),
        ("Name,HP\nNewt, the Red,3", ":2: Newt has more cells than there are headings"),
        ('Name,HP\n"Newt,3\nEft,4\n', "close its quotes"),
        ("Name,HP,CR\nNewt,3,04-Jan", "if a spreadsheet makes a date"),
        ("```statblock\nmonster: Newt\n```", 'builds on "Newt", which is neither here nor in your bestiary'),
        ('{"name": "Newt", "system": {"abilities": {}, "attributes": {}}}', "an actor of Foundry VTT"),
        ('{"name": "Newt", "hitDice": 2, "strPoints": 9}', "use View Markdown there"),
        ('{"data": {"name": "Tam", "baseHitPoints": 9, "stats": []}}', "a character of D&D Beyond"),
        ('{"data": [{"name": "Newt", "averageHitPoints": 9}]}', "a monster of D&D Beyond"),
        ('{"monster": [{"name": "Eft", "_copy": {"name": "Newt"}}]}', 'only a list of changes to "Newt"'),
        ('[{"model": "api_v2.creature", "fields": {"name": "Eft", "hit_points": 2}}]', "in CreatureAction.json"),
        ("<compendium><monster>", "is not XML"),
        ('<!DOCTYPE compendium [<!ENTITY a "b">]><compendium/>', "defines XML entities"),
        ("```statblock\nname: Newt\nhp: [3\n```", "Newt has a mistake on its line"),
        ("Newt\nTiny beast\nAC 9\nHP 3\nSTR DEX CON\n9 9", "has 2 numbers under 3 ability scores"),
        (json.dumps([NEWT] * (limits.IMPORT_COMBATANTS + 1)), "at most 10,000 stat blocks"),
        ("x" * (limits.IMPORT_TEXT + 1), "larger than the limit of 8 MB"),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_bad_input_is_refused_with_its_cause_and_writes_nothing(content, reason):
    ran = imported(content)
    assert (ran.status, ran.out, Folder().bestiary_files()) == (2, "", [])
    assert reason in ran.err


BLOCK_IN_A_CELL = '"Newt\nTiny beast\nArmor Class 11\nHit Points 3\nSpeed 20 ft."'


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Who,AC,HP\nNewt,11,3", ':1: there is no column for name; put "Name" above the names'),
        ("My foes;;\nWho;AC;HP\nNewt;11;3", ":2: there is no column for name;"),
        (f"HP,Stat Block\n3,{BLOCK_IN_A_CELL}", "no column for name;"),
        (f"My foes\nWho\tWhat\nNewt\t{BLOCK_IN_A_CELL}", ":2: there is no column for name"),
        (f"Stat Block\n{BLOCK_IN_A_CELL}", "no column for name and hp"),
        ('Who,Text\nNewt,"Newt AC 11 HP 3 Speed 20 ft."', "no column for name and hp"),
        (f"Name,What\nNewt,{BLOCK_IN_A_CELL}", "no column for"),
    ],
)
def test_a_sheet_that_lacks_a_column_is_not_read_as_a_page(content, reason):
    ran = imported(content)
    assert (ran.status, own()) == (2, {})
    assert reason in ran.err


@pytest.mark.parametrize(
    "page",
    [
        "Newt\nAC 11, HP 3\nSTR\tDEX\n8\t14",
        "Newt, AC 11, HP 3\nEft, AC 9, HP 2",
        "Newt\tAC\t11\tHP\t3\n" * 2,
        'Newt\n"It is slimy.\nTiny beast\nAC 11\nHP 3',
    ],
)
def test_a_page_with_commas_tabs_or_a_quote_is_no_sheet(page):
    assert (imported(page).status, own()["Newt"].stats.hp) == (0, 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_no_part_of_the_first_heading(encoding):
    assert imported("Name;HP\r\nÉft;3\r\n".encode(encoding)).status == 0
    assert list(own()) == ["Éft"]


def test_a_folder_of_notes_comes_in_whole():
    write("vault/foes/hob.md", sample("note.md"))
    write("vault/diary.md", "Nothing happened.")
    write("vault/.trash/old.md", "```statblock\nname: Gone\nhp: 1\n```")
    assert (gmscreen("import", "vault").status, list(own())) == (0, ["Kettle Hob"])


def test_a_page_of_a_list_says_that_there_are_more():
    assert "the next is page-2" in imported({"count": 2, "next": "page-2", "results": [NEWT]}).out


def test_text_stays_text_and_the_file_reads_back_as_it_was_imported():
    names = ["No", "007", "[b]x[/b]", "<i>y</i>", "a: b #c", "*z", "“Q”", "!!python/object", "{{7}}", "e\x1b[2Jf"]
    attack = "Melee Attack Roll: +1, reach 5 ft. Hit: 1 Fire damage."
    imported([NEWT | {"name": n, "desc": f"{n}\n {n}", "actions": [{"name": n, "desc": attack}]} for n in names])
    (path,) = Folder().bestiary_files()
    shown = [*names[:-1], "e�[2Jf"]
    assert [foe["name"] for foe in yaml.safe_load(path.read_bytes())["foes"]] == list(own()) == shown
    assert read_bestiary([], read_document(path), FIFTH.fields) == own_foes()


def test_more_than_a_file_may_hold_goes_into_several(monkeypatch):
    monkeypatch.setattr(save, "_FILE_BYTES", 200)
    imported([NEWT | {"name": f"Newt {n}"} for n in range(20)])
    sizes = [path.stat().st_size for path in Folder().bestiary_files()]
    assert (len(own()), len(sizes) > 1, max(sizes) <= 200) == (20, True, True)


def test_the_segment_game_is_told_by_its_headings():
    ran = imported('Name,Agility,Endurance,Armour,Items,Lair\nEel,3,1d4,1,"Skin, Ring, 2 ¤",Weir\nCarp,x,1')
    eel = own(game_named("segments"))["Eel"]
    assert (eel.stats.agility, eel.stats.armor, eel.stats.items, eel.notes) == (
        3,
        1,
        ("Skin", "Ring", "2 ¤"),
        "Lair: Weir",
    )
    assert "standard input:3: Carp cannot be read: agility needs a whole number" in ran.err


def test_a_party_joins_the_campaign_and_its_comments_stay():
    path = write(
        "campaign.yaml", "game: 5e\n# Ours\nheroes:\n  - {name: Mira, hp: 24}  # the captain\nparty: {money: 3}\n"
    )
    ran = imported("Character,Player,Level,HP,AC,Init,XP\nMira,Jo,3,1,1,,\nOsric,Sam,3,17,12,+2,900", "--party")
    assert "Already in the party, and left as they are: Mira.\nImported 1 hero into campaign.yaml." in ran.out
    mira, osric = Folder().campaign.start.entrants
    assert (mira.block.stats.hp, osric.xp, osric.block.stats.level, osric.block.stats.initiative) == (24, 900, 3, 2)
    assert "# Ours\nheroes:\n  - {name: Mira, hp: 24}  # the captain\n" in path.read_text()
    assert "the party's game is 5e" in imported("Name,Agility,Endurance\nTam,1,1", "--party").err
    assert "has dice for a number" in imported("Name,HP\nTam,2d8", "--party").err


def test_outside_a_campaign_a_party_needs_a_file():
    assert "a party needs a campaign" in imported("Name,HP\nTam,9", "--party").err
    assert imported("Name,HP\nTam,9", "--party", "-o", "party.yaml").status == 0
    assert [hero.name for hero in Folder().read(Path("party.yaml")).entrants] == ["Tam"]


def test_a_hero_whose_scores_may_be_modifiers_is_named():
    ran = imported("Name,HP,STR,DEX\nYeva,24,0,2\nTam,20,15,12", "--party", "-o", "party.yaml")
    doubt, _summary = ran.out.splitlines()
    assert doubt == "Its scores are so low that they may be modifiers, but they were read as scores: Yeva."
