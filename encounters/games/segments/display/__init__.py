"""The segment game's `GameDisplay`."""

from encounters.games.segments.display.combatants import (
    battle_json,
    bestiary_line,
    brief,
    columns,
    combatant_json,
    in_turn,
    legend,
    order,
    roster_row,
    stat_block,
)
from encounters.games.segments.display.players import public_row, public_tracker
from encounters.games.segments.display.progress import landmarks, retake, rewards, rule_page, suggestions, tracker
from encounters.games.segments.words import ability_terms

__all__ = [
    "ability_terms",
    "battle_json",
    "bestiary_line",
    "brief",
    "columns",
    "combatant_json",
    "in_turn",
    "landmarks",
    "legend",
    "order",
    "public_row",
    "public_tracker",
    "retake",
    "rewards",
    "roster_row",
    "rule_page",
    "stat_block",
    "suggestions",
    "tracker",
]
