"""Where a user's own files live."""

import os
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
    """Locks. GMSCREEN_HOME does not move them, since two writers must meet whatever each has set."""
    return _APP.user_state_path
