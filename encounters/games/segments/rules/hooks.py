"""What the segment game does where the shared rules hand over to it."""

from encounters.games.segments.battle import SegmentOpening, SegmentPlay
from encounters.games.segments.fighter import Fighter, Harm
from encounters.games.segments.rules.damage import status_with
from encounters.games.segments.rules.overrides import fit_status
from encounters.games.segments.rules.rewards import settle
from encounters.games.segments.rules.rounds import resume
from encounters.model.terms import Outcome, Status
from encounters.rules.game_rules import GameRules


class SegmentRules(GameRules[SegmentPlay, Fighter]):
    def turned(self, play: SegmentPlay, combatant: Fighter) -> None:
        fit_status(play, combatant)

    def settle(self, play: SegmentPlay, outcome: Outcome) -> None:
        settle(play, outcome)

    def resume(self, play: SegmentPlay) -> None:
        resume(play)

    def status_on_arrival(self, harm: Harm, opening: SegmentOpening) -> Status:
        return status_with(harm.wounds, "hero", opening.rules)


RULES = SegmentRules()
