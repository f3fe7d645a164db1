"""Ability rolls, challenges and preparing for them."""

from encounters.dice.source import Request
from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events.rolls import Challenged, Prepared, Roll
from encounters.games.segments.fighter import Fighter
from encounters.model.conditions import Condition
from encounters.model.errors import Refused
from encounters.model.events.conditions import Marked
from encounters.rules.play import Who
from encounters.rules.taking_part import able_to_act, within_reach

DISTRACTED = Condition("distracted", modifier=-2)
# The parts in a challenge of the one who did not start it.
ANSWERS = ("defence", "opposition")


def ability_roll(play: SegmentPlay, roller: Fighter, rating: str, why: str, owner: Fighter | None) -> Roll:
    """Rating and modifiers plus a die. Preparation counts only for whoever starts the challenge."""
    dice, die = play.dice, play.battle.opening.rules.die
    base = getattr(roller.stats, rating)
    prepared = roller.prepared if roller.prepared and why not in ANSWERS else 0
    if dice.plain:
        face = dice.throw(die)
    else:
        face = dice.roll(Request(die, why, owner, roller, base + roller.modifier + prepared, rating))
    return Roll(roller.id, rating, base, face, roller.modifier, prepared, dice.typed)


def plain_roll(play: SegmentPlay, what: str, base: int, owner: Fighter | None = None) -> Roll:
    """A number that is nobody's own rating, plus a die."""
    face = play.dice.roll(Request(play.battle.opening.rules.die, what, owner, None, base, for_party=what == "danger"))
    return Roll(None, what, base, face, 0, 0, play.dice.typed)


def distract(play: SegmentPlay, combatant: Fighter) -> None:
    """The price of maneuvering and doing something else in one visit."""
    if not play.battle.combatants[combatant.id].condition(DISTRACTED.name):
        play.record(Marked(combatant.id, DISTRACTED, "maneuver"))


def set_to_work(play: SegmentPlay, who: int) -> Fighter:
    """A combatant about to attack, steal, sway or challenge: distracted if it maneuvered."""
    battle = play.battle
    actor = battle.combatants[who]
    if battle.maneuver and who in battle.maneuver.who and not battle.is_busy(who):
        distract(play, actor)
        return play.battle.combatants[who]
    return actor


def prepare(play: SegmentPlay, who: Who, rating: int) -> None:
    for combatant in within_reach(play, who):
        play.record(Prepared(combatant.id, rating))


def challenge(play: SegmentPlay, who: int, rating: str, difficulty: int) -> None:
    actor = able_to_act(play, who)
    if getattr(actor.stats, rating) is None:
        raise Refused(f"{actor.name} has no {rating}; pick another rating, or set one")
    actor = set_to_work(play, who)
    roll = ability_roll(play, actor, rating, "challenge", actor)
    against = plain_roll(play, "difficulty", difficulty, actor)
    play.record(Challenged(who, roll, against, roll.total() - against.total()))
