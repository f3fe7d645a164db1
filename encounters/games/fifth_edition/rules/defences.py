"""How much of some damage a creature takes."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.damage import Damage
from encounters.games.fifth_edition.model.terms import METALS, Save
from encounters.model import limits
from encounters.model.terms import Frozen

Share = Literal["all", "half", "none"]
# What a creature took of each type of damage in one blow.
Taken = Mapping[str, int]


class Defence(Frozen, frozen=True):
    """A creature's defences against one type of damage. `resisted` is empty, or words such as `raging, resists`."""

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


def _entries(name: str, words: tuple[str, ...]) -> Iterator[str]:
    yield name
    if "magic" not in words:
        yield f"nonmagical {name}"
        for metal in METALS:
            if metal not in words:
                yield from (f"nonmagical {name} except {metal}", f"{name} except {metal}")


@lru_cache(maxsize=256)
def _entries_against(kind: str, words: tuple[str, ...]) -> frozenset[str]:
    """Every entry of a list of defences that holds against such damage."""
    return frozenset(entry for name in ("all", kind or "all") for entry in _entries(name, words))


def defence_of(c: Creature, kind: str, words: tuple[str, ...]) -> Defence:
    """`words` are those at the end of the damage, such as `magic`."""
    entries = _entries_against(kind, words)

    def applies(defences: Iterable[str]) -> bool:
        return not entries.isdisjoint(defences)

    immune, vulnerable = applies(c.stats.immunities), applies(c.stats.vulnerabilities)
    resisted = "resists" if applies(c.stats.resistances) else ""
    for condition, effect in c.effects:
        immune = immune or applies(effect.immune)
        vulnerable = vulnerable or applies(effect.vulnerable)
        if not resisted and applies(effect.resist):
            resisted = f"{condition.name}, resists"
    return Defence(immune, resisted, vulnerable)


def defences_text(c: Creature, damage: Damage) -> str:
    kinds = dict.fromkeys(part.type for part in damage.parts)
    return ", ".join(filter(None, (defence_of(c, kind, damage.words).text(kind) for kind in kinds)))


def evades(c: Creature, save: Save | None, half: bool) -> bool:
    applies = half and save is not None and save.score == "dex"
    return applies and any(effect.evasion for _, effect in c.effects) and not c.incapacity


def share_of(c: Creature, save: Save | None, half: bool, saved: bool) -> Share:
    """How much of the damage a save leaves. With `half`, a success halves it."""
    if evades(c, save, half):
        return "none" if saved else "half"
    if not saved:
        return "all"
    return "half" if half else "none"


def fortitude_save(c: Creature, damage: Damage, blow: int, radiant: int, critical: bool) -> Save | None:
    """The save that may leave it at 1 HP, after a blow that would leave it none. `radiant` is that part of the blow."""
    if not c.stats.fortitude or c.of_party or critical or radiant or "nonlethal" in damage.words:
        return None
    return Save("con", min(limits.RATING, 5 + blow))
