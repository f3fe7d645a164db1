"""The fifth-edition game's commands and shortcuts."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from encounters.commands.arguments import AMOUNT, ONE, USABLE, WHO, choice, optional
from encounters.commands.names import Names
from encounters.commands.verb import Shortcut, attackers_and_target, is_group, picked_or_cursor, takes, verb
from encounters.games.fifth_edition.commands import previews
from encounters.games.fifth_edition.commands.arguments import (
    CHECK_TERMS,
    COUNT_OR_WISH,
    HIT,
    KNOWN_CONDITION,
    REACTION,
    SAVE,
    SAVE_EFFECT,
    SHAPE,
    SKILL,
    TARGETS,
    TIMED_TERMS,
    WISH,
)
from encounters.games.fifth_edition.commands.cast import CAST
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.rules import attacks, conditions, d20, hit_points, reactions, rests, turns
from encounters.model import limits
from encounters.model.errors import Refused
from encounters.model.terms import OTHER_SIDE
from encounters.rules.amounts import heal
from encounters.rules.conditions import mark
from encounters.rules.play import Who
from encounters.view_models.formatting import SIDE_NAMES

_LENGTHS: tuple[Literal["short", "long"], ...] = "short", "long"


def _spread_over_a_side(battle: FifthBattle, picks: Sequence[str], cursor: Creature) -> list[str]:
    """The words for an attack when only the other side is picked, and otherwise nothing.

    If it is the turn of the cursor's group, all of them who have yet to attack do so. If not, the cursor's row does.
    """
    side = SIDE_NAMES[OTHER_SIDE[cursor.side]]
    if list(picks) != [side] or (side == "foes" and not attacks.usual_attack(cursor)):
        return []
    waiting = sorted(c.id for c in attacks.yet_to_attack(battle)) if cursor.id in battle.acting else []
    return [",".join(battle.combatants[who].label for who in waiting or [cursor.id]), side]


def _able_attackers_and_target(battle: FifthBattle, picks: Sequence[str], cursor: Creature) -> list[str]:
    """A group picked by keys leaves out the incapacitated. A typed command does not, so the GM can overrule this."""
    if spread := _spread_over_a_side(battle, picks, cursor):
        return spread
    words = attackers_and_target(battle, picks, cursor)
    if len(words) < 2 or not any(map(is_group, picks[:-1])):
        return words
    unable = {c.id for c in battle.combatants if (c.conditions or c.always) and c.incapacity}
    if not unable:
        return words
    with suppress(Refused):
        names = Names(battle)
        who, _ = names.who(words[0])
        if left_out := unable.intersection(who.ids) - who.named:
            able = Who(tuple(i for i in who.ids if i not in left_out), who.named)
            targets, _ = names.who(words[1])
            letters = ",".join(c.label for c, _ in attacks.attackers(battle, able, targets))
            # A great crowd's letters would not fit on a command line.
            if len(letters) < limits.COMMAND_LENGTH // 4:
                return [letters, words[1]]
    return words


def _picked_or_dying(battle: FifthBattle, picks: Sequence[str], cursor: Creature) -> list[str]:
    dying = hit_points.dying_heroes(battle)
    return picked_or_cursor(battle, picks, dying[0] if dying and not cursor.dying else cursor)


VERBS = (
    verb(
        "Flow",
        "next",
        "space",
        "End this turn and start the next; after the battle, death saves",
        turns.next_turn,
        takes(),
        preview=previews.of_next,
        meaning=turns.meaning_of_next,
        between_battles="Each dying hero makes a death save",
        in_aftermath=True,
        at_once=True,
    ),
    verb(
        "Flow",
        "initiative",
        "g",
        "Roll initiative for those who lack it, or set it",
        turns.initiative,
        takes(optional(WHO), COUNT_OR_WISH),
        other_names=("init",),
    ),
    verb("Flow", "earlier", "<", "Move a row up the order", partial(turns.move, True), takes(ONE), at_once=True),
    verb("Flow", "later", ">", "Move a row down the order", partial(turns.move, False), takes(ONE), at_once=True),
    verb(
        "Flow",
        "rest",
        "w",
        "Take a short or a long rest",
        rests.rest,
        takes(choice("rest", *_LENGTHS)),
        unavailable=rests.unless_restful,
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "attack",
        "a",
        "Roll a multiattack, or the first attack, and deal its damage",
        attacks.attack,
        takes(WHO, TARGETS, WISH),
        preview=previews.of_attack,
        caution=previews.attack_caution,
        targets=_able_attackers_and_target,
        pick_hint="[attackers] target",
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "use",
        "I",
        "Use an ability or an item",
        attacks.use_ability,
        takes(ONE, USABLE, optional(WHO), WISH),
        preview=previews.of_use,
        caution=previews.use_caution,
        in_aftermath=True,
    ),
    CAST,
    verb(
        "Rolls",
        "save",
        "s",
        "Roll saves against a player's spell, and deal its damage",
        attacks.call_for_save,
        takes(WHO, SAVE, SAVE_EFFECT),
        preview=previews.of_save,
        action="saving_throw",
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "react",
        "",
        "Make a reaction to the next step: shield, parry N, halve, reduce N or absorb",
        reactions.react,
        takes(ONE, REACTION),
        caution=previews.react_caution,
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "check",
        "x",
        "Roll a skill or an ability check",
        d20.check,
        takes(WHO, SKILL, CHECK_TERMS),
        preview=previews.of_check,
        in_aftermath=True,
    ),
    verb("Rolls", "resist", "", "Spend a legendary resistance on the next save that fails", d20.resist, takes(ONE)),
    verb(
        "Damage",
        "hit",
        "d",
        "Deal damage, less any resistance",
        hit_points.hit,
        takes(WHO, HIT),
        preview=previews.of_hit,
        in_aftermath=True,
        label="damage",
        other_names=("damage",),
    ),
    verb("Damage", "heal", "h", "Restore hit points", heal, takes(WHO, AMOUNT), in_aftermath=True),
    verb(
        "Damage", "temp", "T", "Give temporary hit points", hit_points.give_temp, takes(WHO, AMOUNT), in_aftermath=True
    ),
    verb("Damage", "down", "D", "Take to 0 hit points", hit_points.down, takes(WHO), in_aftermath=True),
    verb(
        "Damage",
        "stabilize",
        "S",
        "Make the dying stable",
        hit_points.stabilize,
        takes(WHO),
        targets=_picked_or_dying,
        in_aftermath=True,
        other_names=("stabilise",),
    ),
    verb(
        "Damage",
        "revive",
        "",
        "Make anyone active again, with at least 1 hit point",
        hit_points.revive,
        takes(WHO),
        in_aftermath=True,
    ),
    verb(
        "Bookkeeping",
        "mark",
        "c",
        "Give a condition, and say when it ends",
        mark,
        takes(WHO, KNOWN_CONDITION, TIMED_TERMS),
        preview=previews.of_mark,
        label="condition",
    ),
    verb(
        "Bookkeeping",
        "shape",
        "F",
        "Take another kind's form, as by Polymorph or Wild Shape",
        conditions.take_shape,
        takes(ONE, SHAPE),
    ),
    verb(
        "Bookkeeping",
        "concentrate",
        "f",
        "End what they concentrated on, and start anew",
        conditions.concentrate,
        takes(WHO),
    ),
)
SHORTCUTS = (
    Shortcut(
        "legendary_resistance",
        "Rolls",
        "!",
        "said late",
        "List what could be said late; straight after a legendary foe's failed save, resist",
    ),
    Shortcut("attack_foes", "Rolls", "A", "foes attack", "Every foe who can attacks one target", "attack foes"),
)
