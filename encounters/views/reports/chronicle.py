"""A campaign's story, log by log, and each hero's record. The players' has only what their view showed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from msgspec.structs import replace

from encounters.campaign.ledger.tally import Ledger, LedgerEntry
from encounters.model.errors import BadFile
from encounters.session.log_reader import read_log
from encounters.view_models.formatting import holdings_text, purse_text
from encounters.views.gm.party import xp_text
from encounters.views.reports.chapters import Chapter, HeroRecord, battle_chapter, downtime_chapter
from encounters.views.reports.right_to_left import right_to_left_texts

_LONGEST_BREAK = timedelta(hours=8)
_MOST_ENTRIES = 16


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
        standing = entry.source.last.standing
        if standing and entry.source.header.kind != "downtime":
            away -= {hero.key for hero in standing.heroes}
    return away


def _without_xp_of(strangers: set[str], entry: LedgerEntry) -> LedgerEntry:
    standing = entry.source.last.standing
    names = {hero.name for hero in standing.heroes if hero.key in strangers} if standing else set()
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
            chapter = downtime_chapter(log, for_players, chronicle.heroes, strangers)
        else:
            chapter = battle_chapter(log, for_players, chronicle.heroes)
        chronicle.right_to_left |= right_to_left_texts(log.history.battle)
        if xp := xp_text(_without_xp_of(strangers, entry)):
            chapter.gains.insert(0, xp)
        last = chronicle.chapters[-1] if chronicle.chapters else None
        if last and not (last.outcome or chapter.outcome):
            last.absorb(chapter)
        elif chapter.outcome or chapter.moments or chapter.gains or chapter.notes:
            chronicle.chapters.append(chapter)
    if not for_players:
        chronicle.remarks = [remark for remark in remarks if remark]
    return chronicle


def last_time(ledger: Ledger) -> list[LedgerEntry]:
    """The last sitting at which a battle was fought, and all since. A long gap between battles parts two sittings."""
    first: tuple[int, datetime] | None = None
    for index, entry in reversed(list(enumerate(ledger.entries))):
        if entry.source.header.kind == "downtime":
            continue
        started = entry.source.header.root.started
        if first and abs(first[1] - started) > _LONGEST_BREAK:
            break
        first = index, started
    return ledger.entries[first[0] if first else 0 :][-_MOST_ENTRIES:]
