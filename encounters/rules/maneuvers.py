"""Maneuvering for ground or for the exit."""

from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events import Maneuvered
from encounters.model.terms import OTHER_SIDE
from encounters.rules.challenges import ability_roll, distract
from encounters.rules.play import Play, Who, unless_active


def _footwork(combatant: Combatant) -> int:
    return combatant.stats.maneuver + combatant.modifier


def maneuver(play: Play, who: Who) -> None:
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
        if member.id in play.battle.busy:
            distract(play, member)
    ids = tuple(member.id for member in party)
    slowest = min((play.battle.combatants[i] for i in ids), key=_footwork)
    roll = ability_roll(play, slowest, "maneuver", "maneuver", None)
    against = ability_roll(play, max(opponents, key=_footwork), "maneuver", "opposition", None)
    play.record(Maneuvered(slowest.id, side, ids, roll, against, roll.total - against.total))
