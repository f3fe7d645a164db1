"""Giving and ending conditions."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.dice.notation import parse_dice
from encounters.dice.source import Blow
from encounters.model.abilities import Ability, Condition
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import quoted, unknown
from encounters.model.events import ConditionActed, Marked, Unmarked
from encounters.rules.amounts import roll_amount
from encounters.rules.objections import anyone
from encounters.rules.play import Play, Who


def give_condition(play: Play, who: int, condition: Condition, cause: str = "gm") -> None:
    """A condition replaces one of the same name, and keeps that one's spelling."""
    bearer = play.battle.combatants[who]
    if borne := bearer.condition(condition.name):
        condition = replace(condition, name=borne.name)
    if fitted := play.rules.fitted(play, bearer, condition):
        play.record(Marked(who, fitted, cause))
        play.rules.marked(play, play.battle.combatants[who], fitted)


def end_condition(play: Play, who: int, name: str, cause: str) -> None:
    """Nothing happens if it has ended already."""
    bearer = play.battle.combatants[who]
    if condition := bearer.condition(name):
        if bearer.status == "dead" and cause != "gm":
            cause = "moot"
        play.record(Unmarked(who, condition.name, cause, condition.secret))
        play.rules.unmarked(play, play.battle.combatants[who], condition)


def cure(play: Play, who: int, ability: Ability) -> None:
    for name in ability.cure:
        end_condition(play, who, name, "cured")


def count_down(play: Play, who: int, condition: Condition) -> None:
    if condition.rounds == 1:
        end_condition(play, who, condition.name, "expired")
    elif condition.rounds:
        play.record(Marked(who, replace(condition, rounds=condition.rounds - 1), "countdown"))


def _feels_conditions(battle: Battle, c: Combatant) -> bool:
    if c.side == "hero":
        return c.in_reach
    return (c.status == "active" or c.in_play) and c.in_reach and not battle.over


def let_conditions_act(play: Play, who: int, conditions: Sequence[Condition] | None = None) -> None:
    """Each of a bearer's conditions, or of those given, deals its damage and its healing, in the order marked."""
    marked = play.battle.combatants[who].conditions

    def acts(condition: Condition) -> bool:
        bearer = play.battle.combatants[who]
        has_ended = condition in marked and condition not in bearer.conditions
        return not has_ended and _feels_conditions(play.battle, bearer)

    for condition in marked if conditions is None else conditions:
        if not (condition.damage or condition.heal) or not acts(condition):
            continue
        bearer = play.battle.combatants[who]
        play.record(ConditionActed(who, condition.name, condition.secret))
        if condition.damage:
            with play.dice.within(Blow(bearer, bearer, condition.name)):
                play.rules.suffer(play, who, condition)
        if condition.heal and acts(condition):
            play.rules.mend(play, who, roll_amount(play, parse_dice(condition.heal), "healing", bearer))


def mark(play: Play, who: Who, name: str, terms: Condition) -> None:
    for c in play.each(who, anyone):
        give_condition(play, c.id, replace(terms, name=name))


def unmark(play: Play, who: Who, name: str) -> None:
    def objection(c: Combatant) -> str | None:
        if c.condition(name):
            return None
        if not c.conditions:
            return f"{c.name} has no condition, so not {quoted(name)} either"
        return f"{c.name}: {unknown('condition', name, (borne.name for borne in c.conditions))}"

    for c in play.each(who.as_group_if_several(), objection):
        end_condition(play, c.id, name, "gm")
