"""`watch --web`: where to listen, the address to hand out, and following the log."""

import gc
import io
import os
import re
import secrets
import tempfile
import threading
import time
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import click
import ifaddr
import segno

from encounters.files.disk import explained
from encounters.model.errors import BadFile, Problem
from encounters.session.following import POLL_SECONDS
from encounters.session.places import state_folder
from encounters.views.players.view import Watcher
from tui.output import complain, say, write
from tui.web.server import Page, PlayersServer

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


def _listen(host: str, port: int, secret: str, page: Page) -> PlayersServer:
    try:
        return PlayersServer(host, port, secret, page)
    except (OSError, UnicodeError) as error:
        why = getattr(error, "strerror", error)
        raise Problem(f"cannot listen on {host}, port {port}: {why}; try another --port or --host") from None


def _listen_for_phones(host: str, port: int, renew: bool, page: Page) -> PlayersServer:
    """A new secret is kept only once it is being served, so that a failed start locks nobody out."""
    kept = kept_secret()
    secret = kept if kept and not renew else new_secret()
    server = _listen(host, port, secret, page)
    try:
        if secret != kept:
            keep_secret(secret)
    except BadFile as error:
        if kept:
            # The next start would bring back the address that the GM meant to end.
            server.server_close()
            raise
        complain(f"{error}; this one lasts until you stop it")
    return server


def _announce(server: PlayersServer) -> None:
    port, for_phones = server.server_address[1], server.base != "/"
    addresses = [(f"http://{name}:{port}{server.base}", adapter) for name, adapter in reachable_at(server.host)]
    first = addresses[0][0]
    if for_phones:
        write(qr_code(first) + "\n")
    say(f"The players' view is at {first}")
    for address, adapter in addresses[1:]:
        say(f"Also at {address} ({adapter})")
    if for_phones:
        kept = "It stays the same until you add --new-address. " if server.base == f"/{kept_secret()}/" else ""
        say(f"{kept}Ctrl+C stops it.")
    else:
        say("Only this computer can open it; add --host 0.0.0.0 for phones. Ctrl+C stops it.")


def serve(watcher: Watcher, host: str | None, port: int, renew: bool) -> None:
    """Naming a host, even a loopback one, puts an unguessable part in the address."""
    page = Page()
    watcher.poll()
    page.update(watcher.view, watcher.waiting)
    server = _listen_for_phones(host, port, renew, page) if host else _listen("127.0.0.1", port, "", page)
    gc.freeze()
    gc.enable()
    if hasattr(os, "nice"):
        # A step is drawn here just as the GM's screen draws it, and that must come first.
        os.nice(5)
    threading.Thread(target=server.serve_forever, args=(3600,), daemon=True).start()
    try:
        _announce(server)
        while True:
            time.sleep(POLL_SECONDS)
            if watcher.poll():
                page.update(watcher.view, watcher.waiting)
    except KeyboardInterrupt:
        server.server_close()
