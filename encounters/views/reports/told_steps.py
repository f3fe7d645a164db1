"""One step of a log as a report tells it: event by event, each under the round in which it fell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.events import Event, Revealed, StatusChanged
from encounters.model.terms import Frozen
from encounters.session.log_reader import Log
from encounters.views.gm.narration import tell
from encounters.views.players.fates import Lines, with_fates_marked
from encounters.views.players.story import Story

_DEEDS = {"left": "leave the fight", "surrendered": "surrender"}


def _merged(events: Sequence[Event], lines: Lines, names: Battle) -> Lines:
    """`lines` has an entry for each event. Those who appear, leave or surrender together get one line."""
    alike: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for place, event in enumerate(events):
        if type(event) is Revealed and lines[place]:
            alike["come into sight"][place] = event.who
        elif type(event) is StatusChanged and lines[place] and event.status in _DEEDS:
            alike[_DEEDS[event.status]][place] = event.who
    for deed, doers in alike.items():
        first, *others = doers
        if others:
            text = f"{listed((names.combatants[who].name for who in doers.values()), 'and', 6)} {deed}"
            lines = [() if place in doers and place != first else own for place, own in enumerate(lines)]
            lines[first] = [lines[first][0]._replace(text=text)]
    return lines


class ToldStep(Frozen, frozen=True):
    """`rounds` and `lines` have an entry for each of the `events`. `battle` is as the step left it."""

    events: Sequence[Event]
    rounds: Sequence[int]
    lines: Lines
    aftermath: bool
    battle: Battle


def _rounds_within(events: Sequence[Event], battle: Battle, for_players: bool) -> Iterator[int]:
    """One step can end a round and start the next."""
    for event in events:
        battle = event.apply(battle)
        yield (battle.as_players_know_it() if for_players else battle).round


def rounds_fought(log: Log, story: Story | None) -> int:
    """How many rounds had fighting in them. Those that passed between an ending and a reopening are not counted."""
    if log.header.opening.downtime:
        return 0
    steps = log.history.steps
    if story and story.secret_reopening:
        steps = steps[: story.secret_reopening - 1]
    rounds, was_over = {1}, False
    for step in steps:
        if not (was_over and step.outcome):
            rounds.add(step.round)
        was_over = step.outcome is not None
    # Players do not know of a round in which only hidden foes have had a turn.
    return sum(number <= story.battle.round for number in rounds) if story else len(rounds)


def told_step(log: Log, number: int, story: Story | None, end: Battle) -> ToldStep:
    """As the players saw it or, with no `story`, under the names of the `end`."""
    history = log.history
    true_before = history.state_at(number - 1)
    if story:
        before, battle = story.after(number - 1), story.after(number)
        events, lines = story.events(number), story.lines_by_event(number)
    else:
        before, battle = true_before, history.state_at(number)
        events = history.steps[number - 1].events
        pairs = zip((None, *events), events, strict=False)
        lines = with_fates_marked(
            [list(tell(event, end, previous)) for previous, event in pairs], events, before, battle
        )
    was_over = before.over
    if was_over or battle.round == before.round:
        rounds = [battle.round] * len(events)
    else:
        rounds = [min(within, battle.round) for within in _rounds_within(events, true_before, story is not None)]
    told = _merged(events, lines, battle if story else end) if len(events) > 1 else lines
    return ToldStep(events, rounds, told, was_over and battle.over, battle)
