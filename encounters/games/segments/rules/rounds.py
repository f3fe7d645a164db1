"""Visits, and rounds that pass: extended, quiet or reopened."""

from typing import Literal

from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events.flow import RoundBegan, VisitBegan, Way
from encounters.games.segments.events.harm import Recovered
from encounters.games.segments.rules.damage import challenge_health
from encounters.games.segments.rules.reactions import read_stance
from encounters.games.segments.terms import Segment
from encounters.model.errors import Refused
from encounters.rules.conditions import count_down

# Health challenges end long before this, but a typed run of draws need not.
_LONGEST_REST = 10_000


def visit(play: SegmentPlay, segment: Segment, way: Way = "goto") -> None:
    play.record(VisitBegan(segment, way))
    read_stance(play)


def _pass_round(play: SegmentPlay, kind: Literal["extended", "quiet"]) -> None:
    play.record(RoundBegan(play.battle.round + 1, kind))
    roster = play.battle.roster
    for c in roster:
        if c.status == "active" and c.agility < c.stats.agility:
            gain = 1 if kind == "extended" else c.stats.agility - c.agility
            play.record(Recovered(c.id, c.agility + gain, c.endurance, c.wounds, c.status, gain))
    for c in roster:
        for condition in c.conditions:
            count_down(play, c.id, condition)
    for c in roster:
        if c.side == "hero" and c.wounds and c.status != "dead":
            challenge_health(play, c.id)
    if play.battle.segment != "aftermath":
        visit(play, "distant", "round")


def extend(play: SegmentPlay) -> None:
    _pass_round(play, "extended")


def needs_rest(battle: SegmentBattle) -> bool:
    """Whether a living hero has a wound or is short of agility."""
    return any(c.in_reach and (c.wounds or c.agility < c.stats.agility) for c in battle.side("hero"))


def meaning_of_rest(battle: SegmentBattle, _: str | None) -> str:
    return "rest after the battle" if battle.over else "pass a quiet round in battle"


def rest(play: SegmentPlay, fully: str | None) -> None:
    if fully and play.battle.segment != "aftermath":
        raise Refused("rest all is for the aftermath; rest passes one quiet round")
    for _ in range(_LONGEST_REST):
        _pass_round(play, "quiet")
        if not (fully and needs_rest(play.battle)):
            return


def resume(play: SegmentPlay) -> None:
    play.record(RoundBegan(play.battle.round + 1, "reopened"))
    visit(play, "distant", "round")
