"""The pages and files of other programs, and what is said of a block's head."""

import json

import pytest

from encounters.campaign.folder import Folder
from tests.support.importing import entries, own_foes, sample, without_text, write
from tests.support.program import gmscreen

BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 (1d4) acid damage."
BITES = {"name": "Bite", "attack": 4, "damage": "1d4 acid"}
HEAD = "Newt\nTiny beast\nArmor Class 11\nHit Points 3\n"


def abilities(entry):
    return [without_text(ability) for ability in entry["abilities"]]


def block(**fields):
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    return f"```statblock\n{lines}```\n"


def titled(*names):
    return [{"name": name, "desc": BITE} for name in names]


def test_scores_in_an_html_table_even_with_cells_twice():
    rows = ["STR 8 -1 -1 DEX DEX 14 +2 +5", "CON -2 -2"]
    cells = ["".join(f"\n  <td><strong>{cell}</strong></td>" for cell in row.split()) for row in rows]
    (newt,) = entries(HEAD + "<table>\n" + "".join(f"<tr>{row}\n</tr>\n" for row in cells) + "</table>\nCR 1")
    assert [newt[field] for field in ("str", "dex", "con", "saves", "notes")] == [8, 14, 6, {"dex": 5}, "Tiny beast"]


@pytest.mark.parametrize(("start", "mark", "end"), [("___\n", "> ", "\n"), ("{{monster,frame\n", "", "}}\n")])
def test_a_block_ends_with_its_frame_and_may_go_on_in_the_next(start, mark, end):
    def frame(text):
        return start + "".join(f"{mark}{line}\n" for line in text.splitlines()) + end

    first, second = frame(f"## {HEAD}### Actions\n***Bite.*** {BITE}"), frame(f"***Nip.*** {BITE}")
    (newt,) = entries(f"{first}\\page\nThe mill is old.\n\n{second}\n**Rumours.** It takes 9 fire damage.")
    assert [(one["name"], one["text"]) for one in newt["abilities"]] == [("Bite", BITE), ("Nip", BITE)]


@pytest.mark.parametrize("dice", ["`dice:1d4|noform|avg|text(2)` (`1d4`)", "`dice: 1d4|avg` (`1d4`)", "`dice: 1d4`"])
def test_obsidians_dice_roller(dice):
    (newt,) = entries(f"{HEAD}Actions\nBite. {BITE.replace('2 (1d4)', dice)}")
    assert abilities(newt) == [BITES]


def test_a_note_builds_on_a_later_note_adding_and_removing_actions():
    changes = {"actions+": titled("Kick"), "actions-": [{"name": "Claw"}]}
    write("vault/a.md", block(name="Great Newt", extends="[[Newt]]", hp=9, **changes))
    write("vault/b.md", block(name="Newt", hp=3, ac=11, actions=titled("Bite", "Claw")))
    assert gmscreen("import", "vault").status == 0
    great = own_foes()["greatnewt"]
    assert (great.stats.hp, great.stats.ac, [one.name for one in great.abilities]) == (9, 11, ["Bite", "Kick"])


def test_a_note_builds_on_a_foe_of_the_bestiary():
    gmscreen("import", write("hob.md", sample("note.md")))
    note = block(name="Hob Cook", monster="Kettle Hob", ac=20, **{"actions-": ["Claw"], "actions+": titled("Bite")})
    assert gmscreen("import", write("cook.md", note)).status == 0
    cook = own_foes()["hobcook"]
    by_name = {one.name: one for one in cook.abilities}
    assert (cook.stats.hp, cook.stats.ac, "Claw" in by_name, by_name["Bite"].attack) == (27, 20, False, 4)
    assert by_name["Multiattack"].text_only and "one is gone" in by_name["Multiattack"].unread


def test_notes_that_build_on_each_other_are_refused():
    ran = gmscreen("import", write("a.md", block(name="Ping", extends="Pong") + block(name="Pong", extends="Ping")))
    assert (ran.status, ran.err.count("builds on")) == (2, 2)


def test_5etools_in_the_layout_of_2024():
    breath = "{@actSave dex} {@dc 12}. {@actSaveFail} 7 ({@damage 2d6}) Fire damage. {@actSaveSuccess} Half damage."
    source = {
        "name": "Newt",
        "source": "Mine",
        "str": 9,
        "ac": [{"ac": 13, "from": ["{@item hide armor|phb}"]}],
        "hp": {"average": 9},
        "cr": {"cr": "2", "lair": "3"},
        "resist": ["cold", {"resist": ["slashing"], "note": "from nonmagical attacks"}],
        "action": [{"name": "Breath {@recharge 5}", "entries": [breath]}],
        "spellcasting": [{"name": "Spells", "headerEntries": ["{@dc 12}:"], "daily": {"1e": ["{@spell fly|XPHB}"]}}],
    }
    (newt,) = entries(json.dumps({"monster": [source]}))
    assert (newt["ac"], newt["cr"], newt["resistances"]) == (13, 2, ["cold", "nonmagical slashing"])
    assert newt["spellcasting"] == {"dc": 12, "spells": [{"name": "Fly", "uses": "1/day"}]}
    assert abilities(newt)[0] == {
        "name": "Breath",
        "save": "dex 12",
        "damage": "2d6 fire",
        "half": True,
        "uses": "recharge 5",
    }


def test_fight_club_has_its_own_names_for_things():
    action = f"<action><name>Bite (Bonus Action)</name><recharge>D5</recharge><text>{BITE}</text></action>"
    facts = "<name>Newt</name><hp>3 (1d4+1)</hp><save>Dex +5</save><conditionImmune>prone</conditionImmune>"
    (newt,) = entries(f"<compendium><monster>{facts}{action}</monster></compendium>")
    assert (newt["saves"], newt["immunities"]) == ({"dex": 5}, ["prone"])
    assert abilities(newt) == [BITES | {"kind": "bonus", "uses": "recharge 5"}]


def test_open5es_second_version_joins_its_files():
    creature = {"name": "Newt", "hit_points": 3, "ability_score_strength": 8, "challenge_rating_decimal": "0.250"}
    action = {"name": "Bite", "desc": BITE, "parent": "n", "uses_type": "PER_DAY", "uses_param": 2}
    write("book/Creature.json", json.dumps([{"model": "api_v2.creature", "pk": "n", "fields": creature}]))
    write("book/CreatureAction.json", json.dumps([{"model": "api_v2.creatureaction", "fields": action}]))
    assert gmscreen("import", "book").status == 0
    newt = own_foes()["newt"]
    assert (newt.stats.cr, newt.stats.scores[0], newt.abilities[0].uses.most) == ("1/4", 8, 2)


def test_improved_initiatives_players_are_heroes():
    tam = {"Name": "Tam", "HP": {"Value": 22}, "AC": {"Value": 16}, "Challenge": "3"}
    export = json.loads(sample("initiative-export.json")) | {"PersistentCharacters.t": {"StatBlock": tam}}
    write("campaign.yaml", "game: 5e\nheroes: [{name: Mira, hp: 9}]\n")
    assert gmscreen("import", write("export.json", json.dumps(export))).status == 0
    _, hero = Folder().campaign.start.entrants
    assert (hero.name, hero.block.stats.level, hero.block.stats.ac, list(own_foes())) == ("Tam", 3, 16, ["kettlehob"])


def test_a_quote_at_the_start_of_a_cell_between_tabs_is_text():
    names = [one["name"] for one in entries('Name\tHP\n"Big" Jim\t3\n"Eft\t4\nNewt"\t5\n')]
    assert names == ['"Big" Jim', '"Eft', 'Newt"']
    assert entries('Name\tHP\tNotes\nNewt\t3\t"Wet.\nSays ""hi""."\n')[0]["notes"] == 'Wet.\nSays "hi".'


def test_what_a_head_lacks_is_named_and_what_is_unread_is_counted():
    text = f"Newt\nTiny beast\nHit Points 3\nDamage Threshold 5\nSenses none\nActions\nBite. {BITE} It may go prone."
    lines = gmscreen("import", write("newt.txt", text)).out.splitlines()
    assert lines[:-1] == [
        'The label "Damage Threshold" is unknown, so its line is in the notes: Newt.',
        "No AC was found, so it is 10: Newt.",
        "No CR was found, so it pays no XP: Newt.",
        "An ability score was not found, so it is 10: Newt.",
    ]
    assert lines[-1].endswith("1 of 1 ability has unread sentences, to play by hand.")


LAIR = [
    "On initiative count 15, the newt takes a lair action to cause one of the following effects:",
    "Each creature in the mud must succeed on a DC 11 Strength saving throw or fall prone.",
    "Fog rises.",
]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}Lair Actions\n" + "\n- ".join(LAIR) + "\nRegional Effects\nIt is damp.",
        block(name="Newt", hp=3, lair_actions=[{"desc": line} for line in LAIR]),
        "<compendium><monster><name>Newt</name><hp>3</hp><legendary><name>Lair Actions</name>"
        + "".join(f"<text>• {line}</text>" for line in LAIR)
        + "</legendary></monster></compendium>",
        json.dumps(
            {
                "monster": [{"name": "Newt", "source": "", "str": 1, "hp": {"average": 3}, "legendaryGroup": "N"}],
                "legendaryGroup": [{"name": "N", "lairActions": [LAIR[0], {"items": LAIR[1:]}]}],
            }
        ),
    ],
)
def test_lair_actions_become_a_hazard(text):
    lair, newt = entries(text)
    assert (lair["name"], lair["hazard"], "abilities" in newt) == ("Newt's Lair", 15, False)
    assert abilities(lair) == [
        {"name": "Lair Action 1", "save": "str 11", "condition": "prone"},
        {"name": "Lair Action 2"},
    ]


def test_a_note_that_builds_on_a_foe_keeps_its_spells_and_traits():
    troll = "{name: Troll Seer, hp: 9, regeneration: {hp: 2, unless: [fire]}, spellcasting: {dc: 12, slots: [2]}}"
    write(Folder().root / "bestiary.yaml", f"game: 5e\nfoes: [{troll}]")
    assert gmscreen("import", write("a.md", block(name="Old Seer", extends="Troll Seer"))).status == 0
    base, old = own_foes().values()
    assert (old.name, old.stats, old.spellcasting) == ("Old Seer", base.stats, base.spellcasting)
