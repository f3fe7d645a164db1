"""How the forecast plays a battle: the commands of a plain GM, through the real rules."""

from contextlib import suppress

from encounters.dice.source import Dice
from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events import Attacked, HealthChallenged
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.abilities import unless_its_segment
from encounters.games.segments.rules.attacks import ATTACKS, attack, rotation_of, volley, yet_to_attack
from encounters.games.segments.rules.hooks import SegmentRules
from encounters.games.segments.rules.rewards import Reward, regroup, roll_rewards
from encounters.games.segments.rules.rounds import advance, endless_harm, needs_rest, rest
from encounters.model.errors import Refused
from encounters.model.events import Event
from encounters.model.terms import Frozen, Outcome, Side
from encounters.rules.abilities import Usable, unless_able, use
from encounters.rules.conditions import end_condition
from encounters.rules.endings import play_step
from encounters.rules.play import Play, Who, only
from encounters.rules.roster import show

STEP_LIMIT = 600
_SIDES: tuple[Side, ...] = "hero", "foe"


class _Unrewarded(SegmentRules):
    """A forecast counts the rewards, and no rule reads them, so they are not handed out."""

    def settle(self, play: SegmentPlay, outcome: Outcome) -> None:
        regroup(play)


_RULES = _Unrewarded()


class Playing(Frozen, frozen=True):
    """One playing of a battle. `end` is after the rest that follows it, and holds none of the `rewards`."""

    end: SegmentBattle
    last_round: int
    events: list[Event]
    rewards: list[Reward]


def _reveal_hidden_foes(play: SegmentPlay) -> bool:
    """Hidden foes come out in the brawl, or once no other foe is in sight. True when none is left."""
    battle = play.battle
    lurking = tuple(foe.id for foe in battle.lurking)
    if lurking and (battle.segment == "brawl" or not battle.any_fighting("foe")):
        play_step(play, show, Who(lurking))
        return True
    return not lurking


def _extra_attacks(play: SegmentPlay, since: int) -> None:
    """Each foe that has killed in the brawl, from event `since` on, attacks again."""
    killer = None
    while since < len(play.events):
        event = play.events[since]
        since += 1
        if type(event) is Attacked:
            killer = event.who
        elif type(event) is HealthChallenged and event.extra_attack and killer is not None:
            if play.battle.over or not play.battle.any_fighting("hero"):
                return
            play_step(play, attack, only(killer), None)


def _attacking_ability(battle: SegmentBattle, fighter: Fighter) -> Usable | None:
    """The first of its abilities that attacks or does damage, and that it can use now."""
    for usable in map(Usable, fighter.entrant.block.abilities):
        ability = usable.ability
        if ability.hostile and not (unless_its_segment(battle, ability) or unless_able(battle, fighter, usable)):
            return usable
    return None


def _side_attacks(play: SegmentPlay, side: Side) -> None:
    """Those of a side who can attack do so, with an ability if they have one."""
    plain = []
    for fighter in yet_to_attack(play.battle, side):
        usable = _attacking_ability(play.battle, fighter) if fighter.entrant.block.abilities else None
        if not usable:
            plain.append(fighter.id)
        elif not play.battle.over and (opponents := rotation_of(play, side)):
            play_step(play, use, fighter.id, usable, only(opponents[0]))
    if plain and not play.battle.over:
        play_step(play, volley, plain, None)


def _recover(play: SegmentPlay) -> None:
    """The GM ends whatever would hurt for ever, and the party rests."""
    for hero, condition in endless_harm(play.battle):
        end_condition(play, hero.id, condition.name, "gm")
    if play.battle.outcome and needs_rest(play.battle):
        # A rest that is too long to play counts as far as it went.
        with suppress(Refused):
            play_step(play, rest, "all")


def play_out(battle: SegmentBattle, dice: Dice) -> Playing:
    """The rest of a battle, with its aftermath."""
    play, steps, all_revealed = Play(battle, dice, _RULES), 0, False
    while play.battle.outcome is None and steps < STEP_LIMIT:
        all_revealed = all_revealed or _reveal_hidden_foes(play)
        if play.battle.segment in ATTACKS:
            for side in _SIDES:
                before = len(play.events)
                _side_attacks(play, side)
                if len(play.events) > before:
                    steps += 1
                if play.battle.extra_attack:
                    _extra_attacks(play, before)
        if play.battle.outcome is None:
            play_step(play, advance, None)
            steps += 1
    last_round = play.battle.round
    rewards = list(roll_rewards(play, play.battle.outcome)) if play.battle.outcome else []
    # Otherwise a rest gives back only agility, which no figure counts.
    if any(hero.wounds or hero.conditions for hero in play.battle.side("hero")):
        _recover(play)
    return Playing(play.battle, last_round, play.events, rewards)
