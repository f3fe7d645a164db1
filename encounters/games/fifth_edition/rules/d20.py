"""What conditions do to attacks and saves, and the d20 that is rolled for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.dice.notation import parse_dice
from encounters.dice.source import Dice, Request
from encounters.games.fifth_edition.abilities import FifthAbility
from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events import D20, Resisting, Saved
from encounters.games.fifth_edition.terms import LEGENDARY_RESISTANCE, SCORE_NAMES, Save, Wish
from encounters.model.abilities import Condition, Reserve
from encounters.model.errors import Refused
from encounters.model.terms import Frozen
from encounters.model.text import name_key
from encounters.rules.abilities import change_left
from encounters.rules.objections import unless_active

_HAMPERS_ATTACKER = ("blinded", "frightened", "poisoned", "prone", "restrained")
_EXPOSES_TARGET = ("blinded", "restrained", "stunned", "petrified", "paralyzed", "unconscious")
_SHIELDS_TARGET = ("invisible", "dodging")
_FAILS_BODILY_SAVES = ("stunned", "petrified", "paralyzed", "unconscious")
_ASKED = "asked for"


class Edge(Frozen, frozen=True):
    """The sources of advantage and of disadvantage on one roll."""

    up: tuple[str, ...] = ()
    down: tuple[str, ...] = ()

    @property
    def lean(self) -> int:
        """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
        return bool(self.up) - bool(self.down)

    @property
    def text(self) -> str:
        if self.up and self.down:
            return f"{', '.join(self.up)} cancels {', '.join(self.down)}"
        word = {1: "advantage", -1: "disadvantage", 0: ""}[self.lean]
        sources = ", ".join(source for source in self.up + self.down if source != _ASKED)
        return f"{word}: {sources}" if sources else word


def edge_of(wish: Wish | None, up: Sequence[str] = (), down: Sequence[str] = ()) -> Edge:
    if wish == "flat":
        return Edge()
    return Edge((*up, _ASKED) if wish == "adv" else tuple(up), (*down, _ASKED) if wish == "dis" else tuple(down))


def attack_edge(attacker: Creature, target: Creature, attack: FifthAbility, wish: Wish | None) -> Edge:
    own, theirs = attacker.states, target.states
    up = [state for state in own if state == "invisible"]
    up += [f"target {state}" for state in theirs if state in _EXPOSES_TARGET]
    down = [state for state in own if state in _HAMPERS_ATTACKER]
    down += [f"target {state}" for state in theirs if state in _SHIELDS_TARGET]
    if "prone" in theirs:
        (up if attack.range == "melee" else down).append("target prone")
    return edge_of(wish, up, down)


def any_hit_is_critical(target: Creature, attack: FifthAbility) -> bool:
    return attack.range == "melee" and any(state in ("paralyzed", "unconscious") for state in target.states)


def save_edge(c: Creature, save: Save, wish: Wish | None, spell: bool) -> Edge:
    up, down = [], []
    if save.score == "dex" and "dodging" in c.states:
        up.append("dodging")
    if save.score == "dex" and "restrained" in c.states:
        down.append("restrained")
    if spell and c.stats.magic_resistance:
        up.append("magic resistance")
    return edge_of(wish, up, down)


def fails_unrolled(c: Creature, save: Save) -> str:
    """The condition that fails this save with no die, if any does."""
    if save.score not in ("str", "dex"):
        return ""
    return next((state for state in c.states if state in _FAILS_BODILY_SAVES), "")


def roll_d20(dice: Dice, request: Request, bonus: int, edge: Edge) -> D20:
    """Roll a d20. A total that a player announces already allows for advantage."""
    request = replace(request, note=edge.text if edge.lean else "")
    faces = [dice.roll(request)]
    announced = dice.announced
    if edge.lean and not announced:
        faces.append(dice.roll(replace(request, announced=False)))
    face = max(faces) if edge.lean > 0 else min(faces)
    return D20(face, bonus, tuple(faces) if faces[1:] else (), edge.text, dice.typed, announced)


def with_condition_dice(dice: Dice, c: Creature, roll: D20) -> D20:
    """Add the dice of conditions such as Bless. An announced total already has those that are not secret."""
    for condition in c.conditions:
        if condition.dice and (condition.secret or not roll.announced):
            added, working = parse_dice(condition.dice).roll(dice, condition.name, c, None if condition.secret else c)
            sign = "" if working.startswith("-") else "+"
            roll = replace(roll, added=roll.added + added, working=roll.working + sign + working)
    return roll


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
