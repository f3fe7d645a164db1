"""Ability rolls, challenges and preparing for them."""

from encounters.dice.notation import Notation
from encounters.dice.source import Request
from encounters.model.combatant import Combatant, Condition
from encounters.model.errors import Refused
from encounters.model.events import Challenged, Marked, Prepared, Rolled
from encounters.model.events.rolls import Roll
from encounters.rules.play import Play, Who, unless_active, unless_in_reach, unless_present

DISTRACTED = Condition("distracted", modifier=-2)
# The parts in a challenge of the one who did not start it.
ANSWERS = ("defence", "opposition")


def ability_roll(play: Play, roller: Combatant, rating: str, why: str, owner: Combatant | None) -> Roll:
    """Rating and modifiers plus a die. Preparation counts only for whoever starts the challenge."""
    base = getattr(roller.stats, rating)
    prepared = 0 if why in ANSWERS else roller.prepared
    bonus = base + roller.modifier + prepared
    face = play.dice.cast(Request(play.battle.opening.rules.die, why, owner, roller, bonus, rating))
    return Roll(roller.id, rating, base, face, roller.modifier, prepared, play.dice.typed)


def plain_roll(play: Play, what: str, base: int, owner: Combatant | None = None) -> Roll:
    """A number that is nobody's own rating, plus a die."""
    face = play.dice.cast(Request(play.battle.opening.rules.die, what, owner, None, base))
    return Roll(None, what, base, face, 0, 0, play.dice.typed)


def distract(play: Play, combatant: Combatant) -> None:
    """The price of maneuvering and doing something else in one visit."""
    if all(condition.name != DISTRACTED.name for condition in combatant.conditions):
        play.record(Marked(combatant.id, DISTRACTED, "maneuver"))


def set_to_work(play: Play, who: int) -> Combatant:
    """A combatant about to attack, steal, sway or challenge: distracted if it maneuvered."""
    battle = play.battle
    actor = battle.combatants[who]
    if battle.maneuver and who in battle.maneuver.who and who not in battle.busy:
        distract(play, actor)
    return play.battle.combatants[who]


def prepare(play: Play, who: Who, rating: int) -> None:
    for combatant in play.each(who, lambda c: unless_present(play.battle, c) or unless_in_reach(c)):
        play.record(Prepared(combatant.id, rating))


def challenge(play: Play, who: int, rating: str, difficulty: int) -> None:
    actor = play.one(who, lambda c: unless_present(play.battle, c) or unless_active(c))
    if getattr(actor.stats, rating) is None:
        raise Refused(f"{actor.name} has no {rating}; pick another rating, or set one")
    actor = set_to_work(play, who)
    roll = ability_roll(play, actor, rating, "challenge", actor)
    against = plain_roll(play, "difficulty", difficulty, actor)
    play.record(Challenged(who, roll, against, roll.total - against.total))


def roll_dice(play: Play, notation: Notation, label: str | None) -> None:
    total, working = notation.roll(play.dice, "the roll")
    play.record(Rolled(notation.text, working, total, label or ""))


def cast_amount(play: Play, amount: Notation, why: str, owner: Combatant | None = None) -> int:
    """An amount, cast once however many it is for."""
    total, working = amount.roll(play.dice, why, owner)
    if amount.has_dice:
        play.record(Rolled(amount.text, working, total, why))
    return max(0, total)
