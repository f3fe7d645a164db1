"""Generated encounters, logs and campaigns. Each comes from a seed, so a new seed is an input nobody tuned to."""

from contextlib import suppress
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random
from uuid import uuid4

import msgspec
import yaml
from msgspec.structs import replace

from encounters.campaign.bundled import start_campaign
from encounters.campaign.folder import Folder
from encounters.campaign.starting import header_for
from encounters.model.errors import Refused
from encounters.session.session import Session

SYLLABLES = ["ar", "bel", "cor", "dun", "eth", "fen", "gor", "hal", "ith", "mor", "nak", "ul", "vex", "zar"]


class Inputs:
    def __init__(self, root, seed):
        self.root, self.chance = Path(root), Random(seed)
        self.encounter, self.log, self.campaign = map(cache, (self._encounter, self._log, self._campaign))

    def name(self, number):
        return "".join(self.chance.choices(SYLLABLES, k=2)).capitalize() + f" {number}"

    def block(self, number, endurance):
        ratings = {name: self.chance.randint(2, 6) for name in ("brawl", "missile", "evasion", "maneuver")}
        pools = {"agility": self.chance.randint(1, 5), "endurance": endurance}
        return {"name": self.name(number), **pools, **ratings, "items": ["Rope", "Dagger", f"{number} ¤"]}

    def _encounter(self, heroes, foes, endurance=900_000, extended=True):
        """By default its pools are deep enough for any number of steps."""
        blocks = [self.block(n, endurance) for n in range(heroes + foes)]
        path = self.root / f"e{heroes}-{foes}-{endurance}.yaml"
        fields = {"extended": extended, "stance": "attack", "heroes": blocks[:heroes], "foes": blocks[heroes:]}
        path.write_text(yaml.safe_dump(fields, allow_unicode=True), encoding="utf-8")
        return path

    def played(self, folder, encounter, steps):
        session, chance = Session(header_for(folder, encounter)[0], folder.bestiary, 1), self.chance
        heroes, everyone = len(session.battle.heroes), len(session.battle.combatants)
        while len(session.history.steps) < steps:
            hero, foe = f"#{chance.randint(1, heroes)}", f"#{chance.randint(heroes + 1, everyone)}"
            commands = [f"attack {hero} {foe}", f"attack {foe} {hero}", f"hit {foe} {chance.randint(1, 9)}", "next"]
            commands += [f"hit {foe} 2d6", f"heal {hero} 9", f"mark {foe} prone 2 -1", "undo"]
            with suppress(Refused):
                session.do(chance.choices(commands, [5, 5, 4, 3, 1, 2, 1, 0.3])[0])
        return session

    def _log(self, combatants, steps):
        log = self.played(Folder(self.root), self.encounter(4, combatants - 4), steps).log
        path = self.root / f"log-{combatants}-{steps}.jsonl"
        path.write_bytes(msgspec.json.Encoder().encode_lines([log.header, *log.lines]))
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
            session.do("finish")
            header, lines = session.log.header, msgspec.json.Encoder().encode_lines(session.log.lines)
            for n in range(battles):
                opening, started = replace(header.opening, name=self.name(n)), header.started - timedelta(days=n)
                own = replace(header, battle=str(uuid4()), started=started, opening=opening)
                (folder.logs / f"{n}.jsonl").write_bytes(msgspec.json.encode(own) + b"\n" + lines)
        return root
