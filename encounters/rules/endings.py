"""How a battle ends, and what follows at once."""

from encounters.model.events import Earned, Ended, StatusChanged, Unmarked
from encounters.model.terms import Outcome, Side
from encounters.rules.challenges import DISTRACTED
from encounters.rules.damage import status_with
from encounters.rules.items import cast_drops, forfeit
from encounters.rules.play import Play, Who, unless_active
from encounters.rules.xp import awards_due

_FLED: dict[Side, Outcome] = {"hero": "heroes_fled", "foe": "foes_fled"}


def end(play: Play, outcome: Outcome) -> None:
    play.record(Ended(outcome))
    for c in play.battle.roster:
        if c.status == "left" and c.side == "hero":
            play.record(StatusChanged(c.id, status_with(c.wounds, "hero", play.battle.opening.rules)))
        if c.conditions and any(condition.name == DISTRACTED.name for condition in c.conditions):
            play.record(Unmarked(c.id, DISTRACTED.name, "ending"))
    if outcome == "heroes_fled":
        return
    for award in awards_due(play.battle):
        play.record(Earned(award.who, award.xp, award.shares))
    cast_drops(play)
    if outcome == "defeat":
        forfeit(play)


def check_ending(play: Play) -> None:
    """End the battle if a side has nobody active."""
    battle = play.battle
    if battle.segment == "aftermath" or len(battle.sides_met) < 2:
        return
    if not battle.any_active("hero"):
        end(play, "defeat")
    elif not battle.any_active("foe"):
        end(play, "victory")


def leave(play: Play, who: Who) -> None:
    leavers = play.each(who, unless_active)
    for leaver in leavers:
        play.record(StatusChanged(leaver.id, "left"))
    if len(play.battle.sides_met) < 2:
        return
    for side, outcome in _FLED.items():
        if any(leaver.side == side for leaver in leavers) and not play.battle.any_active(side):
            end(play, outcome)
            return


def get_away(play: Play, side: Side) -> None:
    """A side escapes from the distant reaction. Foes still in hiding keep the battle open."""
    if side == "foe" and play.battle.lurking:
        for foe in play.battle.fighting("foe"):
            play.record(StatusChanged(foe.id, "left"))
    else:
        end(play, _FLED[side])
