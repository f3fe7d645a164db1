"""Importing from the web, against a server on this machine."""

import json
import socket
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from msgspec.structs import force_setattr

from encounters.campaign.folder import Folder
from encounters.files.importer import Book, Download
from encounters.importing import download
from encounters.model import limits
from tests.support.importing import FIFTH, own_foes, write
from tests.support.program import Gm, gmscreen


def newts(hp):
    return json.dumps([{"name": "Newt", "hit_points": hp}, {"name": "Eft", "hit_points": 1}]).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.path.rpartition("/")[2].partition("?")[0]
        body = {"new.json": newts(3), "old.json": newts(5), "cut": b"[", "huge": b""}.get(name)
        self.send_response({"moved": 302, "ftp": 302}.get(name, 404 if body is None else 200))
        self.send_header("Location", "/new.json" if name == "moved" else f"ftp://127.0.0.1:{self.server.server_port}/")
        self.send_header("Content-Length", {"cut": 9, "huge": limits.IMPORT_BYTES + 1}.get(name, len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def books(server):
    """Two editions of a book, and one whose file has changed, in place of the real ones."""

    def book(name, file, content):
        files = (Download(f"{server.address}/{file}", sha256(content).hexdigest()),)
        return Book(name, "the newts", name.upper(), files, f"The licence of {name}.")

    shelf = book("new", "new.json", newts(3)), book("old", "old.json", newts(5)), book("bad", "new.json", b"")
    real = FIFTH.books
    # A game is frozen, and everyone shares this one.
    force_setattr(FIFTH, "books", shelf)
    yield
    force_setattr(FIFTH, "books", real)


def names():
    return [block.name for block in own_foes().values()]


@pytest.mark.parametrize("path", ["new.json?key=1", "moved", "a b/new.json"])
def test_an_address_is_imported(server, path):
    assert (gmscreen("import", f"{server.address}/{path}").status, names()) == (0, ["Newt", "Eft"])


@pytest.mark.parametrize(
    ("path", "reason"),
    [("gone", "answered 404"), ("cut", "closed early"), ("huge", "limit of 64 MB"), ("ftp", "unknown url type")],
)
def test_a_download_that_fails_writes_nothing_and_shows_no_secret(server, path, reason):
    ran = gmscreen("import", f"{server.address}/{path}?key=hush")
    assert (ran.status, Folder().bestiary_files(), reason in ran.err, "hush" in ran.err) == (2, [], True, False)


def test_a_silent_or_absent_server_gives_the_address_to_fetch_by_hand(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "SILENCE_SECONDS", 0.05)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{own.getsockname()[1]}/x.md"
        assert f"{address} cannot be downloaded: is there a network?" in gmscreen("import", address).err
        own.listen()
        assert "timed out). Fetch it in a browser" in gmscreen("import", address).err


def test_the_proxy_setting_is_honoured(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", server.address)
    gmscreen("import", f"{server.address}/new.json")
    # Only a proxy is asked for a whole address.
    assert server.asked == [f"{server.address}/new.json"]


def test_two_editions_stand_side_by_side_each_with_its_notice(books):
    assert "The licence of new." in gmscreen("import", "new").out
    assert "The licence of old." in gmscreen("import", "old").out
    assert (names(), [path.name for path in Folder().bestiary_files()]) == (
        ["Newt", "Eft", "Newt (OLD)"],
        ["new.yaml", "old.yaml"],
    )


def test_a_book_that_was_fetched_by_hand_is_known_and_asks_for_nothing(books, server):
    gmscreen("import", write("new", newts(3)))
    assert "The licence of old." in gmscreen("import", write("saved.json", newts(5))).out
    assert ("Newt (OLD)" in names(), server.asked) == (True, [])
    assert [path.name for path in Folder().bestiary_files()] == ["new.yaml", "old.yaml"]


def test_a_book_with_another_digest_is_refused(books):
    ran = gmscreen("import", "bad")
    assert (ran.status, names(), "not the expected file" in ran.err) == (2, [], True)


@pytest.fixture
def gm(books):
    write("campaign.yaml", "game: 5e\nheroes: [{name: Mira, hp: 9}]\n")
    gm = Gm()
    gm.navigator.go_home()
    return gm


def test_a_new_campaign_offers_the_book_until_it_has_it(gm, server):
    assert ("Get the newts" in gm.text, "Ctrl+G get the SRD" in gm.text, server.asked) == (True, True, [])
    gm.type("<ctrl+g>")
    assert "Your bestiary has 2 monsters more. The licence of new." in gm.text
    assert ("Get the newts" in gm.text, names()) == (False, ["Newt", "Eft"])


@pytest.mark.parametrize("opening", ["New battle<enter>", "<ctrl+n>"])
def test_a_search_that_finds_nothing_offers_the_book_and_then_finds_more(gm, opening):
    gm.type(f"{opening}nwolf")
    assert "get the SRD" not in gm.text
    gm.type("<ctrl+u>newt")
    assert "Ctrl+G get the SRD" in gm.text
    gm.type("<ctrl+g> 2<enter>")
    assert "Newt 2" in gm.text or "Newt ×2" in gm.text
