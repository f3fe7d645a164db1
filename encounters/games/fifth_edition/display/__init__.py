"""The fifth-edition game's `GameDisplay`."""

from encounters.games.fifth_edition.display.landmarks import landmarks
from encounters.games.fifth_edition.display.players import public_row, public_tracker
from encounters.games.fifth_edition.display.questions import retake, suggestions
from encounters.games.fifth_edition.display.rewards import rewards
from encounters.games.fifth_edition.display.roster import brief, columns, in_turn, legend, order, roster_row
from encounters.games.fifth_edition.display.rule_pages import rule_page
from encounters.games.fifth_edition.display.stat_block import bestiary_line, stat_block
from encounters.games.fifth_edition.display.state_json import battle_json, combatant_json
from encounters.games.fifth_edition.display.tracker import tracker
from encounters.games.fifth_edition.words import ability_terms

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
