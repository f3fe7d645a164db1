"""Visits, and rounds that pass: extended, quiet or reopened."""

from typing import Literal

from msgspec.structs import replace

from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.model.events import Marked, Recovered, Reopened, RoundBegan, Unmarked, VisitBegan
from encounters.model.events.flow import Way
from encounters.model.terms import Segment
from encounters.rules.damage import challenge_health
from encounters.rules.play import Play
from encounters.rules.reactions import read_stance

# Health challenges end long before this, but a typed run of draws need not.
_LONGEST_REST = 10_000


def visit(play: Play, segment: Segment, way: Way = "goto") -> None:
    play.record(VisitBegan(segment, way))
    read_stance(play)


def _pass_round(play: Play, kind: Literal["extended", "quiet"]) -> None:
    play.record(RoundBegan(play.battle.round + 1, kind))
    roster = play.battle.roster
    for c in roster:
        if c.status == "active" and c.agility < c.stats.agility:
            gain = 1 if kind == "extended" else c.stats.agility - c.agility
            play.record(Recovered(c.id, c.agility + gain, c.endurance, c.wounds, c.status, gain))
    for c in roster:
        for condition in c.conditions:
            if condition.rounds == 1:
                play.record(Unmarked(c.id, condition.name, "expired"))
            elif condition.rounds:
                play.record(Marked(c.id, replace(condition, rounds=condition.rounds - 1), "countdown"))
    for c in roster:
        if c.side == "hero" and c.wounds and c.status != "dead":
            challenge_health(play, c.id)
    if play.battle.segment != "aftermath":
        visit(play, "distant", "round")


def extend(play: Play) -> None:
    _pass_round(play, "extended")


def needs_rest(battle: Battle) -> bool:
    """Whether a living hero has a wound or is short of agility."""
    return any(c.in_reach and (c.wounds or c.agility < c.stats.agility) for c in battle.side("hero"))


def meaning_of_rest(battle: Battle, _: str | None) -> str:
    return "rest after the battle" if battle.over else "pass a quiet round in battle"


def rest(play: Play, fully: str | None) -> None:
    if fully and play.battle.segment != "aftermath":
        raise Refused("rest all is for the aftermath; rest passes one quiet round")
    for _ in range(_LONGEST_REST):
        _pass_round(play, "quiet")
        if not (fully and needs_rest(play.battle)):
            return


def reopen(play: Play) -> None:
    if play.battle.opening.downtime:
        raise Refused("there is no fighting between battles; start an encounter")
    if play.battle.outcome is None:
        raise Refused("the battle has not ended, so there is nothing to reopen")
    play.record(Reopened())
    play.record(RoundBegan(play.battle.round + 1, "reopened"))
    visit(play, "distant", "round")
