"""What comes next in a round."""

from typing import Literal, assert_never

from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.rules.damage import enough_to_wound, strike
from encounters.games.segments.rules.maneuvers import get_away, maneuver
from encounters.games.segments.rules.reactions import face_to_face, holding_back, react
from encounters.games.segments.rules.rounds import extend, needs_rest, rest, visit
from encounters.games.segments.terms import SEGMENTS, Segment
from encounters.model.errors import Refused
from encounters.rules.play import Who

Move = Literal["react", "flee", "escape", "back", "again", "on", "extend", "finish", "rest", "done"]


def neighbour(segment: Segment, offset: int) -> Segment:
    return SEGMENTS[SEGMENTS.index(segment) + offset]


def next_move(battle: SegmentBattle) -> Move:
    """What `next` will do."""
    segment, pending = battle.segment, battle.maneuver
    if segment == "aftermath":
        return "rest" if needs_rest(battle) else "done"
    if segment == "distant" and battle.stance is None and face_to_face(battle):
        return "react"
    if battle.stance == "flee" and not pending and face_to_face(battle):
        return "flee"
    if pending and pending.result > 0:
        return "escape" if segment == "distant" else "back"
    if pending and pending.result == 0:
        return "again"
    if segment != "brawl":
        return "on"
    lasting = (
        battle.opening.extended
        or holding_back(battle)
        or not battle.any_fighting("foe")
        or any(foe.status == "active" and foe.stats.rank == "antagonist" for foe in battle.side("foe"))
    )
    return "extend" if lasting else "finish"


_MEANINGS: dict[Move, str] = {
    "react": "roll the reaction",
    "flee": "have the foes maneuver away",
    "escape": "let a side get away",
    "back": "go back a segment",
    "again": "repeat the segment",
    "on": "go on a segment",
    "extend": "start another round",
    "finish": "finish off the foes",
    "rest": "rest after the battle",
    "done": "rest after the battle",
}


def meaning_of_next(battle: SegmentBattle, stay: str | None) -> str:
    return _MEANINGS["again" if stay else next_move(battle)]


def advance(play: SegmentPlay, stay: str | None) -> None:
    battle = play.battle
    move = next_move(battle)
    if stay:
        if move not in ("back", "escape"):
            raise Refused("next stay needs a maneuver over 0 in this visit; goto replays any segment")
        move = "again"
    match move:
        case "on":
            visit(play, neighbour(battle.segment, 1), "on")
        case "react":
            react(play)
        case "flee":
            maneuver(play, Who(tuple(foe.id for foe in battle.fighting("foe"))))
        case "escape":
            assert battle.maneuver
            get_away(play, battle.maneuver.side)
            if play.battle.outcome is None:
                visit(play, "distant", "again")
        case "back":
            visit(play, neighbour(battle.segment, -1), "back")
        case "again":
            visit(play, battle.segment, "again")
        case "extend":
            extend(play)
        case "finish":
            finish(play)
        case "rest":
            rest(play, None)
        case "done":
            raise Refused("everyone has rested, so nothing comes next; heal restores endurance")
        case _:
            assert_never(move)


def finish(play: SegmentPlay) -> None:
    """The party has lived through the brawl, so the foes in sight go down."""
    if not play.battle.foes:
        raise Refused("there is no foe to finish; add one")
    for foe in play.battle.fighting("foe"):
        strike(play, foe, enough_to_wound(foe))
    if play.battle.any_active("foe"):
        extend(play)
