"""A battle as the players saw it, step by step: under the names that they know, and from when they were shown it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, repeat

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle, Naming, namings_of
from encounters.model.combatant import Combatant, Entrant
from encounters.model.events import (
    Adopted,
    AliasSet,
    CaughtUp,
    ConditionActed,
    Ended,
    Event,
    Gained,
    Handed,
    Hid,
    Joined,
    Lost,
    Marked,
    Noted,
    NotesSet,
    PurseCaughtUp,
    Removed,
    Renamed,
    Reopened,
    Revealed,
    Rolled,
    SettingsChanged,
    SheetChanged,
    Spent,
    StatusChanged,
    Turned,
    Unmarked,
    Used,
    UsedUp,
    XpChanged,
    evolve,
    is_shared,
)
from encounters.model.text import name_key, split_number
from encounters.session.log_reader import Log
from encounters.view_models.formatting import NarrationLine, bearing_text, condition_text
from encounters.views.gm.narration import arrival_line, tell, use_text, with_previous
from encounters.views.landmarks import status_changes

# A step's lines, with an entry for each of its events.
Lines = Sequence[Sequence[NarrationLine]]

# Players are told these as the GM is: they are about nobody, or give none of a combatant's numbers.
_TOLD_AS_TO_GM = (
    Ended,
    Gained,
    Lost,
    StatusChanged,
    Unmarked,
    Turned,
    Revealed,
    ConditionActed,
    Handed,
    CaughtUp,
    PurseCaughtUp,
)
_SECRET = (Adopted, Rolled, Hid, Noted, NotesSet, Spent, UsedUp, SheetChanged, SettingsChanged)
_UNTITLED = "The battle"


def is_secret(event: Event) -> bool:
    if isinstance(event, Marked):
        return bool(event.condition.secret)
    if isinstance(event, Unmarked | ConditionActed):
        return event.secret
    return event.told == "nothing" if isinstance(event, Used) else isinstance(event, _SECRET)


def _taken_back(ended: Battle) -> NarrationLine:
    parts = ["its XP"] if any(award.xp for award in ended.awards) else []
    if any(loss.forfeit for loss in ended.losses):
        parts.append("its price")
    with_what = f", with {' and '.join(parts)}" if parts else ""
    return NarrationLine(f"The ending is taken back{with_what}", "warn", turning=True)


def _renaming(event: Renamed | AliasSet, was: str, now: str) -> Iterator[NarrationLine]:
    if was == now:
        return
    if isinstance(event, AliasSet) and not event.alias:
        yield NarrationLine(f"{was} is revealed as {now}", "warn", turning=True)
    else:
        yield NarrationLine(f"{was} is now called {now}")


def _visible_change(who: int, before: Battle, battle: Battle) -> Iterator[NarrationLine]:
    """What shows of a change that the GM made by hand."""
    was, now = before.combatants[who], battle.combatants[who]
    row = game_of(battle).display.public_row(now, False)
    if row.word != game_of(battle).display.public_row(was, False).word:
        verb = "has" if now.status in ("left", "surrendered") else "is now"
        yield NarrationLine(f"{now.name} {verb} {row.word}", turning=was.status != now.status)


def _arrival(event: Joined[Entrant], battle: Battle) -> Iterator[NarrationLine]:
    arrived = [c for c in battle.combatants[len(battle.combatants) - len(event.entrants) :] if not c.hidden]
    if arrived:
        yield arrival_line([c.name for c in arrived], seen_summoner(arrived[0], battle))


def seen_summoner(c: Combatant, battle: Battle) -> Combatant | None:
    """Whoever summoned it, if they are in sight."""
    who = c.entrant.summoner
    return None if who is None or battle.combatants[who].hidden else battle.combatants[who]


def tell_openly(event: Event, previous: Event | None, battle: Battle, before: Battle) -> list[NarrationLine]:
    """An event as players saw it. `battle` and `before` are the states after and before its step, under their names."""
    who = getattr(event, "who", None)
    if who is not None and battle.combatants[who].hidden:
        return []
    if is_shared(type(event)):
        return [] if is_secret(event) else list(_tell_shared(event, battle, before))
    told = list(game_of(battle).narrator.tell_players(event, previous, battle))
    if not told and who is not None and event.by_hand:
        return list(_visible_change(who, before, battle))
    return told


def _tell_shared(event: Event, battle: Battle, before: Battle) -> Iterator[NarrationLine]:
    if isinstance(event, _TOLD_AS_TO_GM):
        yield from tell(event, battle)
    elif isinstance(event, Reopened):
        yield _taken_back(before)
    elif isinstance(event, Removed):
        yield NarrationLine(f"{battle.combatants[event.who].name} is no longer in the battle", "warn")
    elif isinstance(event, Renamed | AliasSet):
        yield from _renaming(event, before.combatants[event.who].name, battle.combatants[event.who].name)
    elif isinstance(event, Used):
        yield NarrationLine(use_text(event, battle.combatants, event.told == "name", in_sight=True), "head")
    elif isinstance(event, Joined):
        yield from _arrival(event, battle)
    elif isinstance(event, XpChanged) and battle.combatants[event.who].of_party:
        yield from tell(event, battle)
    elif isinstance(event, Marked) and event.cause != "countdown":
        c = battle.combatants[event.who]
        # A game's own terms may name a hidden foe, or give a number of its ability.
        text = condition_text(event.condition) if c.of_party else event.condition.name
        yield NarrationLine(f"{c.name} {bearing_text(event.condition.name, text)}", "warn")


def with_fates_marked(lines: Lines, events: Sequence[Event], before: Battle, after: Battle) -> Lines:
    """Make a turning point of each hero's fall, death or return, even if healing or the GM's `set` brought it about."""
    if all(before.combatants[who].status == after.combatants[who].status for who in before.heroes):
        return lines
    marked = list(lines)
    for change in status_changes(events, before):
        told = marked[change.place]
        if told and change.who in before.heroes and {change.was, change.now} & {"down", "dead"}:
            marked[change.place] = [told[0]._replace(turning=True), *told[1:]]
    return marked


def fight_start(log: Log, count: int) -> int | None:
    """How many steps went into preparing a battle that opened with no foe; None if all of the first `count` did."""
    opening = log.header.opening
    if opening.downtime or any(entrant.block.side == "foe" for entrant in opening.entrants):
        return 0
    for number, step in enumerate(islice(log.history.steps, count)):
        # Taking out the only foe ends a battle and adding another reopens it, yet neither starts a fight.
        changes_roster = any(isinstance(event, Joined | Removed) for event in step.events)
        if not changes_roster and any(event.fights for event in step.events):
            return number
    return None


def hid_after_fighting(log: Log, start: int) -> list[int]:
    """The foes who were in sight during the fight, and are hidden at the end.

    One whom the GM hid before anyone had acted, or within the first `start` steps, was never meant to be seen.
    """
    history = log.history
    hidden = {c.id for c in history.battle.combatants if c.hidden}
    found = set()
    for number, step in enumerate(history.steps[start:] if hidden else (), start):
        for event in step.events:
            if type(event) is Hid and event.who in hidden:
                before = history.state_at(number)
                if before.anyone_acted and not before.combatants[event.who].hidden:
                    found.add(event.who)
    return sorted(found)


class PlayersNames:
    """Each name is given at first sight, and then belongs to that combatant for good.

    Where a foe of some kind has been kept from the players, that kind is numbered in the order seen, so no gap shows.
    """

    def __init__(self, namings: Iterable[Naming]) -> None:
        # By combatant: the index of the naming at which it was first seen, and each name given with its index.
        self.first_seen: dict[int, int] = {}
        self.given: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        self._gm_names: dict[int, str] = {}
        self._bearers: dict[str, int] = {}
        self._highest_number: dict[str, int] = {}
        self._kinds_with_secrets: set[str] = set()
        for index, naming in enumerate(namings):
            stem, number = split_number(naming.name)
            if not naming.seen:
                if naming.who not in self.first_seen or self._gm_names[naming.who] != naming.name:
                    self._kinds_with_secrets.add(name_key(stem))
            elif self._gm_names.get(naming.who) != naming.name:
                self.first_seen.setdefault(naming.who, index)
                self._gm_names[naming.who] = naming.name
                self.given[naming.who].append((index, self._give(naming, stem, number)))

    def _give(self, naming: Naming, stem: str, number: int | None) -> str:
        family, name = name_key(stem), naming.name
        taken = self._bearers.get(name_key(name), naming.who) != naming.who
        one_of_many = naming.is_alias and (naming.company or self._highest_number.get(family, 0) > 1)
        if taken or one_of_many or (number and family in self._kinds_with_secrets):
            number = self._highest_number.get(family, 0) + 1
            name = f"{stem} {number}" if number > 1 or naming.company else stem
        self._highest_number[family] = max(self._highest_number.get(family, 0), number or 1)
        self._bearers[name_key(name)] = naming.who
        return name

    def name_after(self, namings: int, who: int) -> str | None:
        """What someone was called after so many namings, if they had been seen by then."""
        given = self.given[who]
        known = bisect_left(given, (namings, ""))
        return given[known - 1][1] if known else None


class Story:
    """The first `count` steps of a log. Players are shown the battle from step `start` on."""

    def __init__(self, log: Log, count: int) -> None:
        self._history = history = log.history
        self._steps = history.steps
        self.count = count
        start = fight_start(log, count)
        self.start = count if start is None else start
        opening, last = history.state_at(self.start), history.state_at(count)
        # A file's name is the GM's own, and may give the plot away.
        self.title = _UNTITLED if last.opening.name == log.header.encounter else last.opening.name
        namings = _first_sight(opening) if self.start else opening.namings
        # How many more namings the players' list has than the battle's own.
        self._extra_namings = len(namings) - len(opening.namings)
        self._names = PlayersNames((*namings, *last.namings[len(opening.namings) :]))
        given = self._names.given
        # Those whom the players have known, at some time, by a name that is not the GM's.
        self._renamed = {n.who for n in last.namings if n.who in given and given[n.who][0][1] != n.name}
        self._renamed |= {who for who, names in given.items() if names[1:]}
        self.secret_reopening = self._find_secret_reopening(last)
        # A step is told from the states before and after it, and steps are asked for in rising order.
        self.after = lru_cache(maxsize=3)(self._after)
        self.battle = self.after(count)

    def _find_secret_reopening(self, last: Battle) -> int | None:
        """The step at which hidden foes reopened the battle, while nothing has shown that they did."""
        if last.over or last.any_fighting("foe") or not last.lurking:
            return None
        for number in range(self.count, self.start, -1):
            events = self._steps[number - 1].events
            if any(isinstance(event, Reopened) for event in events):
                return number if any(isinstance(event, Joined) for event in events) else None
            if any(event.moves_on or isinstance(event, Revealed | Hid) for event in events):
                return None
        return None

    def events(self, number: int) -> Sequence[Event]:
        """A step's events, less a reopening that is still a secret."""
        events = self._steps[number - 1].events
        return [event for event in events if isinstance(event, Joined)] if number == self.secret_reopening else events

    def _after(self, number: int) -> Battle:
        """The battle after so many steps, under the players' names."""
        if self.secret_reopening and number >= self.secret_reopening:
            later = (event for n in range(self.secret_reopening, number + 1) for event in self.events(n))
            battle = evolve(self._history.state_at(self.secret_reopening - 1), later)
        else:
            battle = self._history.state_at(number)
        battle = battle.as_players_know_it()
        if not self._renamed:
            return battle
        everyone, namings = list(battle.combatants), len(battle.namings) + self._extra_namings
        for who in self._renamed:
            if name := self._names.name_after(namings, who):
                everyone[who] = replace(everyone[who], name=name)
        return replace(battle, combatants=tuple(everyone))

    def seen_order(self, who: int) -> int:
        return self._names.first_seen.get(who, 0)

    def _as_rolled(self, number: int, events: Sequence[Event]) -> Iterator[Battle]:
        """The state after a step, for each of its events, but with the conditions that its roller had at the time.

        Where a secret condition comes or goes on the way, this keeps the right modifier out of the roll.
        """
        then, after = self._history.state_at(number - 1), self.after(number)
        for event in events:
            if (who := getattr(event, "who", None)) is None:
                yield after
            else:
                yield after.having(replace(after.combatants[who], conditions=then.combatants[who].conditions))
            then = event.apply(then)

    def lines_by_event(self, number: int) -> Lines:
        events, before = self.events(number), self.after(number - 1)
        states = self._as_rolled(number, events) if _changes_a_secret(events) else repeat(self.after(number))
        lines = [tell_openly(event, previous, next(states), before) for previous, event in with_previous(events)]
        return with_fates_marked(lines, events, before, self.after(number))

    def lines_instead(self, number: int, events: Sequence[Event]) -> list[NarrationLine]:
        """How other events would be told, had they been those of this step."""
        battle, before = self.after(number), self.after(number - 1)
        told = (tell_openly(event, previous, battle, before) for previous, event in with_previous(events))
        return [line for lines in told for line in lines]

    def lines(self, number: int) -> list[NarrationLine]:
        """What players were told of one step. Nothing that happens later changes it."""
        return [line for lines in self.lines_by_event(number) for line in lines]


def _first_sight(prepared: Battle) -> list[Naming]:
    """A prepared roster is shown all at once. Whoever was struck from it or renamed leaves a gap."""
    shown = namings_of(prepared.roster)
    current = {(naming.who, naming.name) for naming in shown}
    return [*(replace(n, seen=False) for n in prepared.namings if (n.who, n.name) not in current), *shown]


def _changes_a_secret(events: Sequence[Event]) -> bool:
    """Whether a secret condition comes or goes among them."""
    for event in events:  # noqa: SIM110 - runs for every step told
        if type(event) in (Marked, Unmarked) and is_secret(event):
            return True
    return False
