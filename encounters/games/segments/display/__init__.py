"""The segment game's `GameDisplay`."""

from encounters.games.segments.display.forecast import forecast, forecast_json
from encounters.games.segments.display.landmarks import landmarks
from encounters.games.segments.display.players import public_row, public_tracker
from encounters.games.segments.display.questions import question_after, question_before_next, retake, suggestions
from encounters.games.segments.display.roster import brief, columns, in_turn, legend, order, roster_row
from encounters.games.segments.display.rule_pages import rule_page
from encounters.games.segments.display.spoils import spoils
from encounters.games.segments.display.stat_block import bestiary_line, sample_stats, stat_block
from encounters.games.segments.display.state_json import battle_json, combatant_json
from encounters.games.segments.display.tracker import tracker
from encounters.views.words import moment_text as moment

__all__ = [
    "battle_json",
    "bestiary_line",
    "brief",
    "columns",
    "combatant_json",
    "forecast",
    "forecast_json",
    "in_turn",
    "landmarks",
    "legend",
    "moment",
    "order",
    "public_row",
    "public_tracker",
    "question_after",
    "question_before_next",
    "retake",
    "roster_row",
    "rule_page",
    "sample_stats",
    "spoils",
    "stat_block",
    "suggestions",
    "tracker",
]
