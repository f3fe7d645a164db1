"""The rules in force in a fight, and after it."""

from encounters.display.progress import RulePage
from encounters.games.fifth_edition.battle import FifthBattle

_IN_A_FIGHT = (
    "As a turn starts: uses a round refill, conditions deal their damage, timed conditions count down, a spent"
    " recharge rolls its d6, and the dying make a death save. As it ends, saves against conditions are tried.",
    "An attack hits if d20 + bonus reaches the AC. A 1 misses, and a 20 doubles the damage dice. Any advantage and"
    " any disadvantage cancel.",
    "Attacks on the blinded, restrained, stunned, petrified, paralyzed and unconscious have advantage, and a melee hit"
    " on the last two is critical. Those on the invisible and the dodging have disadvantage. On the prone, melee has"
    " advantage and ranged has disadvantage.",
    "The blinded, frightened, poisoned, prone and restrained attack with disadvantage, and the invisible with"
    " advantage. The stunned, petrified, paralyzed and unconscious fail Strength and Dexterity saves, cannot act, and"
    " lose concentration.",
    "Yours to apply: the grappled and restrained cannot move; the charmed cannot harm the charmer; the frightened"
    " cannot come closer; each level of exhaustion is -2 on every d20.",
    "Damage to one who concentrates calls for a Constitution save against half of it, from 10 to 30.",
    "At 0 HP a hero is dying. A death save of 10 or more succeeds, a 1 fails twice and a 20 gives 1 HP. Three"
    " successes make them stable, and three failures kill. Damage is a failure, or two if it is critical.",
)
_AFTERWARDS = (
    "The XP of the foes who died or surrendered is shared among the living heroes. What those foes carried is loot,"
    " unless the heroes fled or were defeated.",
    "The dying go on making death saves, and nobody rests until they are stable, healed or dead.",
    "A short rest ends concentration and timed conditions, and fills what comes back by it. Hit dice are a heal.",
    "A long rest also fills every use, gives back all hit points, and ends temporary ones.",
)


def rule_page(battle: FifthBattle) -> RulePage:
    house_rules = ("foes pay no XP; the party levels by milestones.",) if battle.opening.milestones else ()
    if battle.over:
        return RulePage("The rules after a battle", _AFTERWARDS, house_rules)
    return RulePage("The rules of a turn", _IN_A_FIGHT, house_rules)
