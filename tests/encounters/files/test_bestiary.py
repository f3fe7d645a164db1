"""The bestiary's cache, and its search."""

import pytest

from encounters.campaign.folder import Folder
from encounters.commands.kind_search import KindSearch
from encounters.files import bestiary, document
from encounters.files.bestiary import read_bestiary
from encounters.games import examples_of
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.session.places import state_folder
from tests.support.importing import FIFTH, own_foes, write

FOES = """
game: 5e
foes:
  - {name: Old Red Newt, hp: 9, cr: 10, type: dragon}
  - {name: Newt, hp: 1, cr: 1/4, type: beast}
  - {name: Newt-King, hp: 5, cr: 3, type: beast}
  - {name: Dragonfly, hp: 1, cr: 1/2, type: beast}
  - {name: Crab, hp: 1}
"""


def foes(name, text):
    return write(Folder().root / "bestiary" / f"{name}.yaml", text)


def hit_points(name):
    return Folder().bestiary(FIFTH).find(name).stats.hp


def test_only_a_file_that_has_changed_is_read_again(monkeypatch):
    foes("a", FOES)
    foes("b", "{game: 5e, name: Eft, hp: 2}")
    assert hit_points("Eft") == 2
    parsed, parse = [], document.parse_document
    monkeypatch.setattr(document, "parse_document", lambda path, text: parsed.append(path.name) or parse(path, text))
    foes("b", "{game: 5e, name: Eft, hp: 3}")
    assert (hit_points("Eft"), hit_points("Newt"), parsed) == (3, 1, ["b.yaml"])


def test_of_a_file_that_has_changed_only_the_changed_foes_and_those_that_build_on_others_are_read_again(monkeypatch):
    text = FOES + "  - {name: Eft, use: Crab}\n"
    foes("a", text)
    assert hit_points("Eft") == 1
    read, block = [], type(FIFTH.fields).block
    monkeypatch.setattr(
        FIFTH.fields, "block", lambda name, *more: read.append(name) or block(FIFTH.fields, name, *more)
    )
    foes("a", text.replace("Crab, hp: 1", "Crab, hp: 7"))
    assert (hit_points("Eft"), hit_points("Newt"), read) == (7, 1, ["Crab", "Crab"])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "game: 5e\nfoes:\n- name: A\n  hp: 1\n  notes: |\n    - one\n\n    # two\n# three\n-\n  name: B\n  hp: 2",
        'game: 5e\nfoes:\n- name: A\n  hp: 1\n  notes: "one\n- name: B\n  hp: 2"\n',
        "game: 5e\nfoes:\n  - &a {name: A, hp: 1}\n  - {<<: *a, name: B}\n",
        "foes:\n  - {name: A, hp: 1}\n  - {name: B, hp: 2}\ngame: 5e\n",
        "\ufeff# Mine\n---\ngame: 5e  # this\nfoes:\n  - {name: A, hp: 1}\n  - {name: a, hp: 2}\n",
        "game: 5e\nfoes:\n  - {name: A, hp: 1}\n  - {name: B, hp: x}\n",
        "game: 5e\nfoes:\n  - {name: A, hp: 1}\n - {name: B, hp: 2}\n",
        "game: 5e\nfoes:\n- name: A\n  hp: 1\n  abilities:\n  - name: B\n    text: |+\n      one",
        "game: segments\nfoes:\n  - {name: A, agility: 1, endurance: 1}\n  - {name: B, agility: [}\n",
        "game: 5e\nfoes:\n  - {name: A, use: B}\n  - {name: B, hp: 2}\n",
    ],
)
def test_a_file_read_foe_by_foe_gives_what_it_gives_whole(text, ending):
    def outcome(read):
        try:
            return dict(read())
        except BadFile as error:
            return str(error)

    path = foes("a", text.replace("\n", ending))
    bundled = Folder().bestiary_cache(FIFTH.fields).read([examples_of("5e") / "bestiary.yaml"], bool)
    whole = outcome(lambda: read_bestiary(bundled, document.read_document(path), FIFTH.fields))
    assert outcome(lambda: own_foes()) == whole


def test_a_file_that_lends_an_anchor_reads_the_same_a_second_time():
    path = write("a.yaml", "base: &b {hp: 3}\nspare: *b\ngame: 5e\nfoes: [{<<: *b, name: Imp}]")
    assert [Folder().read(path).entrants[0].block.stats.hp for _ in range(2)] == [3, 3]


def test_the_limit_on_values_holds_for_the_whole_file(monkeypatch):
    assert Folder().bestiary(FIFTH).blocks
    foes("a", FOES)
    monkeypatch.setattr(limits, "YAML_VALUES", 30)
    with pytest.raises(BadFile, match=r"a\.yaml:\d+: .* more than 30 values"):
        hit_points("Newt")


def test_an_edit_that_is_noticed_while_another_thread_reads_is_not_lost(monkeypatch):
    foes("a", FOES)
    shared, merged = Folder().bestiary(FIFTH), bestiary.merged

    def merged_during_an_edit(files):
        monkeypatch.setattr(bestiary, "merged", merged)
        foes("a", FOES.replace("Crab, hp: 1", "Crab, hp: 17"))
        shared.notice_edits()
        return merged(files)

    monkeypatch.setattr(bestiary, "merged", merged_during_an_edit)
    assert [shared.blocks["crab"].stats.hp for _ in range(2)] == [1, 17]


def test_an_entry_follows_the_one_that_it_builds_on():
    first = foes("a", FOES)
    foes("b", "{game: 5e, name: Eft, use: Crab}")
    assert hit_points("Eft") == 1
    foes("a", FOES.replace("Crab, hp: 1", "Crab, hp: 7"))
    assert hit_points("Eft") == 7
    first.unlink()
    with pytest.raises(BadFile, match='unknown bestiary entry "Crab"'):
        hit_points("Eft")


def test_a_damaged_cache_costs_only_time():
    foes("a", FOES)
    hit_points("Newt")
    (cache,) = state_folder().glob("bestiary-5e/*")
    cache.write_bytes(cache.read_bytes().replace(b"Old Red", b"\xff" * 7))
    assert hit_points("Old Red Newt") == 9


@pytest.mark.parametrize(
    ("typed", "found", "count"),
    [
        ("newt", "Newt, Newt-King, Old Red Newt", ""),
        ("king 1d4", "Newt-King", " 1d4"),
        ("3 crab", "Crab", " 3"),
        ("crab x3", "Crab", " 3"),
        ("old newt", "Old Red Newt", ""),
        ("dragon", "Dragonfly, Old Red Newt", ""),
        ("cr", "Crab", ""),
        ("beast cr", "Newt, Newt-King, Dragonfly", ""),
        ("cr 3", "Newt-King", ""),
        ("CR3 2", "Newt-King", " 2"),
        ("1/4", "Newt", ""),
        ("cr 0.5", "Dragonfly", ""),
        ("beast cr 1/2-5 4", "Dragonfly, Newt-King", " 4"),
        ("cr 3+ newt", "Newt-King, Old Red Newt", ""),
        ("cr 4", "", ""),
    ],
)
def test_search_takes_a_name_a_type_or_a_rating(typed, found, count):
    foes("a", FOES)
    matches = KindSearch(FIFTH.fields, own_foes().values()).matches(typed)
    assert (", ".join(matches.offers).replace('"', ""), matches.numbers) == (found, count)
