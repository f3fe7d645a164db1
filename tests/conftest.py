import socket
import sys
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from tests.support import SCALE
from tests.support.campaigns import write_campaign
from tests.support.program import Gm

# These drive a pseudo-terminal, which Windows lacks.
if sys.platform == "win32":
    collect_ignore = [
        "browser",
        "test_docs.py",
        "tui/web/test_players_secrets.py",
        "tui/web/test_players_address.py",
        "tui/terminal/test_real_terminal.py",
        "tui/terminal/test_whole_campaign.py",
        "tui/terminal/test_unmeant_keys.py",
    ]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100 * SCALE,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Each test runs in an empty folder, and away from the user's own logs and settings."""
    monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(autouse=True, scope="session")
def no_network():
    """A stray key may ask for a download. It goes to a proxy of our own, which refuses it."""
    with socket.socket() as proxy, pytest.MonkeyPatch.context() as patch:
        proxy.bind(("127.0.0.1", 0))
        patch.setenv("https_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        yield


@pytest.fixture(autouse=True)
def stopped_apps():
    yield
    while Gm.running:
        Gm.running[-1].stop()


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Even a session that was given no seed rolls the same in every run."""
    monkeypatch.setattr("encounters.session.session.Random", lambda seed: Random(seed or 0))


@pytest.fixture
def campaign(own_folders):
    write_campaign()
