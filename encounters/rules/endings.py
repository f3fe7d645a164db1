"""How a battle ends, and what follows at once."""

from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.model.events import Ended, Event, Marked, Reopened, StatusChanged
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


def _has_both_sides(battle: Battle) -> bool:
    """False while the roster is being built."""
    return len(battle.sides_met) == 2


def check_ending(play: Play) -> None:
    """End the battle if a side has nobody active."""
    battle = play.battle
    if not battle.any_active("hero"):
        outcome: Outcome = "defeat"
    elif not battle.any_active("foe"):
        outcome = "victory"
    else:
        return
    if not battle.over and _has_both_sides(battle):
        end(play, outcome)


def leave(play: Play, who: Who) -> None:
    leavers = play.each(who, unless_active)
    for leaver in leavers:
        play.record(StatusChanged(leaver.id, "left"))
    if not _has_both_sides(play.battle):
        return
    for side, outcome in FLED.items():
        if any(leaver.side == side for leaver in leavers) and not play.battle.any_active(side):
            end(play, outcome)
            return


P = TypeVar("P", bound=Play)
Values = TypeVarTuple("Values")


def _check_that_it_carries(events: Sequence[Event]) -> None:
    """Between battles, a change that the next battle would not see is refused."""
    for event in events:
        if isinstance(event, Marked) and not event.condition.lasting:
            raise Refused("only a condition with lasting=yes carries between battles")
        if not event.carries:
            raise Refused(
                "that would not carry into the next battle; the party's add, set and retire change campaign.yaml"
            )


def play_step(play: P, rule: Callable[[P, *Values], None], *values: *Values) -> P:
    """Follow a rule, then see whether the battle has ended."""
    was_over = play.battle.over
    play.rules.follow(play, rule, values)
    if was_over and play.battle.opening.downtime:
        _check_that_it_carries(play.events)
        return play
    # A reopened battle gets one more command, in which to revive or add someone.
    reopened = was_over and play.events and isinstance(play.events[0], Reopened)
    if not reopened:
        check_ending(play)
    return play
