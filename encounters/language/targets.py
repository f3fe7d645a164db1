"""Whom a command is for when it is begun with its key, and the letters picked do not say it all."""

from collections.abc import Sequence

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant


def is_group(pick: str) -> bool:
    return pick in ("heroes", "foes") or "-" in pick


def picked_or_cursor(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    return [",".join(picks or [cursor.label])]


def picked_or_hidden(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    lurking = battle.lurking
    return picked_or_cursor(battle, picks, lurking[0] if lurking and not cursor.hidden else cursor)


def actors_and_target(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    """The last of several letters is the target. One letter alone is the target of the row under the cursor."""
    if len(picks) > 1:
        return [",".join(picks[:-1]), picks[-1]]
    return list(picks) if picks and is_group(picks[0]) else [cursor.label, *picks]


def attackers_and_target(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    """As `actors_and_target`, but one letter of the cursor's own side is the attacker."""
    if len(picks) == 1 and any(c.label == picks[0] for c in battle.side(cursor.side)):
        return list(picks)
    return actors_and_target(battle, picks, cursor)
