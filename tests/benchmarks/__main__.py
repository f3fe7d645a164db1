"""The benchmark: uv run python -m tests.benchmarks [--seed N] [--against PROGRAM] [SECTION...]

It drives the installed program through a pseudo-terminal, and prints the table of docs/performance.md.
"""

import argparse
import os
import secrets
import tempfile
from pathlib import Path

from tests.benchmarks.inputs import Inputs
from tests.benchmarks.measures import SECTIONS, Contest, in_turns
from tests.benchmarks.timing import Program
from tests.support import GMSCREEN

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
parser.add_argument("--against", metavar="PROGRAM", help="another installed gmscreen, to measure beside this one")
options = parser.parse_args()
if unknown := set(options.sections) - set(SECTIONS):
    parser.error(f"there is no section {min(unknown)}")


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


print(f"Seed {options.seed}.\n")
with tempfile.TemporaryDirectory() as root:
    os.environ |= {"GMSCREEN_HOME": f"{root}/home", "XDG_STATE_HOME": f"{root}/state"}
    # An installed program has its bytecode cached, and so do the yardsticks.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    inputs = Inputs(root, options.seed)
    paths = [GMSCREEN, *filter(None, [options.against])]
    programs = [Program(path, Path(root, f"program-{number}")) for number, path in enumerate(paths)]
    columns = ["Measure", "Figure", *["The other"] * len(programs[1:]), "Target"]
    print_row(*columns)
    print("|" + "---|" * len(columns))
    for name in options.sections or SECTIONS:
        measured = programs[:1] if name == "features" else programs
        ours, *others = ({row.measure: row for row in SECTIONS[name](program, inputs)} for program in measured)
        for measure, row in ours.items():
            theirs = [other[measure] for other in others]
            if isinstance(row, Contest):
                row, *theirs = in_turns(row, *theirs)
            figures = [other.figure for other in theirs] or [""] * len(programs[1:])
            print_row(measure, row.figure, *figures, row.target if row.met else f"**missed**: {row.target}")
