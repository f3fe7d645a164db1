"""Rolling dice notation, for an amount or for its own sake."""

from encounters.dice.notation import Notation
from encounters.model.combatant import Combatant
from encounters.model.events import Rolled
from encounters.rules.play import Play


def roll_dice(play: Play, notation: Notation, label: str | None) -> None:
    total, working = notation.roll(play.dice, "the roll")
    play.record(Rolled(notation.text, working, total, label or ""))


def roll_amount(
    play: Play, amount: Notation, why: str, owner: Combatant | None = None, roller: Combatant | None = None
) -> int:
    """An amount, never under 0. Its roll is recorded if it has dice."""
    if len(amount.tokens) == 1 and isinstance(amount.tokens[0], int):
        return amount.tokens[0]
    total, working = amount.roll(play.dice, why, owner, roller)
    if amount.has_dice:
        play.record(Rolled(amount.text, working, total, why))
    return max(0, total)
