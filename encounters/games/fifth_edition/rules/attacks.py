"""Using an ability, and attacking: one attack, a multiattack, or a crowd's spread over its targets."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from encounters.dice.notation import parse_dice
from encounters.dice.source import Blow, Dice, Request
from encounters.games.fifth_edition.model.abilities import FifthAbility, in_full
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.events import Attacked, LeftToGm, Tallied
from encounters.games.fifth_edition.model.terms import USER, Result, Save, Wish
from encounters.games.fifth_edition.rules.conditions import concentrate_anew, inflict
from encounters.games.fifth_edition.rules.d20 import (
    any_hit_is_critical,
    attack_edge,
    is_spell,
    roll_d20,
    roll_save,
    with_condition_dice,
)
from encounters.games.fifth_edition.rules.defences import Taken
from encounters.games.fifth_edition.rules.hit_points import (
    damage_by_target,
    deal,
    deal_after_save,
    drain,
    mend,
    one_by_one,
    roll_damage,
)
from encounters.games.fifth_edition.rules.reactions import is_countered, parried_ac, react_with
from encounters.model.errors import Refused
from encounters.model.terms import Frozen
from encounters.model.text import nth
from encounters.rules.abilities import Usable, begin_use, pay_for, payments_for, unless_able
from encounters.rules.amounts import roll_amount
from encounters.rules.conditions import cure
from encounters.rules.objections import unless_active, unless_in_reach, unless_present, within_reach
from encounters.rules.play import Who, chosen

# An ability, and who uses it.
Use = tuple[Creature, FifthAbility]
# The most attacks by one attacker that need no summing up.
_FEW_ATTACKS = 3


def roll_healing(play: FifthPlay, user: Creature, ability: FifthAbility) -> int | None:
    if not ability.heal:
        return None
    return roll_amount(play, parse_dice(ability.heal), "healing", user, user, ability.is_spell)


def affect(
    play: FifthPlay,
    user: Creature | None,
    ability: FifthAbility,
    targets: Sequence[Creature],
    wish: Wish | None = None,
    hit: Taken | None = None,
) -> None:
    """Apply an ability to its targets. With no user it is a player's spell, known only by its save and damage.

    For an effect that follows a hit, `hit` is the damage that the hit dealt, and any drain goes by that.
    """
    damage = read_damage(ability.damage) if ability.damage else None
    rolled = roll_damage(play, damage, user, user, len(targets), ability.is_spell) if damage else None
    healing = roll_healing(play, user, ability) if user else None
    for target in one_by_one(play, targets):
        who = target.id
        saved = bool(ability.save and roll_save(play, who, ability.save, wish, spell=is_spell(user, ability)))
        taken: Taken = {}
        if rolled and (ability.half or not saved):
            play.reveal(target)
            taken = deal_after_save(play, who, rolled, ability.save, ability.half, saved, user.id if user else None)
        if ability.drain and not saved:
            drain(play, who, ability, taken if hit is None else hit)
        if healing is not None and play.battle.combatants[who].in_reach:
            mend(play, who, healing)
        if user and not saved:
            cure(play, who, ability)
            inflict(play, user.id, ability, who)


class SaveEffect(Frozen, frozen=True):
    """What follows the DC in the `save` command: all that is known of a player's spell."""

    damage: str
    half: bool
    wish: Wish | None

    def against(self, save: Save) -> FifthAbility:
        return FifthAbility(name="", save=save, damage=self.damage, half=self.half)


def call_for_save(play: FifthPlay, who: Who, save: Save, effect: SaveEffect) -> None:
    affect(play, None, effect.against(save), within_reach(play, who), effect.wish)


def attack_bonus(attacker: Creature, attack: FifthAbility) -> int:
    return (attack.attack or 0) + attacker.roll_modifier


def result_of(face: int, total: int, ac: int, any_hit_is_critical: bool) -> Result:
    if face == 20:
        return "critical"
    if face == 1 or total < ac:
        return "miss"
    return "critical" if any_hit_is_critical else "hit"


def usual_attack(c: Creature) -> FifthAbility | None:
    """Its multiattack, or else its first attack. An action comes before a legendary one, and the like."""
    attacks = [ability for ability in c.block.abilities if ability.attacks]
    return min(attacks, key=lambda a: (a.kind != "action", not a.multiattack), default=None)


def attacks_of(battle: FifthBattle, user: Creature, ability: FifthAbility) -> list[FifthAbility]:
    """The single attacks that an ability makes on one target."""
    if not ability.multiattack:
        return [ability] if ability.attacks else []
    known = {own.name: own for own in (*battle.opening.usables, *user.block.abilities)}
    return [known[name] for name in ability.multiattack if name in known]


def start_using(play: FifthPlay, who: int, ability: FifthAbility) -> None:
    """What using an ability does to its user, whether or not it succeeds."""
    user = play.battle.combatants[who]
    play.reveal(user)
    react_with(play, who, ability)
    parts = attacks_of(play.battle, user, ability) or [ability]
    if held := [condition for part in parts for condition in part.all_conditions if condition.by == USER]:
        concentrate_anew(play, who, held)


def unread_in(battle: FifthBattle, uses: Iterable[Use]) -> list[LeftToGm]:
    """What no field plays, in some abilities and in the attacks that they make. Each is listed once."""
    parts = [part for user, ability in uses for part in (ability, *attacks_of(battle, user, ability))]
    return list(dict.fromkeys(LeftToGm(part.name, part.unread) for part in parts if part.unread))


def _leave_to_gm(play: FifthPlay, uses: Iterable[Use]) -> None:
    for event in unread_in(play.battle, uses):
        play.record(event)


def strike(play: FifthPlay, who: int, attack: FifthAbility, on: int, wish: Wish | None, healing: int | None) -> None:
    """One attack roll, and all that follows from it. Any `healing` that a hit gives is rolled already."""
    play.reveal(play.battle.combatants[on])
    attacker, target = play.battle.combatants[who], play.battle.combatants[on]
    bonus = attack_bonus(attacker, attack)
    request = Request(20, "attack", attacker, attacker, bonus, attack.name)
    roll = roll_d20(play.dice, request, bonus, attack_edge(attacker, target, attack, wish))
    roll = with_condition_dice(play.dice, attacker, roll)
    ac = parried_ac(play, target, roll)
    result = result_of(roll.face, roll.total, ac, any_hit_is_critical(target, attack))
    play.record(Attacked(who, on, attack.name, roll, ac, result))
    if result == "miss":
        if attack.half and attack.damage:
            rolled = roll_damage(play, read_damage(attack.damage), attacker, attacker, whole=attack.is_spell)
            deal(play, on, rolled, halved=True, by=who)
        return
    taken: Taken = {}
    if attack.damage:
        critical, damage = result == "critical", read_damage(attack.damage)
        rolled = roll_damage(play, damage.critical() if critical else damage, attacker, attacker, whole=attack.is_spell)
        taken = deal(play, on, rolled, critical=critical, by=who)
    if attack.drain:
        drain(play, on, attack, taken)
    if not play.battle.combatants[on].in_reach:
        return
    if healing is not None:
        mend(play, on, healing)
    cure(play, on, attack)
    inflict(play, who, attack, on)
    if attack.on_hit:
        blow = play.dice.blow or Blow(attacker, target)
        with play.dice.within(blow._replace(part=f"{blow.part} on hit")):
            affect(play, attacker, attack.on_hit, [target], hit=taken)


def is_out(play: FifthPlay, target: int, attacked: set[int]) -> bool:
    """Whether a target is attacked no more. One who is down is attacked only if this step has not `attacked` it yet."""
    c = play.battle.combatants[target]
    return c.status != "active" if target in attacked else not c.in_reach


def _make_attacks(
    play: FifthPlay,
    who: int,
    ability: FifthAbility,
    targets: Sequence[int],
    wish: Wish | None,
    attacked: set[int],
    spread: bool = False,
) -> None:
    """Each attack of a multiattack is paid for when it is first made, whatever the number of targets."""
    user = play.battle.combatants[who]
    # For each attack that has been paid for, by its place, the healing that was rolled for it.
    healings: dict[int, int | None] = {}
    parts = attacks_of(play.battle, user, ability)
    for target in targets:
        for place, attack in enumerate(parts):
            if is_out(play, target, attacked):
                break
            if place not in healings:
                if ability.multiattack:
                    pay_for(play, who, Usable(attack))
                healings[place] = roll_healing(play, user, attack)
            attacked.add(target)
            name = nth(attack.name, parts[:place].count(attack), parts.count(attack))
            with play.dice.within(Blow(user, play.battle.combatants[target], str(place + 1), name, spread)):
                strike(play, who, attack, target, wish, healings[place])


def unless_affordable(battle: FifthBattle, c: Creature, ability: FifthAbility) -> str | None:
    """Why it cannot pay for an ability, with each attack that a multiattack names."""
    parts = [ability, *attacks_of(battle, c, ability)] if ability.multiattack else [ability]
    for part in parts:
        if reason := unless_able(battle, c, Usable(part)):
            return reason
        c = after_paying(c, part)
    return None


def after_paying(c: Creature, ability: FifthAbility) -> Creature:
    if not (due := payments_for(c, ability)):
        return c
    spent = Counter(dict(c.spent))
    for reserve, amount in due:
        spent[reserve.name] += amount
    return replace(c, spent=tuple(spent.items()))


def others_than_attacker(battle: FifthBattle, who: int, ability: FifthAbility, named: Who | None) -> Who | None:
    """The targets, less any attacker who is among them only as part of a group."""
    if not (named and ability.attacks):
        return named
    if who in named.named:
        raise Refused(f"{battle.combatants[who].name} cannot attack itself; pick another target")
    return Who(tuple(i for i in named.ids if i != who), named.named)


def perform(play: FifthPlay, who: int, ability: FifthAbility, targets: Sequence[Creature], wish: Wish | None) -> None:
    if is_countered(play, who, ability.name):
        play.reveal(play.battle.combatants[who])
        return
    start_using(play, who, ability)
    if ability.attacks:
        _make_attacks(play, who, ability, [target.id for target in targets], wish, set())
    else:
        affect(play, play.battle.combatants[who], ability, targets, wish)
    _leave_to_gm(play, [(play.battle.combatants[who], ability)])


def use_ability(play: FifthPlay, who: int, usable: Usable, named: Who | None, wish: Wish | None) -> None:
    ability = in_full(usable.ability)
    targets = begin_use(play, who, usable, others_than_attacker(play.battle, who, ability, named))
    perform(play, who, ability, targets, wish)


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
        _make_attacks(play, c.id, ability, [target], wish, attacked, spread=True)
        used.append((c, ability))
    _leave_to_gm(play, used)
    _tally(play)
