"""The campaigns that were last opened on this machine. The list is a convenience, so no failure of it is shown."""

import json
from contextlib import suppress
from pathlib import Path

from encounters.files.disk import replace_quietly, yaml_named
from encounters.session.places import state_folder

_MOST = 12


def _file() -> Path:
    return state_folder() / "recent-campaigns.json"


def _listed() -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        return [name for name in json.loads(_file().read_bytes()) if isinstance(name, str)]
    return []


def recent_campaigns() -> list[Path]:
    """The campaign.yaml of each that is still there, latest first."""
    return [found[0] for name in _listed() if (found := yaml_named(Path(name), "campaign"))]


def remember_campaign(root: Path) -> None:
    name, listed = str(root.resolve()), _listed()
    if listed[:1] != [name]:
        names = [name, *(other for other in listed if other != name)]
        replace_quietly(_file(), json.dumps(names[:_MOST]).encode())
