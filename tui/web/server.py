"""`watch --web`: a read-only server of one page and its updates, and the address to hand out for it."""

import gc
import hmac
import io
import os
import re
import secrets
import socket
import tempfile
import threading
import time
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import IPv4Address
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import urlsplit

import click
import ifaddr
import segno
from markupsafe import Markup

from encounters.files.disk import explained
from encounters.model.errors import BadFile, Problem
from encounters.session.following import POLL_SECONDS
from encounters.session.places import state_folder
from encounters.views.players.view import PlayersView, Watcher
from encounters.views.reports.rendering import environment
from encounters.views.reports.right_to_left import Isolator
from tui.output import complain, say, write

_HERE = Path(__file__).parent
_STYLE, _SCRIPT = ((_HERE / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
_STYLE_HASH, _SCRIPT_HASH = (b64encode(sha256(text.encode()).digest()).decode() for text in (_STYLE, _SCRIPT))
POLICY = (
    f"default-src 'none'; connect-src 'self'; img-src data:; style-src 'sha256-{_STYLE_HASH}'; "
    f"script-src 'sha256-{_SCRIPT_HASH}'; base-uri 'none'; form-action 'none'"
)
MOST_CONNECTIONS = 128
MOST_FROM_ONE_ADDRESS = 48
# After a few missed beats, the page says that the connection is lost.
_HEARTBEAT_SECONDS = 3
_HEARTBEAT = b"event: alive\ndata:\n\n"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_SECRET = re.compile(r"[\w-]{22}", re.ASCII)
# What containers, virtual machines and tunnels call their adapters on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|cni|feth|lx[cd]|podman|ppp|tap|tun|utun|veth|virbr|vmenet|vnic|wg|zt)"
    r"|docker|hamachi|hyper-v|lynx|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
# Places in the 256-colour cube, which a terminal's theme leaves alone.
_WHITE, _BLACK = 231, 16


class Page:
    """The battle as HTML. One thread updates it, and each visitor's thread reads it."""

    def __init__(self) -> None:
        self._templates = environment(_HERE)
        self._changed = threading.Condition()
        self._body = ""
        self._message = b""

    def update(self, view: PlayersView | None, waiting: str) -> None:
        template = self._templates.get_template("battle.html.j2")
        names = [view.name, *(c.name for c in view.combatants)] if view else []
        body = template.render(view=view, waiting=waiting, isolator=Isolator(names))
        data = "".join(f"data: {line}\n" for line in body.splitlines())
        with self._changed:
            self._body, self._message = body, f"{data}\n".encode()
            self._changed.notify_all()

    def wait_for_change(self, known: bytes, seconds: float) -> bytes:
        """The battle as a message of the event stream, once that is not the `known` one or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._message != known, seconds)
            return self._message

    def _document(self, body: str | None) -> str:
        template = self._templates.get_template("page.html.j2")
        return template.render(body=body and Markup(body), style=Markup(_STYLE), script=Markup(_SCRIPT))

    def whole(self) -> str:
        return self._document(self._body)

    def wrong_address(self) -> str:
        """What to do, for a visitor with an old or a mistyped address. It holds nothing of the battle."""
        return self._document(None)


class PlayersServer(ThreadingTCPServer):
    """Serves `page` at `/secret/`. With no secret it answers only to loopback names."""

    daemon_threads = True
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")
    request_queue_size = 64

    def __init__(self, host: str, port: int, secret: str, page: Page) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.page, self.host = page, host
        self.base = f"/{secret}/" if secret else "/"
        self._visitors: dict[object, str] = {}
        self._counting = threading.Lock()
        super().__init__((host, port), _Visit)

    def verify_request(self, request: Any, client_address: Any) -> bool:
        with self._counting:
            address = client_address[0]
            from_there = Counter(self._visitors.values())[address]
            if len(self._visitors) < MOST_CONNECTIONS and from_there < MOST_FROM_ONE_ADDRESS:
                self._visitors[request] = address
                return True
        with suppress(OSError):
            request.sendall(b"HTTP/1.0 503 Service Unavailable\r\nRetry-After: 5\r\n\r\n")
        return False

    def shutdown_request(self, request: Any) -> None:
        with self._counting:
            self._visitors.pop(request, None)
        super().shutdown_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A phone that goes away mid-answer is no news to the GM."""


class _Visit(BaseHTTPRequestHandler):
    server: PlayersServer
    timeout = 10
    disable_nagle_algorithm = True
    error_message_format = "%(code)d\n"
    error_content_type = "text/plain"

    def version_string(self) -> str:
        return "gmscreen"

    def log_message(self, format: str, *args: Any) -> None:
        """Requests hold the secret and whatever a visitor typed, so none is printed."""

    def do_GET(self) -> None:
        server, path = self.server, self.path.partition("?")[0].encode()
        # Without a secret, another site could reach loopback by pointing its own name at it.
        named = urlsplit(f"//{self.headers.get('Host', '')}").hostname
        welcome = server.base != "/" or named in (*_LOOPBACK_NAMES, server.host)
        if welcome and hmac.compare_digest(path, server.base.encode()):
            self._start("text/html")
            self.wfile.write(server.page.whole().encode())
        elif welcome and hmac.compare_digest(path, f"{server.base}events".encode()):
            self._stream()
        elif welcome and hmac.compare_digest(path + b"/", server.base.encode()):
            # The page finds its updates by a relative address, which needs the last slash.
            self._start("text/html", HTTPStatus.FOUND, location=server.base)
        else:
            self._start("text/html", HTTPStatus.NOT_FOUND)
            self.wfile.write(server.page.wrong_address().encode())

    def _start(self, content_type: str, status: HTTPStatus = HTTPStatus.OK, location: str = "") -> None:
        self.send_response(status)
        if location:
            self.send_header("Location", location)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()

    def _stream(self) -> None:
        self._start("text/event-stream")
        sent = b""
        while True:
            latest = self.server.page.wait_for_change(sent, _HEARTBEAT_SECONDS)
            self.wfile.write(_HEARTBEAT if latest == sent else latest)
            sent = latest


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
    # An address that ends in .1 is usually on a network that this machine runs itself.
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
    usable = [(address, adapter) for address, adapter in own if not address.is_link_local]
    usable.sort(key=lambda pair: _doubts(*pair))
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
        # This process and the GM's screen draw each step at the same moment, and the screen must come first.
        os.nice(5)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 3600}, daemon=True).start()
    try:
        _announce(server)
        while True:
            time.sleep(POLL_SECONDS)
            if watcher.poll():
                page.update(watcher.view, watcher.waiting)
    except KeyboardInterrupt:
        server.server_close()
