"""What the party found, bought, shared out, used up and lost. None of it is a secret."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from encounters.model.battle import Battle, Loss
from encounters.model.errors import listed
from encounters.model.events import Event, Gained, Handed, Lost, Used, UsedUp
from encounters.model.holdings import NOTHING, Holdings
from encounters.session.format import Step
from encounters.view_models.formatting import (
    NarrationLine,
    holdings_text,
    loss_text,
    losses_line,
    owner_text,
    party_line,
    whose_loss_text,
)
from encounters.views.gm.state import xp_by_hand

_DEALINGS = frozenset((Gained, Lost, Handed, UsedUp))


def has_dealings(events: Sequence[Event]) -> bool:
    return not _DEALINGS.isdisjoint(map(type, events))


def _paid(events: Sequence[Event]) -> list[Loss]:
    """What a step gave in exchange for something, if it is a trade. The price of a defeat is never that."""
    if Gained not in map(type, events):
        return []
    return [event.loss for event in events if type(event) is Lost and not event.loss.forfeit]


def _trade_text(events: Sequence[Event], battle: Battle) -> str:
    coinage = battle.opening.coinage
    gains = [event for event in events if type(event) is Gained]
    goods = sum((gain.goods for gain in gains), NOTHING)
    got = holdings_text(goods, coinage)
    gave = "; ".join(loss_text(loss, coinage) for loss in _paid(events))
    got_only_money = not goods.supplies and all(map(coinage.coin, goods.items))
    verb, terms = ("sold", f"{gave} for {got}") if got_only_money else ("bought", f"{got} for {gave}")
    hero = gains[0].hero
    return f"{verb.capitalize()} {terms}" if hero is None else f"{owner_text(battle, hero)} {verb} {terms}"


def _handover_text(handed: Sequence[Handed], battle: Battle) -> str:
    takers = listed((owner_text(battle, event.taker) for event in handed), "and")
    text = f"{takers} took {holdings_text(handed[0].goods, battle.opening.coinage)}"
    if len(handed) > 1:
        return f"{text} each"
    return text if handed[0].giver is None else f"{text} from {owner_text(battle, handed[0].giver)}"


def dealings(events: Sequence[Event], battle: Battle) -> Iterator[NarrationLine]:
    """What one step bought, sold, handed over or used up."""
    if _paid(events):
        yield NarrationLine(_trade_text(events, battle))
    if handed := [event for event in events if type(event) is Handed]:
        yield NarrationLine(_handover_text(handed, battle))
    named = any(isinstance(event, Used) and event.told == "name" for event in events)
    for event in events:
        if type(event) is UsedUp and named and battle.combatants[event.who].of_party:
            yield NarrationLine(f"{battle.combatants[event.who].name} used up {event.item}")


def gains_and_losses(events: Sequence[Event], battle: Battle) -> Iterator[NarrationLine]:
    """What one step between battles gave or took, with nothing in return."""
    if _paid(events):
        return
    for event in events:
        if type(event) is Gained:
            yield NarrationLine(f"Gained {holdings_text(event.goods, battle.opening.coinage)}", "good")
        elif type(event) is Lost:
            yield NarrationLine(f"Lost {whose_loss_text(event.loss, battle)}", "warn")


def _taken_from_loot(event: Event) -> Holdings:
    if type(event) is Handed:
        return event.loot
    if type(event) is UsedUp and event.source == "loot":
        return Holdings(items={event.item: 1})
    return NOTHING


def goods_lines(steps: Sequence[Step], end: Battle) -> Iterator[NarrationLine]:
    """All that a battle's `steps` found, and then what became of the party's goods."""
    # What was found is the loot that is left, plus all that has gone out of it.
    found = sum((loss.loot for loss in end.losses), end.loot)
    losses, deals = list(end.losses), Counter[str]()
    for events in (step.events for step in steps if has_dealings(step.events)):
        found = sum(map(_taken_from_loot, events), found)
        deals.update(line.text for line in dealings(events, end))
        # A price is told with its purchase, and not as a loss.
        for loss in _paid(events):
            losses.remove(loss)
    if found:
        yield NarrationLine(f"Loot: {holdings_text(found, end.opening.coinage)}", "good")
    for text, times in deals.items():
        yield NarrationLine(text if times == 1 else f"{text} ({times} times)")
    if losses:
        yield losses_line(losses, end)


def open_spoils(steps: Sequence[Step], end: Battle) -> Iterator[NarrationLine]:
    """A battle's rewards for the players, who are not told how the XP was reached."""
    alike: defaultdict[int, list[str]] = defaultdict(list)
    for award in end.awards:
        alike[award.xp].append(end.combatants[award.who].name)
    for xp, names in alike.items():
        yield NarrationLine(f"{listed(names, 'and', 8)}: {xp:,} XP{' each' if names[1:] else ''}")
    yield from xp_by_hand(end)
    yield from goods_lines(steps, end)
    yield party_line(end)
