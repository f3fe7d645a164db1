"""Unsaved edits to an encounter are never lost without a word, and never keep it from opening."""

import errno
import json
import os
from pathlib import Path

import pytest

from encounters.session.places import state_file
from tests.support.program import Gm

DEN = Path("encounters/den.yaml")
WRITTEN = "name: The Den\nnotes: It stinks.\non_defeat: money\nfoes:\n  - use: Wolf\n    count: 2\n"


@pytest.fixture(autouse=True)
def den(campaign):
    DEN.write_text(WRITTEN)


def preparing():
    gm = Gm()
    gm.navigator.prepare(DEN)
    return gm


def said(gm):
    note = gm.navigator.controller.prompt().note
    return note.text if note else ""


def wolves(gm):
    return len(gm.navigator.controller.battle.side("foe"))


def fill_the_disk(patch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    patch.setattr("encounters.files.disk.sync", no_space)


def test_edits_that_cannot_be_kept_are_left_for_later_only_once_they_can(monkeypatch):
    gm = preparing()
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        assert "No space left" in said(gm.type("+"))
        assert "No backup" in gm.type("<down>").text
        assert "cannot be kept" in said(gm.type("<escape>l"))
        assert gm.navigator.controller.context == "prepare"
    assert gm.type("<escape>l").navigator.controller.context == "home"
    assert wolves(preparing()) == 3


@pytest.mark.parametrize("key", ["q", "<ctrl+c>", "<ctrl+q>"])
@pytest.mark.parametrize("answer", ["x", "<ctrl+c>", "<enter>"])
def test_quitting_asks_about_edits_that_cannot_be_kept(key, answer):
    drafts = state_file("drafts", DEN).parent
    drafts.parent.mkdir(parents=True, exist_ok=True)
    drafts.touch()
    gm = preparing().type("+").type(key)
    assert "cannot be kept" in said(gm) and not gm.navigator.finished
    assert gm.type(answer).navigator.finished
    assert ("count: 3" in DEN.read_text()) == (answer == "<enter>")


@pytest.mark.parametrize("keys", ["u", "<escape>x", "+u", "++<escape>x", "SOther<enter>", "s"])
@pytest.mark.parametrize("opened_before_the_edit", [True, False])
def test_a_second_screen_leaves_the_first_ones_edits_alone(keys, opened_before_the_edit):
    early = preparing() if opened_before_the_edit else None
    first = preparing().type("+")
    second = early or preparing()
    assert wolves(second) == 2
    second.type(keys).navigator.close()
    first.navigator.close()
    assert wolves(preparing()) == 3


def test_the_edits_of_two_screens_come_back_in_turn():
    screens = preparing().type("+"), preparing().type("+++")
    for gm in screens:
        gm.navigator.close()
    one = preparing()
    assert "another screen" in said(one)
    found = wolves(one)
    one.type("<escape>x")
    assert {found, wolves(preparing())} == {3, 5}


def test_edits_come_back_on_top_of_a_file_that_has_changed():
    preparing().type("+").navigator.close()
    DEN.write_text(WRITTEN.replace("stinks", "reeks"))
    gm = preparing()
    assert "It reeks" in gm.text and wolves(gm) == 3
    assert "It reeks" in gm.type("u").text and "den.yaml · saved" in gm.text


def test_edits_that_clash_with_the_file_never_replace_it_and_undo_shows_what_is_played():
    preparing().type("+").navigator.close()
    theirs = WRITTEN.replace("count: 2", "count: 7")
    DEN.write_text(theirs)
    gm = preparing()
    assert "need a new name" in said(gm) and wolves(gm) == 3
    assert wolves(gm.type("u")) == 7
    assert "changed by another program" in said(gm.type("sU+s"))
    assert DEN.read_text() == theirs
    assert len(gm.type("uup").session.battle.side("foe")) == 7


def test_saving_with_no_edits_shows_what_an_editor_has_changed():
    gm = preparing()
    DEN.write_text(WRITTEN.replace("count: 2", "count: 7"))
    assert wolves(gm.type("s")) == 7


def test_an_undo_after_saving_is_an_edit_that_can_be_saved():
    preparing().type("+sus")
    assert DEN.read_text() == WRITTEN


@pytest.mark.parametrize(
    "backup",
    [
        *(json.dumps([WRITTEN, bad]).encode() for bad in ("foes: [", "- a list", "foes: 3", "a: 1\na: 2", "game: 5e")),
        b'["cut short',
        b'["\xff", "b"]',
    ],
)
def test_edits_that_cannot_be_read_are_set_aside_and_the_encounter_opens(backup):
    path = state_file("drafts", DEN)
    path.parent.mkdir(parents=True)
    path.write_bytes(backup)
    gm = preparing()
    assert wolves(gm) == 2 and str(path.with_suffix(".damaged")) in said(gm)
    gm.type("+s").navigator.close()
    assert path.with_suffix(".damaged").read_bytes() == backup
    assert "cannot be opened" not in said(preparing())
