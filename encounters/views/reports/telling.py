"""A battle as a report tells it to one reader: event by event, each under the round in which it fell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.events import Event, Revealed, StatusChanged
from encounters.model.terms import Frozen
from encounters.session.log_reader import Log
from encounters.views.gm.narration import tell, with_previous
from encounters.views.players.story import Lines, Story, hid_after_fighting, with_fates_marked
from encounters.views.players.view import in_sight

_DEEDS = {"left": "leave the fight", "surrendered": "surrender"}


def _merged(events: Sequence[Event], lines: Lines, names: Battle) -> Lines:
    """Those who appear, leave or surrender together get one line."""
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
    """`rounds` and `lines` have an entry for each of the `events`.

    `battle` is as the step left it, and `names` is the state under whose names it is told.
    """

    events: Sequence[Event]
    rounds: Sequence[int]
    lines: Lines
    aftermath: bool
    battle: Battle
    names: Battle


def _rounds_within(events: Sequence[Event], battle: Battle, for_players: bool) -> Iterator[int]:
    """One step can end a round and start the next."""
    for event in events:
        battle = event.apply(battle)
        yield (battle.as_players_know_it() if for_players else battle).round


class Telling:
    """A whole log, as the players saw it or as the GM knows it. The GM is told it under the names of its `end`.

    It is told from after step `start`. The reader knows of those who are `present`, and of those who fought and `hid`.
    """

    def __init__(self, log: Log, for_players: bool) -> None:
        self.log, self.for_players = log, for_players
        self._story = story = Story(log, len(log.history.steps)) if for_players else None
        if story:
            self.end, self.start, self.title = story.battle, story.start, story.title
            self.present = in_sight(story)
            self.notes = []
        else:
            self.end, self.start, self.title = log.history.battle, 0, log.history.battle.opening.name
            self.present = list(self.end.roster)
            self.notes = [note for note in (self.end.opening.notes, *self.end.notes) if note]
        self.hid = [self.end.combatants[who] for who in hid_after_fighting(log, self.start)]

    def after(self, number: int) -> Battle:
        return self._story.after(number) if self._story else self.log.history.state_at(number)

    def rounds_fought(self) -> int:
        """How many rounds had fighting in them. Those between an ending and a reopening are not counted."""
        if self.log.header.opening.downtime:
            return 0
        steps = self.log.history.steps
        if self._story and self._story.secret_reopening:
            steps = steps[: self._story.secret_reopening - 1]
        rounds, was_over = {1}, False
        for step in steps:
            if not (was_over and step.outcome):
                rounds.add(step.round)
            was_over = step.outcome is not None
        # Players do not know of a round in which only hidden foes have had a turn.
        return sum(number <= self.end.round for number in rounds) if self.for_players else len(rounds)

    def step(self, number: int) -> ToldStep:
        true_before = self.log.history.state_at(number - 1)
        before, battle = self.after(number - 1), self.after(number)
        names = battle if self.for_players else self.end
        if self._story:
            events, lines = self._story.events(number), self._story.lines_by_event(number)
        else:
            events = self.log.history.steps[number - 1].events
            lines = [list(tell(event, names, previous)) for previous, event in with_previous(events)]
            lines = with_fates_marked(lines, events, before, battle)
        if len(events) > 1:
            lines = _merged(events, lines, names)
        if before.over or battle.round == before.round:
            rounds = [battle.round] * len(events)
        else:
            rounds = [min(within, battle.round) for within in _rounds_within(events, true_before, self.for_players)]
        return ToldStep(events, rounds, lines, before.over and battle.over, battle, names)
