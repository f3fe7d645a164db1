"""Saying something late, in both games."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from encounters.games import FOLDERS
from encounters.model.errors import Refused
from encounters.model.events import Aimed
from encounters.session.following import Follower
from encounters.session.journal import Journal
from encounters.session.log_reader import read_log
from encounters.session.session import Session
from encounters.views.players.view import Watcher
from encounters.views.reports.recap import recap_of
from encounters.views.reports.rendering import render
from tests.support import SCALE
from tests.support.battles import bundled, ford, state
from tests.support.fifth import chapel
from tests.support.kills import killed_at_each_write

SEEDS = range(3 * SCALE)
CLAWS = [
    {"name": "Multiattack", "multiattack": ["Claw", "Claw", "Claw"]},
    {"name": "Claw", "attack": 5, "damage": "1d8+3 slashing"},
    {"name": "Breath", "save": "dex 12", "damage": "2d6 fire", "half": True},
]
DEN = {
    "heroes": [{"name": "Mira", "hp": 90, "ac": 15}, {"name": "Osric", "hp": 60, "ac": 12}],
    "foes": [{"name": "Bear", "count": 2, "hp": 200, "abilities": CLAWS}],
}
VOLLEY = [{"name": "Volley", "attack": "brawl", "damage": "1d4"}]
YARD = {
    "heroes": [{"name": name, "agility": 4, "endurance": 20, "brawl": 3} for name in ("Mira", "Osric")],
    "foes": [{"name": "Thug", "count": 2, "agility": 2, "endurance": 60, "brawl": 4, "abilities": VOLLEY}],
}
PLAYED = {
    "5e": [
        *("attack {foe} {hero}", "attack foes {hero}", "use {foe} claw heroes", "use {foe} breath heroes"),
        *("attack foes heroes", "next", "concentrate {hero}", "heal {hero} 2d8", "hit {foe} 1d8"),
    ],
    "segments": ["attack foes", "attack {hero} {foe}", "use {foe} volley heroes", "goto brawl", "heal {hero} 1d4"],
}
LATE = {
    "5e": [
        *(f"interrupt {{hero}} {what}" for what in ("shield", "halve", "parry 3", "reduce 4", "absorb", "cover")),
        *("interrupt {foe} counter", "interrupt {hero} prone", "insert {step} hit {hero} 30"),
    ],
    "segments": ["interrupt {hero} warded +2", "insert {step} hit {hero} 9", "insert {step} prepare {hero} 3"],
}


def fight(game, *lines, **options):
    return chapel(*lines, **options, **DEN) if game == "5e" else ford("goto brawl", *lines, **options, **YARD)


def filled(chance, forms, session):
    step = max(1, len(session.history.steps) - chance.randint(0, 4))
    return chance.choice(forms).format(hero=chance.choice("ab"), foe=chance.choice("cd"), step=step)


def said_late(game, seed, more=()):
    """Yields a session after some random play, and something to say late in it."""
    chance = Random(seed)
    for _ in range(12):
        session = fight(game, seed=chance.getrandbits(30))
        for _ in range(8):
            with suppress(Refused):
                session.do(filled(chance, PLAYED[game], session))
        yield session, filled(chance, [*LATE[game], *more], session)


def dice_by_blow(step):
    """From the events alone: for the nth attack of one on another, its first die and, unless critical, its damage."""
    dice, so_far = {}, Counter()
    for event, following in zip(step.events, (*step.events[1:], None), strict=True):
        if isinstance(event, Aimed):
            so_far[event.who, event.target] += 1
            blow = event.who, event.target, so_far[event.who, event.target]
            if hasattr(event, "against"):
                dice[blow] = event.roll.face, event.against.face
            else:
                dice[blow] = sorted(event.roll.faces) or [event.roll.face]
                if event.result == "hit" and hasattr(following, "working"):
                    dice[blow, "damage"] = following.working
    return dice


def same_dice(old, new):
    """Advantage adds a d20 or takes one away."""
    return set(old) <= set(new) or set(new) <= set(old) if isinstance(old, list) else old == new


@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_late_is_the_same_as_in_time_and_each_blow_keeps_its_dice(seed, game):
    compared = 0
    for session, late in said_late(game, seed):
        battle, steps = session.battle, list(session.history.steps)
        try:
            line = session.do(late)
        except Refused:
            assert session.history.steps == steps
            continue
        for was, now in zip(steps[line.keep :], line.steps[1:], strict=True):
            old, new = dice_by_blow(was), dice_by_blow(now)
            assert all(same_dice(old[blow], new[blow]) for blow in old.keys() & new.keys())
            compared += len(old.keys() & new.keys())
        assert in_time(session).battle == session.battle
        session.do("undo")
        assert (session.battle, session.history.steps) == (battle, steps)
    assert compared


def in_time(session):
    """The steps as they finally stand, played one after another with no amending."""
    fresh = Session(session.log.header, bundled)
    for step in session.history.steps:
        cup = fresh.cup("table")
        cup.load((), [*step.faces, *step.spare], {e.who: e.target for e in step.events if isinstance(e, Aimed)})
        cup.load = lambda typed: None
        fresh.do(step.command, cup)
    return fresh


@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_what_a_preview_tells_as_certain_comes_true(seed, game):
    certain = 0
    for session, late in said_late(game, seed, ["interrupt {hero} reroll", "interrupt {foe} reroll"]):
        try:
            foreseen = [change.text for change in session.foresee(session.revision_of(session.parse(late)))]
            told = [change.text for change in session.do(late).changes]
        except Refused:
            continue
        if not any("new di" in text for text in foreseen):
            assert foreseen == told
        for text in foreseen[1:]:
            if not any(doubt in text for doubt in ("may ", "between", "perhaps", "new di", "hangs")):
                parts = text.split(" · ")
                if "other rolls stand" in " ".join(told):
                    # Once the new dice are known, more rolls may stand, and they are then only counted.
                    parts = [part for part in parts if " still " not in part and "other rolls stand" not in part]
                assert all(part in " ".join(told) for part in parts), late
                certain += 1
    assert certain


def test_dice_that_format_2_stored_stay_with_their_blows():
    session = fight("5e", "set mira ac 15", "attack bear1 mira = 11 8 19 1 2", log="fight.jsonl")
    session.journal.close()
    header, *lines = map(json.loads, Path("fight.jsonl").read_text(encoding="utf-8").splitlines())
    old = [header | {"version": 2}, *(line | {"faces": [face[:6] for face in line["faces"]]} for line in lines)]
    Path("old.jsonl").write_text("".join(json.dumps(line) + "\n" for line in old), encoding="utf-8")
    session = Session(Journal.resume(Path("old.jsonl")), bundled)
    session.do("amend 1 set mira ac 20")
    assert state(session)["Mira"]["hp"] == 86
    session.do("amend 1 set mira ac 15")
    assert state(session)["Mira"]["hp"] == 75
    session.journal.close()


@pytest.mark.parametrize("game", FOLDERS)
def test_a_kill_leaves_the_battle_before_or_after(game):
    blow = "attack c a = 11 8 19 1 2" if game == "5e" else "attack c a = 6 1"
    session = fight(game, blow, "hit d 1", log="fight.jsonl")
    session.journal.close()
    before = session.battle
    Path("late.txt").write_text("interrupt a warded ac=+5" if game == "5e" else "interrupt a warded +2")
    found = []
    for _ in killed_at_each_write("run", "fight.jsonl", "late.txt"):
        found.append(read_log(Path("fight.jsonl")).history.battle)
    after = Session(session.log.header, bundled)
    after.log.follow(*session.log.lines)
    after.do(Path("late.txt").read_text())
    assert before in found and before != after.battle
    assert all(battle in (before, after.battle) for battle in found)


def word_to_players(*lines, late):
    session = fight("5e", *lines, log="fight.jsonl")
    watcher = Watcher(Follower(Path("fight.jsonl"), Path("logs")))
    watcher.poll()
    session.do(late)
    watcher.poll()
    session.journal.close()
    return [line.text for line in watcher.view.log]


def test_players_are_told_what_was_said_and_what_it_changed():
    told = word_to_players("use bear1 claw osric = 8 8", "hit bear2 3", late="interrupt osric shield")
    assert told[-1] == "Osric casts Shield: Bear 1 misses Osric"


@pytest.mark.parametrize(
    ("lines", "late", "secret"),
    [
        (["use bear1 claw osric = 8 8"], "interrupt osric hexed ac=+9 secret=yes", "exed"),
        (["hit bear1 40"], "interrupt bear1 reduce 17", "17"),
        (["hit bear1 40"], "interrupt bear1 halve", "180"),
        (["use bear1 breath osric = 6 6 1"], "interrupt bear1 counter", "Breath"),
        (["hide bear2", "use bear1 claw osric = 8 8", "temp bear2 9"], "interrupt osric shield", "Bear 2 t"),
    ],
)
def test_what_changed_tells_players_no_secret(lines, late, secret):
    assert secret not in "\n".join(word_to_players(*lines, late=late))


@pytest.mark.parametrize("players", [False, True])
def test_a_recap_tells_the_fight_as_it_finally_stood(players):
    late = fight("5e", "use bear1 claw osric = 8 8", "interrupt osric shield")
    timely = fight("5e", "react osric shield", "use bear1 claw osric = 8")
    timely.log.header = replace(timely.log.header, started=late.log.header.started)
    told = render(recap_of(late.log, players), "md")
    assert told == render(recap_of(timely.log, players), "md") and "Osric casts Shield" in told
