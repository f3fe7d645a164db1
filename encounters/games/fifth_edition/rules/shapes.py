"""What ends a shape, and what else goes with a concentration."""

from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.events import Shaped
from encounters.games.fifth_edition.terms import CONCENTRATING
from encounters.model.events import StatusChanged
from encounters.rules.conditions import end_condition


def end_shape(play: FifthPlay, who: int) -> None:
    """Any temporary HP that the shape gave go with it."""
    c = play.battle.combatants[who]
    if c.shape:
        play.record(Shaped(who, None, c.temp if c.shape.keep else 0))


def end_spent_shape(play: FifthPlay, who: int) -> None:
    c = play.battle.combatants[who]
    if c.shape and (not c.hp or (c.incapacity if c.shape.keep else not c.temp)):
        end_shape(play, who)


def release_shapes_and_summons(play: FifthPlay, who: int) -> None:
    """After someone has stopped concentrating."""
    for c in play.battle.roster:
        if c.shape and c.shape.by == who:
            end_shape(play, c.id)
        if c.entrant.summoner == who and c.status == "active":
            play.record(StatusChanged(c.id, "left"))
            end_condition(play, c.id, CONCENTRATING, "expired")
