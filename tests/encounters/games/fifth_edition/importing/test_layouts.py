"""Pages that are laid out in other publishers' own ways."""

import pytest

from encounters.importing.batch import Batch
from tests.support.importing import FIFTH

SCORES = "STR DEX CON INT WIS CHA\n10 (+0) 14 (+2) 14 (+2) 3 (-4) 12 (+1) 6 (-2)"
PAGE = f"""Bog Newt
Small beast, unaligned
Armor Class 13
Hit Points 22
Speed 30 ft.
{SCORES}
Senses passive Perception 11
Challenge 1 (200 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.
"""


def imported(text):
    batch = Batch(FIFTH)
    batch.add_text(text, "text")
    (monster,) = batch.read()
    return monster


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        (SCORES, "STR +0 (10) DEX +2 (14) CON +2 (14) INT -4 (3) WIS +1 (12) CHA -2 (6)"),
        ("Actions\n", "Action\n"),
        ("Actions\n", ""),
        ("Bite. ", "Bite — "),
    ],
)
def test_another_layout_gives_the_same_monster(usual, other):
    assert imported(PAGE.replace(usual, other)) == imported(PAGE)


def test_defences_may_be_labelled_with_adjectives():
    fields = imported(PAGE.replace("Senses", "Resistant cold\nImmune to poison\nVulnerable fire\nSenses")).fields
    assert (fields["resistances"], fields["immunities"], fields["vulnerabilities"]) == (["cold"], ["poison"], ["fire"])


@pytest.mark.parametrize(
    ("heading", "kind"),
    [("Bonus Action", "bonus"), ("Reaction", "reaction"), ("### Reactions (2/Round)", "reaction")],
)
def test_a_heading_may_be_singular_or_have_a_bracket(heading, kind):
    _bite, hop = imported(f"{PAGE}{heading}\nHop. The newt hops.").fields["abilities"]
    assert hop == {"name": "Hop", "kind": kind, "text": "The newt hops."}


def test_a_heading_may_count_the_legendary_actions():
    fields = imported(f"{PAGE}LEGENDARY ACTIONS (2/TURN)\nHop. The newt hops.").fields
    assert fields["counters"] == {"legendary": "2/round"}


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"{PAGE}Epic Actions\nHop. The newt hops.", 'The heading "Epic Actions" is unknown'),
        (f"{PAGE}### Tricks\nSpit. Each makes a DC 12 Dexterity save.", "An attack or a save is in no ability"),
        (PAGE.replace("Senses", "Weaknesses fire\nSenses"), "A line among its numbers was not understood"),
    ],
)
def test_the_gm_is_told_of_what_was_not_understood(text, doubt):
    (told,) = imported(text).doubts
    assert told.startswith(doubt)


@pytest.mark.parametrize(
    ("scores", "dex", "doubt"),
    [
        ("STR 0 DEX 2 CON 2 INT 1 WIS 1 CHA 3", 2, "Its scores are so low that they may be modifiers"),
        ("STR DEX CON INT WIS CHA\n0 2 2 1 1 3", 2, "Its scores are so low that they may be modifiers"),
        ("STR 10 DEX 2 (+2) CON 14 INT 3 WIS 12 CHA 6", 2, "Its DEX does not fit the modifier beside it"),
        (f"{SCORES}\nSave DEX 2", 14, "It has two numbers for its DEX"),
    ],
)
def test_a_score_that_may_be_a_bonus_is_doubted(scores, dex, doubt):
    monster = imported(PAGE.replace(SCORES, scores))
    (told,) = monster.doubts
    assert (monster.fields["dex"], told[: len(doubt)]) == (dex, doubt)


def test_a_low_score_among_usual_ones_is_not_doubted():
    monster = imported(PAGE.replace(SCORES, "STR 1 DEX 2 CON 10 INT 1 WIS 3 CHA 1"))
    assert (monster.fields["dex"], monster.doubts) == (2, ())


@pytest.mark.parametrize("save", ["DEX save 4", "Dex Save: +4"])
def test_a_save_on_a_line_of_its_own_is_not_the_score(save):
    fields = imported(PAGE.replace(SCORES, f"{SCORES}\n{save}")).fields
    assert (fields["dex"], fields["saves"]) == (14, {"dex": 4})
