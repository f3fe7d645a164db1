"""The course of a battle, as a chart for each combatant over one axis of rounds."""

from dataclasses import dataclass

from encounters.views.reports.recap import CombatantRecord, Recap, Round

WIDTH, HEIGHT = 600, 60
# The least room between two labels of a chart's axis, so that they do not meet on a phone.
_LABEL_ROOM = 66


@dataclass(frozen=True)
class Chart:
    """SVG paths of one combatant's levels, over and under a baseline."""

    upper: str
    lower: str
    below: str
    baseline: float
    peak: int


def _x(recap: Recap, moment: int) -> int:
    return round(moment * WIDTH / (recap.moments + 1))


def chart_of(recap: Recap, record: CombatantRecord) -> Chart:
    # A long battle has more changes than the chart has columns; the last in each column stands.
    points = {_x(recap, moment): levels for moment, levels in record.course}
    top = max(1, *(levels.upper + levels.lower for levels in points.values()))
    depth = min(top, max(levels.below for levels in points.values()))
    scale = HEIGHT / (top + depth)

    def area(heights: list[int]) -> str:
        levels = (f"H{x}V{(top - max(-depth, height)) * scale:.1f}" for x, height in zip(points, heights, strict=True))
        return f"M{next(iter(points))} {top * scale:.1f}{''.join(levels)}H{WIDTH}V{top * scale:.1f}Z"

    course = points.values()
    return Chart(
        area([levels.upper + levels.lower for levels in course]),
        area([levels.lower for levels in course]),
        area([-levels.below for levels in course]),
        top * scale,
        top,
    )


def axis_of(recap: Recap) -> dict[int, Round]:
    """The rounds that there is room to mark, by where they start."""
    marked: dict[int, Round] = {}
    free = 0
    for round_ in recap.rounds:
        if free <= (x := _x(recap, round_.moment)) <= WIDTH - _LABEL_ROOM:
            marked[x], free = round_, x + _LABEL_ROOM
    return marked
