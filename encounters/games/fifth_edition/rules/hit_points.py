"""Damage, healing, temporary hit points and falling to 0."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from encounters.dice.notation import Notation
from encounters.dice.source import Request
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature, Vitals
from encounters.games.fifth_edition.model.damage import Damage
from encounters.games.fifth_edition.model.events import (
    Damaged,
    DeathSaved,
    Healed,
    MaximumChanged,
    Regenerated,
    Reminded,
    TurnResumed,
    VitalsChanged,
    VitalsSet,
)
from encounters.games.fifth_edition.model.terms import Save, death_save_succeeds
from encounters.games.fifth_edition.rules.conditions import (
    end_spent_shape,
    lose_concentration,
    lower_exhaustion,
    shake_concentration,
)
from encounters.games.fifth_edition.rules.d20 import death_save_edge, roll_d20, roll_save, with_condition_dice
from encounters.games.fifth_edition.rules.defences import (
    Taken,
    defence_of,
    defences_text,
    evades,
    fortitude_save,
    share_of,
)
from encounters.games.fifth_edition.rules.reactions import absorb, lessened
from encounters.model.events import Event, Reopened, Rolled, StatusChanged
from encounters.model.terms import Frozen, Status
from encounters.rules.amounts import roll_amount, roll_whole
from encounters.rules.conditions import give_condition
from encounters.rules.objections import unless_active, unless_in_reach, unless_present, within_reach
from encounters.rules.play import Who

DEATH_SAVES = 3


class RolledDamage(Frozen, frozen=True):
    """Damage whose dice are rolled: the total of each type, before any target's defences."""

    damage: Damage
    totals: tuple[tuple[str, int], ...]
    working: str


def roll_damage(
    play: FifthPlay,
    damage: Damage,
    owner: Creature | None = None,
    roller: Creature | None = None,
    targets: int = 1,
    whole: bool = False,
) -> RolledDamage:
    """Dice for several targets are recorded once, apart from the blows. A player may announce a `whole` roll."""
    totals, workings = Counter[str](), []
    for part in damage.parts:
        if whole and roller:
            total, working = roll_whole(play, part.amount, "damage", roller, part.type)
        else:
            total, working = part.amount.roll(play.dice, "damage", owner, roller)
        totals[part.type] += total
        if targets > 1 and part.amount.has_dice:
            play.record(Rolled(part.amount.text, working, total, f"{part.type} damage".strip()))
            working = str(total)
        workings.append(f"{working} {part.type}".strip())
    return RolledDamage(damage, tuple(totals.items()), ", ".join(workings))


def with_hp(c: Creature, hp: int) -> Vitals:
    """Someone who is present, with so many hit points and no death save made."""
    survives_at_0 = (c.side == "hero" and not c.summoned) or c.undying
    fallen: Status = "down" if survives_at_0 else "dead"
    return Vitals(hp, "active" if hp else fallen, c.temp)


def with_failures(left: Vitals, failures: int) -> Vitals:
    failures = min(DEATH_SAVES, left.failures + failures)
    return replace(left, stable=False, failures=failures, status="dead" if failures == DEATH_SAVES else "down")


def after_blow(c: Creature, blow: int, critical: bool) -> Vitals:
    if not blow:
        return c.vitals
    past_temp, temp = max(0, blow - c.temp), max(0, c.temp - blow)
    left = with_hp(c, max(0, c.hp - past_temp))
    if c.undying:
        return replace(left, temp=temp)
    if c.status == "down":
        left = with_failures(c.vitals, 2 if critical else 1)
    massive = past_temp - c.hp >= c.stats.hp
    return replace(left, temp=temp, status="dead" if massive else left.status)


def one_by_one(play: FifthPlay, targets: Iterable[Creature]) -> Iterator[Creature]:
    """Each target as it stands when it is reached, since what befell an earlier one may have ended a concentration.

    A shape may have gone with that. A summons that has gone with it is passed over.
    """
    for target in targets:
        c = play.battle.combatants[target.id]
        if c.status != "left":
            yield c


def remind(play: FifthPlay, c: Creature, moment: Literal["turn", "death"]) -> None:
    for ability in c.block.abilities:
        if ability.remind == moment:
            play.record(Reminded(c.id, ability.name, ability.text))


def change_vitals(play: FifthPlay, event: VitalsChanged) -> None:
    """Record a change, and what goes with falling, dying and coming back."""
    was = play.battle.combatants[event.who]
    play.record(event)
    end_spent_shape(play, was.id)
    if was.hp and not event.left.hp:
        # Prone would not carry into the next battle.
        if event.left.status == "down" and not play.battle.opening.downtime:
            give_condition(play, was.id, TimedCondition("prone"), "fall")
        lose_concentration(play, was.id)
    if was.status != "dead" and event.left.status == "dead":
        remind(play, was, "death")
    if was.status == "dead" and event.left.status != "dead":
        lower_exhaustion(play, was.id, "revival")
        if not play.battle.combatants[was.id].stats.hp:
            play.record(MaximumChanged(was.id, event.left, 1, "gm"))


def deal(
    play: FifthPlay,
    who: int,
    rolled: RolledDamage,
    *,
    halved: bool = False,
    critical: bool = False,
    by: int | None = None,
    remark: str = "",
) -> Taken:
    """Deal one blow, less defences and reactions, and then call for any save to concentrate."""
    absorb(play, who, rolled.totals)
    c = play.battle.combatants[who]
    damage, regeneration = rolled.damage, c.stats.regeneration
    after_defences = {kind: defence_of(c, kind, damage.words).taken(total, halved) for kind, total in rolled.totals}
    taken, reaction = lessened(play, who, after_defences)
    blow = sum(taken.values())
    left = after_blow(c, blow, critical)
    knocked_out = left.status == "dead" and c.side == "foe" and "nonlethal" in damage.words
    if knocked_out:
        left = Vitals(1, "surrendered")
    elif c.hp and not left.hp:
        save = fortitude_save(c, damage, blow, taken.get("radiant", 0), critical)
        if save and roll_save(play, who, save, fortitude=True):
            left = Vitals(1)
    working = f"half of {rolled.working}" if halved else rolled.working
    defences = ", ".join(filter(None, (remark, defences_text(c, damage), reaction)))
    sears = bool(regeneration and any(taken.get(kind) for kind in regeneration.unless))
    felled = c.hp > 0 and left.hp == 0
    change_vitals(play, Damaged(who, left, blow, working, defences, felled, by, sears))
    if knocked_out:
        lose_concentration(play, who)
    shake_concentration(play, who, blow)
    return taken


def deal_after_save(
    play: FifthPlay, who: int, rolled: RolledDamage, save: Save | None, half: bool, saved: bool, by: int | None = None
) -> Taken:
    """Deal as much as the save leaves. With `half`, a success halves it."""
    c = play.battle.combatants[who]
    if (share := share_of(c, save, half, saved)) == "none":
        return {}
    return deal(play, who, rolled, halved=share == "half", by=by, remark="evasion" if evades(c, save, half) else "")


def damage_by_target(events: Iterable[Event]) -> Counter[int]:
    taken = Counter[int]()
    for event in events:
        if isinstance(event, Damaged):
            taken[event.who] += event.amount
    return taken


def drain(play: FifthPlay, who: int, ability: FifthAbility, taken: Taken) -> None:
    """Lower a maximum by what an ability drains of a blow. A maximum of 0 is death, but a spell leaves at least 1."""
    c = play.battle.combatants[who]
    amount = sum(taken.values()) if ability.drain == "yes" else taken.get(ability.drain, 0)
    if amount and c.status != "dead":
        most = max(1 if ability.is_spell else 0, c.stats.hp - amount)
        left = replace(c.vitals, hp=min(c.hp, most)) if most else Vitals(0, "dead")
        change_vitals(play, MaximumChanged(who, left, most, "drain"))


def regenerate(play: FifthPlay, who: int) -> None:
    c = play.battle.combatants[who]
    if not (regeneration := c.stats.regeneration):
        return
    fallen = not c.hp
    gain = 0 if c.seared or (fallen and not c.undying) else min(regeneration.hp, c.stats.hp - c.hp)
    if gain:
        change_vitals(play, Regenerated(who, with_hp(c, c.hp + gain), gain, rose=fallen))
    elif c.seared:
        change_vitals(play, Regenerated(who, Vitals(0, "dead") if fallen and c.undying else c.vitals, 0, stopped=True))


class Hit(Frozen, frozen=True):
    """What follows the targets in the `hit` command."""

    damage: Damage
    critical: bool


def hit(play: FifthPlay, who: Who, blow: Hit) -> None:
    targets = within_reach(play, who)
    rolled = roll_damage(play, blow.damage, targets=len(targets))
    for c in one_by_one(play, targets):
        play.reveal(c)
        deal(play, c.id, rolled, critical=blow.critical)


def down(play: FifthPlay, who: Who) -> None:
    """The undying who are down already are killed."""

    def objection(c: Creature) -> str | None:
        if c.undying and c.in_reach:
            return unless_present(play.battle, c)
        return unless_present(play.battle, c) or unless_active(c) or unless_in_reach(c)

    for c in one_by_one(play, play.each(who, objection)):
        play.reveal(c)
        change_vitals(play, Damaged(c.id, with_hp(c, 0) if c.hp else Vitals(0, "dead"), c.hp, felled=True))


def mend(play: FifthPlay, who: int, amount: int) -> None:
    c = play.battle.combatants[who]
    gain = min(amount, c.stats.hp - c.hp)
    play.record(Healed(who, with_hp(c, c.hp + gain) if gain else c.vitals, gain))


def give_temp(play: FifthPlay, who: Who, amount: Notation) -> None:
    targets = within_reach(play, who)
    temp = roll_amount(play, amount, "temporary HP")
    for c in targets:
        play.record(VitalsSet(c.id, replace(c.vitals, temp=max(temp, c.temp)), "temp"))


def revive(play: FifthPlay, who: Who) -> None:
    """Straight after the blow that ended the battle, a foe's revival resumes it in that turn."""
    revived = play.each(who, lambda c: f"{c.name} is active already" if c.status == "active" else None)
    if (away := play.battle.away) is not None and any(c.side == "foe" and c.counts for c in revived):
        play.record(Reopened())
        play.record(TurnResumed())
        for hero in away:
            play.record(StatusChanged(hero, "left"))
    for c in revived:
        change_vitals(play, VitalsSet(c.id, with_hp(c, max(1, c.hp)), "revive"))


def made_stable(c: Creature) -> Vitals:
    return Vitals(0, "down", c.temp, stable=True)


def after_death_save(c: Creature, face: int, added: int) -> Vitals:
    if face == 20:
        return with_hp(c, 1)
    if not death_save_succeeds(face, face + added + c.roll_modifier):
        return with_failures(c.vitals, 2 if face == 1 else 1)
    return made_stable(c) if c.successes + 1 >= DEATH_SAVES else replace(c.vitals, successes=c.successes + 1)


def death_save(play: FifthPlay, who: int) -> None:
    c = play.battle.combatants[who]
    roll = roll_d20(play.dice, Request(20, "death save", c, c, c.roll_modifier), c.roll_modifier, death_save_edge(c))
    roll = with_condition_dice(play.dice, c, roll)
    change_vitals(play, DeathSaved(who, after_death_save(c, roll.face, roll.added), roll))


def dying_heroes(battle: FifthBattle) -> list[Creature]:
    return [hero for hero in battle.side("hero") if hero.dying]


def stabilize(play: FifthPlay, who: Who) -> None:
    for c in play.each(who, lambda c: None if c.dying else f"{c.name} is not dying; pick someone who is"):
        play.record(VitalsSet(c.id, made_stable(c), "stabilize"))
