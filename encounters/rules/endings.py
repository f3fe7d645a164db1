"""How a battle ends, and what follows at once."""

from encounters.model.errors import Refused
from encounters.model.events.endings import Ended, Reopened
from encounters.model.events.roster import StatusChanged
from encounters.model.terms import Outcome, Side
from encounters.rules.holdings import forfeit
from encounters.rules.objections import unless_active
from encounters.rules.play import Play, Who

FLED: dict[Side, Outcome] = {"hero": "heroes_fled", "foe": "foes_fled"}


def end(play: Play, outcome: Outcome) -> None:
    play.record(Ended(outcome))
    play.rules.settle(play, outcome)
    if outcome == "defeat":
        forfeit(play)


def reopen(play: Play) -> None:
    if play.battle.opening.downtime:
        raise Refused("there is no fighting between battles; start an encounter")
    if play.battle.outcome is None:
        raise Refused("the battle has not ended, so there is nothing to reopen")
    play.record(Reopened())
    play.rules.resume(play)


def check_ending(play: Play) -> None:
    """End the battle if a side has nobody active."""
    battle = play.battle
    if not battle.any_active("hero"):
        outcome: Outcome = "defeat"
    elif not battle.any_active("foe"):
        outcome = "victory"
    else:
        return
    if not battle.over and len(battle.sides_met) == 2:
        end(play, outcome)


def leave(play: Play, who: Who) -> None:
    leavers = play.each(who, unless_active)
    for leaver in leavers:
        play.record(StatusChanged(leaver.id, "left"))
    if len(play.battle.sides_met) < 2:
        return
    for side, outcome in FLED.items():
        if any(leaver.side == side for leaver in leavers) and not play.battle.any_active(side):
            end(play, outcome)
            return
