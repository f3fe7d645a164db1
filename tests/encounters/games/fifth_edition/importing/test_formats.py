"""One monster, in every format."""

import json

import pytest

from tests.support.importing import SAMPLES, entries, sample, without_text

HOB = {
    "name": "Kettle Hob",
    "type": "fey",
    "cr": "1/2",
    "hp": 27,
    "ac": 14,
    "str": 16,
    "dex": 14,
    "con": 12,
    "int": 8,
    "wis": 10,
    "cha": 11,
    "saves": {"dex": 4},
    "skills": {"stealth": 4},
    "resistances": ["cold", "nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing"],
    "immunities": ["fire", "poisoned"],
    "magic_resistance": True,
    "counters": {"legendary": "3/round"},
}
ABILITIES = [
    {"name": "Magic Resistance", "kind": "trait"},
    {"name": "Multiattack", "multiattack": ["Ladle", "Claw", "Claw"]},
    {"name": "Ladle", "attack": 5, "damage": "1d8+3 bludgeoning plus 1d4 fire"},
    {"name": "Claw", "attack": 5, "damage": "1d4-1 slashing", "on_hit": {"save": "str 12", "condition": "prone"}},
    {"name": "Scalding Broth", "save": "dex 13", "damage": "3d6 fire", "half": True, "uses": "recharge 5"},
    {"name": "Rap", "kind": "legendary", "cost": "2 legendary", "multiattack": ["Ladle"]},
]
SHORT = "Newt\nTiny beast\nArmor Class 11\nHit Points 3\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_every_format_gives_the_same_monster(name, ending):
    (hob,) = entries(sample(name).replace("\n", ending))
    abilities, notes = hob.pop("abilities"), hob.pop("notes")
    assert hob == HOB
    assert [*map(without_text, abilities)] == ABILITIES
    assert abilities[0]["text"] == "The hob has advantage on saving throws against spells and other magical effects."
    assert "Speed 25 ft." in notes


@pytest.mark.parametrize("name", ["pdf-2014.txt", "pdf-2024.txt"])
def test_a_block_that_has_lost_its_line_breaks_gives_the_same_monster(name):
    (hob,) = entries(sample(name).replace("-\n", "").replace("\n", " "))
    abilities, _ = hob.pop("abilities"), hob.pop("notes")
    assert (hob, [*map(without_text, abilities)]) == (HOB, ABILITIES)


def test_each_line_may_be_a_brief_block():
    newt, rat = entries("Newt: AC 11, HP 3, CR 0\nGiant Rat AC 12 HP 7 (2d6) Speed 30 ft.")
    assert newt == {"name": "Newt", "cr": 0, "hp": 3, "ac": 11}
    assert (rat["name"], rat["ac"], rat["hp"]) == ("Giant Rat", 12, 7)


def test_a_page_holds_many_under_their_headings():
    page = f"# My foes\n\nA preface.\n\n{sample('pdf-2024.txt')}Newts\n{SHORT}\n{sample('markdown-2014.md')}"
    hob, newt, _ = entries(page)
    assert hob["abilities"][-1]["text"] == "The hob makes one Ladle attack."
    assert newt == {"name": "Newt", "type": "beast", "hp": 3, "ac": 11, "notes": "Tiny beast"}


@pytest.mark.parametrize(
    "table",
    [
        "STR DEX CON\n8 (−1) 14 (+2) 10 (0)",
        "STR\tDEX\tCON\n8\t14\t10",
        "|STAT|SCORE|MOD|SAVE|\n|-|-|-|-|\n| STR | 8 | -1 | -1 |\n| DEX | 14 | +2 | +2 |\n| CON | 10 | +0 | +0 |",
        "| | STR | DEX | CON |\n| Score | 8 | 14 | 10 |\n| Mod | -1 | +2 | +0 |\n| Save | -1 | +2 | +0 |",
        "**Strength** 8, **Dexterity** 14, **Constitution** 10",
    ],
)
def test_scores_are_read_across_or_down(table):
    (newt,) = entries(f"{SHORT}{table}\nChallenge 0 (0 XP)")
    assert [newt.get(field) for field in ("str", "dex", "con", "saves", "xp")] == [8, 14, 10, None, 0]


def test_a_short_block_needs_no_size():
    (newt,) = entries("Newt\nAC 11, HP 2d4, Speed 20 ft.\nSpeed Burst. The newt darts off.")
    assert (newt["ac"], newt["hp"], newt["notes"]) == (11, "2d4", "Speed 20 ft.")
    assert newt["abilities"] == [{"name": "Speed Burst", "kind": "trait", "text": "The newt darts off."}]


@pytest.mark.parametrize(
    "action",
    [
        "Bite\nMelee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 (1d4) acid damage.",
        "#### Bite\nMelee Attack Roll: +4, reach 5 ft. Hit 2 (1d4) Acid damage.",
        "<hr>\n_**Bite.**_ _Melee Attack Roll:_ +4, reach 5 ft. _Hit:_ 2 (1d4) Acid damage.",
        "***Bite.** Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 2 (1d4) acid damage.",
        "Bite. Melee\nWeapon Attack: +4 to hit, reach 5 ft. Hit: 1d4 acid damage.",
        "Bite: +4 to hit, reach 5 ft. Hit: 1d4 acid damage.",
    ],
)
def test_a_title_may_be_marked_in_many_ways(action):
    (newt,) = entries(f"{SHORT}Actions\n{action}")
    assert [*map(without_text, newt["abilities"])] == [{"name": "Bite", "attack": 4, "damage": "1d4 acid"}]


@pytest.mark.parametrize("between", ["Legacy", "It lives under stones."])
def test_a_line_between_the_name_and_the_size_is_not_the_name(between):
    (newt,) = entries(SHORT.replace("\n", f"\n{between}\n", 1))
    assert (newt["name"], newt["type"], newt["notes"]) == ("Newt", "beast", f"Tiny beast\n{between}")


def test_spells_stay_in_their_trait_and_lore_goes_to_the_notes():
    spells = "It casts:\nAt will: light\n1/day each: fog, sleep"
    (newt,) = entries(f"{SHORT}Spellcasting. {spells}\nSlimy. It slips.\nDescription\nOld Tales. Newts are lucky.")
    assert [(a["name"], a["text"]) for a in newt["abilities"]] == [("Spellcasting", spells), ("Slimy", "It slips.")]
    assert newt["notes"].endswith("Old Tales. Newts are lucky.")


def test_improved_initiative_adds_its_modifier_to_dexterity_and_may_quote_its_blocks():
    block = json.loads(sample("initiative-export.json"))["Creatures.k1"] | {"InitiativeModifier": 3}
    export = {"ImprovedInitiative.Creatures": '["k1"]', "ImprovedInitiative.Creatures.k1": json.dumps(block)}
    for data in block, [block], export:
        assert entries(json.dumps(data))[0]["initiative"] == 5


def test_a_note_may_keep_its_block_in_a_callout_or_its_front_matter():
    block = sample("note.md").split("```")[1].removeprefix("statblock\n")
    callout = "".join(f"> {line}\n" for line in ("[!foe]", "```statblock", *block.splitlines(), "```"))
    assert entries(callout) == entries(f"---\nstatblock: true\n{block}---\n") == entries(sample("note.md"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Armor Class,CR\nNewt,1200,11,1/4\n",
        "```csv\nName,HP,AC,CR\nNewt,1200,11,1/4\n```\n",
        "My foes;;;\n;;;\nNAME;Hit Points;AC;Challenge Rating\n;;;\nNewt;1.200;11,0;0,25\nTotal;1200;;\n",
        'sep=,\nMonster, hp (avg), ac, cr\n"Newt","1,200",11.0,¼\nMonster, hp (avg), ac, cr\n',
        "Name\tMax HP\tArmour Class\tCR\t\nNewt\t1200\t11\t.25\t\n",
    ],
)
def test_csv_as_spreadsheets_save_it(text):
    assert entries(text) == [{"name": "Newt", "cr": "1/4", "hp": 1200, "ac": 11}]
