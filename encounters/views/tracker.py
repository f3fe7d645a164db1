"""What the segment tracker says: what comes next, what is pending, and the rule in force."""

from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.house_rules import HouseRules
from encounters.model.terms import Segment
from encounters.odds.exact import reaction_odds
from encounters.rules.attacks import ATTACKS, yet_to_attack
from encounters.rules.reactions import holding_back
from encounters.rules.segments import neighbour, next_move
from encounters.views.words import SEGMENT_NAMES, SIDE_NAMES, percent, signed

_TO_DO: dict[Segment, str] = {"magic": "cast", "missiles": "shoot", "brawl": "strike"}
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
RULE_OF: dict[Segment, tuple[str, ...]] = {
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
        "A party that lives through close combat has won, and the foes go down. The fight goes on instead, with"
        " 1 agility back, if it is extended, an antagonist is active, or the foes are holding back.",
        _DAMAGE,
        _MANEUVER,
    ),
    "aftermath": (
        "Every hero earns XP for each downed foe: 1 for a normal one, 3 for an elite and 5 a Form for an"
        " antagonist, plus its tier less the hero's; at least 1 and at most 10.",
        "A downed foe casts a d4 on its item table, an elite two; 4 is nothing.",
        "A quiet round brings back all agility, and wounded heroes challenge health. Endurance needs healing.",
    ),
}


def reaction_odds_text(battle: Battle) -> str:
    odds = reaction_odds(battle)
    return ", ".join(f"{stance} {percent(odds.get(stance, 0))}" for stance in ("flee", "wait", "attack"))


def next_text(battle: Battle) -> str:
    """What `next` will do; nothing if it would be refused."""
    move, segment = next_move(battle), battle.segment
    match move:
        case "react":
            return f"roll the reaction ({reaction_odds_text(battle)})"
        case "flee":
            return "the foes maneuver to get away"
        case "escape":
            assert battle.maneuver
            return f"the {SIDE_NAMES[battle.maneuver.side]} get away"
        case "back" | "on":
            return f"{move} to {SEGMENT_NAMES[neighbour(segment, 1 if move == 'on' else -1)]}"
        case "again":
            return f"{SEGMENT_NAMES[segment]} again"
        case "extend":
            return f"fight on into round {battle.round + 1}"
        case "finish":
            return "finish off the foes"
        case "rest":
            return "rest a round"
        case "done":
            return ""


def stance_text(battle: Battle) -> str:
    if battle.stance is None or battle.segment == "aftermath":
        return ""
    roll = "" if battle.reaction is None else signed(battle.reaction)
    sway = "" if battle.sway is None else f", swayed {signed(battle.sway)}"
    return f"Foes: {battle.stance}" + (f" ({roll}{sway})" if roll else "")


def only_hidden_left(battle: Battle) -> bool:
    return battle.segment != "aftermath" and not battle.fighting("foe") and battle.any_active("foe")


def lurking_text(battle: Battle) -> str:
    names = listed((foe.name for foe in battle.lurking), "and", 3)
    return names and f"Still hidden: {names}."


def pending_texts(battle: Battle) -> list[str]:
    """Things of this visit that the GM must not forget."""
    texts = ["Foes get an extra attack."] if battle.extra_attack else []
    if only_hidden_left(battle):
        texts.insert(0, lurking_text(battle))
    if battle.maneuver:
        texts.append(f"{SIDE_NAMES[battle.maneuver.side].capitalize()} maneuvered {signed(battle.maneuver.result)}.")
    return texts


def waiting_text(battle: Battle, room: int) -> str:
    """Who has still to act in this visit: by name if there is room, else by letter."""
    if battle.segment not in ATTACKS or not battle.combatants:
        return ""
    held = " Foes hold back unless attacked." if holding_back(battle) else ""
    waiting = yet_to_attack(battle, "hero") + yet_to_attack(battle, "foe")
    if not waiting:
        return f"Nobody {'is left to' if battle.acted else 'can'} {_TO_DO[battle.segment]}.{held}"
    lead = f"Yet to {_TO_DO[battle.segment]}:"
    named = f"{lead} {listed([c.name for c in waiting], 'and')}.{held}"
    return named if len(named) <= room else f"{lead} {' '.join([c.label for c in waiting[:room]])}.{held}"


def house_rule_texts(rules: HouseRules) -> list[str]:
    """Where this battle departs from the rules above."""
    usual, xp = HouseRules(), rules.xp
    departures = {
        f"ability rolls use a d{rules.die}.": rules.die != usual.die,
        "the reaction is danger against bravery, as printed.": rules.reaction != usual.reaction,
        "attackers with no target take their opponents in roster order.": rules.targets != usual.targets,
        "heroes with mortal wounds stay active.": rules.wounded_can_act,
        f"XP is {xp.normal}, {xp.elite} and {xp.antagonist} by rank, from {xp.min} to {xp.max} a {xp.limit_per}.": xp
        != usual.xp,
    }
    return [text for text, holds in departures.items() if holds]
