"""What follows the ending at once."""

from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events.spoils import EarnedByShares
from encounters.games.segments.rules.challenges import DISTRACTED
from encounters.games.segments.rules.damage import status_with
from encounters.games.segments.rules.item_tables import roll_drops
from encounters.games.segments.rules.xp import awards_due
from encounters.model.events.roster import StatusChanged
from encounters.model.terms import Outcome
from encounters.rules.conditions import end_condition


def settle(play: SegmentPlay, outcome: Outcome) -> None:
    for c in play.battle.roster:
        if c.status == "left" and c.side == "hero":
            play.record(StatusChanged(c.id, status_with(c.wounds, "hero", play.battle.opening.rules)))
        if c.conditions:
            end_condition(play, c.id, DISTRACTED.name, "ending")
    if outcome == "heroes_fled":
        return
    for award in awards_due(play.battle):
        play.record(EarnedByShares(award.who, award.xp, award.shares))
    roll_drops(play)
