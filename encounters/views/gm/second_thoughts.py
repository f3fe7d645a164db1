"""What could be said late about the latest steps: the lines of the `!` list."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from encounters.commands.second_thoughts import Moment, Thought, ThoughtKind
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.session.history import History

# How many steps back the list looks, unless the GM moves to an earlier step.
_LATEST = 50


class Offer(NamedTuple):
    kind: ThoughtKind
    thought: Thought


def moment_of(history: History, step: int) -> Moment[Battle]:
    return Moment(step, history.steps[step - 1].events, history.battle, partial(history.state_at, step - 1))


def _first(history: History, kind: ThoughtKind, steps: Iterable[int]) -> Offer | None:
    for step in steps:
        for thought in kind.offers(moment_of(history, step)):
            return Offer(kind, thought)
    return None


def offers_at(history: History, step: int) -> list[Offer]:
    """The likeliest thought of each kind on one step."""
    kinds = game_of(history.battle).second_thoughts().kinds if step else ()
    return [offer for kind in kinds if (offer := _first(history, kind, [step]))]


def latest_offers(history: History) -> list[Offer]:
    """An offer of each kind, on the last step that has one. The latest come first; any that begin a verb come last."""
    count, offers = len(history.steps), []
    for kind in game_of(history.battle).second_thoughts().kinds:
        earliest = 0 if kind.far else max(0, count - _LATEST)
        if offer := _first(history, kind, range(count, earliest, -1)):
            offers.append(offer)
    return sorted(offers, key=lambda offer: (bool(offer.thought.begins), -offer.thought.step))


def next_step(history: History, start: int, direction: int, kind: ThoughtKind | None) -> int | None:
    """The nearest step beyond `start` on which there is a thought, of one `kind` if that is given."""
    steps = range(start - 1, 0, -1) if direction < 0 else range(start + 1, len(history.steps) + 1)
    if kind:
        offer = _first(history, kind, steps)
        return offer.thought.step if offer else None
    return next((step for step in steps if offers_at(history, step)), None)
