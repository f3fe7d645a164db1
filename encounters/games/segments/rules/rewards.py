"""What follows the ending at once."""

from collections.abc import Iterator

from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events.spoils import Dropped, EarnedByShares
from encounters.games.segments.rules.challenges import DISTRACTED
from encounters.games.segments.rules.damage import status_with
from encounters.games.segments.rules.item_tables import roll_drops
from encounters.games.segments.rules.xp import awards_due
from encounters.model.events.roster import StatusChanged
from encounters.model.terms import Outcome
from encounters.rules.conditions import end_condition

Reward = EarnedByShares | Dropped


def regroup(play: SegmentPlay) -> None:
    """Heroes who left come back, and nobody is distracted any more."""
    for c in play.battle.roster:
        if c.status == "left" and c.side == "hero":
            play.record(StatusChanged(c.id, status_with(c.wounds, "hero", play.battle.opening.rules)))
        if c.conditions:
            end_condition(play, c.id, DISTRACTED.name, "ending")


def roll_rewards(play: SegmentPlay, outcome: Outcome) -> Iterator[Reward]:
    """The XP and the drops, for the caller to record."""
    if outcome == "heroes_fled":
        return
    for award in awards_due(play.battle):
        yield EarnedByShares(award.who, award.xp, award.shares)
    yield from roll_drops(play)
