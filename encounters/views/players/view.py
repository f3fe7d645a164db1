"""The one projection of a battle for players. It names what may be seen; all else stays secret."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.events import Event
from encounters.model.terms import Frozen, Outcome
from encounters.session.following import Follower
from encounters.session.format import Amend, Undo
from encounters.session.history import Amendment
from encounters.session.log_reader import Log
from encounters.view_models.combatants import Columns, PublicRow
from encounters.view_models.formatting import NarrationLine, Table, parts_text
from encounters.view_models.progress import PublicTracker
from encounters.views.gm.narration import moment_text
from encounters.views.players.spoils import open_spoils
from encounters.views.players.story import Story, fight_start, seen_summoner

_RECENT_LINES = 60
_LEAST_NEWS = 3
# A step's lines, each with its event.
_ToldStep = list[tuple[Event, NarrationLine]]


class NewsLine(Frozen, frozen=True):
    """A line of what has just happened. `heroes` are the keys of those whom it is about."""

    line: NarrationLine
    heroes: tuple[str, ...] = ()


class PlayersView(Frozen, frozen=True):
    """All that players may know. There are no letters and no step numbers, whose gaps would give secrets away.

    `log` has the last lines of the story. `news` has the last step or two whole, however long they are.
    """

    name: str
    moment: str
    round: int
    tracker: PublicTracker
    outcome: Outcome | None
    columns: Columns
    combatants: tuple[PublicRow, ...]
    spoils: tuple[NarrationLine, ...]
    log: tuple[NarrationLine, ...]
    news: tuple[NewsLine, ...]


def _recent_steps(story: Story) -> list[_ToldStep]:
    """The steps that hold the story's last lines, oldest first."""
    recent: list[_ToldStep] = []
    end = story.count
    while end > story.start and sum(map(len, recent)) < _RECENT_LINES:
        # States are quickest to compute in rising order, so go back a run of steps at a time.
        start, run = max(story.start, end - 32), []
        for number in range(start + 1, end + 1):
            by_event = zip(story.events(number), story.lines_by_event(number), strict=True)
            run.append([(event, line) for event, lines in by_event for line in lines])
        recent, end = run + recent, start
    return recent


def _heroes_in(event: Event, battle: Battle) -> tuple[str, ...]:
    ids = getattr(event, "who", None), getattr(event, "target", None), *getattr(event, "targets", ())
    about = [battle.combatants[who] for who in ids if who is not None]
    return tuple(c.entrant.key for c in about if c.of_party)


def _news(recent: Sequence[_ToldStep], battle: Battle) -> list[NewsLine]:
    """The last few lines, in whole steps. Turns that have passed are left out, lest they crowd out what was done."""
    newest_first: list[NewsLine] = []
    lines_seen = 0
    for step in reversed(recent):
        for event, line in reversed(step):
            is_heading = line.tone == "head" and (event.moves_on or not hasattr(event, "who"))
            if not (is_heading and newest_first):
                newest_first.append(NewsLine(line, _heroes_in(event, battle)))
        lines_seen += len(step)
        # Secret steps decide how far `recent` goes beyond its quota of lines, so stop there.
        if len(newest_first) >= _LEAST_NEWS or lines_seen >= _RECENT_LINES:
            break
    return newest_first[::-1]


def _without_secrets(c: Combatant) -> Combatant:
    known = tuple([condition for condition in c.conditions if not condition.secret])
    return c if known == c.conditions else replace(c, conditions=known)


def in_sight(story: Story) -> list[Combatant]:
    """Heroes, then foes in the order in which they were first seen."""
    foes = sorted((foe for foe in story.battle.side("foe") if not foe.hidden), key=lambda foe: story.seen_order(foe.id))
    return [_without_secrets(c) for c in (*story.battle.side("hero"), *foes)]


def _public_row(c: Combatant, battle: Battle) -> PublicRow:
    row = game_of(battle).display.public_row(c, c.of_party)
    if c.of_party:
        return replace(row, key=c.entrant.key)
    if summoner := seen_summoner(c, battle):
        return replace(row, remarks=(*row.remarks, f"summoned by {summoner.name}"))
    return row


def players_view(log: Log, count: int) -> PlayersView:
    """The battle after so many steps, with the last lines of its story."""
    story = Story(log, count)
    battle = story.battle
    display, seen = game_of(battle).display, in_sight(story)
    recent = _recent_steps(story)
    return PlayersView(
        name=story.title,
        moment=moment_text(battle),
        round=battle.round,
        tracker=display.public_tracker(battle),
        outcome=battle.outcome,
        columns=display.columns([c for c in seen if c.of_party]),
        combatants=tuple(_public_row(c, battle) for c in seen),
        spoils=tuple(open_spoils(log.history.steps[:count], battle)),
        log=tuple(line for step in recent for _, line in step)[-_RECENT_LINES:],
        news=tuple(_news(recent, battle)),
    )


def players_tables(view: PlayersView) -> list[Table]:
    names = view.columns.names
    rows = [["", *names, ""]]
    for c in view.combatants:
        numbers = [gauge.text for gauge in c.gauges] + [figure.value for figure in c.figures]
        rows.append([c.name, *(numbers or [""] * len(names)), ", ".join((c.word, *c.remarks, *c.conditions))])
    return [[[f"{view.name}: {view.moment}"]], rows, [[told.text] for told in view.spoils]]


def players_json(view: PlayersView) -> dict[str, Any]:
    def lines(told: Sequence[NarrationLine]) -> list[str]:
        return [f"{line.text} ({line.working})" if line.working else line.text for line in told]

    combatants = [
        {"name": c.name, "side": c.side, "status": c.status, "word": c.word, "conditions": c.conditions} | dict(c.facts)
        for c in view.combatants
    ]
    return {
        "name": view.name,
        "moment": view.moment,
        "round": view.round,
        **dict(view.tracker.facts),
        "outcome": view.outcome,
        "combatants": combatants,
        "spoils": lines(view.spoils),
        "log": lines(view.log),
    }


def _view_once_begun(log: Log, count: int) -> PlayersView | None:
    """What players see after so many steps: nothing, while a roster is being prepared."""
    return None if fight_start(log, count) is None else players_view(log, count)


def _interruption_text(log: Log) -> str:
    """What was said late, and what now comes of the step that it answers. It has only lines of the players' story."""
    amendment, count = log.history.done[-1], len(log.history.steps)
    assert isinstance(amendment, Amendment)
    story, number = Story(log, count), amendment.keep + 1
    if not amendment.command.startswith("interrupt ") or not story.start < number <= count:
        return ""
    answered = amendment.before[0]
    # A reaction is a new step before the one that it answers. A reroll only changes that step.
    if amendment.after[0].command == answered.command:
        said = "A die is rolled again"
    elif told := story.lines(number):
        said, number = told[0].text, number + 1
    else:
        return ""
    if number > count or log.history.steps[number - 1].command != answered.command:
        return said
    before = Counter(line.text for line in story.lines_instead(number, answered.events))
    changed = list(Counter(line.text for line in story.lines(number)) - before)
    if not changed:
        return "" if number == amendment.keep + 1 else said
    return f"{said}: {parts_text(changed[:4])}"


def _correction(log: Log) -> NarrationLine | None:
    """Word that the log's last line took something back. It does not say what: that may have been shown by mistake."""
    last = log.lines[-1] if log.lines else None
    if isinstance(last, Undo):
        return NarrationLine("The GM takes a step back", "warn", turning=True)
    if not isinstance(last, Amend):
        return None
    return NarrationLine(_interruption_text(log) or "The GM corrects an earlier step", "warn", turning=True)


class Watcher:
    """Follows a log for the players. While `view` is None, `waiting` says why in words that give nothing away."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        # The last poll's battle id, and its view before any word of a correction was added.
        self._battle = ""
        self._seen: PlayersView | None = None
        self.view: PlayersView | None = None
        self.waiting = ""

    def poll(self) -> bool:
        """True if players would see a difference. A secret step makes none, and nor does taking one back."""
        if not self._follower.poll(_view_once_begun):
            return False
        log, before = self._follower.log, (self.view, self.waiting)
        seen = _view_once_begun(log, len(log.history.steps)) if log else None
        if seen != self._seen:
            self.view = seen
            if log and seen and log.header.battle == self._battle and (correction := _correction(log)):
                self.view = replace(seen, log=(*seen.log, correction), news=(*seen.news, NewsLine(correction)))
        self._seen, self._battle = seen, log.header.battle if log else ""
        if seen:
            self.waiting = ""
        elif log or self._follower.missing:
            self.waiting = "Waiting for a battle to begin."
        else:
            self.waiting = "The battle's log cannot be read just now. This view will be back when it can."
        return (self.view, self.waiting) != before
