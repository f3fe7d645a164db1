"""What abilities and items do in the segment game."""

from collections.abc import Sequence

from encounters.dice.notation import parse_dice
from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events import Busied
from encounters.games.segments.fighter import Fighter, SegmentAbility
from encounters.games.segments.rules.attacks import ATTACKS, roll_attack, unless_attacker
from encounters.games.segments.rules.challenges import begin_action
from encounters.games.segments.rules.damage import mend, strike
from encounters.games.segments.terms import Segment
from encounters.model.abilities import Ability
from encounters.model.errors import Refused
from encounters.rules.amounts import roll_amount
from encounters.rules.conditions import cure, give_condition
from encounters.rules.play import Who

SEGMENT_OF: dict[str, Segment] = {rating: segment for segment, (rating, _, _) in ATTACKS.items()}


def unless_its_segment(battle: SegmentBattle, ability: Ability) -> str | None:
    attack = ability.attack if isinstance(ability, SegmentAbility) else None
    if attack and battle.segment != SEGMENT_OF[attack]:
        return f"{ability.name} is a {attack} attack, for the {SEGMENT_OF[attack]} segment"
    return None


def check_attack(play: SegmentPlay, who: int, ability: Ability, targets: Who | None) -> Who | None:
    """An ability that attacks follows the rules of `attack`. Its user is left out of a targeted group."""
    if not (isinstance(ability, SegmentAbility) and ability.attack):
        return targets
    battle = play.battle
    named_self = who if targets and who in targets.named else None
    if reason := unless_its_segment(battle, ability) or unless_attacker(battle, battle.combatants[who], named_self):
        raise Refused(reason)
    return targets and Who(tuple(i for i in targets.ids if i != who), targets.named)


def perform(play: SegmentPlay, who: int, ability: Ability, targets: Sequence[Fighter]) -> None:
    attacks = isinstance(ability, SegmentAbility) and ability.attack is not None
    user = begin_action(play, who)
    if not (attacks or play.battle.over or play.battle.is_busy(who)):
        play.record(Busied(who))
    damage = roll_amount(play, parse_dice(ability.damage), "damage", user, user) if ability.damage else None
    healing = roll_amount(play, parse_dice(ability.heal), "healing", user, user) if ability.heal else None
    for target in targets:
        if attacks and not roll_attack(play, who, target.id, damage or 0):
            continue
        if damage is not None and not attacks:
            strike(play, target, damage, by=who)
        if healing is not None and play.battle.combatants[target.id].in_reach:
            mend(play, target.id, healing)
        cure(play, target.id, ability)
        for condition in ability.conditions:
            give_condition(play, target.id, condition)
