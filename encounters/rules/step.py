"""Playing one whole step."""

from collections.abc import Callable

from encounters.model.errors import Refused
from encounters.model.events import Joined, Marked, NotesSet, Removed, Renamed, StatsSet, Turned
from encounters.rules.endings import check_ending
from encounters.rules.play import Play
from encounters.rules.rounds import reopen

Rule = Callable[..., None]
_NOT_CARRIED = (Joined, Marked, NotesSet, Removed, Renamed, StatsSet, Turned)


def play_step(play: Play, rule: Rule, *arguments: object) -> Play:
    """Follow a rule, then see whether the battle has ended."""
    rule(play, *arguments)
    if play.battle.opening.downtime and any(isinstance(event, _NOT_CARRIED) for event in play.events):
        raise Refused("only harm, XP and holdings carry between battles; change the heroes in campaign.yaml")
    # A reopened battle gets one more command, in which to revive or add someone.
    if rule is not reopen:
        check_ending(play)
    return play
