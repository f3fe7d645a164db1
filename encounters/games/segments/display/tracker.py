"""What the segment tracker says: what comes next, what is pending, and who has still to act."""

from functools import cache

from encounters.display.formatting import SIDE_NAMES, percent, signed
from encounters.display.progress import Phase, Tracker
from encounters.display.text import Tag
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.odds.exact import reaction_odds
from encounters.games.segments.rules.attacks import ATTACKS, any_yet_to_attack, yet_to_attack
from encounters.games.segments.rules.next_move import neighbour, next_move
from encounters.games.segments.rules.reactions import holding_back
from encounters.games.segments.terms import SEGMENTS, Segment
from encounters.model.errors import listed

ATTACK_DEEDS: dict[Segment, str] = {"magic": "cast", "missiles": "shoot", "brawl": "strike"}
# More than the widest screen has room for.
_MOST_LETTERS = 120


def reaction_odds_text(battle: SegmentBattle) -> str:
    odds = reaction_odds(battle)
    return ", ".join(f"{stance} {percent(odds.get(stance, 0))}" for stance in ("flee", "wait", "attack"))


def next_text(battle: SegmentBattle) -> str:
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
            return f"{move} to {neighbour(segment, 1 if move == 'on' else -1)}"
        case "again":
            return f"{segment} again"
        case "extend":
            return f"fight on into round {battle.round + 1}"
        case "finish":
            return "finish off the foes"
        case "rest":
            return "rest a round"
        case "done":
            return ""


def _stance(battle: SegmentBattle) -> Tag | None:
    if battle.stance is None or battle.over:
        return None
    roll = "" if battle.reaction is None else signed(battle.reaction)
    sway = "" if battle.sway is None else f", swayed {signed(battle.sway)}"
    how = f" ({roll}{sway})" if roll else ""
    return f"Foes: {battle.stance}{how}", "bad" if battle.stance == "attack" else "warn"


def lurking_text(battle: SegmentBattle) -> str:
    names = listed((foe.name for foe in battle.lurking), "and", 3)
    return f"Still hidden: {names}." if names else ""


def _warnings(battle: SegmentBattle) -> tuple[str, ...]:
    """Things of this visit that the GM must not forget."""
    texts = [lurking_text(battle)] if battle.only_hidden_left else []
    if battle.extra_attack:
        texts.append("Foes get an extra attack.")
    if battle.maneuver:
        texts.append(f"{SIDE_NAMES[battle.maneuver.side].capitalize()} maneuvered {signed(battle.maneuver.result)}.")
    return tuple(texts)


def _waiting(battle: SegmentBattle) -> tuple[str, ...]:
    """Who has still to act in this visit: by name, and by letter."""
    if battle.segment not in ATTACKS or not battle.combatants:
        return ()
    deed = ATTACK_DEEDS[battle.segment]
    held = " Foes hold back unless attacked." if holding_back(battle) else ""
    waiting = yet_to_attack(battle, "hero") + yet_to_attack(battle, "foe")
    if not waiting:
        return (f"Nobody {'is left to' if battle.acted else 'can'} {deed}.{held}",)
    names = listed([c.name for c in waiting], "and")
    letters = " ".join([c.label for c in waiting[:_MOST_LETTERS]])
    return f"Yet to {deed}: {names}.{held}", f"Yet to {deed}: {letters}.{held}"


def ends_brawl(battle: SegmentBattle) -> bool:
    return next_move(battle) in ("finish", "extend")


def passes_over_foes(battle: SegmentBattle) -> bool:
    """Whether some foe would lose its attack if the battle went on now."""
    return any_yet_to_attack(battle, "foe") and next_move(battle) in ("on", "finish", "extend")


@cache
def phases(current: Segment) -> tuple[Phase, ...]:
    now = SEGMENTS.index(current)
    done = [Phase(name.capitalize(), "done") for name in SEGMENTS[:now]]
    later = [Phase(name.capitalize(), "later") for name in SEGMENTS[now + 1 :]]
    return (*done, Phase(current.capitalize(), "now"), *later)


def tracker(battle: SegmentBattle, live: bool) -> Tracker:
    following = next_text(battle) if battle.combatants else ""
    if live and following and passes_over_foes(battle):
        following = "offer the foes' attacks"
    elif live and following and ends_brawl(battle):
        following = f"offer to {following}"
    title = f"Segments · Round {battle.round}"
    return Tracker(title, phases(battle.segment), _stance(battle), following, _warnings(battle), _waiting(battle))
