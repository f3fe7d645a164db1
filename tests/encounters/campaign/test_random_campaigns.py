"""The ledger against a plain model of its rule. The model reads screens, and no line of any log."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from types import MappingProxyType

import pytest

from encounters.campaign.bin import bin_of, bring_back, put_in_bin
from encounters.campaign.folder import Folder
from encounters.campaign.party_session import downtime
from encounters.campaign.start_battle import header_for, resume, start
from encounters.model.errors import BadFile, Refused
from encounters.session.journal import branch
from encounters.session.log_reader import read_log
from encounters.session.session import Session
from encounters.views.gm.party import party_of
from tests.support import SCALE
from tests.support.battles import ford_file
from tests.support.campaigns import clock_off_by, merge, two_clones

HEROES = "Mira", "Osric"
ANY_TIME = ["hit {hero} {n}", "heal {hero} {n}", "give {n} money", "buy {n} Rope", "xp {hero} {n}", "revive {hero}"]
ANY_TIME += ["note x", "undo", "redo", "amend {n} hit {hero} 1", "amend {n} drop", "{long_rest}", "{long_rest}"]
IN_BATTLE = [*ANY_TIME, *["end truce", "end truce", "hit {hero} {n}"] * 2, "add wolf", "adopt", "adopt", "update"]


class Segments:
    """A hero's health is agility, endurance and wounds."""

    long_rest, extra = "rest night", ["rest", "hit {hero} 9"]
    full = MappingProxyType({"Mira": (4, 6, 0), "Osric": (3, 5, 0)})

    @staticmethod
    def health(c):
        return c.agility, c.endurance, c.wounds

    @classmethod
    def changed(cls, hero, now, first, last):
        if last[2] and not first[2]:
            return last
        agility, endurance, wounds = (a + c - b for a, b, c in zip(now, first, last, strict=True))
        wounds = max(0, wounds) if now[2] else 0
        while wounds and endurance > now[1]:
            wounds, endurance = wounds - 1, endurance - 1
        most = cls.full[hero]
        return max(0, min(most[0], agility)), max(0, min(most[1], endurance)), wounds


class Fifth:
    """A hero's health is hit points, failed death saves and being stable."""

    long_rest, extra = "rest long", ["stabilize {hero}", "hit {hero} 9"]
    full = MappingProxyType({"Mira": (10, 0, False), "Osric": (8, 0, False)})

    @staticmethod
    def health(c):
        return c.hp, c.failures, c.stable

    @classmethod
    def changed(cls, hero, now, first, last):
        if not last[0] and (first[0] or not now[0]):
            return last
        hp = min(cls.full[hero][0], now[0] + last[0] - first[0])
        return now if hp <= 0 and not now[0] else (max(1, hp), 0, False)


def screen(game, battle):
    heroes = [c for c in battle.side("hero") if not c.ally]
    return {
        "money": battle.party.money + battle.loot.money,
        "xp": {c.name: c.xp for c in heroes},
        "dead": {c.name: c.status == "dead" for c in heroes},
        "health": {c.name: game.health(c) for c in heroes},
    }


@dataclass(eq=False)
class Seen:
    """One log: its first screen and its latest. `rested` took a long rest, once the stories in `ended` had ended."""

    name: str
    first: dict
    last: dict
    over: bool = False
    adopts: list = field(default_factory=list)
    rested: set = field(default_factory=set)
    ended: set = field(default_factory=set)
    # The logs that had a place when it took its own.
    after: set | None = None


@dataclass(eq=False)
class Story:
    """A battle and its branches, or a time between battles."""

    logs: list
    between: bool = False
    binned: bool = False
    # By the time of its step: what had ended at each long rest, and the party at each update.
    rests: dict = field(default_factory=dict)
    updates: dict = field(default_factory=dict)

    @property
    def name(self):
        return self.logs[0].name

    @property
    def real(self):
        return max(self.logs, key=lambda log: log.adopts[-1:])


def hero_after(game, hero, stories):
    cancelled = {name for story in stories if hero in story.real.rested for name in story.real.ended - {story.name}}
    health, dead = game.full[hero], False
    for story in stories:
        log = story.real
        first, was_dead = log.first["health"][hero], log.first["dead"][hero]
        last, is_dead = log.last["health"][hero], log.last["dead"][hero]
        if not was_dead and (story.name in cancelled or hero in log.rested):
            first = game.full[hero]
        if not is_dead and story.name in cancelled:
            last = game.full[hero]
        if (is_dead and not was_dead) or (dead and was_dead and not is_dead):
            health, dead = last, is_dead
        elif (health, dead) == (first, was_dead):
            health = last
        elif not (dead or is_dead or first == last):
            health = game.changed(hero, health, first, last)
    return health, dead


def party_after(game, stories):
    logs = [story.real for story in stories]
    heroes = {hero: hero_after(game, hero, stories) for hero in HEROES}
    return {
        "money": 40 + sum(log.last["money"] - log.first["money"] for log in logs),
        "xp": {hero: sum(log.last["xp"][hero] - log.first["xp"][hero] for log in logs) for hero in HEROES},
        "dead": {hero: dead for hero, (_, dead) in heroes.items()},
        "health": {hero: health for hero, (health, _) in heroes.items()},
    }


class Machine:
    """A copy of the campaign. It plays only its `own` battles, and knows the others' as they were at the last merge."""

    def __init__(self, game, root, chance):
        self.game, self.folder, self.chance = game, Folder(root), chance
        self.own, self.known = [], []

    def act(self, moment):
        action = self.chance.choice(["start", "resume", "resume", "resume", "branch", "rest", "rest", "bin"])
        battles = [story for story in self.own if not (story.between or story.binned)]
        if action == "bin":
            self._discard_or_restore()
        elif action == "rest":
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
                self._look(journal.log.history, story, log)
            else:
                journal = resume(self.folder, path)
            self._play(journal, story, log, IN_BATTLE, moment)

    def _discard_or_restore(self):
        if stories := [story for story in self.own if not (story.between or story.logs[1:])]:
            story = self.chance.choice(stories)
            if story.binned:
                bring_back(self.folder, bin_of(self.folder) / story.name)
            else:
                put_in_bin(self.folder, self.folder.logs / story.name)
            story.binned = not story.binned

    def _begun(self, journal, between):
        shown = screen(self.game, journal.log.history.battle)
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

    def _look(self, history, story, log):
        """Note the screen, and from the steps what it began with and who has had a long rest."""
        log.last, log.rested, log.ended = screen(self.game, history.battle), set(), set()
        log.first = screen(self.game, history.state_at(0))
        for number, step in enumerate(history.steps):
            if step.command == self.game.long_rest:
                log.rested |= {
                    hero for hero, dead in screen(self.game, history.state_at(number))["dead"].items() if not dead
                }
                log.ended = story.rests.setdefault(step.time, {other.name for other in self.known if other.real.over})
            elif step.command == "update":
                log.first = story.updates[step.time]

    def _play(self, journal, story, log, commands, moment):
        session, chance = Session(journal, self.folder.bestiary, 1), self.chance
        for _ in range(chance.randint(1, 5)):
            words = {"hero": chance.choice(HEROES), "n": chance.randint(1, 5), "long_rest": self.game.long_rest}
            command = chance.choice([*commands, *self.game.extra]).format(**words)
            before = screen(self.game, party_of(self.folder.ledger())) if command == "update" else None
            with suppress(Refused):
                line = session.do(command)
                if command == "update":
                    story.updates[line.time] = before
            adopts = sum(step.command == "adopt" for step in session.history.steps)
            log.adopts = (log.adopts + [moment] * adopts)[:adopts]
            self._look(session.history, story, log)
            log.over = session.battle.over and bool(session.log.lines)
            if log.after is None and log.over and (log is story.logs[0] or adopts):
                placed = {each.name for other in self.known for each in other.logs if each.after is not None}
                family = [each.after for each in story.logs if each.after is not None and log is not story.logs[0]]
                log.after = placed.intersection(*family)
        journal.close()

    def check(self):
        ledger = self.folder.ledger()
        stories = [story for story in self.known if not story.binned]
        counting = {story.real.name: story for story in stories if story.real.over}
        order = [counting.pop(entry.source.path.name) for entry in ledger.entries]
        assert not counting
        for index, story in enumerate(order):
            assert story.real.after.isdisjoint(later.name for later in order[index + 1 :] if not later.logs[1:])
        withheld = [story.real for story in stories if not story.real.over and story.real.last != story.real.first]
        said = " ".join(ledger.warnings)
        counted = re.search(r"and (\d+) more are still open", said)
        assert sum(log.name not in said for log in withheld) <= (int(counted[1]) if counted else 0)
        shown = screen(self.game, party_of(ledger))
        assert shown == party_after(self.game, order)
        return shown


@pytest.fixture(params=[Segments, Fifth])
def game(request, campaign, monkeypatch):
    """A defeat's purse has a rule, and tests, of its own. An ally who is never hit keeps it out of these."""
    monkeypatch.setattr("encounters.files.disk.sync", lambda _: None)
    Path("logs").mkdir()
    Path("logs/.gitkeep").touch()
    if request.param is Segments:
        guide = {"name": "Guide", "ally": True, "agility": 1, "endurance": 1}
        ford_file("encounters/ford.YML", heroes=[guide], party=None)
    else:
        heroes = "[{name: Mira, hp: 10}, {name: Osric, hp: 8}]"
        Path("campaign.yaml").write_text(f"{{id: test, game: 5e, party: {{money: 40}}, heroes: {heroes}}}")
        Path("encounters/ford.YML").write_text(
            "{heroes: [{name: Guide, ally: yes, hp: 1}], foes: [{name: Imp, hp: 5}]}"
        )
    return request.param


def play(machine, moments):
    for moment in moments:
        with clock_off_by(machine.chance.uniform(-100, 100)):
            machine.act(moment)
        machine.check()


@pytest.mark.parametrize("seed", range(6 * SCALE))
def test_on_one_machine(game, seed):
    play(Machine(game, Path(), Random(seed)), range(1, 40))


@pytest.mark.parametrize("seed", range(2 * SCALE))
def test_on_two_machines_merged_by_git(game, seed):
    chance, roots = Random(seed), two_clones()
    one, other = (Machine(game, root, chance) for root in roots)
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
