"""The fifth-edition game's exact chances, against every way that the dice of the real command can fall."""

from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from encounters.dice.source import Dice
from encounters.games.fifth_edition.commands.previews import chance_to_drop
from encounters.games.fifth_edition.odds.difficulty import Opposition, budget_forecast
from encounters.games.fifth_edition.odds.exact import chance_to_die
from encounters.games.fifth_edition.rules.attacks import usual_attack
from encounters.rules.play import Play
from encounters.view_models.formatting import percent
from encounters.views.gm.preview import preview
from tests.support.fifth import chapel, chapel_file
from tests.support.program import gmscreen


class _Unknown(Exception):
    pass


class Listed(Dice):
    """Gives the faces listed, and stops at the die after them."""

    def __init__(self, faces):
        super().__init__(Random(0))
        self._faces = iter(faces)

    def roll(self, request):
        if (face := next(self._faces, None)) is None:
            raise _Unknown(request.sides)
        return face


def spread(battle, rules, command):
    """The chance of each battle that a command can leave."""
    ends, paths = defaultdict(Fraction), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            ends[command.play(Play(battle, Listed(faces), rules)).battle.combatants] += chance
        except _Unknown as unknown:
            (sides,) = unknown.args
            paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return ends


def brute_force(session, *lines):
    """Of the combatants after these commands. Each is for as long as the first hero stands."""
    states = {session.battle.combatants: Fraction(1)}
    for command in map(session.parse, lines):
        before, states = states, defaultdict(Fraction)
        for everyone, chance in before.items():
            battle = replace(session.battle, combatants=everyone)
            ends = spread(battle, session.game.rules, command) if everyone[0].hp else {everyone: 1}
            for end, then in ends.items():
                states[end] += chance * then
    return states


CLAW = {"name": "Claw", "attack": 4, "damage": "1d2+1 slashing", "on_hit": {"save": "str 13", "condition": "prone"}}
DART = {"name": "Dart", "attack": 2, "range": "ranged", "damage": "1d3-1 piercing plus 1d2 fire"}
FANG = {"name": "Fang", "attack": 9, "damage": 1, "on_hit": {"save": "con 12", "damage": "1d2+1 poison", "half": True}}
JAB = {"name": "Jab", "attack": 0, "damage": 3}
WEB = {"name": "Web", "attack": 5, "condition": "paralyzed by=user"}
PUFF = {"name": "Puff", "save": "dex 12", "damage": "2d4 fire plus 1 cold", "half": True}
SIP = {"name": "Sip", "attack": 9, "damage": "1 piercing plus 1d2 necrotic", "drain": "necrotic"}
CHILL = {"name": "Chill", "attack": 9, "damage": "1d3 cold", "on_hit": {"save": "con 12", "drain": True}}
SAP = {"name": "Sap", "attack": 5, "condition": "exhaustion 3"}


def arena(attacks, *lines, **hero):
    abilities = [{"name": "All", "multiattack": attacks}, CLAW, DART, FANG, JAB, WEB, PUFF, SIP, CHILL, SAP]
    heroes = [{"name": "Mira", "hp": 5, "ac": 12, **hero}, {"name": "Osric", "hp": 9}]
    newt = {"name": "Newt", "hp": 3, "ac": 16, "con": 20, "resistances": ["fire"]}
    return chapel(*lines, heroes=heroes, foes=[{"name": "Imp", "hp": 9, "abilities": abilities}, newt])


@pytest.mark.parametrize(
    ("attacks", "lines", "hero", "wish"),
    [
        (["Claw", "Dart", "Claw"], [], {}, None),
        (["Dart", "Dart"], ["temp mira 1"], {"resistances": ["fire"], "vulnerabilities": ["piercing"]}, "dis"),
        (["Web", "Fang"], ["mark imp blessed +1"], {"hp": 4, "saves": {"con": 3}}, None),
        (["Jab", "Jab"], ["mark mira invisible by=mira"], {}, None),
        (["Fang"], ["mark imp bane -1d4", "mark mira blessed +1d2"], {"hp": 3, "ac": 15}, None),
        (["Jab", "Jab"], ["mark imp blessed +1d2", "mark imp bane -1d3", "mark mira hexed -1d2 by=mira"], {}, None),
        (["Claw"], ["mark mira petrified"], {"hp": 2}, "flat"),
        (["Claw", "Dart"], ["mark mira raging", "mark mira cover", "mark mira hexed vulnerable=fire"], {}, None),
        (["Jab", "Jab"], ["mark mira hasted by=mira", "mark mira war caster", "mark imp exhaustion"], {}, None),
        (["Web", "Jab"], ["mark imp grappled from=osric", "mark imp restrained from=mira"], {"hp": 3}, None),
        (["Jab"], [], {"hp": 3, "always": ["reckless"]}, None),
        (["Sip", "Sip"], ["temp mira 3"], {"hp": 3}, None),
        (["Chill", "Jab"], ["temp mira 2"], {"hp": 4}, None),
        (["Sap", "Sap"], [], {}, None),
        (["Jab", "Dart"], [], {"hp": 3, "ally": True, "fortitude": True}, None),
        (["Sip", "Jab"], [], {"hp": 2, "ally": True, "fortitude": True}, None),
        (["Dart", "Dart"], ["shape mira newt"], {"hp": 2}, None),
        (["Dart", "Jab"], ["shape mira newt by=mira"], {"hp": 3}, None),
        (["Jab", "Jab"], ["shape mira newt keep", "temp mira 1"], {}, None),
    ],
)
def test_the_chance_to_drop_equals_brute_force(attacks, lines, hero, wish):
    session = arena(attacks, *lines, **hero)
    battle = session.battle
    ends = brute_force(session, *(f"use imp {attack} mira {wish or ''}" for attack in attacks))
    true = sum(chance for everyone, chance in ends.items() if not everyone[0].hp)
    imp = battle.combatants[2]
    assert 0 < true < 1
    assert chance_to_drop(battle, battle.combatants[0], [(imp, usual_attack(imp))], wish) == pytest.approx(true, 1e-12)
    assert f" {percent(true)} to drop" in preview(session.parse(f"attack imp mira {wish or ''}"), session)


@pytest.mark.parametrize("line", ["use imp puff mira dis", "save mira con 14 2d6 fire none", "save mira wis 9 2d3"])
def test_a_saves_preview_equals_brute_force(line):
    session = arena(["Claw"], "mark mira dodging", hp=4, magic_resistance=True, resistances=["cold"])
    dropped = sum(chance for everyone, chance in brute_force(session, line).items() if not everyone[0].hp)
    assert f" {percent(dropped)} to drop" in preview(session.parse(line), session)


@pytest.mark.parametrize(
    ("before", "hero", "line"),
    [
        ("mark mira evasion", {"hp": 3}, "use imp puff mira"),
        ("mark mira lucky adv=saves con=+2", {}, "save mira con 15 5 none"),
        ("mark mira three-quarters cover", {"hp": 6}, "use imp puff mira"),
        ("heal mira 1", {"ally": True, "fortitude": True}, "hit mira 1d6 plus 1d2-1 radiant"),
        ("heal mira 1", {"ally": True, "fortitude": True}, "hit mira 1d6 crit"),
        ("set mira resistances nonmagical slashing except silver", {}, "hit mira 2d4 slashing silver"),
    ],
)
def test_the_preview_of_an_effect_or_a_trait_equals_brute_force(before, hero, line):
    session = arena(["Claw"], before, **hero)
    dropped = sum(chance for everyone, chance in brute_force(session, line).items() if not everyone[0].hp)
    assert 0 < dropped < 1
    assert f" {percent(dropped)} to drop" in preview(session.parse(line), session)


def test_an_ally_is_never_the_one_most_at_risk():
    heroes = [{"name": "Mira", "hp": 50}, {"name": "Mule", "hp": 1, "ally": True}]
    assert dict(budget_forecast(chapel(heroes=heroes).battle, 1).figures)["Most at risk"] == "Mira"


def test_the_mean_damage_equals_brute_force():
    session = arena(["Claw", "Dart"], hp=99, resistances=["slashing"])
    true = sum(
        (99 - everyone[0].hp) * p for everyone, p in brute_force(session, "use imp claw a", "use imp dart a").items()
    )
    assert Opposition(session.battle).threat_to(session.battle.combatants[0]).usual == pytest.approx(true, 1e-12)


def test_the_chance_to_die_of_death_saves_is_the_known_one():
    assert chance_to_die(chapel("down osric").battle.combatants[1]) == pytest.approx(0.404875)


def test_the_chance_to_die_counts_a_modifiers_dice():
    def chance(modifier):
        return chance_to_die(chapel("down osric", f"mark osric blessed {modifier}").battle.combatants[1])

    assert chance("+2d1") == pytest.approx(chance("+2"))
    assert chance("+4") < chance("+1d4") < chance("+1")


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ([], "attack raider1 mira", "50% to hit, 0% to drop · Hatchet"),
        (["mark mira prone"], "attack raider1 mira", "75% to hit, 0% to drop (advantage: target prone)"),
        (["mark mira prone", "mark raider1 poisoned"], "attack raider1 mira", "(target prone cancels poisoned)"),
        (["down osric"], "attack drake osric", "any hit is critical"),
        ([], "hit drake 9 piercing", "Drake takes 4 → 56 HP (resists piercing)"),
        (["concentrate osric", "temp osric 30"], "hit osric 25", "(Con 12 to concentrate)"),
        ([], "save foes dex 15 28 fire", "fail/drop: c d 60%/100% · e 70%/0% (e immune to fire)"),
        ([], "hit mira 2d6!", "? to drop"),
    ],
)
def test_a_preview_says_where_its_chances_come_from(before, line, words):
    session = chapel(*before)
    assert words in preview(session.parse(line), session)


@pytest.mark.parametrize(("xp", "difficulty"), [(300, "low"), (301, "moderate"), (800, "high"), (801, "over")])
def test_the_budget_is_the_first_that_holds_the_foes(xp, difficulty):
    foes = [{"name": "Imp", "hp": 1, "xp": xp - 10}, {"name": "Rat", "hp": 1, "cr": 0, "hidden": True}]
    foes.append({"name": "Dog", "hp": 1, "cr": 9, "ally": True})
    shown = gmscreen("odds", chapel_file("a.yaml", foes=foes), "--json").json
    assert (shown["xp"], shown["difficulty"]) == (xp, difficulty)
    assert shown["budgets"] == {"low": 300, "moderate": 450, "high": 800}


def odds_against(*foes, seed=0):
    heroes = [{"name": "Mira", "hp": 50, "ac": 11}]
    return gmscreen("odds", chapel_file("a.yaml", heroes=heroes, foes=foes), "--json", "--seed", seed).json


@pytest.mark.parametrize("seed", range(4))
def test_dice_for_a_count_are_weighed_by_all_that_they_may_roll(seed):
    imps = {"name": "Imp", "hp": "1d4", "count": "1d4-2", "xp": 100, "abilities": [{"name": "Zap", "damage": 4}]}
    shown = odds_against(imps, seed=seed)
    assert (shown["xp"], shown["xp_range"], shown["difficulty"]) == (75, [0, 200], "moderate")
    assert shown["heroes"] == [{"name": "Mira", "damage": 3, "all_out": 3}]


def test_all_out_counts_a_breath_a_bonus_action_and_the_legendary_actions_that_can_be_paid_for():
    abilities = [
        {"name": "Bite", "attack": 0, "damage": 10},
        {"name": "Breath", "save": "dex 11", "damage": 40, "half": True, "uses": "recharge 5"},
        {"name": "Spark", "kind": "bonus", "damage": 1},
        {"name": "Snap", "kind": "legendary", "cost": "1 legendary", "multiattack": ["Bite"]},
        {"name": "Quake", "kind": "legendary", "cost": "2 legendary", "damage": 12},
        {"name": "Riposte", "kind": "reaction", "damage": 99},
    ]
    shown = odds_against({"name": "Wyrm", "hp": 9, "counters": {"legendary": "3/round"}, "abilities": abilities})
    assert shown["heroes"] == [{"name": "Mira", "damage": 5, "all_out": 30 + 1 + 12 + 5}]
