"""The ledger against a plain model of what the GM last saw. The model reads screens, and no line of any log."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest

from encounters.campaign.folder import Folder
from encounters.campaign.party_session import downtime
from encounters.campaign.start_battle import header_for, resume, start
from encounters.model.errors import BadFile, Refused
from encounters.session.branching import branch
from encounters.session.log_reader import read_log
from encounters.session.session import Session
from encounters.views.gm.party import party_of
from tests.support import SCALE
from tests.support.battles import ford_file
from tests.support.campaigns import clock_off_by, merge, two_clones

HEROES = "Mira", "Osric"
START = {"money": 40, "xp": dict.fromkeys(HEROES, 0), "dead": dict.fromkeys(HEROES, False)}
START["lost"] = dict.fromkeys(HEROES, (0, 0, 0))
MOST = {"Mira": (4, 6, 10**6), "Osric": (3, 5, 10**6)}
ANY_TIME = ["hit {hero} {n}", "heal {hero} {n}", "give {n} ¤", "buy {n} Rope", "xp {hero} {n}", "revive {hero}"]
ANY_TIME += ["note x", "undo", "redo", "amend {n} hit {hero} 1", "amend {n} drop"]
IN_BATTLE = [*ANY_TIME, *["end truce", "finish", "hit {hero} {n}"] * 2, "add wolf", "adopt", "adopt", "rest"]


def screen(battle):
    heroes = [c for c in battle.side("hero") if not c.ally]
    return {
        "money": battle.party.money + battle.loot.money,
        "xp": {c.name: c.xp for c in heroes},
        "dead": {c.name: c.status == "dead" for c in heroes},
        "lost": {c.name: (c.stats.agility - c.agility, c.stats.endurance - c.endurance, c.wounds) for c in heroes},
    }


@dataclass(eq=False)
class Seen:
    """One log: its first screen and its latest."""

    name: str
    first: dict
    last: dict
    over: bool = False
    adopts: list = field(default_factory=list)


@dataclass(eq=False)
class Story:
    """A battle and its branches, or a time between battles. It comes after all that had counted when it first did."""

    logs: list
    between: bool = False
    after: set | None = None

    @property
    def name(self):
        return self.logs[0].name

    @property
    def real(self):
        return max(self.logs, key=lambda log: log.adopts[-1:])


def party_after(stories):
    now = {key: dict(value) if isinstance(value, dict) else value for key, value in START.items()}
    for story in stories:
        first, last = story.real.first, story.real.last
        now["money"] += last["money"] - first["money"]
        for hero in HEROES:
            now["xp"][hero] += last["xp"][hero] - first["xp"][hero]
            died_or_rose = last["dead"][hero] != first["dead"][hero]
            if died_or_rose:
                now["dead"][hero] = last["dead"][hero]
            if story.between:
                parts = zip(now["lost"][hero], first["lost"][hero], last["lost"][hero], MOST[hero], strict=True)
                now["lost"][hero] = tuple(max(0, min(most, so_far + new - old)) for so_far, old, new, most in parts)
            elif died_or_rose or last["lost"][hero] != first["lost"][hero]:
                now["lost"][hero] = last["lost"][hero]
    return now


class Machine:
    """A copy of the campaign. It plays only its `own` battles, and knows the others' as they were at the last merge."""

    def __init__(self, root, chance):
        self.folder, self.chance = Folder(root), chance
        self.own, self.known = [], []

    def act(self, moment):
        action = self.chance.choice(["start", "resume", "resume", "resume", "branch", "rest", "rest"])
        battles = [story for story in self.own if not story.between]
        if action == "rest":
            self._between_battles()
        elif action == "start" or not battles:
            with suppress(BadFile):
                self._start(moment)
        else:
            story = self.chance.choice(battles)
            log = self.chance.choice(story.logs)
            path = self.folder.logs / log.name
            if action == "branch":
                source = read_log(path)
                journal = branch(source, self.chance.randint(0, len(source.history.steps)), self.folder.new_log("b"))
                story.logs.append(log := Seen(journal.log.path.name, log.first, log.first))
            else:
                journal = resume(self.folder, path)
            self._play(journal, story, log, IN_BATTLE, moment)

    def _begun(self, journal, between):
        shown = screen(journal.log.history.battle)
        assert shown == self.check()
        story = Story([Seen(journal.log.path.name, shown, shown)], between)
        self.own.append(story)
        self.known.append(story)
        return story

    def _start(self, moment):
        journal = start(self.folder, *header_for(self.folder, self.folder.find("ford")))
        story = self._begun(journal, between=False)
        self._play(journal, story, story.logs[0], IN_BATTLE, moment)

    def _between_battles(self):
        journal = downtime(self.folder)[0]
        old = [story for story in self.known if story.name == journal.log.path.name]
        story = old[0] if old else self._begun(journal, between=True)
        self._play(journal, story, story.logs[0], ANY_TIME, 0)
        assert self.check() == story.real.last

    def _play(self, journal, story, log, commands, moment):
        session, chance = Session(journal, self.folder.bestiary, 1), self.chance
        for _ in range(chance.randint(1, 5)):
            with suppress(Refused):
                session.do(chance.choice(commands).format(hero=chance.choice(HEROES), n=chance.randint(1, 5)))
            adopts = sum(step.command == "adopt" for step in session.history.steps)
            log.adopts = (log.adopts + [moment] * adopts)[:adopts]
            log.last, log.over = screen(session.battle), session.battle.over and bool(session.log.lines)
            if story.after is None and log.over and (log is story.logs[0] or adopts):
                story.after = {other.name for other in self.known if other.after is not None}
        journal.close()

    def check(self):
        ledger = self.folder.ledger()
        counting = {story.real.name: story for story in self.known if story.real.over}
        order = [counting.pop(entry.source.path.name) for entry in ledger.entries]
        assert not counting
        for index, story in enumerate(order):
            assert story.after.isdisjoint(later.name for later in order[index:])
        withheld = [story.real for story in self.known if not story.real.over and story.real.last != story.real.first]
        said = " ".join(ledger.warnings)
        counted = re.search(r"and (\d+) more are still open", said)
        assert sum(log.name not in said for log in withheld) <= (int(counted[1]) if counted else 0)
        shown = screen(party_of(ledger))
        assert shown == party_after(order)
        return shown


@pytest.fixture(autouse=True)
def never_defeated(campaign, monkeypatch):
    """A defeat's purse has a rule, and tests, of its own. An ally who is never hit keeps it out of these."""
    ford_file("encounters/ford.YML", heroes=[{"name": "Guide", "ally": True, "agility": 1, "endurance": 1}], party=None)
    monkeypatch.setattr("encounters.files.disk.sync", lambda _: None)


def play(machine, moments):
    for moment in moments:
        with clock_off_by(machine.chance.uniform(-100, 100)):
            machine.act(moment)
        machine.check()


@pytest.mark.parametrize("seed", range(10 * SCALE))
def test_on_one_machine(seed):
    play(Machine(Path(), Random(seed)), range(1, 40))


@pytest.mark.parametrize("seed", range(3 * SCALE))
def test_on_two_machines_merged_by_git(seed):
    chance, roots = Random(seed), two_clones()
    one, other = (Machine(root, chance) for root in roots)
    for week in range(4):
        for machine in one, other:
            play(machine, range(week * 10 + 1, week * 10 + chance.randint(2, 9)))
        merge(*roots)
        stories = one.own + other.own
        kept = [story in one.own if story.between else chance.random() < 0.5 for story in stories]
        one.known, other.known = stories, deepcopy(stories)
        one.own = [story for story, mine in zip(one.known, kept, strict=True) if mine]
        other.own = [story for story, mine in zip(other.known, kept, strict=True) if not mine]
        assert one.check() == other.check()
