"""The segment game's `GameDisplay`."""

from encounters.games.segments.display.landmarks import landmarks
from encounters.games.segments.display.players import public_row, public_tracker
from encounters.games.segments.display.questions import retake, suggestions
from encounters.games.segments.display.rewards import rewards
from encounters.games.segments.display.roster import brief, columns, in_turn, legend, order, roster_row
from encounters.games.segments.display.rule_pages import rule_page
from encounters.games.segments.display.stat_block import bestiary_line, stat_block
from encounters.games.segments.display.state_json import battle_json, combatant_json
from encounters.games.segments.display.tracker import tracker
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
