"""Small values as words."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from fractions import Fraction
from typing import Literal, NamedTuple

from encounters.model.abilities import Ability, Condition, Cost, Reserve
from encounters.model.battle import Battle, Loss
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.holdings import Coinage, Holdings
from encounters.model.terms import Outcome, Side

Tone = Literal["plain", "dim", "head", "good", "bad", "warn"]
Tag = tuple[str, Tone]
# Rows of cells, which the terminal lines up.
Table = list[list[str]]
# From the id of an action, such as `next`, to its key in words.
KeyNames = Callable[[str], str]


class NarrationLine(NamedTuple):
    """A line of narration, with the arithmetic behind it. A `turning` one changed the course of the battle.

    Where the `working` does not fit, `brief` is the same with fewer words.
    """

    text: str
    tone: Tone = "plain"
    working: str = ""
    turning: bool = False
    brief: str = ""


# How many parts of a preview are put in words.
MOST_PARTS = 12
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
SIDE_NAMES: dict[Side, str] = {"hero": "heroes", "foe": "foes"}
# A condition is a state that one is in, such as prone or on fire, or else a thing that one has, such as half cover.
_STATE = re.compile(
    r"(?i)(on|in|under|off|out|at) .*|.*(ed|ing|ous|ble|ful|less|ish|[^t]y|\b(prone|asleep|blind|deaf|mute|slow|weak|"
    r"sick|drunk|lame|numb|wet|hot|cold|afraid|ablaze|alert|bound|held|stuck|frozen|hidden|shaken|broken|silent|"
    r"dead|down|large|small|tiny|immune|resistant|mad|lit|airborne|ethereal))( (by|to|with|in|on) .*)?"
)


def local(time: datetime) -> datetime:
    """A log's time on this machine's clock, unless it is too far off to convert."""
    return time.astimezone() if 1971 < time.year < 3000 else time


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def percent(chance: Fraction | float) -> str:
    """Rounding never makes the possible look impossible, nor the likely certain."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


def field_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "none"
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return text or "none"


def holdings_text(holdings: Holdings, coinage: Coinage, sign: str = "") -> str:
    """`10 ¤, Rope ×2`. With `sign` "+", each part says whether it came or went."""
    parts = [f"{holdings.money:{sign},} {coinage.sign}"] if holdings.money else []
    parts += [f"{count:{sign},} {item}" for item, count in holdings.items.items() if coinage.coin(item)]
    parts += [f"{holdings.supplies:{sign},} supplies"] if holdings.supplies else []
    for item, count in holdings.items.items():
        if not coinage.coin(item):
            times = f" ×{abs(count)}" if abs(count) > 1 else ""
            parts.append(f"{'-' if count < 0 else sign}{item}{times}")
    return ", ".join(parts) or "nothing"


def purse_text(holdings: Holdings, coinage: Coinage) -> str:
    """Holdings with the money and supplies given even when there are none."""
    parts = [f"{holdings.money:,} {coinage.sign}"]
    if coinage.supplies:
        parts.append(f"{holdings.supplies:,} supplies")
    if holdings.items:
        parts.append(holdings_text(Holdings(items=holdings.items), coinage))
    return ", ".join(parts)


def loss_text(loss: Loss, coinage: Coinage) -> str:
    return loss.text or holdings_text(loss.goods, coinage)


def owner_text(battle: Battle, hero: int | None) -> str:
    return "The party" if hero is None else battle.combatants[hero].name


def whose_loss_text(loss: Loss, battle: Battle) -> str:
    """A loss, with its owner if it was a hero's."""
    text = loss_text(loss, battle.opening.coinage)
    return text if loss.hero is None else f"{owner_text(battle, loss.hero)}'s {text}"


def losses_line(losses: Sequence[Loss], battle: Battle) -> NarrationLine:
    return NarrationLine(f"Lost: {'; '.join(whose_loss_text(loss, battle) for loss in losses)}", "bad")


def _amounts(source: Ability | Condition) -> list[str]:
    texts = [f"{source.damage} damage"] if source.damage else []
    if source.heal:
        texts.append(f"heals {source.heal}")
    return texts


def cure_terms(ability: Ability) -> list[str]:
    return [f"cures {listed(ability.cure, 'and')}"] if ability.cure else []


def condition_text(condition: Condition, more: Sequence[str] = ()) -> str:
    """`poisoned -1 (3, 1d4 damage)`, with any `more` terms of its game's."""
    terms = [str(condition.rounds)] if condition.rounds else []
    terms += _amounts(condition)
    terms += more
    if condition.lasting:
        terms.append("lasting")
    if condition.secret:
        terms.append("secret")
    text = f"{condition.name} {condition.modifier_text}".rstrip()
    return f"{text} ({', '.join(terms)})" if terms else text


def bearing_text(name: str, text: str = "", when: str = "") -> str:
    """`is no longer prone`, or `no longer has exhaustion`, for a condition's name and perhaps its full `text`."""
    verb = f"is {when}" if _STATE.fullmatch(name) else f"{when} has"
    return f"{verb.strip()} {text or name}"


def effects(ability: Ability) -> list[str]:
    """What an ability does to whomever it reaches."""
    return [*_amounts(ability), *cure_terms(ability), *map(condition_text, ability.conditions)]


def reserve_text(c: Combatant, reserve: Reserve) -> str:
    """`2/3`, or `0/1 a round`."""
    allowance = reserve.allowance
    left = f"{c.left(reserve)}/{allowance.most}"
    if not allowance.renews:
        return left
    if allowance.on_face:
        return f"{left}, {allowance.renews} {allowance.on_face}"
    return f"{left} a short rest" if allowance.renews == "short" else f"{left} a {allowance.renews}"


def price_text(c: Combatant, ability: Ability) -> str:
    """What is left of an ability's uses, and its cost. A cost of one from a counter of its own name reads as uses."""
    parts = [reserve_text(c, Reserve(ability.name, ability.uses))] if ability.uses else []
    if ability.cost == Cost(1, ability.name):
        parts += [reserve_text(c, counter) for counter in c.block.counters if counter.name == ability.name]
    elif ability.cost:
        parts.append(f"{ability.cost.amount} {ability.cost.counter}")
    return ", ".join(parts)


def party_line(battle: Battle) -> NarrationLine:
    """All that the party would leave with."""
    held = purse_text(battle.party + battle.loot, battle.opening.coinage)
    return NarrationLine(f"Party{', with the loot' if battle.loot else ''}: {held}", "dim")


def parts_text(parts: Sequence[str], total: int = 0) -> str:
    """The parts of a preview, of which there may be a `total` more than were put in words."""
    more = max(total, len(parts)) - MOST_PARTS
    return " · ".join(parts[:MOST_PARTS]) + (f" · and {more} more" if more > 0 else "")
