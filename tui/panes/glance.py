"""A battle or an encounter at a glance, for the home screen."""

from itertools import groupby

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.text import split_number
from encounters.odds.forecast import Tally
from encounters.views.forecast import forecast_blocks, headline
from encounters.views.spoils import spoils
from encounters.views.state import remarks
from encounters.views.words import moment_text
from tui.lines import BLANK, Line, cells, clipped, cut, line_cells, padded, table, wrap
from tui.panes.frames import told_lines

_TONES = {"easy": "good", "fair": "head", "hard": "warn"}


def _cast(battle: Battle, width: int) -> list[Line]:
    """The roster, with a run of like combatants on one line."""

    def likeness(c: Combatant) -> tuple[str, str, str, str]:
        rank = [c.stats.rank] * (c.stats.rank != "normal")
        xp = [f"{c.xp} XP"] * bool(c.xp)
        said = ", ".join([*rank, *(text for text, _ in remarks(c, battle.opening.rules.die)), *xp])
        return (
            split_number(c.name)[0],
            c.side,
            f"{c.agility}/{c.stats.agility} {c.endurance}/{c.stats.endurance}",
            said,
        )

    rows = []
    for (stem, *rest), run in groupby(battle.roster, likeness):
        names = [c.name for c in run]
        rows.append((f"{stem} ×{len(names)}" if names[1:] else names[0], *rest))
    size = min(width // 2, max((cells(row[0]) for row in rows), default=0))
    return [
        ((padded(cut(name, size), size + 2), side), (padded(pools, 10), ""), (said, "dim"))
        for name, side, pools, said in rows
    ]


def glance(battle: Battle, begun: bool, tally: Tally | None, width: int, height: int) -> list[Line]:
    lines: list[Line] = [((moment_text(battle), "title"),), BLANK] if begun else []
    if battle.segment == "aftermath":
        lines += [*told_lines(spoils(battle), width), BLANK]
    elif battle.heroes and battle.foes:
        verdict = (headline(tally), _TONES.get(tally.difficulty, "bad")) if tally else ("Playing it out…", "dim")
        lines += [*[*wrap((verdict,), width), BLANK][: 1 + (width < 68)], BLANK]
    if battle.opening.notes:
        lines += [*clipped(wrap(((battle.opening.notes, "dim"),), width), max(2, height // 6)), BLANK]
    lines += _cast(battle, width)
    for block in forecast_blocks(battle, tally)[1:] if tally else ():
        rows: list[Line] = [((row, ""),) for row in table(block)]
        if len(lines) + len(rows) < height and max(map(line_cells, rows)) <= width:
            lines += [BLANK, *rows]
    return clipped(lines, height)
