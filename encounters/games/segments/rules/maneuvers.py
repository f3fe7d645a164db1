"""Maneuvering for ground or for the exit."""

from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events.rolls import Maneuvered
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.challenges import ability_roll, distract
from encounters.model.errors import Refused
from encounters.model.events.roster import StatusChanged
from encounters.model.terms import OTHER_SIDE, Side
from encounters.rules.endings import FLED, end
from encounters.rules.objections import unless_active
from encounters.rules.play import Who


def _footwork(combatant: Fighter) -> int:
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
    slowest = min((play.battle.combatants[i] for i in ids), key=_footwork)
    roll = ability_roll(play, slowest, "maneuver", "maneuver", None)
    against = ability_roll(play, max(opponents, key=_footwork), "maneuver", "opposition", None)
    play.record(Maneuvered(slowest.id, side, ids, roll, against, roll.total() - against.total()))


def get_away(play: SegmentPlay, side: Side) -> None:
    """A side escapes from the distant segment. Foes still in hiding keep the battle open."""
    if side == "foe" and play.battle.lurking:
        for foe in play.battle.fighting("foe"):
            play.record(StatusChanged(foe.id, "left"))
    else:
        end(play, FLED[side])
