"""`watch --web`: where to listen, the address to hand out, and following the log."""

import gc
import ipaddress
import secrets
import sys
import threading
import time

import ifaddr
import segno

from encounters.model.errors import Problem
from encounters.session.following import POLL_SECONDS
from encounters.views.players.watching import Watcher
from tui.output import say
from tui.web.page import Page
from tui.web.server import PlayersServer


def _reachable_at(host: str) -> list[str]:
    """The names that a phone could use. For "every network", the machine's own addresses, likeliest first."""
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in own if not ipaddress.ip_address(ip).is_link_local]
    return sorted(usable, key=lambda ip: (ip.startswith("127."), not ip.startswith("192.168."))) or ["127.0.0.1"]


def serve(watcher: Watcher, host: str | None, port: int) -> None:
    """Naming a host, even a loopback one, puts an unguessable part in the address."""
    page = Page()
    watcher.poll()
    page.update(watcher.view, watcher.waiting)
    try:
        server = PlayersServer(host or "127.0.0.1", port, secrets.token_urlsafe(16) if host else "", page)
    except (OSError, UnicodeError) as error:
        why = getattr(error, "strerror", error)
        raise Problem(
            f"cannot listen on {host or 'loopback'}, port {port}: {why}; try another --port or --host"
        ) from None
    first, *others = (f"http://{name}:{server.server_address[1]}{server.base}" for name in _reachable_at(server.host))
    if host:
        segno.make(first, error="l", micro=False).terminal(sys.stdout, compact=True, border=2)
    say(f"The players' view is at {first}")
    for address in others:
        say(f"Also at {address}")
    say(
        "Ctrl+C stops it."
        if host
        else "Only this computer can open it; add --host 0.0.0.0 for phones. Ctrl+C stops it."
    )
    gc.freeze()
    gc.enable()
    threading.Thread(target=server.serve_forever, args=(3600,), daemon=True).start()
    try:
        while True:
            time.sleep(POLL_SECONDS)
            if watcher.poll():
                page.update(watcher.view, watcher.waiting)
    except KeyboardInterrupt:
        server.server_close()
