"""Attacks in the magic, missiles and brawl segments."""

from collections import deque
from collections.abc import Iterable
from itertools import product

from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events import Attacked
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.challenges import ability_roll, begin_action
from encounters.games.segments.rules.damage import deal
from encounters.games.segments.rules.reactions import holding_back, use_visit
from encounters.games.segments.terms import Segment
from encounters.model.errors import Refused
from encounters.model.terms import OTHER_SIDE, Side
from encounters.rules.objections import unless_active, unless_in_reach
from encounters.rules.play import Who

# The attacker's rating, the target's, and whether armor counts.
ATTACKS: dict[Segment, tuple[str, str, bool]] = {
    "magic": ("magic", "resistance", False),
    "missiles": ("missile", "evasion", True),
    "brawl": ("brawl", "brawl", True),
}


def damage_from(result: int, armor: int, extra: int = 0) -> int:
    damage = result + extra - armor
    return damage if result > 0 and damage > 0 else 0


def yet_to_attack(battle: SegmentBattle, side: Side) -> list[Fighter]:
    """Those of a side who can attack now and have not."""
    if battle.segment not in ATTACKS or (side == "foe" and holding_back(battle)):
        return []
    rating = ATTACKS[battle.segment][0]
    waiting = []
    for c in battle.fighting(side):
        if getattr(c.stats, rating) is not None and not (battle.acted and battle.has_attacked(c.id)):
            waiting.append(c)
    return waiting


def unless_attacker(battle: SegmentBattle, attacker: Fighter, target: int | None) -> str | None:
    rating = ATTACKS[battle.segment][0]
    if attacker.status != "active":
        return unless_active(attacker)
    if getattr(attacker.stats, rating) is None:
        return f"{attacker.name} has no {rating} attack; pick someone who has, or use hit"
    if attacker.side == "foe" and holding_back(battle):
        return f"the foes {battle.stance} until a hero attacks in this segment; or use stance attack"
    if attacker.id == target:
        return f"{attacker.name} is both attacker and target; pick another target"
    return None


def unless_attack_segment(battle: SegmentBattle) -> str | None:
    if battle.segment in ATTACKS:
        return None
    return "attacks are made in magic, missiles and brawl; move on with next, or use hit"


def attack(play: SegmentPlay, who: Who, target: int | None) -> None:
    """Each attacker who is able strikes. Only one who is named alone may do so twice in a visit."""
    if target is not None:
        play.one(target, unless_in_reach)

    def is_able(i: int) -> bool:
        battle = play.battle
        return not unless_attacker(battle, battle.combatants[i], target) and (who.single or not battle.has_attacked(i))

    events_before = len(play.events)
    # Each is asked as its turn comes, since an earlier attack may have felled it.
    volley(play, filter(is_able, who.ids), target)
    if len(play.events) == events_before:
        raise Refused(_why_none_attacked(play.battle, who, target))


def _why_none_attacked(battle: SegmentBattle, who: Who, target: int | None) -> str:
    reason = "nobody of that group is in play"
    for i in who.ids:
        objection = unless_attacker(battle, battle.combatants[i], target)
        if not objection and not who.single and battle.has_attacked(i):
            return "all who can have attacked in this segment; name one alone to attack again"
        reason = objection or "no opponent is active and in sight; name a target"
    return reason


def volley(play: SegmentPlay, attackers: Iterable[int], target: int | None) -> None:
    """Attackers who are able strike the target or, with none named, their opponents in rotation."""
    rotations: dict[Side, deque[int]] = {}
    for attacker in attackers:
        if target is None:
            victim = _next_in_rotation(play, attacker, rotations)
        else:
            victim = target if play.battle.combatants[target].in_reach else None
        if victim is not None:
            roll_attack(play, attacker, victim)


def rotation_of(play: SegmentPlay, side: Side) -> list[int]:
    """A side's opponents, in the order in which it takes them in this step."""
    opponents = [c.id for c in play.battle.fighting(OTHER_SIDE[side])]
    if len(opponents) > 1 and play.battle.opening.rules.targets == "random":
        return play.dice.shuffled(opponents)
    return opponents


def _next_in_rotation(play: SegmentPlay, attacker: int, rotations: dict[Side, deque[int]]) -> int | None:
    everyone = play.battle.combatants
    side = everyone[attacker].side
    if side not in rotations:
        rotations[side] = deque(rotation_of(play, side))
    rotation = rotations[side]
    # In a step that an amendment plays again, each attacker keeps its target.
    if attacker in play.dice.aims:
        aim = play.dice.aims[attacker]
        if aim is None or everyone[aim].removed or not everyone[aim].in_reach:
            raise Refused(f"the target of {everyone[attacker].name} would be out of the fight")
        if aim in rotation:
            rotation.remove(aim)
            rotation.append(aim)
        return aim
    while rotation:
        victim = rotation.popleft()
        if everyone[victim].status == "active":
            rotation.append(victim)
            return victim
    return None


def roll_attack(play: SegmentPlay, who: int, victim: int, extra: int = 0) -> bool:
    """One attack, with `extra` damage if it hits. True if it does."""
    battle = play.battle
    attacker, segment = battle.combatants[who], battle.segment
    if attacker.hidden:
        play.reveal(attacker)
    if battle.maneuver:
        attacker = begin_action(play, who)
    target = play.battle.combatants[victim]
    if target.hidden:
        play.reveal(target)
    if attacker.side == "hero":
        use_visit(play)
    offence, defence, armored = ATTACKS[segment]
    roll = ability_roll(play, attacker, offence, "attack", attacker, target)
    against = ability_roll(play, target, defence, "defence", attacker, target)
    result = roll.total() - against.total()
    armor = target.stats.armor if armored else 0
    damage = damage_from(result, armor, extra)
    play.record(Attacked(who, victim, segment, roll, against, result, armor, damage, extra))
    if damage:
        deal(play, victim, damage)
    return result > 0


def friendly_fire(battle: SegmentBattle, attackers: Iterable[int], targets: Iterable[int]) -> str:
    """A caution, if anyone would attack their own side."""
    everyone = battle.combatants
    for attacker, target in product(attackers, targets):
        if everyone[attacker].side == everyone[target].side:
            return f"{everyone[attacker].name} and {everyone[target].name} are on the same side."
    return ""
