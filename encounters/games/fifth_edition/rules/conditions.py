"""Conditions: who takes them, concentration, shapes, and how turns end them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.conditions import FATAL_LEVEL, TimedCondition, standard_effect, with_its_word
from encounters.games.fifth_edition.model.creature import Creature, Shape
from encounters.games.fifth_edition.model.events import Shaped, Unaffected
from encounters.games.fifth_edition.model.terms import CONCENTRATING, CONDITIONS, EXHAUSTION, USER, Save, condition_key
from encounters.games.fifth_edition.rules.d20 import roll_save
from encounters.model.abilities import Condition
from encounters.model.errors import Refused, quoted
from encounters.model.events import Marked, StatusChanged
from encounters.model.text import name_key
from encounters.rules.conditions import count_down, end_condition, give_condition
from encounters.rules.objections import unless_active, unless_in_reach, unless_present
from encounters.rules.play import Who

# For each combatant, those who bear a condition that its turn counts down or ends.
Timekeepers = defaultdict[int, list[int]]


def _check_can_concentrate(c: Creature) -> None:
    if c.status != "active":
        raise Refused(f"{c.name} is not active, and so cannot concentrate")


def _can_sustain(c: Creature) -> bool:
    """Whether it can keep up the conditions that have it as their source, such as a grapple."""
    return c.status == "active" and not c.removed and not c.incapacity


def _is_immune(c: Creature, name: str) -> bool:
    key = condition_key(name)
    return key in CONDITIONS and (key in c.stats.immunities or any(key in effect.immune for _, effect in c.effects))


def _with_level(bearer: Creature, condition: TimedCondition) -> TimedCondition:
    """In `mark a exhaustion 3`, the 3 is read as rounds, and sets the level. Otherwise `level`, or 1, is added."""
    level = condition.rounds or bearer.exhaustion + (condition.level or 1)
    return replace(condition, name=EXHAUSTION, rounds=None, level=min(FATAL_LEVEL, level), lasting=True)


def lower_exhaustion(play: FifthPlay, who: int, cause: str) -> None:
    for condition in play.battle.combatants[who].conditions:
        if condition.level > 1:
            play.record(Marked(who, replace(condition, level=condition.level - 1), cause))
        elif condition.level:
            end_condition(play, who, condition.name, cause)


def fit_condition(play: FifthPlay, bearer: Creature, condition: TimedCondition) -> TimedCondition | None:
    """The condition as this bearer takes it, or None if they take nothing."""
    if "level" in condition.cleared:
        # This is `mark WHO exhaustion 0`.
        end_condition(play, bearer.id, EXHAUSTION, "gm")
        return None
    if _is_immune(bearer, condition.name):
        play.record(Unaffected(bearer.id, condition.name))
        return None
    if isinstance(condition.by, int):
        _check_can_concentrate(play.battle.combatants[condition.by])
    if isinstance(condition.source, int):
        source = play.battle.combatants[condition.source]
        if not _can_sustain(source):
            raise Refused(f"{source.name} cannot act, so a condition from them would end at once")
    condition = with_its_word(condition, play.battle.opening.words)
    if standard_effect(condition.name).per_level:
        return _with_level(bearer, condition)
    family = condition.effect.family
    for other in bearer.conditions:
        if family and other.effect.family == family and other.name != condition.name:
            end_condition(play, bearer.id, other.name, "replaced")
    in_turn = play.battle.in_turn
    return replace(condition, clock=in_turn.id) if in_turn and condition.rounds else condition


def ensure_concentrating(play: FifthPlay, who: int, secret: bool = False) -> None:
    """Start someone concentrating, unless they are already. What they keep up so far goes on."""
    c = play.battle.combatants[who]
    _check_can_concentrate(c)
    if not c.condition(CONCENTRATING):
        give_condition(play, who, TimedCondition(CONCENTRATING, secret=secret))


def take_shape(play: FifthPlay, who: int, shape: Shape | None) -> None:
    """With no `shape`, it goes back to its own."""
    c = play.battle.combatants[who]
    if not shape:
        if not c.shape:
            raise Refused(f"{c.name} has no shape but their own")
        end_shape(play, who)
        return
    if reason := unless_present(play.battle, c) or unless_active(c) or unless_in_reach(c):
        raise Refused(reason)
    if shape.keep and c.incapacity:
        raise Refused(f"{c.name} is {c.incapacity}, so a shape with keep would end at once")
    end_shape(play, who)
    play.record(Shaped(who, shape, play.battle.combatants[who].temp if shape.keep else shape.kind.stats.hp))
    if shape.by is not None:
        ensure_concentrating(play, shape.by)


def end_shape(play: FifthPlay, who: int) -> None:
    """Any temporary HP that the shape gave go with it."""
    c = play.battle.combatants[who]
    if c.shape:
        play.record(Shaped(who, None, c.temp if c.shape.keep else 0))


def end_spent_shape(play: FifthPlay, who: int) -> None:
    """Any shape ends at 0 HP. One with `keep` also ends on being incapacitated, and others with their temporary HP."""
    c = play.battle.combatants[who]
    if not c.shape:
        return
    spent = c.incapacity if c.shape.keep else not c.temp
    if spent or not c.hp:
        end_shape(play, who)


def _release_shapes_and_summons(play: FifthPlay, who: int) -> None:
    for c in play.battle.roster:
        if c.shape and c.shape.by == who:
            end_shape(play, c.id)
        if c.entrant.summoner == who and c.status == "active":
            play.record(StatusChanged(c.id, "left"))
            lose_concentration(play, c.id)


def after_marking(play: FifthPlay, bearer: Creature, condition: TimedCondition) -> None:
    if isinstance(condition.by, int) and play.battle.combatants[condition.by].status == "active":
        ensure_concentrating(play, condition.by, condition.secret)
    standard = standard_effect(condition.name)
    # Between battles, only what lasts can be marked.
    if not play.battle.opening.downtime:
        for name in standard.brings:
            if not (bearer.condition(name) or _is_immune(bearer, name)):
                give_condition(play, bearer.id, TimedCondition(name, secret=condition.secret))
    if standard.incapacitates:
        end_spent_shape(play, bearer.id)
        lose_concentration(play, bearer.id)


def end_unsustained(play: FifthPlay, among: Iterable[int] | None = None) -> None:
    """End the conditions that are from someone who can no longer keep them up."""
    everyone = play.battle.combatants
    for bearer in everyone if among is None else [everyone[who] for who in among]:
        for condition in bearer.conditions:
            if isinstance(condition.source, int) and not (bearer.removed or _can_sustain(everyone[condition.source])):
                end_condition(play, bearer.id, condition.name, "expired")


def _borne(battle: FifthBattle) -> list[tuple[int, TimedCondition]]:
    return [(c.id, condition) for c in battle.roster if c.conditions for condition in c.conditions]


def after_unmarking(play: FifthPlay, bearer: Creature, condition: Condition) -> None:
    if name_key(condition.name) == CONCENTRATING:
        for who, held in _borne(play.battle):
            if held.by == bearer.id:
                end_condition(play, who, held.name, "expired")
        _release_shapes_and_summons(play, bearer.id)


def lose_concentration(play: FifthPlay, who: int) -> None:
    end_condition(play, who, CONCENTRATING, "expired")


def concentrate_anew(play: FifthPlay, who: int, held: Sequence[Condition] = (), **terms: Any) -> None:
    """The concentration has those `terms`. It is secret if all the conditions that it is to hold are."""
    secret = bool(held) and all(condition.secret for condition in held)
    lose_concentration(play, who)
    give_condition(play, who, TimedCondition(CONCENTRATING, secret=secret, **terms))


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
    """Whom the `of`, `by` or `from` of an ability's condition names. An empty one stays empty."""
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
        of, by, source = (_id_of(battle, user, name) for name in (condition.of, condition.by, condition.source))
        # Its user may have been caught in it, and have fallen or lost concentration.
        holder = battle.combatants[user]
        stopped = condition.by == USER and not holder.condition(CONCENTRATING)
        concentration_lost = stopped or (by == user and holder.status != "active")
        source_lost = isinstance(source, int) and not _can_sustain(battle.combatants[source])
        if battle.combatants[target].status == "dead" or concentration_lost or source_lost:
            continue
        given = replace(condition, of=of, by=by, source=source)
        if standard_effect(given.name).per_level:
            given = replace(given, rounds=None, level=given.rounds or 1)
        elif given == battle.combatants[target].condition(given.name):
            # As when a blow knocks down one who is prone already.
            continue
        give_condition(play, target, given)
    if ability.conditions:
        end_unsustained(play, (user,))


def timed_by(battle: FifthBattle, who: int, bearers: Iterable[int]) -> list[tuple[int, TimedCondition]]:
    """The conditions of these bearers that someone's turn counts down or ends, with each bearer."""
    borne = [(bearer, c) for bearer in bearers for c in battle.combatants[bearer].conditions]
    return [(bearer, c) for bearer, c in borne if who in (c.waits_for(bearer), c.counted_by(bearer))]


def timekeepers(battle: FifthBattle) -> Timekeepers:
    keepers: Timekeepers = defaultdict(list)
    for bearer, c in _borne(battle):
        for who in c.waits_for(bearer), c.counted_by(bearer):
            if who is not None and keepers[who][-1:] != [bearer]:
                keepers[who].append(bearer)
    return keepers


def time_turn_start(play: FifthPlay, who: int, bearers: Iterable[int]) -> None:
    """As someone's turn starts, end or count down what it times. What ends with that turn becomes `due`."""
    for bearer, condition in timed_by(play.battle, who, bearers):
        if condition not in play.battle.combatants[bearer].conditions:
            continue
        waits = condition.waits_for(bearer) == who
        if waits and condition.ends == "start":
            end_condition(play, bearer, condition.name, "expired")
        elif condition.counted_by(bearer) == who:
            count_down(play, bearer, replace(condition, due=condition.due or waits))
        else:
            play.record(Marked(bearer, replace(condition, due=True), "countdown"))


def time_turn_end(play: FifthPlay, who: int, bearers: Iterable[int]) -> None:
    for bearer, condition in timed_by(play.battle, who, bearers):
        if condition.due and condition.waits_for(bearer) == who:
            end_condition(play, bearer, condition.name, "expired")


def try_to_shake_off(play: FifthPlay, who: int) -> None:
    for condition in play.battle.combatants[who].conditions:
        borne = condition in play.battle.combatants[who].conditions
        if borne and condition.save and roll_save(play, who, condition.save, about=condition):
            end_condition(play, who, condition.name, "expired")


def before_removal(play: FifthPlay, combatant: Creature) -> None:
    """End the conditions that depend on someone, or hand their countdown to their bearer's own turn."""
    who = combatant.id
    lose_concentration(play, who)
    for bearer, condition in timed_by(play.battle, who, timekeepers(play.battle)[who]):
        if bearer == who or condition not in play.battle.combatants[bearer].conditions:
            continue
        if condition.waits_for(bearer) == who:
            end_condition(play, bearer, condition.name, "expired")
        else:
            play.record(Marked(bearer, replace(condition, clock=None), "countdown"))
