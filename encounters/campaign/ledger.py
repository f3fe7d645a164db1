"""The party as it stands: the campaign's start, plus what each log changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from encounters.model.battle import Opening
from encounters.model.combatant import Entrant, Harm
from encounters.model.errors import BadFile
from encounters.model.holdings import Holdings
from encounters.model.terms import Status, changes
from encounters.model.text import name_key
from encounters.rules.damage import status_with
from encounters.session.log_reader import LogSummary, read_log


@dataclass(frozen=True)
class LedgerEntry:
    """What one log gave and took. `xp` is by hero's name."""

    source: LogSummary
    change: Holdings
    xp: dict[str, int]


@dataclass
class Ledger:
    """`heroes` are ready to enter the next battle."""

    start: Opening
    heroes: dict[str, Entrant]
    holdings: Holdings
    entries: list[LedgerEntry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def bring_party_to(self, opening: Opening) -> Opening:
        """An opening with this party in place of its own, keeping its allies and foes."""

        def status(hero: Entrant) -> Status:
            return "dead" if hero.harm.dead else status_with(hero.harm.wounds, "hero", opening.rules)

        heroes = (replace(hero, status=status(hero)) for hero in self.heroes.values())
        others = [e for e in opening.entrants if not e.of_party]
        names = {name_key(hero.name) for hero in self.heroes.values()}
        if clash := next((e for e in others if name_key(e.name) in names), None):
            raise BadFile(f"{opening.name}: {clash.name} is also a hero of the campaign; rename one of them")
        party = replace(self.holdings, items=self.holdings.positive().items)
        return replace(opening, entrants=(*heroes, *others), party=party)

    def at_rest(self, name: str) -> Opening:
        """The party alone, between battles."""
        return self.bring_party_to(Opening(name, rules=self.start.rules, segment="aftermath"))


def _diverged(older: LogSummary, newer: LogSummary) -> bool:
    if older.last == newer.last:
        return False
    try:
        lines = read_log(older.path).lines
        return read_log(newer.path).lines[: len(lines)] != lines
    except BadFile:
        return True


def latest_copies(logs: Iterable[LogSummary], warnings: list[str]) -> list[LogSummary]:
    """One log for each battle: the copy with the latest last line."""
    copies = defaultdict(list)
    for log in logs:
        copies[log.header.battle].append(log)
    latest = []
    for *older, newest in (sorted(group, key=lambda log: log.last.time) for group in copies.values()):
        latest.append(newest)
        for log in older:
            if _diverged(log, newest):
                names = f"{log.path.name} and {newest.path.name}"
                warnings.append(f"{names} are copies of one battle that differ; only the second counts.")
    return latest


def in_force(logs: Iterable[LogSummary]) -> list[LogSummary]:
    """The logs that are not practice, in the order in which they began. An adopted branch stands in for its root."""
    chosen: dict[str, LogSummary] = {}
    # Roots come first, so that the latest adopted branch has the last word.
    for log in sorted(logs, key=lambda log: (log.last.adopted, log.last.time)):
        if log.kind != "practice":
            chosen[log.header.root.battle] = log
    return sorted(chosen.values(), key=lambda log: (log.header.root.started, log.header.battle))


def replaced(logs: Sequence[LogSummary]) -> set[str]:
    """The battles that have given way to an adopted branch."""
    return {log.header.battle for log in logs if log.kind != "practice"} - {log.header.battle for log in in_force(logs)}


def _still_there(ledger: Ledger, defeat: LogSummary, logs: Sequence[LogSummary]) -> Holdings:
    """What a defeat can take. Logs that were open at once began with one purse, which goes only once."""
    purse = left = defeat.header.opening.party
    began = defeat.header.root.started
    for other in logs:
        first_to_lose = other.last.outcome != "defeat" or other.header.root.started < began
        at_once = other.last.time > began and other.header.root.started < defeat.last.time
        if first_to_lose and at_once and other.header.opening.party == purse and other.last.standing:
            left -= (purse - other.last.standing.party).positive()
    return (ledger.holdings if left == purse else left).positive()


def _harm_after(so_far: Harm, before: Harm, after: Harm, downtime: bool) -> Harm:
    """A battle sets what it changed. Downtime heals by an amount, lest it wipe out a paused battle's harm."""
    changed = changes(after, before)
    for part in changed.keys() - {"dead"} if downtime else ():
        changed[part] = max(0, getattr(so_far, part) + changed[part] - getattr(before, part))
    return replace(so_far, **changed)


def _enter(ledger: Ledger, log: LogSummary, logs: Sequence[LogSummary]) -> None:
    standing, opening = log.last.standing, log.header.opening
    assert standing
    change = standing.party - opening.party
    if log.last.outcome == "defeat":
        change += (-change - _still_there(ledger, log, logs)).positive()
    change += standing.loot
    ledger.holdings += change
    began = {entrant.key: entrant for entrant in opening.entrants if entrant.of_party}
    earned = {}
    for now in standing.heroes:
        was, hero = began.get(now.key), ledger.heroes.get(now.key)
        xp, before = (now.xp - was.xp, was.harm) if was else (now.xp, Harm())
        if hero is None:
            if xp:
                advice = f'add that hero, or give a renamed one "key: {now.key}"'
                warning = f"{now.name} has XP in the logs but is not in campaign.yaml; to keep it, {advice}."
                ledger.warnings += [warning] * (warning not in ledger.warnings)
            continue
        harm = _harm_after(hero.harm, before, now.harm, opening.downtime)
        ledger.heroes[now.key] = replace(hero, harm=harm, xp=hero.xp + xp)
        if xp:
            earned[hero.name] = xp
    ledger.entries.append(LedgerEntry(log, change, earned))


def tally(campaign: str, start: Opening, logs: Iterable[LogSummary]) -> Ledger:
    ledger = Ledger(start, {entrant.key: entrant for entrant in start.entrants}, start.party)
    ours = []
    for log in latest_copies(logs, ledger.warnings):
        if log.header.campaign == campaign:
            ours.append(log)
        elif log.header.kind != "practice":
            ledger.warnings.append(f"{log.path.name} was not played under this campaign's id, and does not count.")
    ledger.warnings += [f"{log.path.name} ends in a bad line, which is left out." for log in ours if log.torn]
    counted = [log for log in in_force(ours) if log.last.standing]
    for log in counted:
        _enter(ledger, log, counted)
    if (-ledger.holdings).positive() or any(hero.xp < 0 for hero in ledger.heroes.values()):
        ledger.warnings.append("The party has spent more than it has: a battle was changed, or two were open at once.")
    return ledger
