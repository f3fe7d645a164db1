import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from encounters.dice.source import Dice
from encounters.games.segments.events import Attacked, Maneuvered
from encounters.games.segments.odds.exact import TrialDice, attack_odds, challenge_odds, death_odds, reaction_odds
from encounters.games.segments.odds.forecast import Tally, Workers, batches, play_batch
from encounters.games.segments.odds.tactics import play_out
from encounters.games.segments.rules.hooks import RULES
from encounters.rules.play import Play
from encounters.views.gm.preview import preview
from tests.support.battles import LURKER, WYRM, ford, ford_file, saved
from tests.support.program import gmscreen

SETUPS = [
    ([], {}),
    (["mark mira blessed +2", "prepare mira 1", "mark chief slowed -1", "hit chief 4"], {"die": 4}),
    (["down bandit1", "mark mira cursed -7"], {"die": 10, "reaction": "as_printed"}),
]


def by_brute_force(session, command, measure):
    """Play every pair of faces through the real command."""
    die, counts = session.battle.opening.rules.die, Counter()
    for first, second in product(range(1, die + 1), repeat=2):
        session.do(f"{command} = {first} {second}")
        counts[measure(session.battle)] += Fraction(1, die * die)
        session.do("undo")
    return counts


def trial(session, command, kind):
    events = session.parse(command).play(Play(session.battle, TrialDice(), RULES)).events
    return next(event for event in events if isinstance(event, kind))


@pytest.mark.parametrize(("lines", "rules"), SETUPS)
def test_reaction_odds(lines, rules):
    session = ford(*lines, rules=rules)
    assert reaction_odds(session.battle) == by_brute_force(session, "react", lambda battle: battle.stance)


@pytest.mark.parametrize(("lines", "rules"), SETUPS)
@pytest.mark.parametrize("who", ["mira", "heroes", "foes"])
def test_maneuver_odds(lines, rules, who):
    session = ford("goto brawl", "attack mira bandit2 = 1 4", *lines, rules=rules)
    signs = by_brute_force(session, f"maneuver {who}", lambda battle: max(-1, min(1, battle.maneuver.result)))
    odds = challenge_odds(session.battle, trial(session, f"maneuver {who}", Maneuvered))
    assert odds == (signs[1], signs[0], signs[-1])


@pytest.mark.parametrize(("lines", "rules"), SETUPS)
@pytest.mark.parametrize("segment", ["missiles", "brawl"])
@pytest.mark.parametrize("moved", [[], ["maneuver mira"]])
def test_attack_odds(lines, rules, segment, moved):
    session = ford(f"goto {segment}", *moved, *lines, rules=rules)
    chief = session.battle.combatants[4]
    fates = by_brute_force(
        session, "attack mira chief", lambda b: (b.combatants[4] != chief, b.combatants[4].wounds > 0)
    )
    odds = attack_odds(session.battle, trial(session, "attack mira chief", Attacked))
    assert odds == (1 - fates[False, False], fates[True, True])


@pytest.mark.parametrize(("wounds", "chance"), [(1, Fraction(3, 16)), (2, Fraction(223, 496)), (9, 1)])
def test_the_chance_of_dying(wounds, chance):
    assert death_odds(ford(f"set mira wounds {wounds}").battle.combatants[0], 6) == chance


@pytest.mark.parametrize(
    "lines", [["prepare mira 3"], ["mark mira a1 3 -2"], ["mark mira a1 2 +9", "mark mira a2 -1", "mark mira a3 1 -9"]]
)
def test_the_chance_of_dying_equals_playing_every_round_out(lines):
    session = ford(*lines, "set mira wounds 3", rules={"die": 4})
    hero = session.battle.combatants[0]

    def chance():
        """Brute force through `rest`, solving for the rounds in which nothing changes."""
        now = session.battle.combatants[0]
        if now.status != "down":
            return Fraction(now.status == "dead")
        if now not in known:
            total, changed = 0, 0
            for faces in product("1234", repeat=2):
                session.do(f"rest = {' '.join(faces)}")
                if session.battle.combatants[0] != now:
                    total, changed = total + chance(), changed + 1
                session.do("undo")
            known[now] = total / changed
        return known[now]

    known = {}
    assert death_odds(hero, 4) == chance()


def forecast(battle, battles, seed=1):
    return sum((play_batch(battle, seed, batch) for batch in batches(battle, battles)), Tally())


@cache
def dies(wounds):
    """Health 3 against so many wounds, from the rule's own words."""
    results = [3 + a - wounds - b for a in range(1, 7) for b in range(1, 7)]
    under, over = sum(r < 0 for r in results), sum(r > 0 for r in results)
    return wounds and (under + over * dies(wounds - 1)) / Fraction(under + over)


def test_a_duel_falls_within_its_intervals_of_the_exact_values():
    # The hero strikes first and needs 2 or more; a foe left standing strikes once, and is then finished.
    hero = {"name": "Ann", "agility": 0, "endurance": 1}
    foe = {"name": "Orc", "agility": 0, "endurance": 1, "brawl": 4, "items": ["Axe", "10 ¤", "2 ¤"]}
    battle = ford(heroes=[hero], foes=[foe], stance="attack", segment="brawl").battle
    gaps = [a - b for a in range(1, 7) for b in range(1, 7)]
    stands = Fraction(sum(gap - 1 < 2 for gap in gaps), 36)
    blows = [gap + 1 for gap in gaps]

    def stays_down(wounds):
        return 1 if wounds > 1 else Fraction(sum(2 + gap <= 0 for gap in gaps), 36)

    defeat = stands * sum(stays_down(blow - 1) for blow in blows if blow > 1) / 36
    tally = forecast(battle, 20_000, seed=5)
    for estimate, exact in [
        (tally.chance("downs", 0), stands * sum(blow > 1 for blow in blows) / 36),
        (tally.chance("deaths", 0), stands * sum(dies(blow - 1) for blow in blows if blow > 1) / 36),
        (tally.share(tally.outcomes["defeat"]), defeat),
        (tally.mean("endurance"), stands * sum(blow > 0 for blow in blows) / 36),
        (tally.mean("xp", 0), 1 - defeat),
        (tally.mean("money"), (1 - defeat) * 3),
    ]:
        assert estimate.low <= exact <= estimate.high
        assert estimate.high - estimate.low < 0.15


def test_a_seed_repeats_whatever_the_number_of_cores():
    battle = ford(more_foes=[WYRM, LURKER]).battle
    for count, background in (0, False), (1, False), (3, True):
        workers = Workers(count, background)
        *_, last = workers.forecast(battle, 1100, 7)
        workers.close()
        assert last == forecast(battle, 1100, 7)


def test_a_battle_that_nobody_can_win_is_reported_as_such():
    walled = {"agility": 1, "endurance": 1, "armor": 99}
    path = ford_file(
        "f.yaml", heroes=[{"name": "Ann", **walled}], foes=[{"name": "Wall", **walled}], extended=True, stance="attack"
    )
    result = gmscreen("odds", path, "-n", 5, "--json").json
    assert (result["battles"], result["outcomes"]["stalemate"], result["difficulty"]) == (5, 1, "stalemate")


def test_the_rest_of_a_saved_battle():
    log = saved("a.jsonl", "stance attack", "down bandit*", "set chief endurance 0")
    result = gmscreen("odds", log, "-n", 200, "--json").json
    assert (result["outcomes"]["victory"], result["heroes"][0]["xp"]["value"]) == (1, 6)
    assert "nothing to forecast" in gmscreen("odds", saved("b.jsonl", "finish")).err


def test_the_examples_run_from_easy_to_deadly():
    words = {"cowards": "easy", "ambush": "fair", "wolves": "hard", "harpies": "hard"}
    words |= {"barrow": "deadly", "siege": "deadly"}
    assert {
        name: gmscreen("odds", name, "-n", 600, "--seed", 1, "--json").json["difficulty"] for name in words
    } == words


@pytest.mark.parametrize(("targets", "reached"), [("random", 5), ("in_order", 2)])
def test_roster_order_decides_nothing_unless_it_is_a_marching_order(targets, reached):
    heroes = [{"name": "Guard", "count": 5, "agility": 0, "endurance": 1}]
    foes = [{"name": "Orc", "count": 2, "agility": 0, "endurance": 99, "brawl": 4}]
    battle = ford(heroes=heroes, foes=foes, stance="attack", segment="brawl", rules={"targets": targets}).battle
    tally = forecast(battle, 3000)
    downs = [tally.chance("downs", who).value for who in range(5)]
    assert max(downs[:reached]) - min(downs[:reached]) < 0.05
    assert min(downs[:reached]) > 0.1 > max([0, *downs[reached + 1 :]])


def test_blows_are_spread_evenly_in_the_order_that_was_previewed_and_no_die_is_asked_for_it():
    orders = set()
    for seed in range(20):
        foes = [{"name": "Orc", "count": 4, "agility": 0, "endurance": 9}]
        session = ford("goto brawl", "note x", seed=seed, foes=foes)
        shown = re.findall(r"→ (\w+)", preview(session.parse("attack foes"), session))
        step = session.do("attack foes = 1 6 1 6 1 6 1 6", session.cup("table"))
        struck = [session.battle.combatants[e.target].name for e in step.events if isinstance(e, Attacked)]
        assert (shown, struck[2:], len(step.faces)) == (struck, struck[:2], 8)
        assert session.do("amend 2 drop").steps[0].events == step.events
        orders.add(tuple(struck[:2]))
    assert orders == {("Mira", "Osric"), ("Osric", "Mira")}


def test_a_hidden_archer_does_not_shoot_before_the_brawl():
    archers = [LURKER | {"missile": 3}, LURKER | {"name": "Archer", "missile": 3, "hidden": False, "endurance": 99}]
    battle = ford(more_foes=archers).battle
    lurker, archer = battle.foes[-2:]
    shooters = set()
    for seed in range(5):
        for event in play_out(battle, Dice(Random(seed))).events:
            if isinstance(event, Attacked) and event.segment == "missiles":
                shooters.add(event.who)
    assert archer in shooters
    assert lurker not in shooters
