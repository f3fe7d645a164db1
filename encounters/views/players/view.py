"""The one projection of a battle for players. It names what may be seen; all else stays secret."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.terms import Frozen, Outcome
from encounters.session.following import Follower
from encounters.session.format import Amend, Undo
from encounters.session.history import Amendment
from encounters.session.log_reader import Log
from encounters.view_models.combatants import Columns, PublicRow
from encounters.view_models.formatting import NarrationLine, Table, holdings_text, losses_text, parts_text, party_line
from encounters.view_models.progress import PublicTracker
from encounters.views.gm.narration import moment_text
from encounters.views.gm.state import xp_by_hand
from encounters.views.players.story import Story, fight_start

_RECENT_LINES = 60


class PlayersView(Frozen, frozen=True):
    """All that players may know. There are no letters and no step numbers, whose gaps would give secrets away.

    `turn` is the name of whoever's turn it is, in a game of turns.
    """

    name: str
    moment: str
    round: int
    turn: str | None
    tracker: PublicTracker
    outcome: Outcome | None
    columns: Columns
    combatants: tuple[PublicRow, ...]
    spoils: tuple[NarrationLine, ...]
    log: tuple[NarrationLine, ...]


def open_spoils(battle: Battle) -> Iterator[NarrationLine]:
    alike: defaultdict[int, list[str]] = defaultdict(list)
    for award in battle.awards:
        alike[award.xp].append(battle.combatants[award.who].name)
    for xp, names in alike.items():
        yield NarrationLine(f"{listed(names, 'and', 8)}: {xp:,} XP{' each' if names[1:] else ''}")
    yield from xp_by_hand(battle)
    if battle.loot:
        yield NarrationLine(f"Loot: {holdings_text(battle.loot, battle.opening.coinage)}", "good")
    if battle.losses:
        yield NarrationLine(f"Lost: {losses_text(battle)}", "bad")
    yield party_line(battle)


def _recent(story: Story) -> Iterator[NarrationLine]:
    """Narration from the newest line backwards."""
    count = story.count
    while count > story.start:
        # States are quickest to compute in rising order, so go back a run of steps at a time.
        run = range(max(story.start, count - 32), count)
        told = [story.lines(i + 1) for i in run]
        yield from (line for lines in reversed(told) for line in reversed(lines))
        count = run.start


def _without_secrets(c: Combatant) -> Combatant:
    known = tuple([condition for condition in c.conditions if not condition.secret])
    return c if known == c.conditions else replace(c, conditions=known)


def in_sight(story: Story) -> list[Combatant]:
    """Heroes, then foes in the order in which they were first seen."""
    foes = sorted((foe for foe in story.battle.side("foe") if not foe.hidden), key=lambda foe: story.seen_order(foe.id))
    return [_without_secrets(c) for c in (*story.battle.side("hero"), *foes)]


def players_view(log: Log, count: int) -> PlayersView:
    """The battle after so many steps, with the last lines of its story."""
    story = Story(log, count)
    battle = story.battle
    display, seen = game_of(battle).display, in_sight(story)
    rows = [replace(display.public_row(c, c.of_party), key=c.entrant.key if c.of_party else "") for c in seen]
    in_turn = display.in_turn(battle)
    return PlayersView(
        name=story.title,
        moment=moment_text(battle),
        round=battle.round,
        turn=next((c.name for c in seen if c.id == in_turn), None),
        tracker=display.public_tracker(battle),
        outcome=battle.outcome,
        columns=display.columns([c for c in seen if c.of_party]),
        combatants=tuple(rows),
        spoils=tuple(open_spoils(battle)),
        log=tuple(islice(_recent(story), _RECENT_LINES))[::-1],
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


def _sight(log: Log, count: int) -> PlayersView | None:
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
        return NarrationLine("The GM takes a step back", "warn")
    if not isinstance(last, Amend):
        return None
    return NarrationLine(_interruption_text(log) or "The GM corrects an earlier step", "warn")


class Watcher:
    """While `view` is None, `waiting` says why in words that give nothing away."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._battle = ""
        self._seen: PlayersView | None = None
        self.view: PlayersView | None = None
        self.waiting = ""

    def poll(self) -> bool:
        """True if players would see a difference. A secret step makes none, and nor does taking one back."""
        if not self._follower.poll(_sight):
            return False
        log, before = self._follower.log, (self.view, self.waiting)
        seen = _sight(log, len(log.history.steps)) if log else None
        if seen != self._seen:
            self.view = seen
            if log and seen and log.header.battle == self._battle and (correction := _correction(log)):
                self.view = replace(seen, log=(*seen.log, correction))
        self._seen, self._battle = seen, log.header.battle if log else ""
        if seen:
            self.waiting = ""
        elif log or self._follower.missing:
            self.waiting = "Waiting for a battle to begin."
        else:
            self.waiting = "The battle's log cannot be read just now. This view will be back when it can."
        return (self.view, self.waiting) != before
