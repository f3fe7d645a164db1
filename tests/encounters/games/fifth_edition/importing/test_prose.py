"""What the sentences of a stat block are taken to say."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from encounters.importing.batch import Batch
from encounters.model.errors import BadFile
from tests.support import SCALE
from tests.support.importing import FIFTH, SAMPLES, entries, sample, without_text

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
CUT = "5 (1d6 + 2) slashing damage"
WEAPONS = {"Bite": HIT + CUT, "Claws": HIT + CUT, "Hooves": HIT + CUT, "Tail Spike": "Ranged Weapon Attack: +4 to hit"}


def monster(actions=None, **more):
    lists = {
        key: [{"name": name, "desc": text} for name, text in value.items()] if isinstance(value, dict) else value
        for key, value in {"actions": actions or {}, **more}.items()
    }
    (entry,) = entries(json.dumps({"name": "Bog Newt", "hit_points": 9, **lists}))
    return entry


def read(text, title="Trick", others=None):
    ability = monster({title: text, **(others or {})})["abilities"][0]
    assert ability["text"].endswith(text)
    return {field: value for field, value in without_text(ability).items() if field not in ("name", "unread")}


def unread(text, title="Trick", others=None):
    return monster({title: text, **(others or {})})["abilities"][0].get("unread", "").splitlines()


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("1 piercing damage.", "1 piercing"),
        ("1 (1d4 − 1) Slashing damage", "1d4-1 slashing"),
        ("2d6+1 fire damage and 3 (1d6) cold damage.", "2d6+1 fire plus 1d6 cold"),
        (f"{CUT}, or 6 (1d8 + 2) slashing damage if used with two hands.", "1d6+2 slashing"),
        (
            f"{CUT}, or 6 (1d8 + 2) slashing damage in two hands, plus 3 (1d6) fire damage.",
            "1d6+2 slashing plus 1d6 fire",
        ),
        (f"{CUT}, or 6 (1d8 + 2) slashing damage plus 3 (1d6) fire damage while aflame.", "1d6+2 slashing"),
        (f"{CUT}, plus 2 (1d4) Slashing damage if the attack roll had Advantage.", "1d6+2 slashing"),
        (f"{CUT} plus 7 (2d6) radiant damage against undead.", "1d6+2 slashing"),
        (f"{CUT} in melee or 3 (1d4 + 1) slashing damage at range.", "1d6+2 slashing"),
        (f"{CUT} plus 3 (1d6) acid or cold damage (newt's choice).", "1d6+2 slashing plus 1d6 acid"),
        (f"{CUT}. If the newt is wet, the target takes 7 (2d6) cold damage.", "1d6+2 slashing"),
        (f"{CUT}, and the target takes 3 (1d6) acid damage at the start of each of its turns.", "1d6+2 slashing"),
    ],
)
def test_a_hit_deals_only_the_damage_that_is_certain(hit, damage):
    assert read(HIT + hit) == {"attack": 4, "damage": damage}
    says_more = hit.count(" damage") > damage.count(" plus ") + 1 or "choice" in hit
    assert bool(unread(HIT + hit)) == says_more


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Ranged Weapon Attack: −1 to hit, range 20/60 ft., one target. Hit: 2 cold damage.", (-1, "ranged", "2 cold")),
        ("Melee or Ranged Attack Roll: +6, reach 5 ft. or range 30 ft. 4 (1d8) Force damage.", (6, None, "1d8 force")),
        ("Weapon Attack: +3 to hit, range 30 ft., one target. Hit: 2 (1d4) acid damage.", (3, "ranged", "1d4 acid")),
        ("Melee Spell Attack: +5 to hit, reach 5 ft. Hit: 3 (1d6) piercing damage.", (5, None, "1d6 piercing magic")),
        ("Melee Attack Roll: +2 (+6 when angry), reach 5 feet. Hit: 1 Fire damage.", (2, None, "1 fire")),
    ],
)
def test_an_attack_has_its_bonus_and_range(text, fields):
    assert tuple(map(read(text).get, ("attack", "range", "damage"))) == fields


@pytest.mark.parametrize(
    ("rider", "more"),
    [
        (
            ", and the target is grappled (escape DC 12). Until this grapple ends, the target is restrained.",
            {"condition": ["grappled from=user escape=12", "restrained from=user"]},
        ),
        (". If the target is a Large or smaller creature, it has the Prone condition.", {"condition": "prone"}),
        (". If the target is a Large or smaller creature and the newt ran, it has the Prone condition.", {}),
        (". If the target is a Tiny creature, it has the Prone condition.", {}),
        (". The target is grappled (escape DC 12) if the newt has a hand free.", {}),
        (
            ", and the target has the Poisoned condition until the start of the newt's next turn.",
            {"condition": "poisoned ends=start of=user"},
        ),
        (", and the target is blinded until the end of its next turn.", {"condition": "blinded ends=end"}),
        (
            ", and the target must succeed on a DC 11 Constitution saving throw or be poisoned for 1 hour. If the"
            " saving throw fails by 5 or more, the target is also unconscious.",
            {"on_hit": {"save": "con 11", "condition": "poisoned 600"}},
        ),
        (
            ". The target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a failed "
            "save, or half as much damage on a successful one.",
            {"on_hit": {"save": "con 11", "damage": "2d6 poison", "half": True}},
        ),
        (
            ". If the target has 9 hit points or fewer, it must succeed on a DC 11 Wisdom saving throw or be stunned.",
            {},
        ),
    ],
)
def test_what_follows_a_hit(rider, more):
    assert read(HIT + CUT + rider) == {"attack": 4, "damage": "1d6+2 slashing", **more}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "Each creature within 5 ft. of the newt must succeed on a DC 12 Dexterity saving throw or take 7 "
            "(2d6) cold damage and be knocked prone.",
            {"save": "dex 12", "damage": "2d6 cold", "condition": "prone"},
        ),
        (
            "Each must make a DC 12 Strength saving throw. On a failure, a target takes 7 (2d6) force damage. On "
            "a success, it takes half the damage and isn't stunned.",
            {"save": "str 12", "damage": "2d6 force", "half": True},
        ),
        (
            "One must succeed on a DC 9 Wisdom saving throw against this magic or become frightened for 1 minute."
            " It can repeat the saving throw at the end of each of its turns.",
            {"save": "wis 9", "condition": "frightened 10 save=wis:9"},
        ),
        (
            "One must succeed on a DC 9 Wisdom saving throw or take 3 (1d6) psychic damage at the start of each "
            "of its turns.",
            {"save": "wis 9"},
        ),
        (
            "Wisdom Saving Throw: DC 14, one creature that is Charmed. Failure: 4 (1d8) Psychic damage. Success: "
            "The target has the Deafened condition.",
            {"save": "wis 14", "damage": "1d8 psychic"},
        ),
        (
            "Constitution Saving Throw: DC 14. First Failure: The target has the Restrained condition. Second "
            "Failure: The target has the Petrified condition.",
            {"save": "con 14", "condition": "restrained"},
        ),
        ("The newt touches a friend. The target magically regains 6 (1d8 + 2) hit points.", {"heal": "1d8+2"}),
    ],
)
def test_saves_and_healing(text, fields):
    assert read(text) == fields


@pytest.mark.parametrize(
    "text",
    [
        "Melee Weapon Attack: +3 + PB to hit, reach 5 ft. Hit: 3 (1d6) fire damage.",
        "Melee Weapon Attack: your spell attack modifier to hit. Hit: 3 (1d6) fire damage.",
        "Melee Weapon Attack: +PB to hit. Hit: it must succeed on a DC 11 Strength saving throw or fall prone.",
        "A creature can make a DC 11 Strength saving throw to break free.",
        "Each must succeed on a DC 11 Strength or Dexterity saving throw or be knocked prone.",
        "If the newt takes 9 damage, the newt must succeed on a DC 11 Constitution saving throw or fall prone.",
        "A creature can escape with a DC 11 Strength check.",
    ],
)
def test_what_is_not_certain_stays_text(text):
    assert (read(text), bool(unread(text))) == ({}, True)


BITTEN = {"attack": 4, "damage": "1d6+2 slashing"}
BURNED = {"save": "dex 13", "damage": "2d6 fire", "half": True}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Each takes 7 (2d6) fire damage, or half damage with a successful DC 13 Dexterity saving throw.", BURNED),
        ("Each takes 7 (2d6) fire damage. A successful DC 13 Dexterity saving throw halves the damage.", BURNED),
        ("Each in area: 7 (2d6) fire damage (DC 13 Dex half).", BURNED),
        (
            "Each makes a DC 13 Dexterity saving throw taking 7 (2d6) fire damage on a failure or half on a success.",
            BURNED,
        ),
        ("Each makes a DC 13 DEX save. It takes 7 (2d6) fire damage on a failure or half damage on a success.", BURNED),
        (
            "Each takes 7 (2d6) fire damage and is knocked prone; a successful DC 13 Dexterity saving throw reduces"
            " the damage by half and prevents the fall.",
            BURNED | {"condition": "prone"},
        ),
        (
            "Each takes 2 fire damage unless it succeeds on a DC 9 Wisdom saving throw.",
            {"save": "wis 9", "damage": "2 fire"},
        ),
        (
            "Each that fails a DC 9 Wisdom saving throw is stunned for 2 rounds.",
            {"save": "wis 9", "condition": "stunned 2"},
        ),
        (
            "Each must succeed on a DC 9 Constitution saving throw or gain one level of exhaustion.",
            {"save": "con 9", "condition": "exhaustion 1"},
        ),
        ("The newt hums. Each creature near the newt takes 3 (1d6) thunder damage.", {"damage": "1d6 thunder"}),
        (
            f"{HIT}{CUT}. If the target is a creature it makes a DC 11 Strength save falling prone on a failure.",
            BITTEN | {"on_hit": {"save": "str 11", "condition": "prone"}},
        ),
        (
            f"{HIT}{CUT} plus 7 (2d6) fire damage. A successful DC 13 Dexterity save halves the fire damage.",
            BITTEN | {"on_hit": BURNED},
        ),
        (
            f"{HIT}{CUT}, and the target takes 7 (2d6) fire damage, or half with a successful DC 13 Dexterity save.",
            BITTEN | {"on_hit": BURNED},
        ),
        (
            f"{HIT}{CUT}. The target's Hit Point maximum decreases by an amount equal to the Slashing damage taken.",
            BITTEN | {"drain": "slashing"},
        ),
        (
            f"{HIT}{CUT}. The target must succeed on a DC 9 Constitution saving throw or its hit point maximum is"
            " reduced by an amount equal to the damage taken.",
            BITTEN | {"on_hit": {"save": "con 9", "drain": True}},
        ),
    ],
)
def test_other_publishers_wording_is_read_whole(text, fields):
    assert (read(text), unread(text)) == (fields, [])


@pytest.mark.parametrize(
    ("sentence", "fields"),
    [
        ("If the newt ran, the target takes an extra 3 (1d6) slashing damage.", {}),
        ("The target takes 3 (1d6) fire damage at the start of each of its turns.", {}),
        ("The target's hit point maximum is reduced by an amount equal to the necrotic damage taken.", {}),
        ("The newt is blinded until the end of its next turn.", {}),
        ("Each creature near it must succeed on a DC 9 Strength saving throw or fall prone.", {}),
        ("The target must succeed on a DC 9 Wisdom saving throw at the start of each turn or be stunned.", {}),
        ("The target must succeed on a DC 9 Wisdom saving throw or drop its hat.", {"on_hit": {"save": "wis 9"}}),
        ("The target is blinded for 1d4 rounds.", {"condition": "blinded"}),
        ("The target is blinded until it washes its face.", {"condition": "blinded"}),
        ("If the target is a creature other than an elf, it is stunned.", {"condition": "stunned"}),
    ],
)
def test_a_sentence_that_says_more_than_the_fields_is_unread(sentence, fields):
    text = f"{HIT}{CUT}. {sentence} It squeaks."
    assert (read(text), unread(text)) == (BITTEN | fields, [sentence])


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (HIT + "5 (ld6 + 2) slashing damage.", {"attack": 4}),
        (HIT + "25 (1d6 + 2) slashing damage.", BITTEN),
        (HIT + f"{CUT} plus 1d6 + PB fire damage.", BITTEN),
        ("Each makes a DC 13 Dexterity saving throw, taking 9 (Zd8) acid damage on a failure.", {"save": "dex 13"}),
        (
            "Each makes a DC 13 Dexterity save, taking 2 acid damage on a success or half on a failure.",
            {"save": "dex 13"},
        ),
    ],
)
def test_a_misprint_is_unread(text, fields):
    assert (read(text), len(unread(text))) == (fields, 1)


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("The newt makes two claw attacks.", "Claws, Claws"),
        (
            "The newt can croak. It then makes three attacks: one with its bite and two with its hoof.",
            "Bite, Hooves, Hooves",
        ),
        ("The newt makes two attacks: one with its bite and one with its claws or two with its spikes.", "Bite, Claws"),
        ("The newt makes two attacks: two with its spear or one with its bite and one with its claws.", "Bite, Claws"),
        ("The newt makes two ranged attacks.", "Tail Spike, Tail Spike"),
        ("The newt makes two melee attacks, each one with a different weapon.", "Bite, Claws"),
        ("The newt makes two attacks, only one of which can be a bite attack.", "Claws, Claws"),
        ("The newt makes 2 attacks, using Hooves or Bite in any combination.", "Hooves, Hooves"),
        ("The newt makes one Bite attack and one Tail Spike attack and uses Croak if available.", "Bite, Tail Spike"),
        ("The newt makes one bite and two claw attacks.", "Bite, Claws, Claws"),
        ("The newt attacks twice with its bite.", "Bite, Bite"),
        ("The newt makes one bite attack. If it is wet, it also makes a claw attack.", "Bite"),
        ("The newt attacks once with its bite and twice with its claws.", "Bite, Claws, Claws"),
        ("One Bite and two Claws.", "Bite, Claws, Claws"),
        ("The newt makes two attacks, but no more than one of them can be a bite.", "Claws, Claws"),
        ("The newt makes one bite attack, and may use a bonus action to make a claw attack.", "Bite"),
        ("The newt makes three attacks with its bite and claws.", ""),
        ("The newt attacks with its bite claws and hooves.", ""),
        ("The newt makes one bite attack per head.", ""),
        ("The newt makes 1d4 Bite attacks.", ""),
        ("The newt makes as many bite attacks as it has heads.", ""),
        ("The newt makes three attacks: one with its bite and two with its trident.", ""),
    ],
)
def test_a_multiattack_is_its_first_choice(text, attacks):
    assert ", ".join(read(text, "Multiattack", WEAPONS).get("multiattack", ())) == attacks
    assert attacks or unread(text, "Multiattack", WEAPONS)


def test_what_a_multiattack_does_beside_attacking_is_unread():
    text = "The newt can use its Croak. It then makes two bite attacks. If both hit, it swallows."
    assert unread(text, "Multiattack", WEAPONS | {"Croak": "It croaks."}) == [
        "The newt can use its Croak.",
        "If both hit, it swallows.",
    ]


@pytest.mark.parametrize(
    ("title", "name", "uses"),
    [
        ("Croak (Recharge 4–6)", "Croak", "recharge 4"),
        ("Croak (Recharge 6)", "Croak", "recharge 6"),
        ("Croak (2/Day)", "Croak", "2/day"),
        ("Croak (Recharges after a Short or Long Rest)", "Croak", "1/short"),
        ("Croak (Recharges after a Long Rest)", "Croak", "1/day"),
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
        ("damage from spells", "", True),
    ],
)
def test_a_defence_that_depends_on_something_is_noted(words, resistances, noted):
    entry = monster(damage_resistances=words)
    assert ", ".join(entry.get("resistances", ())) == resistances
    assert (words in entry.get("notes", "")) == noted


def test_shuffled_prose_is_kept_whole_and_each_dc_and_die_is_in_a_field_or_unread():
    chance = Random(17)
    words = re.findall(r"\S+", " ".join(sample(name) for name in ("pdf-2024.txt", "monsters.csv")).replace('"', ""))
    for _ in range(300 * SCALE):
        starts = [chance.randrange(len(words)) for _ in range(chance.randint(1, 8))]
        text = " ".join(word for start in starts for word in words[start : start + chance.randint(1, 16)])
        title = chance.choice(["Trick", "Multiattack"])
        ability = monster({title: text, **WEAPONS})["abilities"][0]
        assert ability["text"] == text
        for dc, dice in re.findall(r"\bDC (\d+)|\b(\d+d\d+)\b", text):
            assert (dc or dice) in str(without_text(ability))


def test_a_mangled_file_is_read_or_refused_and_never_crashes():
    chance, read = Random(17), 0
    texts = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.iterdir())]
    junk = ["", "\n", "0", "999999", "null", "[]", "{}", '""', "(", ")", "-", ":", "*", "\x00", "²", "٣", "1/0", "d"]
    for _ in range(400 * SCALE):
        pieces = re.findall(r'"[^"\n]{0,30}"|\w+|\W', chance.choice(texts))
        for _ in range(chance.randint(1, 4)):
            pieces[chance.randrange(len(pieces))] = chance.choice(chance.choice([junk, pieces]))
        batch = Batch(FIFTH)
        with suppress(BadFile):
            batch.add_text("".join(pieces), "text")
        read += len(batch.read())
    assert read > 100
