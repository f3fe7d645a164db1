"""The party as it stands: the campaign's start, plus what each log changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from encounters.campaign.log_selection import (
    in_force,
    latest_copies,
    open_at_once,
    position,
    salvaged,
    withholds_changes,
)
from encounters.games import game_named
from encounters.model.battle import Battle, Opening
from encounters.model.combatant import Carried, Combatant, Entrant
from encounters.model.errors import BadFile, closest, listed
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import changes
from encounters.model.text import name_key
from encounters.rules.carry_over import PartyChanges, carried, entering
from encounters.session.format import FORMAT_1_PLACE, HeroStanding, Standing
from encounters.session.log_reader import LogSummary, Scan, read_log
from encounters.session.old_formats import who_rested


class LedgerEntry(Struct, frozen=True):
    """What one log gave and took. `xp` is by hero's name."""

    source: LogSummary
    change: Holdings
    xp: dict[str, int]

    @property
    def heroes(self) -> Sequence[HeroStanding]:
        """As the log left them."""
        return _standing(self.source).heroes


class Correction(Struct, frozen=True):
    """A hero did not come out of a `log` with the harm that it had `shown`.

    It did not know of the log that it `missed`. With none, an earlier log has been amended or discarded.
    """

    log: LogSummary
    shown: Carried
    missed: LogSummary | None


class Ledger(Struct):
    """`heroes` include the benched and the retired. The `absent` are in the logs and not in campaign.yaml."""

    start: Opening
    heroes: dict[str, Entrant]
    holdings: Holdings
    absent: dict[str, HeroStanding] = field(default_factory=dict)
    entries: list[LedgerEntry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    corrections: dict[str, Correction] = field(default_factory=dict)

    @classmethod
    def starting(cls, start: Opening) -> "Ledger":
        return cls(start, {entrant.key: entrant for entrant in start.entrants}, start.party)

    def bring_party_to(self, opening: Opening) -> Opening:
        """An opening with this party in place of its own, keeping its allies and foes."""
        here = ("", "benched") if opening.downtime else ("",)
        rules = game_named(opening.game).rules
        heroes = [entering(hero, opening, rules) for hero in self.heroes.values() if hero.block.absence in here]
        others = [e for e in opening.entrants if not e.of_party]
        names = {name_key(hero.name) for hero in heroes}
        if clash := next((e for e in others if name_key(e.name) in names), None):
            raise BadFile(f"{opening.name}: {clash.name} is also a hero of the campaign; rename one of them")
        party = replace(self.holdings, items=self.holdings.positive().items)
        return replace(opening, entrants=(*heroes, *others), party=party)

    def changes_since(self, battle: Battle) -> PartyChanges:
        """How the party differs from the one that an open battle began with, or last took in."""
        now = self.bring_party_to(replace(battle.opening, entrants=()))
        from_the_start = battle.combatants[: len(battle.opening.entrants)]
        began = {c.entrant.key: c.entrant for c in from_the_start if c.entrant.of_party}
        # A hero keeps their name until the battle is over, as its steps call them by it.
        heroes = [replace(hero, name=began[hero.key].name) for hero in now.entrants if hero.key in began]
        changed = tuple(hero for hero in heroes if hero != began[hero.key])
        return PartyChanges(changed, now.party - battle.opening.party - battle.taken_in)

    @property
    def retired(self) -> list[Entrant]:
        return [hero for hero in self.heroes.values() if hero.block.absence == "retired"]

    def at_rest(self, name: str) -> Opening:
        """The party alone, between battles."""
        return self.bring_party_to(replace(self.start, name=name, entrants=(), on_defeat="").as_downtime())


def _standing(log: LogSummary) -> Standing:
    """The party as a log left it. Every log in the ledger has ended, and so has one."""
    assert log.last.standing
    return log.last.standing


def _purse_at_start(log: LogSummary) -> Holdings:
    return log.header.opening.party + _standing(log).taken_in


def _spent(log: LogSummary) -> Holdings:
    return (_purse_at_start(log) - _standing(log).party).positive()


def _already_gone(ledger: Ledger, defeat: LogSummary, spenders: Sequence[LogSummary]) -> Holdings:
    """What a defeat took that was no longer there. Logs that were open at once shared a purse, which goes only once."""
    taken = _spent(defeat)
    if not taken:
        return NOTHING
    purse = left = _purse_at_start(defeat)
    caught_up = purse != defeat.header.opening.party
    sharers = [] if caught_up else [other for other in spenders if open_at_once(defeat, other)]
    for other in sharers:
        # Of two defeats, the earlier one takes the purse.
        if other.last.outcome != "defeat" or position(other) < position(defeat):
            left -= _spent(other)
    # Format 1 looked no further than a purse that was shared, and its parties stay as they were.
    if left == purse or defeat.place != FORMAT_1_PLACE:
        left -= (left - ledger.holdings).positive()
    return (taken - left.positive()).positive()


def _enter_holdings(ledger: Ledger, log: LogSummary, spenders: Sequence[LogSummary]) -> Holdings:
    """Add a log's change to the party's goods, and return that change."""
    standing, before = _standing(log), _purse_at_start(log)
    change = NOTHING if standing.party == before else standing.party - before
    if log.last.outcome == "defeat":
        change += _already_gone(ledger, log, spenders)
    change += standing.loot
    ledger.holdings += change
    return change


def _cancelled_by_rests(logs: Sequence[LogSummary]) -> dict[str, set[str]]:
    """For each hero's key, the tags of the logs whose harm and healing a long rest has cancelled."""
    cancelled: dict[str, set[str]] = defaultdict(set)
    for index, log in enumerate(logs):
        if not (keys := who_rested(log)):
            continue
        noted = log.last.rested_after
        tags = {earlier.header.root.tag for earlier in logs[:index]} if noted is None else set(noted.split())
        tags.discard(log.header.root.tag)
        for key in keys:
            cancelled[key] |= tags
    return cancelled


def _without_new_debt(hero: Entrant, harm: Carried) -> Carried:
    """A defeat takes only what is left of a hero's own money and supplies."""
    had = hero.block.belongings + hero.harm.belongings
    has = hero.block.belongings + harm.belongings
    debt = ((-has).positive() - (-had).positive()).positive()
    return replace(harm, belongings=harm.belongings + replace(debt, items={})) if debt else harm


class _Heroes:
    """Enters each log's change to the heroes, in the ledger's order."""

    def __init__(self, ledger: Ledger, logs: Sequence[LogSummary]) -> None:
        self._ledger = ledger
        self._cancelled = _cancelled_by_rests(logs)
        self._last_changed: dict[str, LogSummary] = {}

    def enter(self, log: LogSummary) -> dict[str, int]:
        """Returns the XP that each earned, by name."""
        ledger, earned = self._ledger, {}
        entrants = {entrant.key: entrant for entrant in log.header.opening.entrants if entrant.of_party}
        rested = who_rested(log)
        for now in _standing(log).heroes:
            hero, began = ledger.heroes.get(now.key), entrants.get(now.key)
            xp = now.xp - began.xp if began else now.xp
            if now.began:
                # They were recruited, edited or caught up since the opening.
                first_harm, first_xp = now.began
                sheet, xp = hero or began, now.xp - first_xp
                began = replace(sheet, harm=first_harm) if sheet else None
            if hero:
                harm = self._harm_after(log, hero.harm, began, now, now.key in rested)
                if log.last.outcome == "defeat":
                    harm = _without_new_debt(hero, harm)
                ledger.heroes[now.key] = replace(hero, harm=harm, xp=hero.xp + xp)
            elif gone := ledger.absent.get(now.key):
                harm = self._harm_after(log, gone.harm, began, now, now.key in rested)
                ledger.absent[now.key] = replace(now, harm=harm, xp=gone.xp + xp)
            elif began or not now.began:
                ledger.absent[now.key] = now
            if xp:
                earned[(hero or now).name] = xp
        return earned

    def _harm_after(
        self, log: LogSummary, so_far: Carried, began: Entrant | None, now: HeroStanding, rested: bool
    ) -> Carried:
        cancelled = log.header.root.tag in self._cancelled[now.key]
        after = now.harm.rested() if cancelled else now.harm
        if not began:
            # One who joined in mid-battle came unhurt.
            return replace(so_far, **changes(after, type(after)()))
        if cancelled or rested:
            began = replace(began, harm=began.harm.rested())
        harm = so_far if after == began.harm else carried(so_far, began, after)
        self._ledger.corrections.pop(now.key, None)
        if harm != after and not cancelled and began.bearable(harm).health != began.bearable(after).health:
            other = self._last_changed.get(now.key)
            missed = other if other and (rested or open_at_once(other, log)) else None
            self._ledger.corrections[now.key] = Correction(log, after, missed)
        if rested or (harm != so_far and harm.health != so_far.health):
            self._last_changed[now.key] = log
        return harm


def _likely_renames(ledger: Ledger) -> Iterator[str]:
    """A warning for each hero who has yet to fight, and looks like one who has left campaign.yaml."""
    if not ledger.absent:
        return
    untried, last_seen = dict(ledger.heroes), dict[str, Entrant]()
    for entry in ledger.entries:
        header = entry.source.header
        party = {e.key: e for e in header.opening.entrants if e.of_party}
        last_seen |= party
        if header.kind != "downtime" or party.keys() & ledger.absent.keys():
            untried = {key: hero for key, hero in untried.items() if key not in party}
    for key, gone in ledger.absent.items():
        nothing_to_lose = gone.xp == 0 and gone.harm == type(gone.harm)()
        if key not in last_seen or nothing_to_lose:
            continue
        for hero in untried.values():
            like_name = bool(closest(hero.name, [gone.name], 0.7)) or key in hero.key or hero.key in key
            like_stats = replace(hero.block, name="", notes="") == replace(last_seen[key].block, name="", notes="")
            # The dead are often followed by a namesake, or by a stranger with the same sheet.
            if (like_name and like_stats) if gone.harm.dead else (like_name or like_stats):
                cure = f'give {hero.name} "key: {key}" in campaign.yaml'
                yield f"If {hero.name} is {gone.name} renamed, {cure}; their XP and harm are left out until then."


def _open_battles(logs: Sequence[LogSummary]) -> Iterator[str]:
    names = [f"{log.header.opening.name} ({log.path.name})" for log in logs if withholds_changes(log)]
    if names[1:]:
        yield f"{listed(names, 'and', 4)} are still open; their changes to the party count once they end."
    elif names:
        yield f"{names[0]} is still open; its changes to the party count once it ends."


def tally(campaign: str, start: Opening, logs: Scan) -> Ledger:
    ledger = Ledger.starting(start)
    warnings, ours = ledger.warnings, []
    for log in latest_copies(logs.good, warnings):
        if log.header.campaign == campaign and log.header.game == start.game:
            ours.append(log)
        elif log.header.kind != "practice":
            warnings.append(f"{log.path.name} was not played under this campaign's id, and does not count.")
    warnings += [f"{log.path.name} ends in a bad line, which is left out." for log in ours if log.torn]
    current = in_force(ours)
    counted = sorted((log for log in current if log.last.standing), key=position)
    defeats = any(log.last.outcome == "defeat" for log in counted)
    spenders = [log for log in counted if _spent(log)] if defeats else []
    heroes = _Heroes(ledger, counted)
    for log in counted:
        ledger.entries.append(LedgerEntry(log, _enter_holdings(ledger, log, spenders), heroes.enter(log)))
    warnings += _open_battles(current)
    warnings += _likely_renames(ledger)
    if (-ledger.holdings).positive() or any(hero.xp < 0 for hero in ledger.heroes.values()):
        warnings.append("The party has spent more than it has: a battle was changed, or two were open at once.")
    warnings += [f"{error} (left out of the ledger)" for path, error in logs.bad.items() if not salvaged(path, ours)]
    return ledger


def newcomers(ledger: Ledger) -> dict[str, LedgerEntry]:
    """The living heroes who joined in mid-battle and are not in campaign.yaml: by key, the battle that each joined."""
    if not ledger.absent:
        return {}
    joined: dict[str, LedgerEntry] = {}
    for entry in ledger.entries:
        began = {entrant.key for entrant in entry.source.header.opening.entrants}
        for hero in entry.heroes:
            if hero.key in began or hero.began:
                joined.pop(hero.key, None)
            elif hero.key in ledger.absent and not ledger.absent[hero.key].harm.dead:
                joined[hero.key] = entry
    return joined


def as_they_fought(key: str, entry: LedgerEntry) -> Combatant:
    everyone = read_log(entry.source.path).history.battle.combatants
    return next(c for c in everyone if c.entrant.key == key and c.entrant.of_party)
