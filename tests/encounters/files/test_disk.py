"""What a rewritten file keeps, and folders that are links."""

import errno
import os
import sys
from pathlib import Path

import pytest

from encounters.campaign.folder import Folder
from encounters.files import disk
from encounters.files.editing.rewriting import read_text, rewrite
from encounters.model.errors import BadFile
from tests.support.battles import ford_file
from tests.support.campaigns import fight, party
from tests.support.program import gmscreen

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="owners, modes and links are POSIX's")
FILE, LINK = Path("a.yaml"), Path("b.yaml")


def refuse(*_):
    raise PermissionError(errno.EPERM, "Operation not permitted")


@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_rewritten_file_keeps_its_owner_group_and_mode(monkeypatch, may_give_away):
    if os.geteuid():
        pytest.skip("only root can make a file of another user's")
    FILE.write_text("a: 100")
    os.chown(FILE, 1234, 5678)
    FILE.chmod(0o660)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    rewrite(FILE, "a: 100", "a: 2")
    status = FILE.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o660)
    assert [(path, path.read_text()) for path in Path().iterdir()] == [(FILE, "a: 2")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("new", ["a: 2", "a: 20000"])
def test_a_rewritten_file_keeps_its_other_links(new, encoding):
    FILE.write_text("a: 100", encoding)
    LINK.hardlink_to(FILE)
    rewrite(FILE, "a: 100", new)
    assert (LINK.read_text(encoding), LINK.samefile(FILE), sorted(Path().iterdir())) == (new, True, [FILE, LINK])


def test_a_full_disk_leaves_a_linked_file_as_it_was(monkeypatch):
    FILE.write_text("a: 1")
    LINK.hardlink_to(FILE)

    def full_once_it_grows(descriptor):
        if os.path.samestat(os.fstat(descriptor), FILE.stat()) and FILE.stat().st_size > 4:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "sync", full_once_it_grows)
    with pytest.raises(BadFile, match="No space left"):
        rewrite(FILE, "a: 1", "a: 2000")
    assert (read_text(FILE), sorted(Path().iterdir())) == ("a: 1", [FILE, LINK])


def test_a_volume_without_links_takes_new_files_and_overwrites_none(monkeypatch):
    monkeypatch.setattr(os, "link", refuse)
    disk.create(FILE, "a: 1")
    with pytest.raises(BadFile, match="already exists"):
        disk.create(FILE, "a: 2")
    assert [(path, path.read_text()) for path in Path().iterdir()] == [(FILE, "a: 1")]


def linked(name):
    """A folder outside the campaign, which `name` is a link to."""
    shared = Path("../shared").resolve()
    shared.mkdir()
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).symlink_to(shared)
    return shared


def test_a_linked_bestiary_folder_is_read_once_despite_loops(campaign):
    shared = linked("bestiary/shared")
    (shared / "imp.yaml").write_text("- {name: Imp, agility: 1, endurance: 2}\n")
    (shared / "itself").symlink_to(shared)
    (shared / "back").symlink_to(Path("bestiary").resolve())
    Path("bestiary/twice").symlink_to(shared)
    Path("bestiary/up").symlink_to("..")
    Path("bestiary/knot").symlink_to("knot")
    folder = Folder()
    assert folder.bestiary_files() == [Path("bestiary/shared/imp.yaml")]
    assert folder.bestiary(folder.game).find("Imp").name == "Imp"
    assert gmscreen("check", ".").status == 0


def test_an_encounter_in_a_linked_folder_is_found_and_named_by_the_link(campaign):
    ford_file(linked("encounters/act-2") / "bridge.yaml", heroes=None, party=None)
    folder = Folder()
    assert folder.name_of(folder.find("bridge")) == "act-2/bridge"


def test_a_log_in_a_linked_folder_counts_and_comes_back_from_the_bin(campaign):
    shared = linked("logs/spring")
    fight("spring/one", "xp mira 5", "end truce")
    assert party()["Mira"]["xp"] == 5
    assert (gmscreen("discard", "one").status, party()["Mira"]["xp"]) == (0, 0)
    assert (gmscreen("restore", "one").status, (shared / "one.jsonl").exists()) == (0, True)
