"""Visits, and rounds that pass: extended, quiet or reopened."""

from typing import Literal

from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events.flow import RoundBegan, VisitBegan, Way
from encounters.games.segments.events.harm import Recovered
from encounters.games.segments.events.rolls import HealthChallenged
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.damage import challenge_health
from encounters.games.segments.rules.reactions import read_stance
from encounters.games.segments.terms import Segment
from encounters.model.conditions import Condition
from encounters.model.errors import Refused
from encounters.rules.conditions import count_down, let_conditions_act
from encounters.rules.counters import renew

# Past this many events, or rounds times combatants, a rest is refused, so that no step takes long.
_LONGEST_REST, _WIDEST_REST = 40_000, 2_000_000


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
        renew(play, c, ("round",))
    bearers, start = [c.id for c in roster if c.conditions], len(play.events)
    for who in bearers:
        let_conditions_act(play, who)
    just_challenged = {event.who for event in play.events[start:] if isinstance(event, HealthChallenged)}
    for who in bearers:
        for condition in play.battle.combatants[who].conditions:
            count_down(play, who, condition)
    for hero in play.battle.side("hero"):
        if hero.wounds and hero.status != "dead" and hero.id not in just_challenged:
            challenge_health(play, hero.id)
    if play.battle.segment != "aftermath":
        visit(play, "distant", "round")


def extend(play: SegmentPlay) -> None:
    _pass_round(play, "extended")


def _ailing(hero: Fighter) -> bool:
    return bool(hero.wounds or hero.agility < hero.stats.agility or any(c.damage and c.rounds for c in hero.conditions))


def needs_rest(battle: SegmentBattle) -> bool:
    """Whether a living hero has a wound, is short of agility, or has a damaging condition to wait out."""
    return any(hero.in_reach and _ailing(hero) for hero in battle.side("hero"))


def endless_harm(battle: SegmentBattle) -> list[tuple[Fighter, Condition]]:
    """The living heroes' damaging conditions that no waiting will end."""
    living = (hero for hero in battle.side("hero") if hero.in_reach)
    return [(hero, c) for hero in living for c in hero.conditions if c.damage and not c.rounds]


def meaning_of_rest(battle: SegmentBattle, _: str | None) -> str:
    return "rest after the battle" if battle.over else "pass a quiet round in battle"


def rest(play: SegmentPlay, fully: str | None) -> None:
    if fully and play.battle.segment != "aftermath":
        raise Refused("rest all is for the aftermath; rest passes one quiet round")
    if fully and (endless := endless_harm(play.battle)):
        hero, condition = endless[0]
        raise Refused(f"{hero.name} is {condition.name} with no end, and would die of resting; unmark it first")
    start = len(play.events)
    last_round = play.battle.round + _WIDEST_REST // max(1, len(play.battle.combatants))
    _pass_round(play, "quiet")
    while fully and needs_rest(play.battle):
        if len(play.events) - start > _LONGEST_REST or play.battle.round > last_round:
            raise Refused("that rest would take too many rolls; heal some wounds first, or rest a round at a time")
        _pass_round(play, "quiet")


def resume(play: SegmentPlay) -> None:
    play.record(RoundBegan(play.battle.round + 1, "reopened"))
    visit(play, "distant", "round")
