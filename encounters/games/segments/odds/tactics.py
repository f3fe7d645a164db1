"""How the forecast plays a battle: the commands of a plain GM, through the real rules."""

from encounters.dice.source import Dice
from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events.rolls import Attacked, HealthChallenged
from encounters.games.segments.rules.attacks import ATTACKS, attack, yet_to_attack
from encounters.games.segments.rules.hooks import RULES
from encounters.games.segments.rules.next_move import advance
from encounters.games.segments.rules.rounds import needs_rest, rest
from encounters.model.terms import OTHER_SIDE, Side
from encounters.rules.play import Play, Who, only
from encounters.rules.roster import show
from encounters.rules.step import play_step

STEP_LIMIT = 600
_SIDES: tuple[Side, ...] = "hero", "foe"


def _spring(play: SegmentPlay) -> bool:
    """Hidden foes come out at close combat, or once no other foe is in sight. True when none is left."""
    battle = play.battle
    lurking = tuple(foe.id for foe in battle.lurking)
    if lurking and (battle.segment == "brawl" or not battle.fighting("foe")):
        play_step(play, show, Who(lurking))
        return True
    return not lurking


def _follow_up(play: SegmentPlay, since: int) -> None:
    """Each foe that has killed in close combat, from event `since` on, attacks again."""
    killer = None
    while since < len(play.events) and play.battle.fighting("hero"):
        event = play.events[since]
        if type(event) is Attacked:
            killer = event.who
        elif type(event) is HealthChallenged and event.extra_attack and killer is not None and not play.battle.over:
            play_step(play, attack, only(killer), None)
        since += 1


def play_out(battle: SegmentBattle, dice: Dice) -> tuple[SegmentPlay, int]:
    """The rest of a battle with its aftermath, and the round in which the fighting stopped."""
    play, steps, all_out = Play(battle, dice, RULES), 0, False
    while play.battle.outcome is None and steps < STEP_LIMIT:
        all_out = all_out or _spring(play)
        if play.battle.segment in ATTACKS:
            for side in _SIDES:
                able = yet_to_attack(play.battle, side)
                if able and play.battle.fighting(OTHER_SIDE[side]):
                    before = len(play.events)
                    play_step(play, attack, Who(tuple([c.id for c in able])), None)
                    steps += 1
                    if play.battle.extra_attack:
                        _follow_up(play, before)
        if play.battle.outcome is None:
            play_step(play, advance, None)
            steps += 1
    last_round = play.battle.round
    if play.battle.outcome and needs_rest(play.battle):
        play_step(play, rest, "all")
    return play, last_round
