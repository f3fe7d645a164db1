"""What titles, traits and defences give a monster: uses, counters and fields of its own."""

import pytest

from tests.support.importing import WEAPONS, monster, without_text


@pytest.mark.parametrize(
    ("title", "name", "uses"),
    [
        ("Croak (Recharge 4–6)", "Croak", "recharge 4"),
        ("Croak (Recharge 6)", "Croak", "recharge 6"),
        ("Croak (2/Day)", "Croak", "2/day"),
        ("Croak (Recharges after a Short or Long Rest)", "Croak", "1/short"),
        ("Croak (Recharges after a Long Rest)", "Croak", "1/day"),
        ("Croak (Recharge 4 or 5)", "Croak (Recharge 4 or 5)", None),
        ("Croak (Recharge 2d4 rounds)", "Croak (Recharge 2d4 rounds)", None),
        ("Croak (Recharge 3 rounds)", "Croak (Recharge 3 rounds)", None),
        ("Croak (Recharge 6) (2/Day)", "Croak (2/Day)", "recharge 6"),
        ("Croak (1/Turn)", "Croak (1/Turn)", None),
        ("Croak (Recharge 3-4)", "Croak (Recharge 3-4)", None),
    ],
)
def test_a_title_gives_the_uses(title, name, uses):
    (ability,) = monster({title: "It croaks."})["abilities"]
    assert (ability["name"], ability.get("uses")) == (name, uses)


def test_legendary_actions_and_resistance_are_paid_from_counters():
    entry = monster(
        WEAPONS,
        special_abilities={"Legendary Resistance (2/Day, or 3/Day in Lair)": "It may succeed."},
        legendary_desc="The newt can take 2 legendary actions.",
        legendary_actions={
            "Bite (Costs 2 Actions)": "The newt makes one bite attack.",
            "Sulk": "The newt can't take this action again until the start of its next turn.",
        },
    )
    assert entry["counters"] == {"legendary resistance": "2/day", "legendary": "2/round"}
    assert entry["abilities"][0]["text"] == "(2/Day, or 3/Day in Lair) It may succeed."
    assert [without_text(ability) for ability in entry["abilities"][-2:]] == [
        {"name": "Bite (legendary)", "kind": "legendary", "cost": "2 legendary", "multiattack": ["Bite"]},
        {"name": "Sulk", "kind": "legendary", "cost": "1 legendary", "uses": "1/round"},
    ]


@pytest.mark.parametrize(
    ("where", "title", "cost", "text"),
    [
        ("legendary_actions", "Sulk (Costs Two Actions)", "2 legendary", "It sulks."),
        ("legendary_actions", "Sulk (Costs 4 Actions)", None, "(Costs 4 Actions) It sulks."),
        ("reactions", "Sulk (3 Uses)", None, "(3 Uses) It sulks."),
    ],
)
def test_a_cost_that_cannot_be_paid_stays_in_the_text(where, title, cost, text):
    (ability,) = monster(**{where: {title: "It sulks."}})["abilities"]
    assert (ability["name"], ability.get("cost"), ability["text"]) == ("Sulk", cost, text)


@pytest.mark.parametrize("words", ["has two", "may take up to 2"])
def test_other_ways_to_count_legendary_actions(words):
    entry = monster(legendary_desc=f"The newt {words} legendary actions.", legendary_actions={"Sulk": "It sulks."})
    assert entry["counters"] == {"legendary": "2/round"}


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Regeneration", "In darkness the newt regains 10 hit points at the start of its turn."),
        ("Regeneration (1/Day)", "The newt regains 10 hit points at the start of its turn."),
        ("Regeneration (Wolf Form Only)", "The newt regains 10 hit points at the start of its turn."),
        ("Aura", "Each ally within 10 feet of the newt regains 10 hit points at the start of its turn."),
        ("Magic Resistance", "While in darkness, the newt has advantage on saving throws against spells."),
        (
            "Fortitude",
            "If reduced to 0 hit points, it makes a Constitution saving throw with a DC of 5 + the damage, unless the"
            " damage is fire, radiant or from a critical hit.",
        ),
        ("Spellcasting", "The newt casts these (spell save DC 10 + PB):\nAt will: light"),
    ],
)
def test_a_trait_that_differs_from_the_usual_one_gives_no_field(title, text):
    assert monster(special_abilities={title: text}).keys() == {"name", "hp", "abilities"}


def test_each_sentence_that_stops_regeneration_counts():
    stops = " ".join(f"If it takes {kind} damage, this trait doesn't function." for kind in ("fire", "acid"))
    entry = monster(special_abilities={"Mend": f"The newt regains 5 hit points at the start of its turn. {stops}"})
    assert entry["regeneration"] == {"hp": 5, "unless": ["fire", "acid"]}


def test_options_share_one_recharge_whether_nested_or_listed_after():
    lead = "The newt uses one of the following breaths."
    mud = "Each must succeed on a DC 11 Dexterity saving throw or be blinded."
    title, options = "Breath Weapons (Recharge 5-6)", {"Mud Breath": mud, "Fog Breath": "Fog rises."}
    nested = monster({title: f"{lead}\nMud Breath. {mud}\nFog Breath. Fog rises.", "Hop": "It hops."})
    assert nested == monster({title: lead, **options, "Hop": "It hops."})
    assert nested["counters"] == {"Breath Weapons": "recharge 5"}
    assert [a.get("cost") for a in nested["abilities"]] == [None, "1 Breath Weapons", "1 Breath Weapons", None]


def test_magic_weapons_pass_nonmagical_defences():
    entry = monster(WEAPONS, special_abilities={"Magic Weapons": "The newt's weapon attacks are magical."})
    assert entry["abilities"][1]["damage"] == "1d6+2 slashing magic"


@pytest.mark.parametrize(
    ("words", "resistances", "noted"),
    [
        ("acid, cold, and fire", "acid, cold, fire", False),
        (
            "fire, piercing and slashing from nonmagical attacks",
            "fire, nonmagical piercing, nonmagical slashing",
            False,
        ),
        ("slashing from nonmagical weapons that aren't silvered", "nonmagical slashing except silver", False),
        ("slashing from nonmagical weapons that aren't wooden", "nonmagical slashing", True),
        ("cold; bludgeoning, piercing, and slashing while in dim light", "cold", True),
        ("cold and fire while asleep", "", True),
        ("piercing from magic weapons", "", True),
        ("all damage except force, psychic, and radiant", "", True),
        ("acid; all but fire and cold", "acid", True),
        ("one of acid, cold, fire, or lightning", "", True),
        ("while raging: cold, fire, acid", "", True),
        ("damage from spells", "", True),
    ],
)
def test_a_defence_that_depends_on_something_is_noted(words, resistances, noted):
    entry = monster(damage_resistances=words)
    assert ", ".join(entry.get("resistances", ())) == resistances
    assert (words in entry.get("notes", "")) == noted
