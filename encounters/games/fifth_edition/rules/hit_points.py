"""Damage, healing, temporary hit points and falling to 0."""

from collections import Counter

from msgspec.structs import replace

from encounters.dice.notation import Notation
from encounters.dice.source import Request
from encounters.games.fifth_edition.abilities import TimedCondition
from encounters.games.fifth_edition.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.creature import Creature, Vitals
from encounters.games.fifth_edition.damage_text import Damage
from encounters.games.fifth_edition.events import Damaged, DeathSaved, Healed, VitalsChanged, VitalsSet
from encounters.games.fifth_edition.rules.conditions import lose_concentration, shake_concentration
from encounters.games.fifth_edition.rules.d20 import Edge, roll_d20, with_condition_dice
from encounters.games.fifth_edition.terms import death_save_succeeds
from encounters.model.events import Rolled
from encounters.model.terms import Frozen, Status
from encounters.rules.amounts import roll_amount
from encounters.rules.conditions import give_condition
from encounters.rules.objections import unless_active, unless_present, within_reach
from encounters.rules.play import Who

DEATH_SAVES = 3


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


class RolledDamage(Frozen, frozen=True):
    """Damage whose dice are rolled: the total of each type, before any target's defences."""

    damage: Damage
    totals: tuple[tuple[str, int], ...]
    working: str


def roll_damage(
    play: FifthPlay, damage: Damage, owner: Creature | None = None, roller: Creature | None = None, targets: int = 1
) -> RolledDamage:
    """Dice for several targets are recorded once, apart from the blows."""
    totals, workings = Counter[str](), []
    for part in damage.parts:
        total, working = part.amount.roll(play.dice, "damage", owner, roller)
        totals[part.type] += total
        if targets > 1 and part.amount.has_dice:
            play.record(Rolled(part.amount.text, working, total, f"{part.type} damage".strip()))
            working = str(total)
        workings.append(f"{working} {part.type}".strip())
    return RolledDamage(damage, tuple(totals.items()), ", ".join(workings))


def with_hp(c: Creature, hp: int) -> Vitals:
    """Someone who is present, with so many hit points and no death save made."""
    fallen: Status = "down" if c.side == "hero" else "dead"
    return Vitals(hp, "active" if hp else fallen, c.temp)


def failing(left: Vitals, failures: int) -> Vitals:
    failures = min(DEATH_SAVES, left.failures + failures)
    return replace(left, stable=False, failures=failures, status="dead" if failures == DEATH_SAVES else "down")


def after_blow(c: Creature, blow: int, critical: bool) -> Vitals:
    if not blow:
        return c.vitals
    through = max(0, blow - c.temp)
    left = failing(c.vitals, 2 if critical else 1) if c.status == "down" else with_hp(c, max(0, c.hp - through))
    massive = through - c.hp >= c.stats.hp
    return replace(left, temp=max(0, c.temp - blow), status="dead" if massive else left.status)


def change_vitals(play: FifthPlay, event: VitalsChanged) -> None:
    """Record a change, and what goes with losing the last hit point."""
    was = play.battle.combatants[event.who]
    play.record(event)
    if was.hp and not event.left.hp:
        # Prone would not carry into the next battle.
        if event.left.status == "down" and not play.battle.opening.downtime:
            give_condition(play, was.id, TimedCondition("prone"), "fall")
        lose_concentration(play, was.id)


def deal(
    play: FifthPlay,
    who: int,
    rolled: RolledDamage,
    *,
    halved: bool = False,
    critical: bool = False,
    by: int | None = None,
) -> None:
    c = play.battle.combatants[who]
    blow = sum(defence_of(c, kind, rolled.damage.magic).taken(total, halved) for kind, total in rolled.totals)
    left = after_blow(c, blow, critical)
    working = f"half of {rolled.working}" if halved else rolled.working
    felled = c.hp > 0 and left.hp == 0
    change_vitals(play, Damaged(who, left, blow, working, defences_text(c, rolled.damage), felled, by))
    shake_concentration(play, who, blow)


class Blow(Frozen, frozen=True):
    """Damage by the GM's word."""

    damage: Damage
    critical: bool


def hit(play: FifthPlay, who: Who, blow: Blow) -> None:
    targets = within_reach(play, who)
    rolled = roll_damage(play, blow.damage, targets=len(targets))
    for target in targets:
        play.reveal(target)
        deal(play, target.id, rolled, critical=blow.critical)


def down(play: FifthPlay, who: Who) -> None:
    for c in play.each(who, lambda c: unless_present(play.battle, c) or unless_active(c)):
        play.reveal(c)
        change_vitals(play, Damaged(c.id, with_hp(c, 0), c.hp, felled=True))


def mend(play: FifthPlay, who: int, amount: int) -> None:
    c = play.battle.combatants[who]
    gain = min(amount, c.stats.hp - c.hp)
    play.record(Healed(who, with_hp(c, c.hp + gain) if gain else c.vitals, gain))


def heal(play: FifthPlay, who: Who, amount: Notation) -> None:
    targets = within_reach(play, who)
    healing = roll_amount(play, amount, "healing")
    for target in targets:
        mend(play, target.id, healing)


def give_temp(play: FifthPlay, who: Who, amount: Notation) -> None:
    targets = within_reach(play, who)
    temp = roll_amount(play, amount, "temporary HP")
    for c in targets:
        play.record(VitalsSet(c.id, replace(c.vitals, temp=max(temp, c.temp)), "temp"))


def revive(play: FifthPlay, who: Who) -> None:
    for c in play.each(who, lambda c: f"{c.name} is active already" if c.status == "active" else None):
        play.record(VitalsSet(c.id, with_hp(c, max(1, c.hp)), "revive"))


def made_stable(c: Creature) -> Vitals:
    return Vitals(0, "down", c.temp, stable=True)


def after_death_save(c: Creature, face: int, added: int) -> Vitals:
    if face == 20:
        return with_hp(c, 1)
    if not death_save_succeeds(face, face + added + c.modifier):
        return failing(c.vitals, 2 if face == 1 else 1)
    return made_stable(c) if c.successes + 1 >= DEATH_SAVES else replace(c.vitals, successes=c.successes + 1)


def death_save(play: FifthPlay, who: int) -> None:
    c = play.battle.combatants[who]
    roll = roll_d20(play.dice, Request(20, "death save", c, c, c.modifier), c.modifier, Edge())
    roll = with_condition_dice(play.dice, c, roll)
    play.record(DeathSaved(who, after_death_save(c, roll.face, roll.added), roll))


def dying_heroes(battle: FifthBattle) -> list[Creature]:
    return [hero for hero in battle.side("hero") if hero.dying]


def stabilize(play: FifthPlay, who: Who) -> None:
    for c in play.each(who, lambda c: None if c.dying else f"{c.name} is not dying; pick someone who is"):
        play.record(VitalsSet(c.id, made_stable(c), "stabilize"))
