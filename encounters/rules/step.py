"""Playing one whole step."""

from collections.abc import Callable

from encounters.rules.endings import check_ending
from encounters.rules.play import Play
from encounters.rules.rounds import reopen

Rule = Callable[..., None]


def play_step(play: Play, rule: Rule, *arguments: object) -> Play:
    """Follow a rule, then see whether the battle has ended."""
    rule(play, *arguments)
    # A reopened battle gets one more command, in which to revive or add someone.
    if rule is not reopen:
        check_ending(play)
    return play
