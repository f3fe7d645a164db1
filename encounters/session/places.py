"""Where a user's own files live."""

import os
import sys
import unicodedata
from hashlib import sha256
from pathlib import Path

import platformdirs

_APP = platformdirs.PlatformDirs("gmscreen", appauthor=False)


def _moved() -> Path | None:
    home = os.environ.get("GMSCREEN_HOME")
    return Path(home).expanduser() if home else None


def data_folder() -> Path:
    """Logs and encounters outside any campaign."""
    return _moved() or _APP.user_data_path


def config_file() -> Path:
    return (_moved() or _APP.user_config_path) / "config.yaml"


def state_folder() -> Path:
    """What belongs to this machine. GMSCREEN_HOME does not move it: two writers must meet whatever each has set."""
    # Linux's way of moving it is honoured on every system.
    moved = os.environ.get("XDG_STATE_HOME", "").strip()
    return Path(moved, "gmscreen") if moved else _APP.user_state_path


def state_file(purpose: str, path: Path) -> Path:
    """This machine's own file about a path, however that is spelt."""
    name = os.path.normcase(os.path.realpath(path))
    if sys.platform == "darwin":
        # Its volumes ignore case and how accents are composed, which normcase does not know.
        name = unicodedata.normalize("NFD", name).casefold()
    return state_folder() / purpose / sha256(os.fsencode(name)).hexdigest()[:32]
