"""The roster's rows: two pools, mortal wounds, and what else there is to say."""

from collections.abc import Sequence

from encounters.display.combatants import Brief, Columns, Figure, Gauge, RosterOrder, RosterRow
from encounters.display.formatting import percent
from encounters.display.shared_parts import reserve_tags, shared_tags, status_tone
from encounters.display.text import Tag, Tone
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.odds.exact import death_odds
from encounters.games.segments.terms import REACTION_RATINGS
from encounters.model.text import counted

_NO_WOUNDS = Figure("Wounds", mark="†")
_RATINGS_OF = {
    "magic": ("magic", "resistance"),
    "missiles": ("missile", "evasion", "armor"),
    "brawl": ("brawl", "armor"),
}


def _pools(agility: tuple[int, int], endurance: tuple[int, int]) -> tuple[Gauge, ...]:
    return Gauge("Agility", *agility, vital=False), Gauge("Endurance", *endurance)


def gauges(c: Fighter) -> tuple[Gauge, ...]:
    return _pools((c.agility, c.stats.agility), (c.endurance, c.stats.endurance))


def figures(c: Fighter) -> tuple[Figure, ...]:
    if not c.wounds:
        return (_NO_WOUNDS,)
    tone: Tone = "bad" if c.side == "hero" else "dim"
    return (Figure(_NO_WOUNDS.name, str(c.wounds), _NO_WOUNDS.mark, tone, counted(c.wounds, "wound")),)


def _tags(battle: SegmentBattle, c: Fighter) -> list[Tag]:
    """The most pressing comes first."""
    tags: list[Tag] = []
    if c.status != "active":
        tags.append((c.status, status_tone(c)))
    if c.side == "hero" and c.wounds and c.status != "dead":
        odds = death_odds(c, battle.opening.rules.die)
        tags.append(("dying" if odds is None else f"{percent(odds)} to die", "bad"))
    if c.hidden:
        tags.append(("hidden", "warn"))
    if (forms := c.form + len(c.later_forms)) > 1:
        tags.append((f"Form {c.form}/{forms}", "plain"))
    tags += shared_tags(c)
    if c.prepared:
        tags.append((f"prepared {c.prepared:+}", "good"))
    if c.ally:
        tags.append(("ally", "dim"))
    if c.robbed:
        tags.append(("robbed", "dim"))
    return tags


def _ratings_in_play(battle: SegmentBattle, c: Fighter) -> list[Tag]:
    """The ratings that this segment uses, less any that it lacks."""
    if battle.over or c.status != "active":
        return []
    tags: list[Tag] = []
    for name in _RATINGS_OF.get(battle.segment) or REACTION_RATINGS[c.side]:
        value = getattr(c.stats, name)
        if value is not None and not (name == "armor" and value == 0):
            tags.append((f"{name} {value}", "dim"))
    return tags


def columns(combatants: Sequence[Fighter]) -> Columns:
    agility = max([c.stats.agility for c in combatants], default=0)
    endurance = max([c.stats.endurance for c in combatants], default=0)
    return Columns(_pools((agility, agility), (endurance, endurance)), (_NO_WOUNDS,))


def order(battle: SegmentBattle) -> RosterOrder:
    return RosterOrder(battle.heroes + battle.foes, divider=len(battle.heroes))


def in_turn(battle: SegmentBattle) -> int | None:
    """Nobody has a turn of their own."""
    return None


def roster_row(battle: SegmentBattle, c: Fighter) -> RosterRow:
    out = c.status != "active" or c.hidden
    mark = "✓" if battle.has_attacked(c.id) else ""
    extras = (*reserve_tags(c), *_ratings_in_play(battle, c)) if c.in_reach else ()
    return RosterRow(c.label, c.name, c.side, out, mark, gauges(c), figures(c), tuple(_tags(battle, c)), extras)


def legend() -> tuple[str, str]:
    return "✓ †", "In the roster: has attacked in this visit; mortal wounds"


def brief(battle: SegmentBattle, c: Fighter) -> Brief:
    remarks = [text for text, _ in _tags(battle, c)]
    if c.stats.rank != "normal":
        remarks.insert(0, c.stats.rank)
    if c.xp:
        remarks.append(f"{c.xp} XP")
    return Brief(c.name, " ".join(gauge.text for gauge in gauges(c)), ", ".join(remarks))
