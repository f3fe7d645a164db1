"""What Windows and macOS do differently with files. Where a system is only imitated, the test says so."""

import errno
import shutil
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from encounters.campaign import folder, new_campaign
from encounters.campaign.folder import Folder
from encounters.campaign.saving import save_encounter
from encounters.files import disk
from encounters.files.document import decode
from encounters.games import examples_of
from encounters.model.errors import BadFile
from encounters.session.places import state_file
from tests.support import FORD
from tests.support.battles import ford
from tests.support.program import Gm, gmscreen, playing


def test_leaving_an_unplayed_battle_that_a_reader_holds_is_no_bug():
    gm = playing(FORD)
    with gm.navigator.log_in_play.open("rb"):
        gm.navigator.go_home()
    assert "Unfinished" not in gm.text


def test_an_unplayed_battle_is_deleted_once_its_reader_lets_go(monkeypatch):
    gm, unlink, held = playing(FORD), Path.unlink, threading.Event()
    log = gm.navigator.log_in_play

    def as_on_windows(path):
        if not held.is_set():
            held.set()
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        unlink(path)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    gm.navigator.go_home()
    assert (held.is_set(), log.exists()) == (True, False)


@pytest.mark.parametrize(("name", "file"), [("Nul", "nul-1"), ("COM1!", "com1-1"), ("Null", "null")])
def test_an_encounter_is_never_saved_under_a_name_that_windows_keeps_for_a_device(name, file):
    assert save_encounter(Folder(), ford().battle, name).name == f"{file}.yaml"
    assert gmscreen("run", name, "--json").json["combatants"][0]["name"] == "Mira"


@pytest.mark.parametrize("name", ["nul", "Con.jsonl", "aux .jsonl", "act 1: the ford.jsonl"])
def test_imitated_windows_refuses_a_log_that_would_go_nowhere(monkeypatch, name):
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    ran = gmscreen("run", FORD, "--log", name)
    assert (ran.status, "cannot keep a file under this name" in ran.err, list(Path().iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    ("platform", "name", "word"),
    [
        ("win32", "a.jsonl", "a.jsonl"),
        ("win32", "O'Neil & Co.jsonl", '"O\'Neil & Co.jsonl"'),
        ("linux", "$a b.jsonl", "'$a b.jsonl'"),
    ],
)
def test_a_path_in_advice_is_quoted_for_the_shell_at_hand(monkeypatch, platform, name, word):
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform=platform))
    assert disk.for_shell(Path(name)) == word


@pytest.mark.parametrize(("failure", "synced"), [(0, ["full"]), (errno.ENOTSUP, ["plain"]), (errno.EIO, [])])
def test_imitated_macos_flushes_the_drive_where_the_volume_can(monkeypatch, failure, synced):
    session, calls = ford(log=Path("a.jsonl")), []

    def fcntl(_, request):
        if failure:
            raise OSError(failure, "the drive says no")
        calls.append(request)

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr("os.fsync", lambda _: calls.append("plain"))
    if synced:
        session.do("hit mira 1")
    else:
        with pytest.raises(BadFile, match="did not happen: the drive says no"):
            session.do("hit mira 1")
    assert calls == synced


def test_imitated_macos_has_one_lock_for_every_spelling_of_a_log(monkeypatch):
    monkeypatch.setattr("encounters.session.places.sys", SimpleNamespace(platform="darwin"))
    assert state_file("locks", Path("Zoë.jsonl")) == state_file("locks", Path("zoe\u0308.JSONL"))


def test_a_file_that_cannot_be_written_whole_is_not_left_behind(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "sync", full)
    with pytest.raises(BadFile, match="No space left"):
        disk.create(Path("a.yaml"), "name: A")
    assert not Path("a.yaml").exists()


def test_a_file_managers_litter_among_the_bundled_files_is_passed_over(tmp_path, monkeypatch):
    littered = shutil.copytree(examples_of("segments"), tmp_path / "examples")
    for path in list(littered.rglob("*")):
        for name in ".DS_Store", "Thumbs.db", f"._{path.name}":
            path.with_name(name).write_bytes(b"\0\0\0\1Bud1\xff")
    for module in folder, new_campaign:
        monkeypatch.setattr(module, "examples_of", lambda game: littered if game == "segments" else examples_of(game))
    gm = Gm()
    gm.navigator.go_home()
    assert "Ambush at the Ford" in gm.text
    assert gmscreen("init", "new").status == gmscreen("check", littered / "logs").status == 0
    assert not [path for path in Path("new").rglob("*") if path.is_file() and b"Bud1" in path.read_bytes()]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "bad", "message"),
    [
        ("utf-8", b"\x07", "control character U.0007"),
        ("utf-8-sig", b"\xe9", "not Unicode text"),
        ("utf-16", b"\x07\0", "control character U.0007"),
        ("utf-16", b"\0\xdc", "not Unicode text"),
    ],
)
def test_a_bad_byte_is_named_by_its_line_after_any_text(encoding, bad, message, newline):
    before = f"# 小鬼上上上 Ċ{newline}" * 9 + "name: "
    with pytest.raises(BadFile, match=f"a.yaml:10: .*{message}"):
        decode(before.encode(encoding) + bad + b"\n\0" * 9, "a.yaml")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such device")
def test_an_endless_file_is_refused_at_the_limit():
    with pytest.raises(BadFile, match="limit of 1 MB"):
        disk.read_bytes(Path("/dev/zero"), 2**20)
