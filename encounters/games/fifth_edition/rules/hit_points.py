"""Damage, healing, temporary hit points and falling to 0."""

from collections import Counter

from msgspec.structs import replace

from encounters.dice.notation import Notation
from encounters.games.fifth_edition.abilities import TimedCondition
from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.creature import Creature, Vitals
from encounters.games.fifth_edition.damage_text import Damage
from encounters.games.fifth_edition.events.harm import Damaged, Healed, VitalsChanged, VitalsSet
from encounters.games.fifth_edition.rules.conditions import lose_concentration, shake_concentration
from encounters.games.fifth_edition.rules.defences import defence_of, defences_text
from encounters.model.events.dice import Rolled
from encounters.model.terms import Frozen, Status
from encounters.rules.amounts import roll_amount
from encounters.rules.conditions import give_condition
from encounters.rules.objections import unless_active, unless_present
from encounters.rules.play import Who
from encounters.rules.taking_part import within_reach

DEATH_SAVES = 3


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
