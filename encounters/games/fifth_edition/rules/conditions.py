"""Conditions: who takes them, concentration, and how turns end them."""

from msgspec.structs import replace

from encounters.games.fifth_edition.abilities import FifthAbility, TimedCondition
from encounters.games.fifth_edition.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events import Unaffected
from encounters.games.fifth_edition.rules.d20 import roll_save
from encounters.games.fifth_edition.terms import CONCENTRATING, CONDITIONS, INCAPACITATING, USER, Save, condition_key
from encounters.model.abilities import Condition
from encounters.model.errors import Refused, quoted
from encounters.model.events import Marked
from encounters.model.text import name_key
from encounters.rules.conditions import count_down, end_condition, give_condition
from encounters.rules.objections import unless_active
from encounters.rules.play import Who


def _concentrator(battle: FifthBattle, who: int) -> Creature:
    c = battle.combatants[who]
    if c.status != "active":
        raise Refused(f"{c.name} is not active, and so cannot concentrate")
    return c


def fit_condition(play: FifthPlay, bearer: Creature, condition: TimedCondition) -> TimedCondition | None:
    key = condition_key(condition.name)
    if key in CONDITIONS and key in bearer.stats.immunities:
        play.record(Unaffected(bearer.id, condition.name))
        return None
    if isinstance(condition.by, int):
        _concentrator(play.battle, condition.by)
    in_turn = play.battle.in_turn
    return replace(condition, clock=in_turn.id) if in_turn and condition.rounds else condition


def after_marking(play: FifthPlay, bearer: Creature, condition: TimedCondition) -> None:
    if isinstance(condition.by, int) and not play.battle.combatants[condition.by].condition(CONCENTRATING):
        give_condition(play, condition.by, TimedCondition(CONCENTRATING, secret=condition.secret))
    if condition_key(condition.name) in INCAPACITATING:
        lose_concentration(play, bearer.id)


def _borne(battle: FifthBattle) -> list[tuple[int, TimedCondition]]:
    return [(c.id, condition) for c in battle.roster if c.conditions for condition in c.conditions]


def held_by(battle: FifthBattle, who: int) -> list[tuple[int, TimedCondition]]:
    """What someone's concentration keeps up, with each bearer."""
    return [(bearer, condition) for bearer, condition in _borne(battle) if condition.by == who]


def after_unmarking(play: FifthPlay, bearer: Creature, condition: Condition) -> None:
    if name_key(condition.name) == CONCENTRATING:
        for who, held in held_by(play.battle, bearer.id):
            end_condition(play, who, held.name, "expired")


def lose_concentration(play: FifthPlay, who: int) -> None:
    end_condition(play, who, CONCENTRATING, "expired")


def concentrate_anew(play: FifthPlay, who: int, secret: bool = False) -> None:
    lose_concentration(play, who)
    give_condition(play, who, TimedCondition(CONCENTRATING, secret=secret))


def concentrate(play: FifthPlay, who: Who) -> None:
    for c in play.each(who, unless_active):
        concentrate_anew(play, c.id)


def concentration_save(blow: int) -> Save:
    return Save("con", min(30, max(10, blow // 2)))


def shake_concentration(play: FifthPlay, who: int, blow: int) -> None:
    concentrating = play.battle.combatants[who].condition(CONCENTRATING)
    if blow and concentrating and not roll_save(play, who, concentration_save(blow), about=concentrating):
        lose_concentration(play, who)


def _id_of(battle: FifthBattle, user: int, name: int | str) -> int | str:
    if isinstance(name, int) or not name:
        return name
    if name == USER:
        return user
    for c in battle.roster:
        if name_key(c.name) == name_key(name):
            return c.id
    raise Refused(f"its condition names {quoted(name)}, who is not in the battle; in the file, {USER} is its user")


def inflict(play: FifthPlay, user: int, ability: FifthAbility, target: int) -> None:
    """Give an ability's conditions, unless the target is dead."""
    for condition in ability.conditions:
        battle = play.battle
        of, by = _id_of(battle, user, condition.of), _id_of(battle, user, condition.by)
        # Its user may have been caught in it, and have fallen or lost concentration.
        holder = battle.combatants[user]
        shaken = condition.by == USER and not holder.condition(CONCENTRATING)
        unheld = by == user and (shaken or holder.status != "active")
        if battle.combatants[target].status != "dead" and not unheld:
            give_condition(play, target, replace(condition, of=of, by=by))


def timed_by(battle: FifthBattle, who: int) -> list[tuple[int, TimedCondition]]:
    """The conditions that someone's turn counts down or ends, with each bearer."""
    return [(bearer, c) for bearer, c in _borne(battle) if who in (c.waits_for(bearer), c.counted_by(bearer))]


def timekeepers(battle: FifthBattle) -> set[int | None]:
    """Everyone whose turn counts down or ends a condition."""
    return {who for bearer, c in _borne(battle) for who in (c.waits_for(bearer), c.counted_by(bearer))}


def time_turn_start(play: FifthPlay, who: int) -> None:
    for bearer, condition in timed_by(play.battle, who):
        if condition not in play.battle.combatants[bearer].conditions:
            continue
        waits = condition.waits_for(bearer) == who
        if waits and condition.ends == "start":
            end_condition(play, bearer, condition.name, "expired")
        elif condition.counted_by(bearer) == who:
            count_down(play, bearer, replace(condition, due=condition.due or waits))
        else:
            play.record(Marked(bearer, replace(condition, due=True), "countdown"))


def time_turn_end(play: FifthPlay, who: int) -> None:
    for bearer, condition in timed_by(play.battle, who):
        if condition.due and condition.waits_for(bearer) == who:
            end_condition(play, bearer, condition.name, "expired")


def try_to_shake_off(play: FifthPlay, who: int) -> None:
    for condition in play.battle.combatants[who].conditions:
        borne = condition in play.battle.combatants[who].conditions
        if borne and condition.save and roll_save(play, who, condition.save, about=condition):
            end_condition(play, who, condition.name, "expired")


def release(play: FifthPlay, who: int) -> None:
    """Before someone is removed, free the conditions that depend on them."""
    lose_concentration(play, who)
    for bearer, condition in timed_by(play.battle, who):
        if bearer == who or condition not in play.battle.combatants[bearer].conditions:
            continue
        if condition.waits_for(bearer) == who:
            end_condition(play, bearer, condition.name, "expired")
        else:
            play.record(Marked(bearer, replace(condition, clock=None), "countdown"))
