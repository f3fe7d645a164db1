"""How a battle's progress is shown: the tracker, what comes next, the rule in force and the rewards."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from encounters.games.segments.battle import SegmentAward, SegmentBattle, Share
from encounters.games.segments.display.combatants import SegmentCombatantDisplay
from encounters.games.segments.events import Attacked, FormTaken, RoundBegan, VisitBegan
from encounters.games.segments.fighter import Fighter, SegmentBlock
from encounters.games.segments.odds.exact import reaction_odds
from encounters.games.segments.rules.attacks import ATTACKS, yet_to_attack
from encounters.games.segments.rules.reactions import face_to_face, holding_back, unless_swayable
from encounters.games.segments.rules.rewards import awards_due, drops_due
from encounters.games.segments.rules.rounds import needs_a_night, neighbour, next_move, unless_night_can_pass
from encounters.games.segments.terms import COINAGE, SEGMENTS, HouseRules, Segment
from encounters.games.segments.words import STANCE_DEEDS, shares_text
from encounters.model.errors import listed
from encounters.model.events import Ended, Event
from encounters.model.terms import OTHER_SIDE, Side
from encounters.model.text import counted
from encounters.view_models.formatting import (
    SIDE_NAMES,
    KeyNames,
    NarrationLine,
    Tag,
    holdings_text,
    percent,
    signed,
)
from encounters.view_models.game_display import GameDisplay
from encounters.view_models.progress import (
    DEATH,
    ENDING,
    FALL,
    NEW_ROUND,
    Answer,
    BattleQuestion,
    Landmark,
    Phase,
    PublicTracker,
    RulePage,
    Tracker,
)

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
            quiet = "" if battle.fought else ", with all agility back after a quiet one"
            return f"fight on into round {battle.round + 1}{quiet}"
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
    """Who has still to act in this visit: by name, with the foes counted, and by letter."""
    if battle.segment not in ATTACKS or not battle.combatants:
        return ()
    deed = ATTACK_DEEDS[battle.segment]
    held = " Foes hold back unless attacked." if holding_back(battle) else ""
    waiting = yet_to_attack(battle, "hero") + yet_to_attack(battle, "foe")
    if not waiting:
        return (f"Nobody {'is left to' if battle.acted else 'can'} {deed}.{held}",)
    names = listed([c.name for c in waiting], "and")
    letters = " ".join([c.label for c in waiting[:_MOST_LETTERS]])
    heroes = [c.name for c in waiting if c.side == "hero"]
    foes = [counted(len(waiting) - len(heroes), "foe")] if len(waiting) > len(heroes) else []
    in_brief = listed([*heroes, *foes], "and")
    return f"Yet to {deed}: {names}.{held}", f"Yet to {deed}: {in_brief}.{held}", f"Yet to {deed}: {letters}.{held}"


def ends_brawl(battle: SegmentBattle) -> bool:
    return next_move(battle) in ("finish", "extend")


def sides_passed_over(battle: SegmentBattle) -> list[Side]:
    """The sides of which someone would lose an attack if the battle went on now."""
    if next_move(battle) not in ("on", "finish", "extend") or not face_to_face(battle):
        return []
    return [side for side in OTHER_SIDE if yet_to_attack(battle, side)]


def _waits_for_hidden_foes(battle: SegmentBattle) -> bool:
    return battle.only_hidden_left and next_move(battle) in ("on", "extend")


@lru_cache(maxsize=64)
def phases(current: Segment, visited: tuple[Segment, ...]) -> tuple[Phase, ...]:
    now = SEGMENTS.index(current)
    done = [Phase(name.capitalize(), "done" if name in visited else "skipped") for name in SEGMENTS[:now]]
    later = [Phase(name.capitalize(), "later") for name in SEGMENTS[now + 1 :]]
    return (*done, Phase(current.capitalize(), "now"), *later)


_FINISH, _FIGHT_ON = Answer("f", "finish", "finish"), Answer("x", "fight on", "extend")
_GO_ON = Answer("n", "go on without", "next")
_SIDE_ATTACKS = {"hero": Answer("Z", "heroes only", "attack heroes"), "foe": Answer("A", "foes only", "attack foes")}


def _offer_of_attacks(battle: SegmentBattle, sides: Sequence[Side]) -> BattleQuestion:
    names = listed((c.name for side in sides for c in yet_to_attack(battle, side)), "and", 5)
    text = f"Yet to {ATTACK_DEEDS[battle.segment]}: {names}. Enter rolls their attacks."
    if holding_back(battle):
        text += " The foes are holding back, and that would start the fight."
    groups = [SIDE_NAMES[side] for side in sides]
    answers = [Answer("enter", f"{groups[0] if len(sides) == 1 else 'all'} attack", f"attack {','.join(groups)}")]
    if len(sides) > 1:
        answers += _SIDE_ATTACKS.values()
    if next_move(battle) == "finish":
        answers += [_FINISH, Answer("n", _FINISH.label, "next"), _FIGHT_ON]
    else:
        answers += [_GO_ON, _FINISH, _FIGHT_ON] if ends_brawl(battle) else [_GO_ON]
    return BattleQuestion(text, tuple(answers))


def _offer_for_hidden_foes(battle: SegmentBattle) -> BattleQuestion:
    names = listed((foe.name for foe in battle.lurking), "and", 3)
    return BattleQuestion(
        f"The fight goes on only because of {names}, still hidden. Enter brings them into sight.",
        (
            Answer("enter", "reveal", "show foes"),
            Answer("x", "next round", "extend" if battle.fought else "rest"),
            Answer("e", "end in victory", "end victory"),
            Answer("n", "next segment", "next"),
        ),
    )


def question_before_next(battle: SegmentBattle, key: KeyNames) -> BattleQuestion | None:
    """What to ask before `next`. A run of Spaces must neither skip anyone's attack nor win the battle."""
    if _waits_for_hidden_foes(battle):
        return _offer_for_hidden_foes(battle)
    if sides := sides_passed_over(battle):
        return _offer_of_attacks(battle, sides)
    if not ends_brawl(battle):
        return None
    if next_move(battle) == "finish":
        text = "By the book's rule, living through the brawl wins. Enter: finish off the foes. x: fight on."
    else:
        text = f"The brawl is over. Enter: {next_text(battle)}."
    if lurking := lurking_text(battle):
        text += f" {lurking} {key('show')} reveals."
    usual = Answer("enter", "finish" if next_move(battle) == "finish" else "fight on", "next")
    return BattleQuestion(text, (usual, _FINISH, _FIGHT_ON))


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
        "One hero may sway the result by up to an ability roll. Interact pushes the foes toward attacking, and"
        " leadership toward fleeing.",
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
        " 1 agility back, if it is extended, an antagonist is active, or the foes are holding back."
        " After a round in which nobody attacked or was hit, all agility comes back.",
        _DAMAGE,
        _MANEUVER,
    ),
    "aftermath": (
        "Every hero earns XP for each downed foe: 1 for a normal one, 3 for an elite and 5 a Form for an"
        " antagonist, plus its tier less the hero's; at least 1 and at most 10.",
        "A downed foe rolls a d4 on its item table, an elite two; 4 is nothing.",
        "A quiet round brings back all agility, and wounded heroes challenge health.",
        "Endurance needs healing. A night's rest brings back everything, once no hero has a mortal wound.",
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


def _so_far(battle: SegmentBattle) -> NarrationLine:
    earned = sorted({award.xp for award in awards_due(battle)}) or [0]
    drops = sum([drops_due(foe) for foe in battle.side("foe") if foe.status != "active"])
    if not (earned[-1] or drops):
        return NarrationLine("So far: no foe is down", "dim")
    xp = f"{earned[0]} XP" if len(earned) == 1 else f"{earned[0]} to {earned[-1]} XP"
    return NarrationLine(f"So far: {xp} each" + (f", {counted(drops, 'drop')} to roll" if drops else ""))


def _awards(battle: SegmentBattle) -> list[NarrationLine]:
    """Heroes who earned alike share a line."""
    alike: defaultdict[tuple[Share, ...], list[SegmentAward]] = defaultdict(list)
    for award in battle.awards:
        alike[award.shares].append(award)
    lines = []
    for shares, awards in alike.items():
        names = listed((battle.combatants[award.who].name for award in awards), "and", 8)
        each = " each" if len(awards) > 1 else ""
        lines.append(NarrationLine(f"{names}: {awards[0].xp} XP{each}", "plain", shares_text(shares)))
    return lines


class SegmentDisplay(SegmentCombatantDisplay, GameDisplay[SegmentBattle, Fighter, SegmentBlock]):
    landmark_kinds = (
        (Ended, ENDING),
        ("death", DEATH),
        (FormTaken, Landmark("form", "◆", "head", ("mark",))),
        ("fall", FALL),
        (RoundBegan, NEW_ROUND),
        (VisitBegan, Landmark("segment", "", "plain", ("phase",))),
    )

    def tracker(self, battle: SegmentBattle, live: bool) -> Tracker:
        following = next_text(battle) if battle.combatants else ""
        if live and _waits_for_hidden_foes(battle):
            following = "only hidden foes are left"
        elif live and following and (sides := sides_passed_over(battle)):
            following = f"offer the {SIDE_NAMES[sides[0]]}' attacks" if len(sides) == 1 else "offer everyone's attacks"
        elif live and following and ends_brawl(battle):
            following = f"offer to {following}"
        title = f"Segments · Round {battle.round}"
        return Tracker(
            title,
            phases(battle.segment, battle.visited),
            _stance(battle),
            following,
            _warnings(battle),
            _waiting(battle),
        )

    def public_tracker(self, battle: SegmentBattle) -> PublicTracker:
        stance = battle.stance if battle.any_fighting("foe") else None
        situation = f"the foes {STANCE_DEEDS[stance]}" if stance and not battle.outcome else ""
        facts = ("segment", battle.segment), ("stance", stance)
        return PublicTracker(f"Round {battle.round}", phases(battle.segment, battle.visited), situation, facts)

    def rule_page(self, battle: SegmentBattle) -> RulePage:
        title = f"The rule for {battle.segment}"
        return RulePage(title, _RULE_OF[battle.segment], _house_rules(battle.opening.rules))

    def next_to_act(self, battle: SegmentBattle, events: Sequence[Event]) -> int | None:
        attackers = [event.who for event in events if type(event) is Attacked and event.who in battle.heroes]
        if not (attackers or any(type(event) is VisitBegan for event in events)):
            return None
        waiting = [hero.id for hero in yet_to_attack(battle, "hero")]
        later = [who for who in waiting if attackers and who > attackers[-1]]
        return next(iter(later or waiting), None)

    def rewards(self, battle: SegmentBattle) -> list[NarrationLine]:
        lines = _awards(battle) if battle.outcome else [_so_far(battle)]
        if battle.outcome == "heroes_fled":
            lines.append(NarrationLine("Those who flee earn nothing", "dim"))
        if battle.stolen:
            lines.append(NarrationLine(f"Stolen: {holdings_text(battle.stolen, COINAGE)}"))
        return lines

    def suggestions(self, battle: SegmentBattle) -> list[str]:
        move = next_move(battle)
        if battle.over:
            rest = ["next"] if move == "rest" else []
            if needs_a_night(battle) and not unless_night_can_pass(battle):
                rest.append("rest_night")
            if battle.opening.downtime:
                trade = "buy", "sell", "xp", "give"
                return [*rest, "heal", *trade, "undo", "next_battle", "home", "lose", "command", "quit"]
            return [*rest, "next_battle", "party", "heal", "replay", "undo", "home", "quit", "give"]
        at_close_quarters = battle.segment in ("close", "brawl")
        timely = {
            "next": True,
            "take_time": True,
            "stay": move in ("back", "escape"),
            "sway": not unless_swayable(battle),
            "attack": battle.segment in ATTACKS,
            "attack_foes": bool(yet_to_attack(battle, "foe")),
            "hit": True,
            "use": bool(battle.opening.usables) or any(hero.entrant.block.abilities for hero in battle.side("hero")),
            "show": battle.only_hidden_left or (at_close_quarters and bool(battle.lurking)),
        }
        usual = "undo", "redo", "heal", "maneuver", "command", "mark", "add", "rule", "odds", "pick_step", "find"
        return [*(action for action, holds in timely.items() if holds), *usual, "palette", "quit"]

    def battle_json(self, battle: SegmentBattle) -> dict[str, Any]:
        return {"segment": battle.segment, "stance": battle.stance, "extra_attack": battle.extra_attack}
