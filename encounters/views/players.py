"""The one projection of a battle for players. It names what may be seen; all else stays secret."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from encounters.model import events as e
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.events.rolls import Roll
from encounters.model.terms import Frozen, Outcome, Segment, Side, Stance, Status
from encounters.model.text import name_key, split_number
from encounters.session.history import History
from encounters.views import words as w
from encounters.views.narration import challenge_text, maneuver_text, tell
from encounters.views.words import Told

# Events whose narration holds no secret, when they are of the party or of nobody.
_OPEN = (e.VisitBegan, e.RoundBegan, e.Ended, e.Gained, e.Lost)
_OPEN_OF_PARTY = (e.Damaged, e.Healed, e.Recovered, e.HealthChallenged, e.Prepared, e.XpChanged, e.Marked)
# Events whose narration holds no number, and so no secret of anyone in sight.
_OPEN_IN_SIGHT = (e.StatusChanged, e.Revived, e.Unmarked, e.Turned, e.Revealed)
_RECENT_LINES = 60


class Figure(Frozen, frozen=True):
    """A combatant whose numbers are secret."""

    name: str
    side: Side
    status: Status
    word: str
    conditions: tuple[str, ...]


class Hero(Figure, frozen=True):
    """One of the players' own."""

    agility: int
    max_agility: int
    endurance: int
    max_endurance: int
    wounds: int
    xp: int


class PlayersView(Frozen, frozen=True):
    """All that players may know. There are no letters and no step numbers, whose gaps would tell."""

    name: str
    moment: str
    round: int
    segment: Segment
    stance: Stance | None
    outcome: Outcome | None
    combatants: tuple[Figure, ...]
    spoils: tuple[Told, ...]
    log: tuple[Told, ...]


def of_party(c: Combatant) -> bool:
    return c.side == "hero" and c.entrant.of_party


def word_for(c: Combatant) -> str:
    if c.status != "active":
        return c.status
    if c.wounds or c.endurance < c.stats.endurance:
        return "hurt"
    return "winded" if c.agility < c.stats.agility else "fresh"


def as_seen(battle: Battle) -> Battle:
    """The battle under the names that players know: numbers close up over the hidden."""
    families: defaultdict[str, list[tuple[int, Combatant]]] = defaultdict(list)
    for c in battle.combatants:
        # A hidden foe leaves a gap under the name that it came with, too.
        for stem, number in map(split_number, {c.name, c.entrant.name} if c.hidden else {c.name}):
            families[name_key(stem)].append((number or 0, c))
    everyone = list(battle.combatants)
    for family in families.values():
        gaps, in_sight = 0, sum(not c.hidden for _, c in family)
        for number, c in sorted(family, key=lambda member: member[0]) if in_sight < len(family) else ():
            if c.hidden:
                gaps += 1
            elif number:
                stem = split_number(c.name)[0]
                everyone[c.id] = replace(c, name=f"{stem} {max(1, number - gaps)}" if in_sight > 1 else stem)
    return replace(battle, combatants=tuple(everyone))


def _own_roll(roll: Roll, roller: Combatant) -> str:
    return f"{w.roll_text(roll)} = {roll.total}" if of_party(roller) else ""


def _attack(event: e.Attacked, attacker: Combatant, target: Combatant, names: tuple[str, str]) -> Told:
    """A roll and the damage together would give the other side's total away, so only one is shown."""
    exact = of_party(target)
    effect = "miss" if not event.damage else f"{event.damage} damage" if exact else "a hit"
    text = f"{names[0]} {w.ATTACK_VERBS.get(event.segment, 'attacks')} {names[1]}: {effect}"
    return Told(text, "warn" if event.damage else "plain", _own_roll(event.roll, attacker))


def _tell(event: e.Event, previous: e.Event | None, then: Battle, now: Battle) -> Iterator[Told]:
    def in_sight(who: int) -> bool:
        return not (then.combatants[who].hidden or now.combatants[who].hidden)

    if isinstance(event, _OPEN):
        yield from tell(event, now)
    elif isinstance(event, e.Reacted | e.StanceSet | e.StanceTaken):
        if then.fighting("foe"):
            yield Told(f"The foes {w.STANCE_DEEDS[event.stance]}")
    elif isinstance(event, e.Maneuvered):
        yield Told(maneuver_text(event), "plain", _own_roll(event.roll, then.combatants[event.who]))
    elif isinstance(event, e.Joined):
        arrived = then.combatants[len(then.combatants) - len(event.entrants) :]
        if names := [now.combatants[c.id].name for c in arrived if in_sight(c.id)]:
            yield Told(f"{listed(names, 'and', 6)} {'join' if names[1:] else 'joins'} the battle", "warn", "", True)
    elif (who := getattr(event, "who", None)) is not None and in_sight(who):
        c, name = then.combatants[who], now.combatants[who].name
        if isinstance(event, _OPEN_IN_SIGHT) or (isinstance(event, _OPEN_OF_PARTY) and of_party(c)):
            yield from tell(event, now, previous)
        elif isinstance(event, e.Attacked | e.Robbed):
            target = now.combatants[event.target].name if in_sight(event.target) else "something unseen"
            if isinstance(event, e.Attacked):
                yield _attack(event, c, then.combatants[event.target], (name, target))
            else:
                yield Told(f"{name} steals {w.holdings_text(event.found)} from {target}")
        else:
            yield from _without_numbers(event, previous, c, name)


def _without_numbers(event: e.Event, previous: e.Event | None, c: Combatant, name: str) -> Iterator[Told]:
    match event:
        case e.Damaged(felled=True):
            yield Told(f"{name} is down", "good" if c.side == "foe" else "bad", "", True)
        case e.Damaged() if not isinstance(previous, e.Attacked):
            yield Told(f"{name} is hit")
        case e.HealthChallenged(status="dead"):
            yield Told(f"{name} dies", "bad", "", True)
        case e.Healed():
            yield Told(f"{name} is healed")
        case e.FormTaken():
            yield Told(
                f"{name} falls, and rises again" + (f": {event.stats.title}" if event.stats.title else ""),
                "bad",
                "",
                True,
            )
        case e.Marked() if event.cause != "countdown":
            yield Told(f"{name} is {event.condition.name}", "warn")
        case e.Swayed():
            yield Told(
                f"{name} sways them: the foes {w.STANCE_DEEDS[event.stance]}",
                "plain",
                _own_roll(event.roll, c),
            )
        case e.Challenged() if of_party(c):
            yield challenge_text(event, name)._replace(working=_own_roll(event.roll, c))
        case e.Dropped() if event.found:
            yield Told(f"{name} drops {w.holdings_text(event.found)}", "good")


def narrate_openly(events: Sequence[e.Event], then: Battle, now: Battle) -> list[Told]:
    """A step as players saw it. `then` is the state after it, and `now` the latest, as seen."""
    pairs = zip((None, *events), events, strict=False)
    return [told for previous, event in pairs for told in _tell(event, previous, then, now)]


def _figure(c: Combatant) -> Figure:
    if not of_party(c):
        return Figure(c.name, c.side, c.status, word_for(c), tuple(condition.name for condition in c.conditions))
    conditions = tuple(map(w.condition_text, c.conditions))
    pools = c.agility, c.stats.agility, c.endurance, c.stats.endurance
    return Hero(c.name, c.side, c.status, word_for(c), conditions, *pools, c.wounds, c.xp)


def _spoils(battle: Battle) -> Iterator[Told]:
    for award in battle.awards:
        yield Told(f"{battle.combatants[award.who].name}: {award.xp} XP")
    if battle.loot:
        yield Told(f"Loot: {w.holdings_text(battle.loot)}", "good")
    if battle.losses:
        yield Told(f"Lost: {'; '.join(map(w.loss_text, battle.losses))}", "bad")
    yield w.party_line(battle)


def _recent(history: History, count: int, now: Battle) -> Iterator[Told]:
    """Narration from the newest line backwards."""
    while count > 0:
        # States are cheap in rising order, so steps are taken a run at a time.
        run = range(max(0, count - 32), count)
        told = [narrate_openly(history.steps[i].events, history.state_at(i + 1), now) for i in run]
        yield from (line for lines in reversed(told) for line in reversed(lines))
        count = run.start


def players_view(history: History, count: int) -> PlayersView:
    """The battle after so many steps, with the last lines of its story."""
    battle = as_seen(history.state_at(count))
    return PlayersView(
        name=battle.opening.name,
        moment=w.moment_text(battle),
        round=battle.round,
        segment=battle.segment,
        stance=battle.stance if battle.fighting("foe") else None,
        outcome=battle.outcome,
        combatants=tuple(_figure(c) for c in battle.roster if not c.hidden),
        spoils=tuple(_spoils(battle)),
        log=tuple(islice(_recent(history, count, battle), _RECENT_LINES))[::-1],
    )


def players_blocks(view: PlayersView) -> list[w.Block]:
    rows = [["", "Agility", "Endurance", "Wounds", ""]]
    for c in view.combatants:
        said = ", ".join((c.word, *c.conditions))
        if isinstance(c, Hero):
            pools = f"{c.agility}/{c.max_agility}", f"{c.endurance}/{c.max_endurance}"
            rows.append([c.name, *pools, str(c.wounds or ""), said])
        else:
            rows.append([c.name, "", "", "", said])
    return [[[f"{view.name}: {view.moment}"]], rows, [[told.text] for told in view.spoils]]


def players_json(view: PlayersView) -> dict[str, Any]:
    def lines(told: Sequence[Told]) -> list[str]:
        return [f"{line.text} ({line.working})" if line.working else line.text for line in told]

    return {**to_builtins(view), "spoils": lines(view.spoils), "log": lines(view.log)}
