"""The roster's rows, in initiative order: hit points, AC, and what else there is to say."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.display.combatants import Brief, Columns, Figure, Gauge, RosterOrder, RosterRow
from encounters.display.shared_parts import reserve_tags, shared_tags, status_tone
from encounters.display.text import Tag
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.display.stat_block import level_or_challenge
from encounters.games.fifth_edition.words import death_saves_text, standing_text, timed_text

_AC, _INITIATIVE = Figure("AC", width=2), Figure("Init", width=4, tone="dim")


def gauges(c: Creature) -> tuple[Gauge, ...]:
    return (Gauge("HP", c.hp, c.stats.hp),)


def figures(c: Creature) -> tuple[Figure, ...]:
    ac = Figure(_AC.name, str(c.stats.ac), words=f"AC {c.stats.ac}", width=_AC.width)
    if c.initiative is None:
        return ac, _INITIATIVE
    return ac, replace(_INITIATIVE, value=str(c.initiative), words=f"initiative {c.initiative}")


def _tags(battle: FifthBattle, c: Creature) -> list[Tag]:
    """The most pressing comes first."""
    tags: list[Tag] = []
    if c.dying:
        tags.append((f"dying {death_saves_text(c.vitals)}", "bad"))
    elif c.status != "active":
        tags.append((standing_text(c.vitals), status_tone(c)))
    if c.hidden:
        tags.append(("hidden", "warn"))
    if c.status == "dead":
        return tags
    if c.temp:
        tags.append((f"{c.temp} temp", "good"))
    tags += shared_tags(c, lambda condition: timed_text(condition, battle))
    if c.resisting:
        tags.append(("resisting", "warn"))
    if c.ally:
        tags.append(("ally", "dim"))
    return tags


def columns(combatants: Sequence[Creature]) -> Columns:
    most = max([c.stats.hp for c in combatants], default=0)
    return Columns((Gauge("HP", most, most),), (_AC, _INITIATIVE))


def order(battle: FifthBattle) -> RosterOrder:
    """Those with no initiative come last, under a line."""
    # When everyone has a seat and nobody was removed, the seats are the order, at no cost.
    if len(battle.seats) == len(battle.heroes) + len(battle.foes) == len(battle.combatants):
        return RosterOrder(battle.seats, divider=len(battle.seats))
    ranked = [c.id for c in battle.order]
    others = [c.id for c in battle.roster if c.initiative is None]
    return RosterOrder((*ranked, *others), divider=len(ranked) or len(battle.heroes))


def in_turn(battle: FifthBattle) -> int | None:
    return c.id if (c := battle.in_turn) else None


def roster_row(battle: FifthBattle, c: Creature) -> RosterRow:
    out = c.status != "active" or c.hidden
    mark = "◀" if c.id == battle.turn else ""
    # Reversed, since a legendary counter matters most, and counters are the last of its reserves.
    extras = tuple(reversed(reserve_tags(c)))
    return RosterRow(c.label, c.name, c.side, out, mark, gauges(c), figures(c), tuple(_tags(battle, c)), extras)


def legend() -> tuple[str, str]:
    return "◀ ✓ ✗", "In the roster: whose turn it is; death saves made and failed"


def brief(battle: FifthBattle, c: Creature) -> Brief:
    remarks = [level_or_challenge(c), f"AC {c.stats.ac}", *(text for text, _ in _tags(battle, c))]
    return Brief(c.name, f"{c.hp}/{c.stats.hp}", ", ".join(dict.fromkeys(filter(None, remarks))))
