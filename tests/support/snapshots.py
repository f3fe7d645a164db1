"""Each screen with its styles, as text. To rewrite the files: uv run python -m tests.support.snapshots

A snapshot is the screen's rows, and then each style with where it is: `6:1-8` is row 6, columns 1 to 8.
"""

import os
import sys
from itertools import groupby

import pytest

from tests.support import ROOT

FOLDER = ROOT / "tests" / "tui" / "snapshots"
REWRITE = "GMSCREEN_REWRITE_SNAPSHOTS"


def _look(style, usual):
    """Whatever sets a style apart from the usual one."""
    words = [name for name in ("bold", "reverse", "underline") if getattr(style, name)]
    if style.color and style.color.name != usual.color.name:
        words.append(style.color.name)
    if style.bgcolor and style.bgcolor.name != usual.bgcolor.name:
        words.append(f"on {style.bgcolor.name}")
    return " ".join(words)


def snapshot_of(gm):
    strips = gm.strips
    usual, border = gm.app.screen.style_of(""), gm.app.screen.style_of("border")
    runs = {}
    for y, strip in enumerate(strips):
        looks = []
        for segment in strip:
            look = _look(segment.style, usual)
            unseen = not segment.text.strip() and "on " not in look and "reverse" not in look
            # The frames would drown the rest, so the top one stands for all.
            frame = y > 1 and not segment.text.strip("│─╭╮╰╯ ") and look == _look(border, usual)
            looks += ["" if unseen or frame else look] * segment.cell_length
        x = 0
        for look, run in groupby(looks):
            width = len(list(run))
            if look:
                runs.setdefault(look, {}).setdefault(y, []).append(f"{x}-{x + width - 1}")
            x += width
    lines = [strip.text.rstrip() for strip in strips]
    for look, rows in sorted(runs.items()):
        lines += ["", f"{look}:", "  " + " ".join(f"{y}:{','.join(spans)}" for y, spans in rows.items())]
    return "\n".join(lines) + "\n"


def check(name, gm):
    path, seen = FOLDER / f"{name}-{gm.size[0]}x{gm.size[1]}.txt", snapshot_of(gm)
    if os.environ.get(REWRITE):
        path.write_text(seen, encoding="utf-8", newline="\n")
    assert seen == path.read_text(encoding="utf-8"), "if that is meant: uv run python -m tests.support.snapshots"


if __name__ == "__main__":
    os.environ[REWRITE] = "1"
    for old in FOLDER.glob("*.txt"):
        old.unlink()
    sys.exit(pytest.main(["-q", str(FOLDER.parent / "screens" / "test_snapshots.py")]))
