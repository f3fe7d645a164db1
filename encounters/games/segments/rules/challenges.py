"""Ability rolls, challenges and preparing for them."""

from encounters.dice.source import Blow, Request
from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events import Challenged, Maneuvered, Prepared, Roll
from encounters.games.segments.fighter import Fighter
from encounters.model.abilities import Condition
from encounters.model.errors import Refused
from encounters.model.events import Marked, StatusChanged
from encounters.model.terms import OTHER_SIDE, Side
from encounters.rules.endings import FLED, end
from encounters.rules.objections import able_to_act, unless_active, within_reach
from encounters.rules.play import Who

DISTRACTED = Condition("distracted", modifier=-2)
# The rolls that answer someone else's challenge.
ANSWERS = ("defence", "opposition")


def ability_roll(
    play: SegmentPlay, roller: Fighter, rating: str, why: str, owner: Fighter | None, target: Fighter | None = None
) -> Roll:
    """Rating and modifiers plus a die. Preparation counts only for whoever starts the challenge.

    With a `target`, the roll is one side of its owner's attack.
    """
    dice, die = play.dice, play.battle.opening.rules.die
    base = getattr(roller.stats, rating)
    prepared = roller.prepared if roller.prepared and why not in ANSWERS else 0
    if dice.plain:
        face = dice.throw(die)
    else:
        blow = Blow(owner, target) if owner and target else None
        face = dice.roll(Request(die, why, owner, roller, base + roller.modifier + prepared, rating, blow=blow))
    return Roll(roller.id, rating, base, face, roller.modifier, prepared, dice.typed)


def plain_roll(play: SegmentPlay, what: str, base: int, owner: Fighter | None = None) -> Roll:
    """A number that is nobody's own rating, plus a die."""
    face = play.dice.roll(Request(play.battle.opening.rules.die, what, owner, None, base, for_party=what == "danger"))
    return Roll(None, what, base, face, 0, 0, play.dice.typed)


def distract(play: SegmentPlay, combatant: Fighter) -> None:
    """The price of maneuvering and doing something else in one visit."""
    if not play.battle.combatants[combatant.id].condition(DISTRACTED.name):
        play.record(Marked(combatant.id, DISTRACTED, "maneuver"))


def begin_action(play: SegmentPlay, who: int) -> Fighter:
    """Someone is about to attack, steal, sway or challenge. If they have maneuvered, they become distracted."""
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
    actor = begin_action(play, who)
    roll = ability_roll(play, actor, rating, "challenge", actor)
    against = plain_roll(play, "difficulty", difficulty, actor)
    play.record(Challenged(who, roll, against, roll.total() - against.total()))


def _maneuver_bonus(combatant: Fighter) -> int:
    return combatant.stats.maneuver + combatant.modifier


def maneuver(play: SegmentPlay, who: Who) -> None:
    """The slowest of those named challenges the quickest opponent."""
    if play.battle.maneuver:
        raise Refused("there is one maneuver a visit; next carries this one out, undo takes it back")
    party = play.each(Who(who.ids), unless_active)
    side = party[0].side
    if any(member.side != side for member in party):
        raise Refused("a maneuver is for one side; name only heroes or only foes")
    opponents = play.battle.fighting(OTHER_SIDE[side])
    if not opponents:
        raise Refused("nobody in sight opposes a maneuver; use goto or leave")
    for member in party:
        play.reveal(member)
        if play.battle.is_busy(member.id):
            distract(play, member)
    ids = tuple(member.id for member in party)
    slowest = min((play.battle.combatants[i] for i in ids), key=_maneuver_bonus)
    roll = ability_roll(play, slowest, "maneuver", "maneuver", None)
    against = ability_roll(play, max(opponents, key=_maneuver_bonus), "maneuver", "opposition", None)
    play.record(Maneuvered(slowest.id, side, ids, roll, against, roll.total() - against.total()))


def get_away(play: SegmentPlay, side: Side) -> None:
    """A side escapes from the distant segment. Foes still in hiding keep the battle open."""
    if side == "foe" and play.battle.lurking:
        for foe in play.battle.fighting("foe"):
            play.record(StatusChanged(foe.id, "left"))
    else:
        end(play, FLED[side])
