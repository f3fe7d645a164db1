import os
import sys
from pathlib import Path

# SCALE=50 uv run pytest is the large run of every seeded test.
SCALE = int(os.environ.get("SCALE", "1"))
ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
FORD = FIXTURES / "ford.yaml"
GMSCREEN = str(Path(sys.executable).with_name("gmscreen"))
