"""What conditions do to attacks and saves, and the d20 that is rolled for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.dice.notation import parse_dice
from encounters.dice.source import Dice, Request
from encounters.games.fifth_edition.abilities import FifthAbility
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events.rolls import D20
from encounters.games.fifth_edition.terms import Save, Wish
from encounters.model.terms import Frozen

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
    """A total that a player announces has any advantage in it already."""
    request = replace(request, note=edge.text if edge.lean else "")
    faces = [dice.roll(request)]
    announced = dice.announced
    if edge.lean and not announced:
        faces.append(dice.roll(replace(request, announced=False)))
    face = max(faces) if edge.lean > 0 else min(faces)
    return D20(face, bonus, tuple(faces) if faces[1:] else (), edge.text, dice.typed, announced)


def with_condition_dice(dice: Dice, c: Creature, roll: D20) -> D20:
    """An attack or a save, with the dice of such as Bless. A player's total has those that they know of."""
    for condition in c.conditions:
        if condition.dice and (condition.secret or not roll.announced):
            added, working = parse_dice(condition.dice).roll(dice, condition.name, c, None if condition.secret else c)
            sign = "" if working.startswith("-") else "+"
            roll = replace(roll, added=roll.added + added, working=roll.working + sign + working)
    return roll
