"""The segment tracker."""

from encounters.model.battle import Battle
from encounters.model.terms import SEGMENTS, Segment
from encounters.rules.attacks import yet_to_attack
from encounters.rules.segments import next_move
from encounters.views.tracker import next_text, pending_texts, stance_text, waiting_text
from tui.lines import Line, joined, line_cells, wrapped
from tui.panes.frames import edge, filled, titled


def segment_row(current: Segment, width: int) -> Line:
    now = SEGMENTS.index(current)
    parts: list[Line] = [
        ((f"▸ {name.upper()}", "now"),)
        if i == now
        else ((f"{'✓ ' * (i < now)}{name.capitalize()}", "dim" if i < now else ""),)
        for i, name in enumerate(SEGMENTS)
    ]
    row = joined(parts, (" › ", "border"))
    return row if line_cells(row) <= width else parts[now]


def tracker(battle: Battle, key: str, idle: str, width: int, height: int) -> list[Line]:
    """`key` is the one for `next`, or nothing in a replay; `idle` is said when nothing comes next."""
    following = next_text(battle) if battle.combatants else ""
    if key and following and next_move(battle) in ("finish", "extend"):
        following = "offer the foes' attacks" if yet_to_attack(battle, "foe") else f"offer to {following}"
    first: Line = ((f"{key or 'Next'}:", "key"), (f" {following}.", "")) if following else ((idle, ""),)
    first = joined([first, *(((text, "warn"),) for text in pending_texts(battle))], ("  ", ""))
    waiting: Line = ((waiting_text(battle, width - 4 - (0 if height > 4 else line_cells(first) + 2)), "dim"),)
    lines = [first, waiting] if height > 4 else [joined([first, waiting], ("  ", ""))]
    words = lines if len(lines) == height - 3 else wrapped(lines, width - 4)
    stance = stance_text(battle)
    corner: Line = ((f" {stance} ", "bad" if battle.stance == "attack" else "warn"), ("─", "border")) if stance else ()
    return [
        edge("╭╮", titled(f"Segments · Round {battle.round}"), corner, width),
        *filled([segment_row(battle.segment, width - 3), *words], width, height - 2),
        edge("╰╯", (), (), width),
    ]
