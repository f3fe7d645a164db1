"""The address that players are given: its secret part, this machine's part, and its QR code."""

import io
import re
import secrets
import tempfile
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import click
import ifaddr
import segno

from encounters.library.files import explained
from encounters.session.places import state_folder

_SECRET = re.compile(r"[\w-]{22}", re.ASCII)
# What containers, virtual machines and tunnels call their adapters on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|cni|feth|lx[cd]|podman|ppp|tap|tun|utun|veth|virbr|vmenet|vnic|wg|zt)"
    r"|docker|hamachi|hyper-v|lynx|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
# Places in the 256-colour cube, which a terminal's theme leaves alone.
_WHITE, _BLACK = 231, 16


def _secret_file() -> Path:
    return state_folder() / "players-address"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def kept_secret() -> str | None:
    """The secret of the last start, unless its file is gone or spoilt."""
    with suppress(OSError, UnicodeError):
        secret = _secret_file().read_text(encoding="ascii").strip()
        if _SECRET.fullmatch(secret):
            return secret
    return None


def keep_secret(secret: str) -> None:
    path = _secret_file()
    with explained(path, "keep the players' address there"):
        path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is its owner's alone from the start.
        with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=path.parent, delete=False) as file:
            file.write(f"{secret}\n")
        Path(file.name).replace(path)


def _doubts(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    """Reasons to think that a phone cannot reach an address, the gravest first."""
    # A machine is the first address only of a network that it runs itself.
    runs_it = address.packed[-1] == 1
    at_home = str(address).startswith("192.168.")
    return address.is_loopback, bool(_VIRTUAL.search(adapter)), runs_it, not address.is_private, not at_home


def reachable_at(host: str) -> list[tuple[str, str]]:
    """The names that a phone could use, each with its adapter. For "every network", the likeliest comes first."""
    if host not in ("0.0.0.0", "::"):
        return [(f"[{host}]" if ":" in host else host, "")]
    own = [
        (IPv4Address(ip.ip), adapter.nice_name) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    ]
    usable = sorted((pair for pair in own if not pair[0].is_link_local), key=lambda pair: _doubts(*pair))
    return [(str(address), adapter) for address, adapter in usable] or [("127.0.0.1", "")]


def qr_code(address: str) -> str:
    """Black on white, whatever the terminal's own colours. Its blocks are the light squares."""
    drawn = io.StringIO()
    segno.make(address, error="l", micro=False).terminal(drawn, compact=True)
    return "\n".join(click.style(row, fg=_WHITE, bg=_BLACK) for row in drawn.getvalue().splitlines())
