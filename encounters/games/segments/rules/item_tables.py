"""A foe's item table: drops, and Steal."""

from collections.abc import Iterator

from encounters.dice.source import Request
from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events.spoils import Dropped, Robbed
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.challenges import set_to_work
from encounters.games.segments.rules.reactions import use_visit
from encounters.games.segments.rules.xp import downed
from encounters.model.errors import Refused
from encounters.model.holdings import NOTHING, Holdings
from encounters.rules.holdings import roll_entry
from encounters.rules.objections import unless_active, unless_foe, unless_hero

ITEM_DIE = 4


def _entry(play: SegmentPlay, foe: Fighter, face: int) -> Holdings:
    if face > len(foe.stats.items):
        return NOTHING
    return roll_entry(play, foe.stats.items[face - 1], foe)


def drops_due(foe: Fighter) -> int:
    """How many d4 are still to be rolled on a foe's table."""
    if not (downed(foe) and foe.stats.items) or foe.dropped:
        return 0
    return 2 if foe.stats.rank == "elite" else 1


def roll_drops(play: SegmentPlay) -> Iterator[Dropped]:
    for foe in play.battle.side("foe"):
        for _ in range(drops_due(foe)):
            face = play.dice.roll(Request(ITEM_DIE, "drop", foe))
            typed = play.dice.typed
            yield Dropped(foe.id, face, _entry(play, foe, face), typed)


def steal(play: SegmentPlay, who: int, target: int) -> None:
    if not play.one(who, lambda c: unless_hero(c) or unless_active(c)).stats.thief:
        raise Refused(f"{play.battle.combatants[who].name} is no thief; pick one, or set thief to yes")
    foe = play.one(target, lambda c: unless_foe(c) or unless_active(c))
    if not foe.stats.items:
        raise Refused(f"{foe.name} has no item table; pick another foe, or use give")
    if foe.robbed:
        raise Refused(f"{foe.name} has been robbed already; pick another foe")
    thief = set_to_work(play, who)
    play.reveal(foe)
    use_visit(play)
    face = play.dice.roll(Request(ITEM_DIE, "steal", thief, thief))
    typed = play.dice.typed
    found = _entry(play, foe, face)
    play.record(Robbed(who, target, face, found, bool(found), typed))
