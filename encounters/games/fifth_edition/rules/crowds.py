"""The `attack` command, in which any number attack and are spread over their targets."""

from collections import Counter, deque

from encounters.dice.source import Dice
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.events import Attacked, Tallied
from encounters.games.fifth_edition.model.terms import Wish
from encounters.games.fifth_edition.rules.attacks import (
    Use,
    is_out,
    leave_to_gm,
    make_attacks,
    start_using,
    unless_affordable,
    usual_attack,
)
from encounters.games.fifth_edition.rules.hit_points import damage_by_target
from encounters.rules.abilities import Usable, pay_for
from encounters.rules.objections import unless_active, unless_in_reach, unless_present
from encounters.rules.play import Who, chosen

# The most attacks by one attacker that need no summing up.
_FEW_ATTACKS = 3


class Targets(Who, frozen=True):
    """`parts` has them as they were typed. A part of several is a group, whose order is drawn."""

    parts: tuple[tuple[int, ...], ...] = ()


def attackers(battle: FifthBattle, who: Who, targets: Who) -> list[Use]:
    """Those of `who` who can attack, each with what it attacks with."""

    def objection(c: Creature) -> str | None:
        if c.id in targets.named or targets.ids == (c.id,):
            return f"{c.name} cannot attack itself; pick another target"
        if reason := unless_present(battle, c) or unless_active(c):
            return reason
        if not (ability := usual_attack(c)):
            if c.of_party:
                return f"{c.name} has no attack listed; let the player roll, and enter the damage"
            return f"{c.name} has no attack listed; give it one with set attack +4, and set damage 1d8+2"
        return unless_affordable(battle, c, ability)

    return [(c, ability) for c in chosen(battle, who, objection) if (ability := usual_attack(c))]


def yet_to_attack(battle: FifthBattle) -> list[Creature]:
    """Those whose turn it is and who could still attack in it, going on from the last who did."""
    acting, attacked = battle.acting, set(battle.attacked)
    start = acting.index(battle.attacked[-1]) if acting and attacked else 0
    waiting = (battle.combatants[who] for who in acting[start:] + acting[:start] if who not in attacked)
    return [c for c in waiting if c.status == "active" and not c.removed and not c.incapacity]


class Rotation:
    """Hands out the targets in turn."""

    def __init__(self, battle: FifthBattle, targets: Targets, dice: Dice) -> None:
        # This refuses targets who cannot be attacked.
        chosen(battle, targets, lambda c: unless_present(battle, c) or unless_in_reach(c))
        order = [who for part in targets.parts for who in (dice.shuffled(part) if len(part) > 1 else part)]
        self._waiting = deque(dict.fromkeys(order))
        # In a step that an amendment plays again, each attacker keeps the target that it drew.
        self._aims = dice.aims if any(len(part) > 1 for part in targets.parts) else {}

    def target_of(self, attacker: int) -> int | None:
        waiting, aim = self._waiting, self._aims.get(attacker)
        target = aim if aim in waiting else next((who for who in waiting if who != attacker), None)
        if target is not None:
            waiting.remove(target)
            waiting.append(target)
        return target

    def pass_over(self, target: int) -> None:
        self._waiting.remove(target)


def _tally(play: FifthPlay) -> None:
    """Sum up a step of many attacks, in a line for each target."""
    made = [event for event in play.events if isinstance(event, Attacked)]
    if len(made) <= _FEW_ATTACKS and len({attack.who for attack in made}) < 2:
        return
    hits = Counter(attack.target for attack in made if attack.result != "miss")
    damage = damage_by_target(play.events)
    for who, count in sorted(Counter(attack.target for attack in made).items()):
        play.record(Tallied(who, count, hits[who], damage[who], play.battle.combatants[who].vitals))


def attack(play: FifthPlay, who: Who, targets: Targets, wish: Wish | None) -> None:
    able, rotation = attackers(play.battle, who, targets), Rotation(play.battle, targets, play.dice)
    attacked, used = set[int](), []

    def is_passed_over(target: int) -> bool:
        """One who is down can be attacked only by name."""
        if target in targets.named:
            return is_out(play, target, attacked)
        return play.battle.combatants[target].status != "active"

    for c, ability in able:
        # An earlier attack of this step may have felled it, or sent it away.
        if play.battle.combatants[c.id].status != "active":
            continue
        target = rotation.target_of(c.id)
        while target is not None and is_passed_over(target):
            rotation.pass_over(target)
            target = rotation.target_of(c.id)
        if target is None:
            continue
        pay_for(play, c.id, Usable(ability))
        start_using(play, c.id, ability)
        make_attacks(play, c.id, ability, [target], wish, attacked, spread=True)
        used.append((c, ability))
    leave_to_gm(play, used)
    _tally(play)
