"""Damage, mortal wounds, health challenges and healing."""

from encounters.dice.notation import Notation
from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events import Damaged, FormTaken, Healed, HealthChallenged, Revived
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.challenges import ability_roll, plain_roll
from encounters.games.segments.rules.reactions import use_visit
from encounters.games.segments.terms import HouseRules
from encounters.model.terms import Side, Status
from encounters.rules.amounts import roll_amount
from encounters.rules.objections import unless_active, within_reach
from encounters.rules.play import Who


def status_with(wounds: int, side: Side, rules: HouseRules) -> Status:
    """The status of someone alive and present who has so many mortal wounds."""
    return "down" if wounds and not (side == "hero" and rules.wounded_can_act) else "active"


def enough_to_wound(target: Fighter) -> int:
    """The least damage that deals a mortal wound."""
    return target.agility + target.endurance + 1


def deal(play: SegmentPlay, who: int, amount: int, by: int | None = None, outright: bool = False) -> None:
    """Damage empties agility, then endurance; the rest is mortal wounds."""
    battle = play.battle
    target = battle.combatants[who]
    agility, endurance, wounds = target.agility - amount, target.endurance, target.wounds
    if agility < 0:
        agility, endurance = 0, endurance + agility
        if endurance < 0:
            endurance, wounds = 0, wounds - endurance
    felled = wounds > 0 and not target.wounds
    if felled and (later := target.later_forms):
        enough = enough_to_wound(target)
        play.record(FormTaken(who, target.form + 1, later[0], enough, amount - enough, by))
        return
    status = status_with(wounds, target.side, battle.opening.rules)
    play.record(Damaged(who, agility, endurance, wounds, status, amount, felled, by, outright))
    if felled and target.side == "hero":
        challenge_health(play, who, first=True)


def wounds_after(result: int, wounds: int) -> int | None:
    """The wounds left by a health challenge, or None for death."""
    if result < 0:
        return None
    return wounds - 1 if result > 0 else wounds


def challenge_health(play: SegmentPlay, who: int, first: bool = False) -> None:
    battle = play.battle
    hero = battle.combatants[who]
    roll = ability_roll(play, hero, "health", "health", hero)
    against = plain_roll(play, "wounds", hero.wounds, hero)
    result = roll.total() - against.total()
    wounds = wounds_after(result, hero.wounds)
    status: Status = "dead" if wounds is None else status_with(wounds, "hero", battle.opening.rules)
    if hero.status == "left" and wounds is not None:
        status = "left"
    delayed = hero.prepared > 0 and not battle.over
    slain = wounds is None and battle.segment == "brawl"
    extra_attack = first and (delayed or slain)
    left = hero.wounds if wounds is None else wounds
    play.record(HealthChallenged(who, roll, against, result, left, status, first, extra_attack))


def strike(play: SegmentPlay, target: Fighter, amount: int | None, by: int | None = None) -> None:
    """Deal damage with no attack roll. With no `amount`, just enough to wound. Against a foe it uses the visit."""
    if target.side == "foe":
        play.reveal(target)
        use_visit(play)
    deal(play, target.id, enough_to_wound(target) if amount is None else amount, by, outright=amount is None)


def hit(play: SegmentPlay, who: Who, amount: Notation) -> None:
    targets = within_reach(play, who)
    damage = roll_amount(play, amount, "damage")
    for target in targets:
        strike(play, target, damage)


def down(play: SegmentPlay, who: Who) -> None:
    for target in play.each(who, unless_active):
        strike(play, target, None)


def mend(play: SegmentPlay, who: int, amount: int) -> None:
    """Healing removes wounds, then restores endurance, then agility."""
    c = play.battle.combatants[who]
    closed = min(amount, c.wounds)
    endurance = min(amount - closed, max(0, c.stats.endurance - c.endurance))
    agility = min(amount - closed - endurance, max(0, c.stats.agility - c.agility))
    wounds = c.wounds - closed
    status = status_with(wounds, c.side, play.battle.opening.rules)
    play.record(Healed(who, c.agility + agility, c.endurance + endurance, wounds, status, closed + endurance + agility))


def revive(play: SegmentPlay, who: Who) -> None:
    def objection(c: Fighter) -> str | None:
        return f"{c.name} is active and has no wounds" if c.status == "active" and not c.wounds else None

    for c in play.each(who, objection):
        play.record(Revived(c.id, c.agility, c.endurance, 0, "active"))
