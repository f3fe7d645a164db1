"""The round: its segments or turns, what comes next, and what not to forget."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from encounters.view_models.progress import Phase, RulePage, Tracker
from tui.text.lines import BLANK, Line, cells, clipped, joined, line_cells, wrap
from tui.widgets.lines_view import LinesView

_GAP = ("  ", "")


class TrackerData(NamedTuple):
    """`key` is the one for `next`, and `idle` is said when nothing comes next. `lead` replaces the phases."""

    tracker: Tracker
    key: str = "Next"
    idle: str = ""
    lead: str = ""


def _phase(phase: Phase) -> Line:
    match phase.state:
        case "now":
            return ((f" ▸ {phase.name.upper()} ", "acting"),)
        case "done":
            return ("✓ ", "good"), (phase.name, "dim")
        case "skipped":
            return ((f"– {phase.name}", "border"),)
    return ((phase.name, ""),)


@lru_cache(maxsize=16)
def _phase_row(phases: tuple[Phase, ...], width: int) -> Line:
    """If they do not all fit, past phases are dropped first, and then the last to come. A count stands in for each."""
    past = sum(phase.state in ("done", "skipped") for phase in phases)
    first, last = 0, len(phases)
    while True:
        parts = [_phase(phase) for phase in phases[first:last]]
        if before := sum(phase.count for phase in phases[:first]):
            parts.insert(0, ((f"‹{before}", "dim"),))
        if after := sum(phase.count for phase in phases[last:]):
            parts.append(((f"+{after} more", "warn"),))
        row = joined(parts, _GAP)
        if line_cells(row) <= width or last - first <= 1:
            return row
        if first < past:
            first += 1
        else:
            last -= 1


def _best_fit(wordings: Sequence[str], room: int) -> Line:
    fitting = [text for text in wordings if cells(text) <= room] or wordings[-1:]
    return ((fitting[0], "dim"),) if fitting else ()


class RoundTracker(LinesView[TrackerData]):
    def draw(self, data: TrackerData, width: int, height: int) -> list[Line]:
        tracker = data.tracker
        self.title = ((tracker.title, "title"),)
        self.note = (tracker.situation,) if tracker.situation else ()
        parts: list[Line] = [((text, "warn"),) for text in tracker.warnings]
        if tracker.following:
            parts.insert(0, ((f"{data.key}:", "key"), (f" {tracker.following}.", "")))
        elif data.idle:
            parts.insert(0, ((data.idle, ""),))
        onward = joined(parts, _GAP)
        if data.lead:
            return [*clipped(wrap(((data.lead, "good"),), width), height - 1 if onward else height), onward]
        phases = _phase_row(tracker.phases, width)
        if height > 2:
            return [phases, onward, _best_fit(tracker.waiting, width)]
        waiting = _best_fit(tracker.waiting, width - line_cells((*onward, _GAP)))
        return [phases, joined([onward, waiting], _GAP)]


class RuleData(NamedTuple):
    page: RulePage
    notes: str


class RuleView(LinesView[RuleData]):
    """The encounter's notes and the rule in force, where a screen has room to spare."""

    def draw(self, data: RuleData, width: int, height: int) -> list[Line]:
        self.title = ((data.page.title, "title"),)
        paragraphs: list[Line] = [((data.notes, ""),)] if data.notes else []
        paragraphs += [((f"House rule: {text}", "warn"),) for text in data.page.house_rules]
        paragraphs += [((text, "dim"),) for text in data.page.paragraphs]
        lines: list[Line] = []
        for paragraph in paragraphs:
            lines += [*wrap(paragraph, width), BLANK]
        return clipped(lines[:-1], height)
