"""Visits, and rounds that pass: extended, quiet or reopened."""

from typing import Literal, assert_never

from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events import (
    HealthChallenged,
    NightPassed,
    Recovered,
    RoundBegan,
    Slept,
    VisitBegan,
    Way,
)
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.challenges import get_away, maneuver
from encounters.games.segments.rules.damage import challenge_health, strike
from encounters.games.segments.rules.reactions import face_to_face, holding_back, react, read_stance
from encounters.games.segments.terms import SEGMENTS, Segment
from encounters.model.abilities import Condition
from encounters.model.errors import Refused
from encounters.rules.abilities import refill, renew
from encounters.rules.conditions import count_down, end_condition, let_conditions_act
from encounters.rules.play import Who

# Past either of these, `rest all` is refused, so that no step takes long.
_MOST_REST_EVENTS = 40_000
_MOST_COMBATANT_ROUNDS = 2_000_000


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
    has_timed_damage = any(condition.damage and condition.rounds for condition in hero.conditions)
    return hero.wounds > 0 or hero.agility < hero.stats.agility or has_timed_damage


def needs_rest(battle: SegmentBattle) -> bool:
    """Whether a living hero has a wound, is short of agility, or has a damaging condition to wait out."""
    return any(hero.in_reach and _ailing(hero) for hero in battle.side("hero"))


def endless_harm(battle: SegmentBattle) -> list[tuple[Fighter, Condition]]:
    """The living heroes' damaging conditions that no waiting will end."""
    living = (hero for hero in battle.side("hero") if hero.in_reach)
    return [(hero, c) for hero in living for c in hero.conditions if c.damage and not c.rounds]


def needs_a_night(battle: SegmentBattle) -> bool:
    """Whether a living hero is short of endurance or of uses, which no quiet round brings back."""
    return any(hero.in_reach and (hero.harm.endurance or hero.harm.spent) for hero in battle.side("hero"))


def meaning_of_rest(battle: SegmentBattle, _: str | None) -> str:
    return "rest after the battle" if battle.over else "pass a quiet round in battle"


def unless_night_can_pass(battle: SegmentBattle) -> str | None:
    if not battle.over:
        return "nobody sleeps in a fight; end it first"
    for hero in battle.side("hero"):
        if hero.wounds and hero.status != "dead":
            return f"{hero.name} has a mortal wound; heal it, or let rest all see it through"
    return None


def _rest_for_the_night(play: SegmentPlay) -> None:
    if reason := unless_night_can_pass(play.battle):
        raise Refused(reason)
    play.record(NightPassed())
    for hero in play.battle.side("hero"):
        if hero.status == "dead":
            continue
        for condition in hero.conditions:
            if condition.rounds:
                end_condition(play, hero.id, condition.name, "expired")
        refill(play, hero)
        if hero.harm.agility or hero.harm.endurance:
            play.record(Slept(hero.id, hero.stats.agility, hero.stats.endurance, 0, hero.status))


def rest(play: SegmentPlay, length: str | None) -> None:
    """One quiet round, `all` the rounds that the wounded need, or a `night`."""
    if length == "night":
        _rest_for_the_night(play)
        return
    fully = length == "all"
    if fully and play.battle.segment != "aftermath":
        raise Refused("rest all is for the aftermath; rest passes one quiet round")
    if fully and (endless := endless_harm(play.battle)):
        hero, condition = endless[0]
        raise Refused(f"{hero.name} is {condition.name} with no end, and would die of resting; unmark it first")
    start = len(play.events)
    last_round = play.battle.round + _MOST_COMBATANT_ROUNDS // max(1, len(play.battle.combatants))
    _pass_round(play, "quiet")
    while fully and needs_rest(play.battle):
        if len(play.events) - start > _MOST_REST_EVENTS or play.battle.round > last_round:
            raise Refused("that rest would take too many rolls; heal some wounds first, or rest a round at a time")
        _pass_round(play, "quiet")


def resume(play: SegmentPlay) -> None:
    play.record(RoundBegan(play.battle.round + 1, "reopened"))
    visit(play, "distant", "round")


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
            _pass_round(play, "extended" if battle.fought else "quiet")
        case "finish":
            finish(play)
        case "rest":
            rest(play, None)
        case "done":
            raise Refused("no more comes back round by round; rest night restores endurance and uses")
        case _:
            assert_never(move)


def finish(play: SegmentPlay) -> None:
    """The party has lived through the brawl, so the foes in sight go down."""
    if not play.battle.foes:
        raise Refused("there is no foe to finish; add one")
    for foe in play.battle.fighting("foe"):
        strike(play, foe, None)
    if play.battle.any_active("foe"):
        extend(play)
