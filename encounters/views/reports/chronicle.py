"""A campaign's story, with a chapter for each log and a record of each hero. The players' has only what they saw."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from encounters.campaign.ledger import Ledger, LedgerEntry
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import BadFile, listed
from encounters.model.events import AliasSet, Ended, Event, Joined, Lost, Revealed, SheetChanged, StatusChanged, Turned
from encounters.model.text import split_number
from encounters.session.log_reader import Log, read_log
from encounters.view_models.formatting import (
    OUTCOME_NAMES,
    OUTCOME_TONES,
    NarrationLine,
    Tone,
    holdings_text,
    local,
    purse_text,
)
from encounters.views.gm.narration import sheet_text, with_previous
from encounters.views.gm.party import xp_text
from encounters.views.landmarks import status_changes
from encounters.views.players.spoils import dealings, gains_and_losses, goods_lines, has_dealings
from encounters.views.reports.right_to_left import right_to_left_texts
from encounters.views.reports.telling import Telling

# For "last time": the longest break within one sitting, and the most logs that are told.
_LONGEST_BREAK = timedelta(hours=8)
_MOST_ENTRIES = 16
_MOST_TURNING_POINTS = 10
# Beside a game's own landmarks, only these can turn a battle. Other steps need not be narrated.
_TURNING_EVENTS = frozenset((Joined, Revealed, AliasSet, Turned, StatusChanged))


@dataclass
class HeroRecord:
    """A hero's whole campaign. `dealt` stays 0 for players, as it would tell of the foes' numbers."""

    name: str
    standing: str
    xp: int
    belongings: str = ""
    battles: int = 0
    victories: int = 0
    dealt: int = 0
    taken: int = 0
    deaths: int = 0

    @property
    def figures(self) -> dict[str, int]:
        counts = {"XP": self.xp, "Battles": self.battles, "Won": self.victories, "Deaths": self.deaths}
        return counts | {"Damage dealt": self.dealt, "Damage taken": self.taken}


# By the hero's key.
Records = Mapping[str, HeroRecord]


class Moment(NamedTuple):
    """A line of a chapter. A `fateful` one is a hero's death, or their return from it. Only a battle's has a `when`."""

    text: str
    tone: Tone
    fateful: bool = False
    when: str = ""

    @property
    def timed_text(self) -> str:
        return f"{self.when}: {self.text}" if self.when else self.text


@dataclass
class Chapter:
    """A battle or, with no `outcome`, a time between battles. Its `moments` are in the order in which they came."""

    title: str
    date: datetime
    outcome: str = ""
    tone: Tone = "plain"
    rounds: int = 0
    who_fought: str = ""
    moments: list[Moment] = field(default_factory=list)
    gains: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Chronicle:
    """`remarks` are for the GM: notes on the campaign, and what the ledger warns of."""

    name: str
    for_players: bool
    holdings: str
    chapters: list[Chapter] = field(default_factory=list)
    heroes: dict[str, HeroRecord] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    right_to_left: set[str] = field(default_factory=set)

    @property
    def columns(self) -> list[str]:
        """The figures of a hero's record that are shown."""
        return ["XP", "Battles", "Won", "Deaths", *([] if self.for_players else ["Damage dealt"]), "Damage taken"]

    @property
    def battles(self) -> int:
        return sum(bool(chapter.outcome) for chapter in self.chapters)

    def add(self, chapter: Chapter) -> None:
        """All the logs between two battles make one chapter, or none if they have nothing to tell."""
        last = self.chapters[-1] if self.chapters else None
        if last and not last.outcome and not chapter.outcome:
            last.moments += chapter.moments
            last.gains += chapter.gains
            last.notes += chapter.notes
        elif chapter.outcome or chapter.moments or chapter.gains or chapter.notes:
            self.chapters.append(chapter)


def _may_be_fateful(events: Sequence[Event]) -> bool:
    return any(event.by_hand or event.fate for event in events)


def _fates(log: Log, number: int, names: Battle, records: Records) -> dict[int, Moment]:
    """The heroes' deaths and returns in a step, by their event's place in it. Each death goes on the hero's record."""
    fates = {}
    for change in status_changes(log.history.steps[number - 1].events, log.history.state_at(number - 1)):
        hero = names.combatants[change.who]
        if not (hero.of_party and (record := records.get(hero.entrant.key))):
            continue
        if change.now == "dead":
            fates[change.place] = Moment(f"{hero.name} dies", "bad", fateful=True)
            record.deaths += 1
        elif change.was == "dead":
            fates[change.place] = Moment(f"{hero.name} returns from the dead", "good", fateful=True)
    return fates


def _comings_and_goings(events: Sequence[Event]) -> Iterator[NarrationLine]:
    """Recruits, absences and new names. Other edits of a sheet are no part of the story."""
    for event in events:
        if isinstance(event, SheetChanged) and event.entrant.of_party:
            renamed = event.was != event.entrant.name
            if renamed or event.change != "changed":
                yield NarrationLine(sheet_text(event), "head")


def _concerns(event: Event, ids: Collection[int]) -> bool:
    """Whether it names any of these combatants."""
    about = event.loss if type(event) is Lost else event
    return any(getattr(about, role, None) in ids for role in ("who", "hero", "giver", "taker"))


def _downtime_chapter(log: Log, for_players: bool, records: Records, strangers: Collection[str]) -> Chapter:
    """`strangers` are the keys of the heroes who must not be named."""
    end = log.history.battle
    chapter = Chapter(end.opening.name, local(log.header.started), notes=[] if for_players else list(end.notes))
    unnamed = {c.id for c in end.combatants if c.entrant.key in strangers}
    for number, step in enumerate(log.history.steps, 1):
        events = [event for event in step.events if not _concerns(event, unnamed)]
        lines = list(_comings_and_goings(events))
        if has_dealings(events):
            battle = log.history.state_at(number)
            lines += [*dealings(events, battle), *gains_and_losses(events, battle)]
        chapter.moments += [Moment(line.text, line.tone) for line in lines]
        if _may_be_fateful(events):
            chapter.moments += _fates(log, number, log.history.state_at(number), records).values()
    return chapter


def _is_rank_and_file(event: Event, battle: Battle) -> bool:
    """Whether it is about one of a numbered crowd of foes."""
    who = getattr(event, "who", None)
    if who is None:
        return False
    c = battle.combatants[who]
    return c.side == "foe" and split_number(c.name)[1] is not None


def _steps_worth_telling(log: Log) -> Iterator[int]:
    kinds = game_of(log.history.battle).display.landmark_kinds
    turning = _TURNING_EVENTS.union(cause for cause, landmark in kinds if "mark" in landmark.strides)
    for number, step in enumerate(log.history.steps, 1):
        if _may_be_fateful(step.events) or not turning.isdisjoint(map(type, step.events)):
            yield number


def _turning_points(telling: Telling, records: Records) -> Iterator[Moment]:
    """Each turning point, with its round. The ending is left out, and so is the fall of one foe among many."""
    for number in _steps_worth_telling(telling.log):
        told = telling.step(number)
        fates = _fates(telling.log, number, told.names, records)
        for place, event in enumerate(told.events):
            when = "Afterwards" if told.aftermath else f"Round {told.rounds[place]}"
            if fate := fates.get(place):
                yield fate._replace(when=when)
            elif type(event) is not Ended and number > telling.start:
                for line in told.lines[place]:
                    if line.turning and not (line.tone == "good" and _is_rank_and_file(event, telling.end)):
                        yield Moment(line.text, line.tone, when=when)


def _most_telling(moments: Sequence[Moment]) -> list[Moment]:
    """Every death and return, and a few of the rest: first, what went badly for the heroes."""
    ranks = {"bad": 0, "warn": 1}
    others = [place for place, moment in enumerate(moments) if not moment.fateful]
    others.sort(key=lambda place: ranks.get(moments[place].tone, 2))
    dropped = set(others[_MOST_TURNING_POINTS:])
    return [moment for place, moment in enumerate(moments) if place not in dropped]


def _add_to_records(log: Log, party: Sequence[Combatant], for_players: bool, records: Records) -> None:
    end = log.history.battle
    own = {hero.id: records[hero.entrant.key] for hero in party if hero.entrant.key in records}
    for record in own.values():
        record.battles += 1
        record.victories += end.outcome in ("victory", "foes_fled")
    deeds = game_of(end).narrator.deeds
    for step in log.history.steps:
        for previous, event in with_previous(step.events):
            for deed in deeds(event, previous):
                if deed.who in own:
                    own[deed.who].taken += deed.taken
                    own[deed.who].dealt += 0 if for_players else deed.dealt


def _kinds_text(combatants: Iterable[Combatant], aliases: Mapping[int, str]) -> str:
    """`Duke (as Masked man) and Guard ×2`."""
    kinds = Counter((split_number(c.name)[0], split_number(aliases.get(c.id, ""))[0]) for c in combatants)
    texts = []
    for (kind, alias), count in kinds.items():
        text = f"{kind} ×{count}" if count > 1 else kind
        texts.append(f"{text} (as {alias})" if alias and alias != kind else text)
    return listed(texts, "and") or "nobody"


def _who_fought(telling: Telling, party: Sequence[Combatant]) -> str:
    aliases = {} if telling.for_players else {n.who: n.name for n in telling.end.namings if n.is_alias}
    seen = [c for c in telling.present if not c.hidden]
    foes = [c for c in seen if c.side == "foe"] + telling.hid
    text = listed((hero.name for hero in party), "and") or "Nobody"
    if allies := [c for c in seen if c.side == "hero" and not c.of_party]:
        text += f", with {_kinds_text(allies, aliases)},"
    text += f" faced {_kinds_text(foes, aliases)}."
    hid = {c.id for c in telling.hid}
    if unseen := [c for c in telling.present if c.hidden and c.id not in hid]:
        text += f" {_kinds_text(unseen, aliases)} stayed hidden."
    return text


def _battle_chapter(log: Log, for_players: bool, records: Records) -> Chapter:
    telling = Telling(log, for_players)
    end = telling.end
    party = [c for c in end.side("hero") if c.of_party and not c.long_dead]
    _add_to_records(log, party, for_players, records)
    assert end.outcome
    return Chapter(
        title=telling.title,
        date=local(log.header.root.started),
        outcome=OUTCOME_NAMES[end.outcome],
        tone=OUTCOME_TONES[end.outcome],
        rounds=telling.rounds_fought(),
        who_fought=_who_fought(telling, party),
        moments=_most_telling(list(_turning_points(telling, records))),
        gains=[line.text for line in goods_lines(log.history.steps, end)],
        notes=telling.notes,
    )


def _records(ledger: Ledger, for_players: bool) -> dict[str, HeroRecord]:
    records, coinage = {}, ledger.start.coinage
    for key, hero in ledger.heroes.items():
        if hero.of_party:
            standing = "dead" if hero.harm.dead else hero.block.absence or "in the party"
            held = hero.block.belongings + hero.harm.belongings
            # What is on a hero's own sheet may be the GM's secret with one player.
            shown = hero.harm.belongings.positive() if for_players else held
            records[key] = HeroRecord(hero.name, standing, hero.xp, holdings_text(shown, coinage) if shown else "")
    for key, gone in ledger.absent.items():
        records[key] = HeroRecord(gone.name, "dead" if gone.harm.dead else "not in the party", gone.xp)
    return records


def _strangers(ledger: Ledger) -> set[str]:
    """The keys of the heroes who are away, and have never been in a battle. Such a one may be the GM's surprise."""
    away = {key for key, hero in ledger.heroes.items() if hero.block.absence} | set(ledger.absent)
    for entry in ledger.entries:
        if entry.source.header.kind != "downtime":
            away -= {hero.key for hero in entry.heroes}
    return away


def _without_xp_of(strangers: set[str], entry: LedgerEntry) -> LedgerEntry:
    names = {hero.name for hero in entry.heroes if hero.key in strangers}
    return replace(entry, xp={name: xp for name, xp in entry.xp.items() if name not in names})


def chronicle_of(ledger: Ledger, for_players: bool, entries: Sequence[LedgerEntry] | None = None) -> Chronicle:
    """The story of some of a ledger's entries, or of all."""
    chronicle = Chronicle(ledger.start.name, for_players, purse_text(ledger.holdings, ledger.start.coinage))
    strangers = _strangers(ledger) if for_players else set()
    chronicle.heroes = {key: hero for key, hero in _records(ledger, for_players).items() if key not in strangers}
    chronicle.right_to_left |= {chronicle.name, ledger.start.notes, *(hero.name for hero in ledger.heroes.values())}
    remarks = [ledger.start.notes, *ledger.warnings]
    for entry in ledger.entries if entries is None else entries:
        try:
            log = read_log(entry.source.path)
        except BadFile as error:
            remarks.append(f"{error} (left out of the story)")
            continue
        if log.header.kind == "downtime":
            chapter = _downtime_chapter(log, for_players, chronicle.heroes, strangers)
        else:
            chapter = _battle_chapter(log, for_players, chronicle.heroes)
        chronicle.right_to_left |= right_to_left_texts(log.history.battle)
        if xp := xp_text(_without_xp_of(strangers, entry)):
            chapter.gains.insert(0, xp)
        chronicle.add(chapter)
    if not for_players:
        chronicle.remarks = [remark for remark in remarks if remark]
    return chronicle


def last_time(ledger: Ledger) -> list[LedgerEntry]:
    """The last sitting at which a battle was fought, and all since. A long gap between battles parts two sittings."""
    first, next_started = 0, None
    for index, entry in reversed(list(enumerate(ledger.entries))):
        if entry.source.header.kind == "downtime":
            continue
        started = entry.source.header.root.started
        if next_started and abs(next_started - started) > _LONGEST_BREAK:
            break
        first, next_started = index, started
    return ledger.entries[first:][-_MOST_ENTRIES:]
