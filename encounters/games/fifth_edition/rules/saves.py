"""Saving throws, and legendary resistance."""

from encounters.dice.source import Request
from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events.rolls import Resisting, Saved
from encounters.games.fifth_edition.rules.advantage import fails_unrolled, roll_d20, save_edge, with_condition_dice
from encounters.games.fifth_edition.terms import LEGENDARY_RESISTANCE, SCORE_NAMES, Save, Wish
from encounters.model.abilities import Reserve
from encounters.model.conditions import Condition
from encounters.model.errors import Refused
from encounters.model.text import name_key
from encounters.rules.counters import change_left
from encounters.rules.objections import unless_active


def roll_save(
    play: FifthPlay, who: int, save: Save, wish: Wish | None = None, spell: bool = False, about: Condition | None = None
) -> bool:
    """Whether it is made. It may be `about` a condition: to end it or, for concentration, to keep it."""
    c = play.battle.combatants[who]
    name, secret = (about.name, about.secret) if about else ("", False)
    roll = None
    if not fails_unrolled(c, save):
        bonus = c.stats.save_bonus(save.score) + c.modifier
        # A player's total leaves out what they do not know of.
        known = bonus - sum(condition.modifier for condition in c.conditions if condition.secret)
        rating = f"{SCORE_NAMES[save.score]} save, DC {save.dc}" + (f" ({name})" if name else "")
        request = Request(20, f"{name} save".strip(), c, c, known, rating, announced=c.of_party)
        roll = with_condition_dice(play.dice, c, roll_d20(play.dice, request, bonus, save_edge(c, save, wish, spell)))
    made = roll is not None and roll.total >= save.dc
    resisted = not made and c.resisting > 0
    play.record(Saved(who, save, roll, made or resisted, name, secret, resisted))
    return made or resisted


def legendary_resistance(c: Creature) -> Reserve | None:
    key = name_key(LEGENDARY_RESISTANCE)
    return next((r for r in c.entrant.block.reserves if name_key(r.name).removesuffix("s") == key), None)


def resist(play: FifthPlay, who: int) -> None:
    c = play.one(who, unless_active)
    if not (reserve := legendary_resistance(c)):
        raise Refused(f"{c.name} has no counter called {LEGENDARY_RESISTANCE}")
    change_left(play, who, reserve, -1, "use")
    play.record(Resisting(who))
