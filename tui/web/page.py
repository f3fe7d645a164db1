"""The players' page, rendered once for each change however many are watching."""

import threading
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from encounters.views.players.view import PlayersView
from encounters.views.reports.templating import environment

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
