"""The benchmark: uv run python -m tests.benchmarks [--seed N] [SECTION...]

It drives the installed program through a pseudo-terminal, and prints the tables of docs/performance.md.
"""

import argparse
import os
import secrets
import sys
import tempfile
import time
import traceback

from tests.benchmarks import crowds, every_key, features, fifth_edition, importing, targets
from tests.benchmarks.campaign_screens import campaign_screens
from tests.benchmarks.inputs import Inputs

SECTIONS = {
    "keys": targets.keys,
    "fifth": fifth_edition.keys,
    "replay": targets.replay,
    "campaign": targets.campaign,
    "campaign-screens": campaign_screens,
    "watch": targets.watch,
    "odds": targets.odds,
    "every-key": every_key.every_key,
    "crowds": crowds.crowds,
    "import": importing.importing,
    "screen": features.on_screen,
    "commands": features.from_the_command_line,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
options = parser.parse_args()
if unknown := set(options.sections) - set(SECTIONS):
    parser.error(f"there is no section {min(unknown)}")
print(f"Seed {options.seed}.")
failed = []
with tempfile.TemporaryDirectory() as root:
    os.environ |= {"GMSCREEN_HOME": f"{root}/home", "XDG_STATE_HOME": f"{root}/state"}
    # An installed program has its bytecode cached, and so do the yardsticks.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    inputs = Inputs(root, options.seed)
    for name in options.sections or SECTIONS:
        start = time.perf_counter()
        try:
            SECTIONS[name](inputs)
        except Exception:
            # The other sections' figures are still worth having.
            traceback.print_exc()
            failed.append(name)
        print(f"({name}: {time.perf_counter() - start:.0f} s)", file=sys.stderr)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
