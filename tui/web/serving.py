"""`watch --web`: where to listen, the address to hand out, and following the log."""

import gc
import os
import threading
import time

from encounters.model.errors import BadFile, Problem
from encounters.session.following import POLL_SECONDS
from encounters.views.players.watching import Watcher
from tui.output import complain, say, write
from tui.web.address import keep_secret, kept_secret, new_secret, qr_code, reachable_at
from tui.web.page import Page
from tui.web.server import PlayersServer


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
