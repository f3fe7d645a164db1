"""Resistance, vulnerability and immunity."""

from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.damage_text import Damage
from encounters.model.terms import Frozen


class Defence(Frozen, frozen=True):
    """What one creature makes of one type of damage. `resisted` is the word for why it does."""

    immune: bool
    resisted: str
    vulnerable: bool

    def taken(self, amount: int, halved: bool) -> int:
        if self.immune or amount < 0:
            return 0
        if halved:
            amount //= 2
        if self.resisted:
            amount //= 2
        return 2 * amount if self.vulnerable else amount

    def text(self, kind: str) -> str:
        kind = kind or "damage"
        if self.immune:
            return f"immune to {kind}"
        words = [f"{self.resisted} {kind}"] if self.resisted else []
        if self.vulnerable:
            words.append(f"vulnerable to {kind}")
        return ", ".join(words)


def _covers(entries: tuple[str, ...], kind: str, magic: bool) -> bool:
    names = ("all", kind) if kind else ("all",)
    return any(name in entries or (not magic and f"nonmagical {name}" in entries) for name in names)


def defence_of(c: Creature, kind: str, magic: bool) -> Defence:
    stats = c.stats
    resisted = "petrified, resists" if "petrified" in c.states else ""
    if _covers(stats.resistances, kind, magic):
        resisted = "resists"
    return Defence(_covers(stats.immunities, kind, magic), resisted, _covers(stats.vulnerabilities, kind, magic))


def defences_text(c: Creature, damage: Damage) -> str:
    kinds = dict.fromkeys(part.type for part in damage.parts)
    return ", ".join(filter(None, (defence_of(c, kind, damage.magic).text(kind) for kind in kinds)))
