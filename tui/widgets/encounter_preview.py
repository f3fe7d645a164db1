"""What the home screen shows of the selected row: a battle or an encounter in brief, or a few words."""

from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from encounters.display.odds import Forecast
from encounters.display.text import Tag
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.text import split_number
from encounters.views.gm.narration import moment_text
from encounters.views.gm.spoils import spoils
from tui.text.lines import BLANK, Line, cells, clipped, line_cells, table, wrap
from tui.text.paragraphs import brief_line, narration_lines
from tui.widgets.lines_view import LinesView

_LONGEST_VERDICT = 68


class PreviewData(NamedTuple):
    """`words`, if there are any, are shown in place of the battle."""

    title: str = ""
    words: Tag | None = None
    battle: Battle | None = None
    begun: bool = False
    forecast: Forecast | None = None


def _cast(battle: Battle, width: int) -> list[Line]:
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
    """It takes as many lines while it is awaited, so that nothing below it moves."""
    words = (forecast.headline, forecast.tone) if forecast else ("Playing it out…", "dim")
    return [*wrap((words,), width), BLANK][: 1 if width >= _LONGEST_VERDICT else 2]


class EncounterPreview(LinesView[PreviewData]):
    def draw(self, data: PreviewData, width: int, height: int) -> list[Line]:
        self.title = ((data.title, "title"),) if data.title else ()
        if data.words:
            return list(wrap((data.words,), width))
        if not (battle := data.battle):
            return []
        lines: list[Line] = [((moment_text(battle), "title"),), BLANK] if data.begun else []
        if battle.over:
            lines += [*narration_lines(spoils(battle), width), BLANK]
        elif battle.heroes and battle.foes:
            lines += [*_verdict(data.forecast, width), BLANK]
        if battle.opening.notes:
            lines += [*clipped(wrap(((battle.opening.notes, "dim"),), width), max(2, height // 6)), BLANK]
        lines += _cast(battle, width)
        for figures in data.forecast.tables if data.forecast else ():
            rows: list[Line] = [((row, ""),) for row in table(figures)]
            if len(lines) + len(rows) < height and max(map(line_cells, rows)) <= width:
                lines += [BLANK, *rows]
        return clipped(lines, height)
