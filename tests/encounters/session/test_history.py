"""Seeded properties of random play."""

import re
from pathlib import Path
from random import Random

import pytest

from encounters.commands.line_reader import Scene
from encounters.commands.parser import parse
from encounters.games import FOLDERS
from encounters.games.fifth_edition.model.battle import place_of
from encounters.games.segments.events import Attacked
from encounters.games.segments.rules.rounds import next_move
from encounters.model.errors import Refused
from encounters.session.format import Amend, Redo, Undo
from encounters.session.journal import branch
from encounters.session.log_reader import read_log, read_summary
from encounters.views.gm.narration import narrate
from encounters.views.players.view import players_view
from encounters.views.reports.recap import recap_of
from encounters.views.reports.rendering import render
from tests.support import SCALE
from tests.support.battles import BESTIARY, LURKER, VERBS, WYRM, ford
from tests.support.commands import play_randomly, random_command
from tests.support.fifth import MENAGERIE, chapel

SEEDS = range(20 * SCALE)
RULES = [{}, {"wounded_can_act": True, "die": 10}, {"reaction": "as_printed", "xp": {"limit_per": "form"}}]
# Stands in for a kind that an amendment has taken out of the battle.
GHOST = (BESTIARY.find("wolf").entrant("Wolf", "wolf"),)


def session_for(seed, log=None, game="segments"):
    if game == "5e":
        return chapel(log=log, seed=seed, more_foes=MENAGERIE)
    return ford(log=log, seed=seed, more_foes=[WYRM, LURKER], rules=RULES[seed % 3])


def sound_fighter(c):
    pools = 0 <= c.agility <= c.stats.agility and 0 <= c.endurance <= c.stats.endurance
    return pools and (c.status != "down" or c.wounds)


def sound_creature(c):
    if c.hp:
        return c.hp <= c.stats.hp and c.status not in ("down", "dead") and not (c.stable or c.successes or c.failures)
    still_dying = (c.side == "hero" or c.undying) and max(c.successes, c.failures) < 3
    return (c.status == "dead" or (c.status == "down" and still_dying)) and not c.condition("concentrating")


SOUND = {"segments": sound_fighter, "5e": sound_creature}


@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_undo_redo_reopening_and_replay_all_give_the_live_state(seed, game):
    chance, session = Random(seed), session_for(seed, "fight.jsonl", game)
    # `live` has the state after each step in force; the stacks have it as it was before each change.
    live, undoable, redoable = [session.battle], [], []
    for _ in range(250):
        before = session.battle
        try:
            line = session.do(random_command(chance, session))
        except Refused:
            assert session.battle == before
            continue
        if isinstance(line, Undo):
            redoable.append(live)
            live = undoable.pop()
        elif isinstance(line, Redo):
            undoable.append(live)
            live = redoable.pop()
        else:
            undoable, redoable = [*undoable, live], []
            if isinstance(line, Amend):
                live = live[: line.keep + 1] + [session.history.state_at(s.step) for s in line.steps]
            else:
                live = [*live, session.battle]
                assert narrate(line.events, session.battle)
        assert session.battle == live[-1]
        for c in session.battle.roster:
            assert SOUND[game](c), c
        if game == "5e":
            seated = (c for c in session.battle.roster if c.initiative is not None)
            assert session.battle.order == sorted(seated, key=place_of)
    log = read_log(Path("fight.jsonl"))
    assert log.history.battle == session.battle
    assert (len(log.history.done), len(log.history.undone)) == (len(undoable), len(redoable))
    for step in chance.sample(range(len(live)), len(live)):
        assert log.history.state_at(step) == live[step]
    last = read_summary(log.path).last
    assert (last.step, last.round, last.outcome) == (len(live) - 1, live[-1].round, live[-1].outcome)
    assert live[-1].lurking or players_view(log, last.step).round == last.round
    assert all(render(recap_of(log, players), kind) for players in (True, False) for kind in ("md", "html"))


@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_playing_every_step_again_gives_the_same_battle(seed, game):
    """So every resolved command reads back as itself, and finds its own dice."""
    session = play_randomly(Random(seed), session_for(seed, game=game), 150)
    before, first = session.battle, session.history.steps[0]
    session.do(f"amend 1 {first.command}")
    assert session.battle == before


def test_a_branch_goes_on_alone_and_leaves_its_original_byte_for_byte():
    session = ford("hit mira 1", "hit mira 9", "undo", "hit mira 2", "hit mira 3", log="fight.jsonl")
    original = Path("fight.jsonl").read_bytes()
    branch(session.log, 2, Path("other.jsonl")).close()
    other = read_log(Path("other.jsonl"))
    assert other.history.battle == session.history.state_at(2)
    assert (other.header.kind, other.header.branched_from.battle) == ("practice", session.log.header.battle)
    assert other.header.battle != session.log.header.battle
    assert Path("fight.jsonl").read_bytes() == original


def what_later_steps_did(history, first):
    """For each step from `first` on: its verb, what `next` chose, and whom it named or aimed at.

    A combatant is told by when it came, counted from the last step, since amending changes ids and names.
    """
    total, came, records = len(history.steps), {}, []
    for number in range(total + 1):
        battle = history.state_at(number)
        arrivals = battle.combatants[len(came) :]
        for place, c in enumerate(arrivals):
            came[c.id] = (total - number, place) if number >= first else c.entrant.name
    for number in range(first, total + 1):
        step, before = history.steps[number - 1], history.state_at(number - 1)
        command = parse(step.command, Scene(before, BESTIARY, None, GHOST), VERBS)
        named = set()
        for argument, value in zip(command.verb.arguments, command.values, strict=False):
            if argument.picks and value is not None:
                named |= value.named if argument.picks == "many" else {value}
        aims = {came[e.who]: came[e.target] for e in step.events if isinstance(e, Attacked)}
        move = (before.over or next_move(before)) if step.command == "next" else None
        records.append((command.verb.name, move, {came[who] for who in named}, aims))
    return records


@pytest.mark.parametrize("seed", SEEDS)
def test_an_amendment_keeps_what_later_steps_meant_or_names_the_one_that_it_cannot_keep(seed):
    chance, kept = Random(seed), 0
    session = session_for(seed)
    for _ in range(40):
        play_randomly(chance, session, 6)
        total, lines = len(session.history.steps), len(session.log.lines)
        number = max(1, total - chance.randint(1, 5))
        change = chance.choice(["drop", "add wolf 3", "hit foes 4", "goto brawl", random_command(chance, session)])
        before = what_later_steps_did(session.history, number + 1)
        try:
            session.do(f"amend {number} {change}")
        except Refused as refusal:
            assert len(session.log.lines) == lines
            assert change != "drop" or not total or re.match(r"step \d+ \(", str(refusal))
            continue
        after = what_later_steps_did(session.history, number + (change != "drop"))
        for (*was, old_aims), (*now, aims) in zip(before, after, strict=True):
            assert now == was
            assert all(aims[who] == old_aims[who] for who in aims.keys() & old_aims.keys())
            kept += 1
    assert kept


def test_an_attacker_whom_an_amendment_frees_takes_the_target_that_the_others_left():
    opening = "stance attack", "goto brawl", "leave bandit2", "attack bandit1,bandit2 = 1 6"
    session = ford(*opening, rules={"targets": "in_order"})
    session.do("amend 3 drop")
    attacks = [event for event in session.history.steps[-1].events if isinstance(event, Attacked)]
    assert [(attack.who, attack.target) for attack in attacks] == [(2, 0), (3, 1)]
