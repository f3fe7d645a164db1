"""A read-only server of one page and its stream of updates."""

import hmac
import socket
import threading
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from encounters.views.players.view import PlayersView
from encounters.views.reports.rendering import environment

_HERE = Path(__file__).parent
_STYLE, _SCRIPT = ((_HERE / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
_STYLE_HASH, _SCRIPT_HASH = (b64encode(sha256(text.encode()).digest()).decode() for text in (_STYLE, _SCRIPT))
POLICY = (
    f"default-src 'none'; connect-src 'self'; img-src data:; style-src 'sha256-{_STYLE_HASH}'; "
    f"script-src 'sha256-{_SCRIPT_HASH}'; base-uri 'none'; form-action 'none'"
)


class Page:
    def __init__(self) -> None:
        self._templates = environment(_HERE)
        self._changed = threading.Condition()
        self._body = ""
        self._message = b""

    def update(self, view: PlayersView | None, waiting: str) -> None:
        template = self._templates.get_template("battle.html.j2")
        body = template.render(view=view, waiting=waiting)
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


MOST_CONNECTIONS = 128
MOST_FROM_ONE_ADDRESS = 48
# The page takes a few missed beats for a lost connection.
_HEARTBEAT_SECONDS = 3
_HEARTBEAT = b"event: alive\ndata:\n\n"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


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
            same = Counter(self._visitors.values())[client_address[0]]
            if len(self._visitors) < MOST_CONNECTIONS and same < MOST_FROM_ONE_ADDRESS:
                self._visitors[request] = client_address[0]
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
        else:
            self._start("text/html", HTTPStatus.NOT_FOUND)
            self.wfile.write(server.page.wrong_address().encode())

    def _start(self, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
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
