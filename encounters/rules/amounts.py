"""Rolling dice notation, for its own sake, or for an amount such as healing."""

from encounters.dice.notation import Notation, face_text
from encounters.model.combatant import Combatant
from encounters.model.events import Rolled
from encounters.rules.objections import within_reach
from encounters.rules.play import Play, Who


def roll_dice(play: Play, notation: Notation, label: str | None) -> None:
    total, working = notation.roll(play.dice, "the roll")
    play.record(Rolled(notation.text, working, total, label or ""))


def roll_whole(play: Play, amount: Notation, why: str, roller: Combatant, kind: str = "") -> tuple[int, str]:
    """The total and its working, for a roll of which a player may announce only the total."""
    asked = amount.has_dice and roller.of_party
    said = play.dice.total(f"{amount.text} {kind}".strip(), why, roller) if asked else None
    if said and said.total is not None:
        return max(0, said.total), face_text(said.total, typed=True)
    return amount.roll(play.dice, why, roller, None if said else roller)


def roll_amount(
    play: Play,
    amount: Notation,
    why: str,
    owner: Combatant | None = None,
    roller: Combatant | None = None,
    whole: bool = False,
) -> int:
    """An amount, never under 0. Its roll is recorded if it has dice. A player may announce a `whole` one."""
    if len(amount.tokens) == 1 and isinstance(amount.tokens[0], int):
        return amount.tokens[0]
    if whole and roller:
        total, working = roll_whole(play, amount, why, roller)
    else:
        total, working = amount.roll(play.dice, why, owner, roller)
    if amount.has_dice:
        play.record(Rolled(amount.text, working, total, why))
    return max(0, total)


def heal(play: Play, who: Who, amount: Notation) -> None:
    targets = within_reach(play, who)
    healing = roll_amount(play, amount, "healing")
    for target in targets:
        play.rules.mend(play, target.id, healing)
