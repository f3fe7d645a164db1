"""What the segment game does where the shared rules hand over to it."""

from collections.abc import Sequence

from encounters.dice.notation import parse_dice
from encounters.games.segments.battle import SegmentOpening, SegmentPlay
from encounters.games.segments.fighter import Fighter, Harm
from encounters.games.segments.rules.abilities import check_attack, perform
from encounters.games.segments.rules.damage import deal, mend, status_with
from encounters.games.segments.rules.overrides import fit_status
from encounters.games.segments.rules.rewards import regroup, roll_rewards
from encounters.games.segments.rules.rounds import resume
from encounters.model.abilities import Ability, Condition
from encounters.model.terms import Outcome, Status
from encounters.rules.amounts import roll_amount
from encounters.rules.game_rules import GameRules
from encounters.rules.play import Who


class SegmentRules(GameRules[SegmentPlay, Fighter]):
    def turned(self, play: SegmentPlay, combatant: Fighter) -> None:
        fit_status(play, combatant)

    def before_use(self, play: SegmentPlay, who: int, ability: Ability, targets: Who | None) -> Who | None:
        return check_attack(play, who, ability, targets)

    def perform(self, play: SegmentPlay, who: int, ability: Ability, targets: Sequence[Fighter]) -> None:
        perform(play, who, ability, targets)

    def suffer(self, play: SegmentPlay, who: int, condition: Condition) -> None:
        deal(play, who, roll_amount(play, parse_dice(condition.damage), "damage", play.battle.combatants[who]))

    def mend(self, play: SegmentPlay, who: int, amount: int) -> None:
        mend(play, who, amount)

    def settle(self, play: SegmentPlay, outcome: Outcome) -> None:
        regroup(play)
        for reward in roll_rewards(play, outcome):
            play.record(reward)

    def resume(self, play: SegmentPlay) -> None:
        resume(play)

    def status_on_arrival(self, harm: Harm, opening: SegmentOpening) -> Status:
        return status_with(harm.wounds, "hero", opening.rules)


RULES = SegmentRules()
