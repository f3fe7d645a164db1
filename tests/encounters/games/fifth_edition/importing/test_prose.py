"""What the sentences of a stat block are taken to say."""

import re
from contextlib import suppress
from random import Random

import pytest

from encounters.importing.batch import Batch
from encounters.model.errors import BadFile
from tests.support import SCALE
from tests.support.importing import CUT, FIFTH, HIT, SAMPLES, WEAPONS, monster, sample, without_text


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
        "The target doesn't take 7 (2d6) fire damage.",
        "The target no longer regains 7 (2d6) hit points.",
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
        ("Each makes a DC 13 Dexterity save, taking 7 (2d6) fire damage or half damage on a save.", BURNED),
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
    "when",
    [
        "on a critical hit",
        "once per turn",
        "(only while raging)",
        "(undead only)",
        "vs. undead",
        "during the day",
        "as long as the newt is lit",
        "to the target if it is flammable",
        "over the next 3 rounds",
    ],
)
def test_damage_that_is_dealt_only_sometimes_is_unread(when):
    text = f"{HIT}{CUT} plus 3 (1d6) fire damage {when}."
    assert (read(text), len(unread(text))) == (BITTEN, 1)


@pytest.mark.parametrize(
    ("rider", "condition"),
    [
        ("the newt's rider is knocked prone", None),
        ("each creature within 5 feet is knocked prone", None),
        ("one creature within 5 feet of the target is frightened", None),
        ("a Small or smaller target is knocked prone", None),
        ("a flying target falls prone", None),
        ("on a roll of 19 or 20 the target is stunned", None),
        ("there is a 25 percent chance that the target is poisoned", None),
        ("the target is knocked prone on a critical hit", None),
        ("the target is grappled provided the newt has a free claw", None),
        ("the target becomes poisoned after 1 hour", None),
        ("the target is stunned at the start of its next turn", None),
        ("the target must make a DC 11 saving throw or become poisoned", None),
        ("in darkness, it is frightened", None),
        ("a flying target must succeed on a DC 12 Strength saving throw or fall prone", None),
        ("the target is bleeding", None),
        ("the target is muddled until the end of its next turn", None),
        ("the target has the Dazed condition", None),
        ("the target suffers a level of strife", None),
        ("the target is poisoned for 1 week", "poisoned"),
        ("the target is poisoned for the next 24 hours", "poisoned"),
        ("the target is blinded for 2 turns", "blinded"),
        ("the target is blinded by mud for 2 turns", "blinded"),
        ("the target is blinded while it remains in the cloud", "blinded"),
        ("the target is poisoned (save ends)", "poisoned"),
        ("the target is restrained (EoT)", "restrained"),
        ("the target is grappled (escape DC 10 + PB)", "grappled from=user"),
        ("the target is grappled (escape DC 12) for 1 round", "grappled from=user escape=12"),
        ("the target gains one level of exhaustion for 1 hour", "exhaustion 1"),
    ],
)
def test_a_condition_on_terms_that_no_field_can_say_is_unread(rider, condition):
    text = f"{HIT}{CUT}, and {rider}."
    assert (read(text).get("condition"), len(unread(text))) == (condition, 1)


@pytest.mark.parametrize(
    ("rider", "condition"),
    [
        ("a Medium or smaller target is knocked prone", "prone"),
        ("the target is restrained by webbing", "restrained"),
        ("the target has the Grappled condition (escape DC 12) from one of two claws", "grappled from=user escape=12"),
        ("the target is blinded until the end of the blinded creature's next turn", "blinded ends=end"),
    ],
)
def test_words_that_change_nothing_about_a_condition_are_passed_over(rider, condition):
    text = f"{HIT}{CUT}, and {rider}."
    assert (read(text), unread(text)) == (BITTEN | {"condition": condition}, [])


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (f"{HIT}{CUT}, ignoring resistance.", BITTEN),
        (f"{HIT}{CUT}, or none in sunlight.", BITTEN),
        (f"{HIT}{CUT} plus its level.", BITTEN),
        (f"{HIT}{CUT} to the target and each creature near it.", BITTEN),
        (f"{HIT}{CUT}, and the target is knocked prone, except in water.", BITTEN | {"condition": "prone"}),
        (f"{HIT}{CUT}, and it is poisoned for 1 minute, or 1 hour at night.", BITTEN | {"condition": "poisoned 10"}),
        (f"Melee Attack Roll: +4 (with Advantage if the target is hurt), reach 5 ft. Hit: {CUT}.", BITTEN),
        (f"Melee Attack Roll: +4 or +6 with a staff, reach 5 ft. Hit: {CUT}.", BITTEN),
        ("The newt regains 7 (2d6) hit points, up to half its maximum.", {"heal": "2d6"}),
    ],
)
def test_unknown_words_straight_after_a_field_make_its_sentence_unread(text, fields):
    assert (read(text), len(unread(text))) == (fields, 1)


@pytest.mark.parametrize(
    "sentence",
    [
        "If it fails again, it is paralyzed.",
        "If it fails three times, it is petrified.",
        "On a failure of 5 or more, it is stunned.",
        "A creature that fails and is undead is stunned.",
        "Those who succeed are frightened for 2 rounds.",
        "On a success, it is blinded until the end of its next turn.",
        "On a success, it takes the damage but isn't blinded.",
        "On a success, it takes a quarter as much.",
        "On a success, it halves its speed.",
        "Objects take half damage on a successful save.",
        "Undead have disadvantage on this saving throw.",
        "Plants take double damage.",
        "A success reduces this by 50%.",
        "It gets a new save each round.",
        "It wakes if it takes damage.",
    ],
)
def test_another_outcome_of_a_save_is_unread(sentence):
    text = f"Each makes a DC 9 Wisdom save. On a failure, it takes 2 fire damage and is blinded for 1 round. {sentence}"
    assert (read(text), unread(text)) == ({"save": "wis 9", "damage": "2 fire", "condition": "blinded 1"}, [sentence])


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Each makes a DC 9 Wisdom save. On a failure, an undead creature takes 2 fire damage.", {"save": "wis 9"}),
        ("Each makes a DC 9 Wisdom save, taking 2 fire damage the next time it attacks.", {"save": "wis 9"}),
        ("The newt takes 2 fire damage unless it succeeds on a DC 9 Wisdom saving throw.", {"save": "wis 9"}),
        ("The newt bursts and takes 2 fire damage.", {}),
        ("The wall crumbles upon taking 2 fire damage.", {}),
        ("The newt's torch deals 2 fire damage for 1 minute.", {"damage": "2 fire"}),
        (f"{HIT}{CUT}. The target must make a DC 9 Wisdom save if it is undead, or be stunned.", BITTEN),
        (HIT.replace("reach", "or +6 to hit at range, reach") + CUT, BITTEN),
        (f"{HIT}{CUT}. On a charge, the target must succeed on a DC 9 Strength save or fall prone.", BITTEN),
        (f"{HIT}{CUT}, or double that on a charge.", BITTEN),
        (
            "Each makes a DC 9 Wisdom save or takes 2 fire damage, halved on a success.",
            {"save": "wis 9", "damage": "2 fire"},
        ),
        ("Each makes a DC 13 Dexterity save, taking 7 (2d6) fire damage, or half on a success if in cover.", BURNED),
        ("Each makes a DC 9 Wisdom save (12 at night) or falls prone.", {"save": "wis 9", "condition": "prone"}),
        (
            "Each makes a DC 9 Wisdom save or is stunned. If alone, it repeats the save at the end of its turn.",
            {"save": "wis 9", "condition": "stunned save=wis:9"},
        ),
        (f"Recharge 5-6. {HIT}{CUT}", BITTEN),
        (
            "Dexterity Saving Throw: DC 13. Failure: 2 Fire damage plus 3 Cold damage. Success: Half Fire damage.",
            {"save": "dex 13", "damage": "2 fire plus 3 cold"},
        ),
    ],
)
def test_a_roll_that_is_not_the_usual_one_is_unread(text, fields):
    assert (read(text), len(unread(text))) == (fields, 1)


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
        ("The newt makes two or three Claw attacks.", ""),
        ("The newt makes 2-3 Claw attacks.", ""),
        ("The newt makes 12 Claw attacks and one Bite attack.", ""),
        ("The newt doesn't make Bite attacks. It makes two Claw attacks.", "Claws, Claws"),
        ("The newt makes 1d4 Bite attacks.", ""),
        ("The newt makes as many bite attacks as it has heads.", ""),
        ("The newt makes three attacks: one with its bite and two with its trident.", ""),
    ],
)
def test_a_multiattack_is_its_first_choice(text, attacks):
    assert ", ".join(read(text, "Multiattack", WEAPONS).get("multiattack", ())) == attacks
    assert attacks or unread(text, "Multiattack", WEAPONS)


@pytest.mark.parametrize(
    "sentence",
    [
        "This damage ignores resistance.",
        "Constructs take no fire damage.",
        "Plants take maximum damage.",
        "Undead automatically fail.",
        "The DC increases by 2 at night.",
        "The save is made with a -2 penalty.",
        "The grapple ends after 1 round.",
        "Any healing ends the effect.",
        "Elves are immune to this effect.",
        "Creatures that can't hear are unaffected.",
        "This has no effect on constructs.",
        "Undead succeed.",
    ],
)
def test_a_later_sentence_that_changes_a_field_is_unread(sentence):
    text = f"Each makes a DC 9 Wisdom save or takes 2 fire damage and is grappled. {sentence} It squeaks."
    fields = {"save": "wis 9", "damage": "2 fire", "condition": "grappled from=user"}
    assert (read(text), unread(text)) == (fields, [sentence])


@pytest.mark.parametrize("spared", ["takes no damage", "is unaffected", "is immune to it for 24 hours"])
def test_a_success_that_spares_all_the_damage_is_read(spared):
    assert unread(f"Each makes a DC 9 Wisdom save or takes 2 fire damage. On a success it {spared}.") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Each makes a DC 9 Wisdom save, taking 2 fire damage on a failed save, or none with cover.", "with cover"),
        ("Wisdom Saving Throw: DC 9. Failure: 2 fire damage. Success: The same.", "The same"),
        ("It makes this attack twice. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 fire damage.", "twice"),
    ],
)
def test_damage_that_may_come_more_or_less_often_than_its_fields_say_is_unread(text, words):
    (sentence,) = unread(text)
    assert read(text)["damage"] == "2 fire" and words in sentence


@pytest.mark.parametrize(
    "text",
    [
        "If the target is undead, it takes 2 fire damage, or half damage with a successful DC 9 Wisdom save.",
        "One round later, each creature must succeed on a DC 9 Wisdom save or take 2 fire damage.",
        "Each makes a DC 9 Wisdom save or is blinded and its speed is halved for 1 hour.",
        "Each makes a DC 9 Wisdom save or is blinded for 1 hour, ending if it is healed.",
    ],
)
def test_a_save_whose_time_or_target_is_in_doubt_is_unread(text):
    assert (read(text)["save"], unread(text)) == ("wis 9", [text])


@pytest.mark.parametrize("aside", ["(3 Uses)", "(Recharge 6, 3/Day)", "(1/Day, While Bloodied)"])
def test_a_bracket_that_leaves_the_title_and_says_more_is_unread(aside):
    assert unread("Each creature takes 2 fire damage.", f"Gas {aside}") == [aside]


def test_a_count_in_brackets_is_unread():
    text = "The newt makes Bite and Claw (x2) attacks."
    assert unread(text, "Multiattack", WEAPONS) == [text]


def test_what_a_multiattack_does_beside_attacking_is_unread():
    text = "The newt can use its Croak. It then makes two bite attacks. If both hit, it swallows."
    assert unread(text, "Multiattack", WEAPONS | {"Croak": "It croaks."}) == [
        "The newt can use its Croak.",
        "If both hit, it swallows.",
    ]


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
