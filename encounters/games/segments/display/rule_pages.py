"""The rule in force in each segment."""

from encounters.display.progress import RulePage
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.house_rules import HouseRules
from encounters.games.segments.terms import Segment

_MANEUVER = (
    "A maneuver sets the slowest of those who take part against the quickest opponent. Over 0 goes back a"
    " segment (or stays, if they choose); 0 repeats this one; under 0 goes on. Maneuvering and acting in one"
    " visit gives distracted, -2 for the rest of the battle."
)
_DAMAGE = (
    "Damage empties agility, then endurance; the rest is mortal wounds. A wounded hero challenges health"
    " against the wounds at once and every round: under 0 dies, 0 holds, over 0 heals one."
)
_HESITANT = "Foes who wait, steal or flee attack only after the heroes have started the fighting in this visit."
_RULE_OF: dict[Segment, tuple[str, ...]] = {
    "distant": (
        "The foes' summed bravery challenges the party's summed danger. Over 0 they attack, at 0 they wait, and"
        " under 0 they flee, maneuvering at every segment until the heroes attack them.",
        "One hero may sway the result by up to an ability roll: up with interact, down with leadership.",
        "A side whose maneuver is over 0 here gets away. Heroes who flee earn nothing.",
    ),
    "magic": (
        "Magic challenges the target's resistance. A result over 0 is the damage; armor does not count.",
        _HESITANT,
        _DAMAGE,
        _MANEUVER,
    ),
    "missiles": (
        "Missile challenges the target's evasion. A result over 0, less armor, is the damage.",
        _HESITANT,
        _DAMAGE,
        _MANEUVER,
    ),
    "close": (
        "There is no new roll: the first reaction counts again, without its sway. Over 0 the foes attack, at 0"
        " they steal (record what they take with lose), and under 0 they flee.",
        "A thief may steal in any segment: a d4 on the foe's item table, until one try succeeds.",
        _MANEUVER,
    ),
    "brawl": (
        "Brawl challenges the target's brawl. A result over 0, less armor, is the damage.",
        "A party that lives through the brawl has won, and the foes go down. The fight goes on instead, with"
        " 1 agility back, if it is extended, an antagonist is active, or the foes are holding back.",
        _DAMAGE,
        _MANEUVER,
    ),
    "aftermath": (
        "Every hero earns XP for each downed foe: 1 for a normal one, 3 for an elite and 5 a Form for an"
        " antagonist, plus its tier less the hero's; at least 1 and at most 10.",
        "A downed foe rolls a d4 on its item table, an elite two; 4 is nothing.",
        "A quiet round brings back all agility, and wounded heroes challenge health. Endurance needs healing.",
    ),
}


def _house_rules(rules: HouseRules) -> tuple[str, ...]:
    """Where this battle departs from the rules above."""
    usual, xp = HouseRules(), rules.xp
    xp_text = f"XP is {xp.normal}, {xp.elite} and {xp.antagonist} by rank, from {xp.min} to {xp.max} a {xp.limit_per}."
    departures = {
        f"ability rolls use a d{rules.die}.": rules.die != usual.die,
        "the reaction is danger against bravery, as printed.": rules.reaction != usual.reaction,
        "attackers with no target take their opponents in roster order.": rules.targets != usual.targets,
        "heroes with mortal wounds stay active.": rules.wounded_can_act,
        xp_text: xp != usual.xp,
    }
    return tuple(text for text, holds in departures.items() if holds)


def rule_page(battle: SegmentBattle) -> RulePage:
    title = f"The rule for {battle.segment}"
    return RulePage(title, _RULE_OF[battle.segment], _house_rules(battle.opening.rules))
