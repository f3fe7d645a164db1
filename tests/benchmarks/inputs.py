"""Generated encounters, logs and campaigns. Each comes from a seed, so a new seed is an input nobody tuned to."""

import json
from contextlib import suppress
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random
from uuid import uuid4

import msgspec
import yaml
from msgspec.structs import replace

from encounters.campaign.folder import Folder
from encounters.campaign.new_campaign import start_campaign
from encounters.campaign.start_battle import header_for
from encounters.model.errors import Refused
from encounters.session.ordering import Ordering
from encounters.session.session import Session
from tests.support.importing import sample

SYLLABLES = ["ar", "bel", "cor", "dun", "eth", "fen", "gor", "hal", "ith", "mor", "nak", "ul", "vex", "zar"]
ABILITIES = [
    {"name": "Quake", "damage": "1d6", "condition": "burning 3 damage=1d4", "cost": "1 mana"},
    {"name": "Mend", "heal": "1d6+2", "uses": 99},
]


def do_in_order(session, text):
    """Play a command in memory, and number its line as a journal would."""
    line = session.plan(session.parse(text), session.cup())
    session.commit(Ordering(session.log, None).numbered(line))


def _later(line, by):
    """A line as it would be in a log that began so much later."""
    return replace(line, order=line.order + by, place=line.place and line.place + by)


class Inputs:
    def __init__(self, root, seed):
        self.root, self.chance = Path(root), Random(seed)
        made_once = map(cache, (self._encounter, self._log, self._campaign, self._monsters))
        self.encounter, self.log, self.campaign, self.monsters = made_once

    def name(self, number):
        return "".join(self.chance.choices(SYLLABLES, k=2)).capitalize() + f" {number}"

    def block(self, number, endurance):
        ratings = {name: self.chance.randint(2, 6) for name in ("brawl", "missile", "evasion", "maneuver")}
        pools = {"agility": self.chance.randint(1, 5), "endurance": endurance}
        return {"name": self.name(number), **pools, **ratings, "items": ["Rope", "Dagger", f"{number} ¤"]}

    def _encounter(self, heroes, foes, endurance=900_000, extended=True):
        """By default its pools are deep enough for any number of steps, and its first hero has abilities."""
        blocks = [self.block(n, endurance) for n in range(heroes + foes)]
        if extended:
            blocks[0] |= {"counters": {"mana": 999}, "abilities": ABILITIES}
        path = self.root / f"e{heroes}-{foes}-{endurance}.yaml"
        fields = {"extended": extended, "stance": "attack", "heroes": blocks[:heroes], "foes": blocks[heroes:]}
        path.write_text(yaml.safe_dump(fields, allow_unicode=True), encoding="utf-8")
        return path

    def played(self, folder, encounter, steps):
        # No event here is newer than format 2, so release 2.0 can be measured on the same logs.
        header, chance = replace(header_for(folder, encounter)[0], order=1, version=2), self.chance
        session = Session(header, folder.bestiary, chance.getrandbits(32))
        heroes, everyone = len(session.battle.heroes), len(session.battle.combatants)
        while len(session.history.steps) < steps:
            hero, foe = f"#{chance.randint(1, heroes)}", f"#{chance.randint(heroes + 1, everyone)}"
            commands = [f"attack {hero} {foe}", f"attack {foe} {hero}", f"hit {foe} {chance.randint(1, 9)}", "next"]
            commands += [f"hit {foe} 2d6", f"heal {hero} 9", f"mark {foe} prone 2 -1", "undo"]
            with suppress(Refused):
                do_in_order(session, chance.choices(commands, [5, 5, 4, 3, 1, 2, 1, 0.3])[0])
        return session

    def _fifth_encounter(self, combatants):
        """Four heroes, a dragon and goblins, all too tough to fall."""
        heroes = [{"name": self.name(n), "hp": 900_000, "ac": 15} for n in range(4)]
        foes = [{"use": "Cinder Dragon", "hp": 900_000}, {"use": "Goblin", "count": combatants - 5, "hp": 900_000}]
        path = self.root / f"fifth-{combatants}.yaml"
        fields = {"game": "5e", "rules": {"groups": "apart"}, "heroes": heroes, "foes": foes}
        path.write_text(yaml.safe_dump(fields), encoding="utf-8")
        return path

    def warren(self, foes):
        """Four heroes, of whom the first casts spells, against one group and a troll."""
        heroes = [{"name": self.name(n), "hp": 90_000, "ac": 12} for n in range(4)]
        heroes[0]["spellcasting"] = 15
        bite = {"name": "Bite", "attack": 4, "damage": "1d4+2 piercing"}
        group = {"name": "Kobold", "count": foes, "hp": 900, "abilities": [bite]}
        path = self.root / f"warren-{foes}.yaml"
        fields = {"game": "5e", "heroes": heroes, "foes": [group, "Bridge Troll"]}
        path.write_text(yaml.safe_dump(fields), encoding="utf-8")
        return path

    def _log(self, game, combatants, steps):
        encounter = self._fifth_encounter(combatants) if game == "5e" else self.encounter(4, combatants - 4)
        log = self.played(Folder(self.root), encounter, steps).log
        path = self.root / f"{game}-{combatants}-{steps}.jsonl"
        path.write_bytes(msgspec.json.Encoder().encode_lines([log.header, *log.lines]))
        return path

    def _monsters(self, count):
        """A file in the format of 5e-database. Each monster has more abilities than the SRD's have on average."""
        (hob,), chance = json.loads(sample("database.json")), self.chance
        generated = []
        for number in range(count):
            text = (
                json.dumps(hob).replace("+5", f"+{chance.randint(1, 15)}").replace("3d6", f"{chance.randint(1, 20)}d6")
            )
            generated.append(json.loads(text) | {"name": f"{self.name(number)} Hob"})
        path = self.root / f"monsters-{count}.json"
        path.write_text(json.dumps(generated), encoding="utf-8")
        return path

    def _campaign(self, battles, entries):
        root = self.root / f"campaign-{battles}"
        start_campaign(root)
        if battles:
            (root / "bestiary").mkdir()
            foes = [self.block(n, 9) for n in range(entries)]
            (root / "bestiary" / "more.yaml").write_text(yaml.safe_dump(foes, allow_unicode=True), encoding="utf-8")
            folder, encounter = Folder(root), root / "harmless.yaml"
            encounter.write_text(
                "extended: yes\nfoes: [{use: goblin, count: 6, endurance: 999, brawl: -9, missile: -9, bravery: 9}]"
            )
            session = self.played(folder, encounter, 199)
            do_in_order(session, "finish")
            header, lines, encoder = session.log.header, session.log.lines, msgspec.json.Encoder()
            for n in range(battles):
                opening, started = replace(header.opening, name=self.name(n)), header.started - timedelta(battles - n)
                shift = n * lines[-1].order
                own = replace(header, battle=str(uuid4()), started=started, opening=opening, order=1 + shift)
                data = encoder.encode_lines([own, *(_later(line, shift) for line in lines)])
                (folder.logs / f"{n}.jsonl").write_bytes(data)
        return root
