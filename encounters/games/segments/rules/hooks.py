"""What the segment game does where the shared rules hand over to it."""

from encounters.dice.notation import parse_dice
from encounters.games.segments.battle import SegmentOpening, SegmentPlay
from encounters.games.segments.fighter import Fighter, Harm
from encounters.games.segments.rules.abilities import check_attack, perform
from encounters.games.segments.rules.damage import deal, mend, status_with
from encounters.games.segments.rules.overrides import fit_status
from encounters.games.segments.rules.rewards import regroup, roll_rewards
from encounters.games.segments.rules.rounds import resume
from encounters.model.abilities import Condition
from encounters.model.terms import Outcome, Status
from encounters.rules.amounts import roll_amount
from encounters.rules.game_rules import GameRules


class SegmentRules(GameRules[SegmentPlay, Fighter]):
    turned = staticmethod(fit_status)
    before_use = staticmethod(check_attack)
    perform = staticmethod(perform)
    mend = staticmethod(mend)
    resume = staticmethod(resume)

    def suffer(self, play: SegmentPlay, who: int, condition: Condition) -> None:
        deal(play, who, roll_amount(play, parse_dice(condition.damage), "damage", play.battle.combatants[who]))

    def settle(self, play: SegmentPlay, outcome: Outcome) -> None:
        regroup(play)
        for reward in roll_rewards(play, outcome):
            play.record(reward)

    def status_on_arrival(self, harm: Harm, opening: SegmentOpening) -> Status:
        return status_with(harm.wounds, "hero", opening.rules)


RULES = SegmentRules()
