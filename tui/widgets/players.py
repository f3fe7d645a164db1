"""The players' roster and story. They draw only from the players' projection."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from encounters.view_models.combatants import PublicRow
from encounters.view_models.formatting import NarrationLine
from encounters.views.players.view import PlayersView
from tui.text.lines import BLANK, Line, cells, cut_name, fit, padded, wrapped
from tui.text.paragraphs import digits_of, gauge_line, narration_lines
from tui.widgets.lines_view import LinesView

_NARROWEST_COLUMN = 20


def _name(c: PublicRow, width: int) -> Line:
    return ((padded(cut_name(c.name, width), width + 1), c.side if c.status == "active" else "dim"),)


def _terms(c: PublicRow) -> Line:
    terms = (*c.conditions, *c.remarks)
    return ((f" {', '.join(terms)}", "warn"),) if terms else ()


def _hero_line(c: PublicRow, name_width: int, gauges: Sequence[tuple[int, int]]) -> Line:
    line = _name(c, name_width)
    for gauge, (digits, length) in zip(c.gauges, gauges, strict=True):
        line += (*gauge_line(gauge, digits, length), (" ", ""))
    state = [(figure.value + figure.mark, figure.tone) for figure in c.figures if figure.value]
    if c.status != "active":
        state.append((c.word, c.tone))
    state += [(remark, c.tone) for remark in c.remarks]
    return (*line, *((f"{text} ", tone) for text, tone in state), (", ".join(c.conditions), "warn"))


def _party(view: PlayersView, name_width: int, width: int) -> list[Line]:
    """Those whose numbers are shown, under the titles of their columns."""
    gauges = [(digits_of(gauge), max(4, min(10, width // 8))) for gauge in view.columns.gauges]
    titles = " " * (name_width + 1)
    for gauge, (digits, length) in zip(view.columns.gauges, gauges, strict=True):
        titles += padded(f"{gauge.name} ", digits + length + 2)
    titles += " ".join(f"{figure.mark} {figure.name}".strip() for figure in view.columns.figures)
    heroes = wrapped([_hero_line(c, name_width, gauges) for c in view.combatants if c.gauges], width, 2)
    return [((titles, "dim"),), *heroes] if heroes else []


def public_roster(view: PlayersView, width: int, height: int) -> list[Line]:
    name_width = min(max((cells(c.name) for c in view.combatants), default=0), width // 3)
    lines = _party(view, name_width, width)
    others = [c for c in view.combatants if not c.gauges]
    # Nobody scrolls the players' screen, so a crowd goes into columns.
    wanted = ceil(len(others) / max(1, height - len(lines) - 2))
    across = max(1, min(width // _NARROWEST_COLUMN, wanted))
    column = width // across
    name_width = min(name_width, column - 8)
    for side, rows in groupby(others, lambda c: c.side):
        if side == "foe":
            lines.append((("╌" * width, "border"),))
        entries = [fit((*_name(c, name_width), (c.word, c.tone), *_terms(c)), column) for c in rows]
        lines += [sum(entries[i : i + across], BLANK) for i in range(0, len(entries), across)]
    return lines


class PublicStory(LinesView[Sequence[NarrationLine]]):
    """The last lines of the dice log."""

    def draw(self, story: Sequence[NarrationLine], width: int, height: int) -> list[Line]:
        self.title = (("Dice log", "title"),)
        return narration_lines(story, width)[-height:]
