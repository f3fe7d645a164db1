"""The benchmark: uv run python -m tests.benchmarks [--seed N] [SECTION...]

It drives the installed program through a pseudo-terminal, and prints the tables of docs/performance.md.
"""

import argparse
import os
import tempfile

from tests.benchmarks import features, fifth_edition, targets
from tests.benchmarks.inputs import Inputs

SECTIONS = {
    "keys": targets.keys,
    "fifth": fifth_edition.keys,
    "replay": targets.replay,
    "campaign": targets.campaign,
    "watch": targets.watch,
    "odds": targets.odds,
    "screen": features.on_screen,
    "commands": features.from_the_command_line,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
with tempfile.TemporaryDirectory() as root:
    os.environ |= {"GMSCREEN_HOME": f"{root}/home", "XDG_STATE_HOME": f"{root}/state"}
    # An installed program has its bytecode cached, and so do the yardsticks.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    inputs = Inputs(root, options.seed)
    for name in options.sections or SECTIONS:
        SECTIONS[name](inputs)
