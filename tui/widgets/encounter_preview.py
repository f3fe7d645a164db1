"""A battle or an encounter in brief, or a few words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.text import split_number
from encounters.view_models.combatants import StatSheet
from encounters.view_models.formatting import Tag
from encounters.view_models.odds import Forecast
from encounters.views.gm.narration import moment_text
from encounters.views.gm.state import spoils
from tui.text.lines import BLANK, Line, cells, clipped, cut, table, wrap, wrapped
from tui.text.paragraphs import brief_line, narration_lines, stat_lines
from tui.widgets.lines_view import LinesView

_LONGEST_VERDICT = 68
# On fewer battles than this, a verdict may yet change.
_STEADY = 1_000


class PreviewData(NamedTuple):
    """`words`, if there are any, are shown in place of the battle.

    `forecasts` are of the battle and of its variants, by name. A `block` is shown in place of the roster.
    """

    title: str = ""
    words: Tag | None = None
    battle: Battle | None = None
    begun: bool = False
    forecasts: tuple[tuple[str, Forecast | None], ...] = (("", None),)
    block: StatSheet | None = None


def _roster(battle: Battle, width: int) -> list[Line]:
    """The roster, with a run of like combatants on one line."""
    display = game_of(battle).display

    def likeness(c: Combatant) -> object:
        return c.side, replace(display.brief(battle, c), name=split_number(c.name)[0])

    rows = []
    for _, run in groupby(battle.roster, likeness):
        first, *others = run
        name = f"{split_number(first.name)[0]} ×{len(others) + 1}" if others else first.name
        rows.append((first.side, replace(display.brief(battle, first), name=name)))
    name_width = min(width // 2, max((cells(brief.name) for _, brief in rows), default=0)) + 1
    numbers_width = max((cells(brief.numbers) for _, brief in rows), default=0) + 1
    return [brief_line(brief, name_width, numbers_width, side) for side, brief in rows]


def _verdict(forecast: Forecast | None, width: int) -> list[Line]:
    """It takes the same number of lines whatever it says, so that the figures below it hold still."""
    words = (forecast.headline, forecast.tone) if forecast else ("Playing it out…", "dim")
    return [*wrap((words,), width), BLANK][: 1 if width >= _LONGEST_VERDICT else 2]


def _plain(rows: Sequence[str]) -> list[Line]:
    return [((row, ""),) for row in rows]


def _figures(forecasts: Sequence[tuple[str, Forecast | None]], width: int) -> list[Line]:
    (_, now), *others = forecasts
    if not now:
        return []
    if not now.figures:
        verdicts = [((f"{name}: ", "dim"), (other.headline, other.tone)) for name, other in others if other]
        lines = wrapped(verdicts, width, 2)
        for table_rows in map(table, now.tables):
            if all(cells(row) <= width for row in table_rows):
                lines += [BLANK, *_plain(table_rows)]
        return lines
    columns = [dict(forecast.figures) if forecast else {} for _, forecast in forecasts]
    rows = [["", *(name for name, _ in forecasts)] if others else [""]]
    for name, _ in now.figures if others else now.figures[1:]:
        rows.append([name, *(cut(column.get(name, "…"), 11) for column in columns)])
    heading, *body = table(rows)
    return [((heading, "dim"),), *_plain(body)]


class EncounterPreview(LinesView[PreviewData]):
    def draw(self, data: PreviewData, width: int, height: int) -> list[Line]:
        self.title = ((data.title, "title"),) if data.title else ()
        early = any(forecast and forecast.battles < _STEADY for _, forecast in data.forecasts)
        self.note = (("still counting…", "dim"),) if early else ()
        if data.words:
            return list(wrap((data.words,), width))
        if not (battle := data.battle):
            return []
        # The spoils begin with the outcome.
        headed = data.begun and (battle.opening.downtime or not battle.outcome)
        lines: list[Line] = [((moment_text(battle), "title"),), BLANK] if headed else []
        if battle.over:
            lines += [*narration_lines(spoils(battle), width), BLANK]
        elif battle.any_active("hero") and battle.any_active("foe"):
            lines += [*_verdict(data.forecasts[0][1], width), *_figures(data.forecasts, width), BLANK]
        elif battle.foes:
            lines += [*wrap((("With no hero fit to fight, there is no forecast.", "dim"),), width), BLANK]
        if data.block:
            return clipped([*lines, ((data.block.heading, "head"),), *stat_lines(data.block, width)], height)
        if battle.opening.notes:
            lines += [*clipped(wrap(((battle.opening.notes, "dim"),), width), max(2, height // 6)), BLANK]
        return clipped([*lines, *_roster(battle, width)], height)
