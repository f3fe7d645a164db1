"""The d20 of attacks, saves and checks, and what conditions do to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.dice.notation import parse_dice
from encounters.dice.source import Dice, Request
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthPlay
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.events import Checked, Resisting, Saved
from encounters.games.fifth_edition.model.terms import (
    CONCENTRATING,
    D20,
    LEGENDARY_RESISTANCE,
    SCORE_NAMES,
    Save,
    Wish,
    skill_text,
)
from encounters.model.abilities import Condition, Reserve
from encounters.model.errors import Refused
from encounters.model.terms import Frozen
from encounters.model.text import name_key
from encounters.rules.abilities import change_left
from encounters.rules.objections import unless_active, within_reach
from encounters.rules.play import Who

_ASKED = "asked for"


class Edge(Frozen, frozen=True):
    """The sources of advantage (`up`) and of disadvantage (`down`) on one roll."""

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
    if wish == "adv":
        up = (*up, _ASKED)
    elif wish == "dis":
        down = (*down, _ASKED)
    return Edge(tuple(up), tuple(down))


def edge_sources(c: Creature, *rolls: str) -> tuple[list[str], list[str]]:
    """Its conditions that give advantage on any of those rolls, and those that give disadvantage."""
    up, down = [], []
    for condition, effect in c.effects:
        if any(roll in effect.adv for roll in rolls):
            up.append(condition.name)
        if any(roll in effect.dis for roll in rolls):
            down.append(condition.name)
    return list(dict.fromkeys(up)), list(dict.fromkeys(down))


def attack_edge(attacker: Creature, target: Creature, attack: FifthAbility, wish: Wish | None) -> Edge:
    up, down = edge_sources(attacker, "attacks")
    # Disadvantage against `others` is against anyone but the condition's source.
    down += [c.name for c, effect in attacker.effects if "others" in effect.dis and c.source not in ("", target.id)]
    exposing, shielding = edge_sources(target, "against", attack.range)
    up += [f"target {name}" for name in exposing]
    down += [f"target {name}" for name in shielding]
    return edge_of(wish, up, down)


def any_hit_is_critical(target: Creature, attack: FifthAbility) -> bool:
    return attack.range == "melee" and any(effect.helpless for _, effect in target.effects)


def save_edge(c: Creature, save: Save, wish: Wish | None, spell: bool, concentration: bool = False) -> Edge:
    up, down = edge_sources(c, "saves", save.score, "concentration" if concentration else "")
    if spell and c.stats.magic_resistance:
        up.append("magic resistance")
    return edge_of(wish, up, down)


def death_save_edge(c: Creature) -> Edge:
    return edge_of(None, *edge_sources(c, "saves"))


def is_spell(user: Creature | None, ability: FifthAbility) -> bool:
    """Whether magic resistance helps against it. With no user, it is a player's spell."""
    return user is None or ability.is_spell or any(condition.by != "" for condition in ability.conditions)


def fails_unrolled(c: Creature, save: Save) -> str:
    """The condition that fails this save with no die, if any does."""
    return next((condition.name for condition, effect in c.effects if save.score in effect.fails), "")


def roll_d20(dice: Dice, request: Request, bonus: int, edge: Edge) -> D20:
    """Roll a d20. A total that a player announces already allows for advantage."""
    request = replace(request, note=edge.text if edge.lean else "")
    faces = [dice.roll(request)]
    announced = dice.announced
    if edge.lean and not announced:
        faces.append(dice.roll(replace(request, announced=False)))
    face = max(faces) if edge.lean > 0 else min(faces)
    return D20(face, bonus, tuple(faces) if len(faces) > 1 else (), edge.text, dice.typed, announced)


def with_condition_dice(dice: Dice, c: Creature, roll: D20) -> D20:
    """Add the dice of conditions such as Bless. An announced total already has those that are not secret."""
    for condition in c.borne:
        if condition.dice and (condition.secret or not roll.announced):
            added, working = parse_dice(condition.dice).roll(dice, condition.name, c, None if condition.secret else c)
            sign = "" if working.startswith("-") else "+"
            roll = replace(roll, added=roll.added + added, working=roll.working + sign + working)
    return roll


def roll_save(
    play: FifthPlay,
    who: int,
    save: Save,
    wish: Wish | None = None,
    spell: bool = False,
    about: Condition | None = None,
    fortitude: bool = False,
) -> bool:
    """Whether it is made. It may be `about` a condition: to end it, to halve its damage, or to keep concentration."""
    c = play.battle.combatants[who]
    name, secret = (about.name, about.secret) if about else ("", False)
    roll = None
    if not fails_unrolled(c, save):
        spell = spell or (isinstance(about, TimedCondition) and about.by != "")
        edge = save_edge(c, save, wish, spell, concentration=name_key(name) == CONCENTRATING)
        # A player's total leaves out what they do not know of.
        bonus, known = c.save_bonus(save.score), c.openly().save_bonus(save.score)
        why = "fortitude" if fortitude else name
        rating = f"{SCORE_NAMES[save.score]} save, DC {save.dc}" + (f" ({why})" if why else "")
        request = Request(20, f"{why} save".strip(), c, c, known, rating, announced=c.of_party)
        roll = with_condition_dice(play.dice, c, roll_d20(play.dice, request, bonus, edge))
    made = roll is not None and roll.total >= save.dc
    resisted = not made and c.resisting > 0
    play.record(Saved(who, save, roll, made or resisted, name, secret, resisted, fortitude))
    return made or resisted


def legendary_resistance(c: Creature) -> Reserve | None:
    key = name_key(LEGENDARY_RESISTANCE)
    return next((r for r in c.block.reserves if name_key(r.name).removesuffix("s") == key), None)


def resist(play: FifthPlay, who: int) -> None:
    c = play.one(who, unless_active)
    if not (reserve := legendary_resistance(c)):
        raise Refused(f"{c.name} has no counter called {LEGENDARY_RESISTANCE}")
    change_left(play, who, reserve, -1, "use")
    play.record(Resisting(who))


class CheckTerms(Frozen, frozen=True):
    """What follows the skill in the `check` command."""

    dc: int | None = None
    wish: Wish | None = None


def check_edge(c: Creature, wish: Wish | None) -> Edge:
    return edge_of(wish, *edge_sources(c, "checks"))


def passive_perception(c: Creature) -> int:
    return 10 + c.stats.skill_bonus("perception") + 5 * check_edge(c, None).lean


def check(play: FifthPlay, who: Who, skill: str, terms: CheckTerms) -> None:
    rating = f"{skill_text(skill)} check" + ("" if terms.dc is None else f", DC {terms.dc}")
    for c in within_reach(play, who):
        request = Request(20, "check", c, c, c.openly().check_bonus(skill), rating, announced=c.of_party)
        roll = roll_d20(play.dice, request, c.check_bonus(skill), check_edge(c, terms.wish))
        play.record(Checked(c.id, skill, roll, terms.dc))
