import unicodedata
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from encounters.files.document import read_document
from encounters.files.encounter_file import read_encounter
from encounters.files.encounter_writer import encounter_text
from encounters.games.segments.fields import FIELDS
from encounters.model.errors import BadFile
from tests.support import FORD, SCALE
from tests.support.battles import BESTIARY, EXAMPLES, LURKER, WYRM, ford

CLEAN = FORD.read_text(encoding="utf-8").replace("Osric", "Zoë")
ORC = "foes:\n  - name: Orc\n    agility: 1\n    endurance: 2\n"


def read(content):
    path = Path("ford.yaml")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_encounter(read_document(path), BESTIARY)


VARIANTS = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "quoted numbers": CLEAN.replace("agility: 4", 'agility: "4"'),
    "signs and zeros": CLEAN.replace("armor: 2", "armor: +2").replace("money: 40", "money: 040"),
    "capitals": CLEAN.replace("elite", "Elite").replace("agility", "Agility").replace(": money", ": Money"),
    "yes": CLEAN.replace("true", "Yes"),
    "British": CLEAN.replace("armor", "armour").replace("maneuver", "manoeuvre"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "items on a line": CLEAN.replace("[Axe, Map, 25 ¤]", "Axe, Map, 25 ¤"),
    "comments and markers": "---\n" + CLEAN.replace("Mira", "Mira  # the scout") + "...\n",
    "blanks": CLEAN + "notes: null\nstance:\nrules: ~\n",
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "curly quotes": CLEAN.replace("Chief", "“Chief”").replace("25 ¤", "“25 ¤”").replace("Map", "‘Map’"),
    "merges": "base: &b {agility: 9, endurance: 2}\n" + CLEAN.replace("    endurance: 2\n", "    <<: *b\n"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_type_it_reads_as_the_clean_one(variant):
    assert read(VARIANTS[variant]) == read(CLEAN)


@pytest.mark.parametrize("name", ["No", "007", "null", "1e3", "2027-01-02"])
def test_a_name_is_never_guessed_at(name):
    assert read(ORC.replace("Orc", name)).entrants[0].name == name


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ORC.replace("endurance", "endurence"), ':4: unknown field "endurence"; did you mean "endurance"?'),
        (ORC.replace("    agility", "\tagility"), ":3: a tab"),
        (ORC + "    Agility: 2\n", ':5: "Agility" is repeated; it is also on line 3'),
        (ORC.replace(": 1", ":"), ":3: agility is empty"),
        (ORC.replace(": 2", ": -2"), ":4: endurance must be from 0"),
        (ORC.replace(": 2", ": 2.5"), ":4: endurance needs a whole number"),
        (ORC.replace("    agility: 1\n", ""), ":2: Orc has no agility"),
        (ORC.replace("Orc", "Orç").encode("cp1252"), ":2: these bytes are not Unicode"),
        (ORC.replace("Orc", "Orc #3"), ':2: name is cut short at #; write "Orc #3" in quotes'),
        (ORC + ORC[6:].replace("Orc", "orc"), ':5: two combatants are named "orc" (see line 2)'),
        (ORC + "    items: [Rope, Axe]\n", ":5: items needs exactly three entries, not 2"),
        (ORC + "    rank: elit\n", 'did you mean "elite"'),
        (ORC + "    later_forms: [{agility: 1}]\n", "rank: antagonist"),
        (ORC + "on_defeat: mony\n", 'did you mean "money"'),
        (ORC.replace("Orc", '"Orc\\e[2J"'), ":2: name holds the control character U+001B"),
        (ORC.replace("Orc", "[/b]"), ":2: name needs one value"),
        (ORC + "---\n" + ORC, ":6: a second document"),
        ("foes: [{use: Wulf}]", 'did you mean "Wolf"'),
        (f"```yaml\n{ORC}```", ":1: ``` is Markdown"),
        (ORC + f"party: {{items: [{'x,' * 2001}]}}", "at most 2,000"),
        ("", "the file is empty"),
        (ORC + "    count: 2001\n", "from 1 to 2,000"),
        ("foes: " + "[" * 21 + "]" * 21, "nested more than 20 deep"),
        ("foes: " + "[" * 100_000, "nest"),
        (ORC + "monsters: [&b {name: B}, *b]", 'unknown field "monsters"'),
        (ORC + "    items: [Rope, 1,000 ¤]", "split at its comma"),
        (ORC + "    items: [Quill, Ring (silver, 20 ¤)]", ':5: "Ring (silver" is cut at a comma; put straight quotes'),
        (ORC + "    items: [Quill, “Ring, silver”]", "is cut at a comma"),
        (ORC + "party: {items: [Rope, 2,500 ¤]}", '"2,500" is split at its comma'),
        (ORC + "party: {money: 2,500}", '"2,500" is split at its comma'),
        (ORC + "party: {money: lots}", "money needs a number or dice"),
        (ORC + "    items: [Quill, Ink, 20]", "does not say of what"),
        ("foes: [{name: Drake, Young, agility: 1}]", 'if "Drake, Young" is meant, put it in quotes'),
        ("foes: [{name: Drake, notes: Has a, title}]", "put it in quotes"),
        ("foes: [{name: Drake, agility:1}]", "needs a space after its colon"),
        (ORC + "    xp: 7", "what a hero of the party has earned"),
        (ORC + "    key: Urk", "only a hero"),
        (BOMB, "aliases written out"),
        ("#" * (8 * 2**20 + 1), "limit of 8 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_with_its_line_and_cause(content, message):
    with pytest.raises(BadFile) as error:
        read(content)
    assert str(error.value).startswith("ford.yaml:")
    assert message in str(error.value)


def test_any_mangled_file_gives_an_encounter_or_our_error():
    chance, read_well = Random(0), 0
    pieces = [*(bytes([b]) for b in b"\t\n:-[]{}&*!#'\"|>?,%\0\xff "), b"<<: ", b"&a ", b"*a", b"---\n", b'"\\ud800"']
    for _ in range(300 * SCALE):
        data = bytearray(chance.choice([FORD, *EXAMPLES.iterdir()]).read_bytes())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.choice([0, 0, 1, 9])] = chance.choice(pieces)
        with suppress(BadFile):
            read_well += bool(read(bytes(data)).begin().combatants)
    assert read_well


def test_an_override_reaches_the_later_forms_that_do_not_change_it():
    (king,) = read("foes: [{use: barrow king, bravery: 1, magic: 2}]").entrants
    assert (king.block.later_forms[0].bravery, king.block.later_forms[0].magic) == (1, 7)


def test_the_bestiary_spans_ranks_and_tiers():
    stats = [block.stats for block in BESTIARY.blocks.values()]
    assert len(stats) >= 20
    assert ({s.rank for s in stats}, {s.tier for s in stats}) == ({"normal", "elite", "antagonist"}, {1, 2, 3})


def test_a_saved_roster_reads_back_unhurt():
    battle = ford("add wolf 2", "set mira name No", "hit wyrm 9", more_foes=[WYRM, LURKER], rules={"die": 8}).battle
    again = read(encounter_text(battle, "Again", FIELDS, None)).begin()
    assert [(c.name, c.hidden) for c in again.roster] == [(c.name, c.hidden) for c in battle.roster]
    assert [replace(c.entrant.block, name="") for c in again.roster] == [
        replace(c.entrant.block, name="") for c in battle.roster
    ]
    assert (again.opening.rules.die, again.party.money) == (8, 40)


@pytest.mark.parametrize("entry", ["3: Bandit", "Bandit: 3", "3 Bandit", "Bandit x3", "{use: bandit, count: 3}"])
def test_one_kind_is_numbered_on_however_it_is_written(entry):
    foes = read(f"foes:\n  - {entry}\n  - Wolf\n  - {{use: Bandit, endurance: 9}}").entrants
    assert [foe.name for foe in foes] == ["Bandit 1", "Bandit 2", "Bandit 3", "Wolf", "Bandit 4"]
    assert foes[4].block.stats.endurance == 9


@pytest.mark.parametrize(
    "items", ["Rope, Torch x3", "{Rope: 1, Torch: 3}", "[Rope, Torch: 3]", "[Rope, nothing, 3 Torch]"]
)
def test_a_partys_items_in_any_form(items):
    assert read(f"{ORC}party:\n  items: {items}").party.items == {"Rope": 1, "Torch": 3}
