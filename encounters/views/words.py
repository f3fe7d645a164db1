"""The game's terms, and small values, as words."""

import re
from datetime import datetime
from fractions import Fraction
from typing import Literal, NamedTuple

from encounters.dice.notation import face_text
from encounters.model.battle import Battle, Loss, Share
from encounters.model.combatant import Combatant, Condition
from encounters.model.events.rolls import Roll
from encounters.model.holdings import Holdings
from encounters.model.terms import COIN, Outcome, Segment, Side, Stance
from encounters.model.text import counted

Tone = Literal["plain", "dim", "head", "good", "bad", "warn"]


class Told(NamedTuple):
    """A line of narration, with the arithmetic behind it. A `turning` one changed the course of the battle."""

    text: str
    tone: Tone = "plain"
    working: str = ""
    turning: bool = False


_RATING_NAME = re.compile(r"\b[a-z]+ (?=[-+0-9]+\+[\[{])")
SEGMENT_NAMES: dict[Segment, str] = {
    "distant": "distant reaction",
    "magic": "magic",
    "missiles": "missiles",
    "close": "close reaction",
    "brawl": "close combat",
    "aftermath": "aftermath",
}
ATTACK_VERBS: dict[Segment, str] = {"magic": "casts at", "missiles": "shoots", "brawl": "strikes"}
OUTCOME_NAMES: dict[Outcome, str] = {
    "victory": "Victory",
    "defeat": "Defeat",
    "heroes_fled": "The heroes fled",
    "foes_fled": "The foes fled",
    "truce": "Truce",
}
OUTCOME_TONES: dict[Outcome, Tone] = {
    "victory": "good",
    "defeat": "bad",
    "heroes_fled": "warn",
    "foes_fled": "good",
    "truce": "warn",
}
STANCE_DEEDS: dict[Stance, str] = {
    "flee": "try to flee",
    "wait": "hesitate",
    "steal": "try to steal",
    "attack": "attack",
}
SIDE_NAMES: dict[Side, str] = {"hero": "heroes", "foe": "foes"}


def local(time: datetime) -> datetime:
    """A log's time on this machine's clock, unless it is too far off to convert."""
    return time.astimezone() if 1971 < time.year < 3000 else time


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def percent(chance: Fraction | float) -> str:
    """Rounding never makes the possible look impossible, nor the likely certain."""
    whole = round(chance * 100)
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def field_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)) or "none"


def roll_text(roll: Roll) -> str:
    """`brawl 4-2+3+[5]`: the rating, modifiers, preparation and the face."""
    extras = "".join(f"{extra:+}" for extra in (roll.modifier, roll.prepared) if extra)
    return f"{roll.rating} {roll.base}{extras}+{face_text(roll.face, roll.typed)}"


def versus(roll: Roll, against: Roll, result: int) -> str:
    return f"{roll_text(roll)} vs {roll_text(against)} = {signed(result)}"


def terse(working: str) -> str:
    """Arithmetic without the names of its ratings."""
    return _RATING_NAME.sub("", working)


def holdings_text(holdings: Holdings, sign: str = "") -> str:
    """`10 ¤, Rope ×2`. With `sign` "+", each part says whether it came or went."""
    parts = [f"{holdings.money:{sign},} {COIN}"] if holdings.money else []
    parts += [f"{holdings.supplies:{sign},} supplies"] if holdings.supplies else []
    for item, count in holdings.items.items():
        parts.append(("-" if count < 0 else sign) + item + (f" ×{abs(count)}" if abs(count) > 1 else ""))
    return ", ".join(parts) or "nothing"


def purse_text(holdings: Holdings) -> str:
    """Holdings with the money and supplies given even when there are none."""
    items = f", {holdings_text(Holdings(items=holdings.items))}" if holdings.items else ""
    return f"{holdings.money:,} {COIN}, {holdings.supplies:,} supplies{items}"


def loss_text(loss: Loss) -> str:
    return loss.text or holdings_text(loss.party + loss.loot)


def condition_text(condition: Condition) -> str:
    modifier = f" {condition.modifier:+}" if condition.modifier else ""
    return condition.name + modifier + (f" ({condition.rounds})" if condition.rounds else "")


def wounds_text(wounds: int) -> str:
    return counted(wounds, "mortal wound")


def pools_text(c: Combatant) -> str:
    pools = f"{c.agility}/{c.stats.agility} {c.endurance}/{c.stats.endurance}"
    wounds = f", {counted(c.wounds, 'wound')}" if c.wounds else ""
    return pools + wounds + (f", {c.status}" if c.status != "active" else "")


def share_text(share: Share) -> str:
    """`2 elite × 4 (3, +1 for tier)`, with the limit if one applied."""
    steps = [f"{share.base} for {share.forms} Forms" if share.forms > 1 else str(share.base)]
    steps += [f"{share.tiers:+} for tier"] * bool(share.tiers)
    if share.each != share.base + share.tiers:
        steps.append(f"at {'least' if share.each > share.base + share.tiers else 'most'} {share.each}")
    how = f" ({', '.join(steps)})" if steps != [str(share.each)] else ""
    return f"{share.count} {share.rank} × {share.each}{how}"


def shares_text(shares: tuple[Share, ...]) -> str:
    return " + ".join(map(share_text, shares))


def moment_text(battle: Battle) -> str:
    if battle.opening.downtime:
        return "Between battles"
    if battle.outcome:
        return OUTCOME_NAMES[battle.outcome]
    return f"Round {battle.round}, {SEGMENT_NAMES[battle.segment]}"


# Rows of cells, which the terminal lines up as a table.
Block = list[list[str]]


def party_line(battle: Battle) -> Told:
    """The party's money and supplies with the loot's, and the items that it brought."""
    loot = battle.loot
    held = battle.party + Holdings(loot.money, loot.supplies)
    return Told(f"Party{', with the loot' if loot.money or loot.supplies else ''}: {purse_text(held)}", "dim")
