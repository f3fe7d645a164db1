"""Traits and lists of spells that become fields of the stat block."""

import json

import pytest

from tests.support.fifth import chapel
from tests.support.importing import entries

HEALS = "The newt regains 5 hit points at the start of its turn"
HOW = "Its spellcasting ability is Wisdom (spell save DC 13)."


def newt(traits=None, **more):
    lists = {
        key: [{"name": name, "desc": text} for name, text in value.items()]
        for key, value in {"special_abilities": traits or {}, **more}.items()
    }
    (entry,) = entries(json.dumps({"name": "Newt", "hit_points": 9, "wisdom": 18, **lists}))
    return entry


@pytest.mark.parametrize(
    ("text", "regeneration", "is_unread"),
    [
        (f"{HEALS} if it has at least 1 hit point.", {"hp": 5}, False),
        (
            f"{HEALS}. If the newt takes acid or fire damage, this trait doesn't function on its next turn. The newt"
            " dies only if it starts its turn with 0 hit points and doesn't regenerate.",
            {"hp": 5, "unless": ["acid", "fire"], "undying": True},
            False,
        ),
        (f"{HEALS} if it has at least 1 hit point and isn't in sunlight.", {"hp": 5}, True),
        (
            f"{HEALS} if it has at least 1 hit point and hasn't taken fire damage since its last turn.",
            {"hp": 5, "unless": ["fire"]},
            False,
        ),
        (f"{HEALS} if it is in water.", None, False),
        (f"While in water, {HEALS.lower()}.", None, False),
    ],
)
def test_regeneration_plays_only_if_it_usually_holds(text, regeneration, is_unread):
    entry = newt({"Regeneration": text})
    assert (entry.get("regeneration"), "unread" in entry["abilities"][0]) == (regeneration, is_unread)


@pytest.mark.parametrize("dc", ["(DC 5 plus the damage taken)", "with a DC of 5+the damage taken,"])
def test_undead_fortitude(dc):
    text = (
        f"If damage reduces it to 0 hit points, it makes a Constitution saving throw {dc}"
        " unless the damage is radiant or from a critical hit."
    )
    assert newt({"Stubborn": text})["fortitude"] is True


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("The newt has advantage on attack rolls against a wet creature.", "attack"),
        ("A creature that hits it with a melee attack takes 2 (1d4) acid damage.", "hit"),
        ("At the end of each of the newt's turns, the ground gets slick.", "turn"),
        ("When the newt dies, it pops.", "death"),
        ("The newt can breathe water.", None),
    ],
)
def test_a_trait_that_matters_at_one_moment_is_a_reminder(text, moment):
    assert newt({"Quirk": text})["abilities"][0].get("remind") == moment


@pytest.mark.parametrize("between", ["\n", "\n- ", " "])
def test_slots_and_innate_spells_make_one_list(between):
    slots = ["Cantrips (at will): fire bolt", "1st level (4 slots): shield*, bane", "3rd level (1 slot): fireball"]
    entry = newt(
        {
            "Innate Spellcasting": between.join([HOW, "At will: light", "2/day each: fly, ray of frost (self only)"]),
            "Spellcasting": between.join(["It is a 5th-level spellcaster (spell save DC 15):", *slots]),
        }
    )
    assert entry["spellcasting"] == {
        "dc": 13,
        "modifier": 4,
        "level": 5,
        "slots": [4, 0, 1],
        "spells": [
            {"name": "Light", "uses": "at will"},
            {"name": "Fly", "uses": "2/day"},
            {"name": "Ray of Frost", "uses": "2/day"},
            {"name": "Fire Bolt", "level": 0, "dc": 15},
            {"name": "Shield", "level": 1, "dc": 15},
            {"name": "Bane", "level": 1, "dc": 15},
            {"name": "Fireball", "level": 3, "dc": 15},
        ],
    }
    assert not any("unread" in ability for ability in entry["abilities"])


def test_an_ability_that_casts_spells_shares_its_uses_with_them():
    entry = newt(
        actions={"Spellcasting": f"{HOW}\n1/Day Each: Fireball (level 4 version)"},
        reactions={"Ward (3/Day)": "The newt casts Counterspell or Shield, using the same spellcasting ability."},
    )
    assert entry["spellcasting"]["spells"] == [
        {"name": "Fireball", "uses": "1/day", "level": 4},
        {"name": "Counterspell", "cost": "1 Ward"},
        {"name": "Shield", "cost": "1 Ward"},
    ]
    assert (entry["counters"], entry["abilities"][1]["cost"]) == ({"Ward": "3/day"}, "1 Ward")


def test_a_dc_that_is_not_given_follows_from_the_score():
    assert newt({"Spellcasting": "Its spellcasting ability is Wisdom.\n1/day: fly"})["spellcasting"]["dc"] == 14


def test_a_row_that_is_not_understood_is_unread():
    entry = newt({"Spellcasting": f"{HOW}\n1/day: fly\n1/week: wish"})
    assert entry["spellcasting"]["spells"] == [{"name": "Fly", "uses": "1/day"}]
    assert entry["abilities"][0]["unread"] == "1/week: wish"


def test_a_spell_and_an_ability_of_one_name_share_their_uses():
    entry = newt(actions={"Sleep (1/Day)": f"{HOW}\n1/Day: Sleep"})
    assert entry["spellcasting"]["spells"] == [{"name": "Sleep", "cost": "1 Sleep"}]


def test_a_parry_can_be_said_late():
    entry = newt(reactions={"Parry": "The newt adds 2 to its AC against one melee attack that would hit it."})
    assert entry["abilities"][0]["interrupt"] == "parry 2"


def test_each_spell_that_comes_in_can_be_cast_and_one_with_no_slot_is_unread():
    rows = [
        "At will: bog light",
        "1/day: melf's acid arrow",
        "Cantrips: mud flick",
        "1st level (1 slot): ooze, fireball",
    ]
    entry = newt({"Spellcasting": "\n".join([HOW, *rows])})
    names = [spell["name"] for spell in entry["spellcasting"]["spells"]]
    assert (names, entry["abilities"][0]["unread"]) == (
        ["Bog Light", "Melf's Acid Arrow", "Mud Flick", "Ooze"],
        rows[-1],
    )
    session = chapel(*(f'cast newt "{name}" mira' for name in names), more_foes=[entry])
    assert len(session.history.steps) == 4
