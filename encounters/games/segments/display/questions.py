"""What the GM is asked, offered and reminded of at a turn of the battle."""

from collections.abc import Callable, Sequence

from encounters.display.questions import Answer, BattleQuestion, Retake
from encounters.display.text import KeyNames
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.display.tracker import (
    ATTACK_DEEDS,
    ends_brawl,
    lurking_text,
    next_text,
    passes_over_foes,
)
from encounters.games.segments.events.rolls import HealthChallenged
from encounters.games.segments.rules.attacks import ATTACKS, any_yet_to_attack, yet_to_attack
from encounters.games.segments.rules.next_move import next_move
from encounters.games.segments.rules.reactions import unless_swayable
from encounters.model.errors import Refused, listed
from encounters.model.events.base import Event


def question_before_next(battle: SegmentBattle, key: KeyNames) -> BattleQuestion | None:
    """What to ask before `next`. A run of Spaces must neither skip the foes' attacks nor win the battle."""
    onward = Answer("f", "finish", "finish"), Answer("x", "fight on", "extend")
    if passes_over_foes(battle):
        names = listed((foe.name for foe in yet_to_attack(battle, "foe")), "and", 5)
        text = f"Yet to {ATTACK_DEEDS[battle.segment]}: {names}. Enter rolls their attacks."
        others = onward if ends_brawl(battle) else (Answer("n", "go on without", "next"),)
        return BattleQuestion(text, (Answer("enter", "foes attack", "attack foes"), *others))
    if not ends_brawl(battle):
        return None
    if next_move(battle) == "finish":
        text = "By the book's rule, living through the brawl wins. Enter: finish off the foes. x: fight on."
    else:
        text = f"The brawl is over. Enter: {next_text(battle)}."
    if lurking := lurking_text(battle):
        text += f" {lurking} {key('show')} reveals."
    usual = Answer("enter", "finish" if next_move(battle) == "finish" else "fight on", "next")
    return BattleQuestion(text, (usual, *onward))


def retake(
    battle: SegmentBattle, events: Sequence[Event], before: Callable[[], SegmentBattle], key: KeyNames
) -> Retake:
    """Heroes may take time over their first health challenge, if it came in battle and unprepared."""
    challenges = [event for event in events if isinstance(event, HealthChallenged)]
    wounded = tuple(event.who for event in challenges if event.first and not event.roll.prepared)
    if not wounded or before().over:
        raise Refused(f"the last step wounded no hero; {key('prepare')} prepares a roll still to come")
    names = listed((battle.combatants[who].name for who in wounded), "and", 4)
    hint = f"{key('take_time')} lets {names} take time over that roll; the foes then strike again."
    return Retake(hint, "prepare", wounded)


def suggestions(battle: SegmentBattle) -> list[str]:
    move = next_move(battle)
    if battle.over:
        rest = ["next"] if move == "rest" else []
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
        "attack_foes": any_yet_to_attack(battle, "foe"),
        "hit": True,
        "use": bool(battle.opening.usables) or any(hero.entrant.block.abilities for hero in battle.side("hero")),
        "show": battle.only_hidden_left or (at_close_quarters and bool(battle.lurking)),
    }
    usual = "undo", "redo", "heal", "maneuver", "command", "mark", "add", "rule", "odds", "pick_step", "find"
    return [*(action for action, holds in timely.items() if holds), *usual, "palette", "quit"]
