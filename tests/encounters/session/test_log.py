"""The log on disk, and all that can go wrong with it."""

import errno
import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from encounters.files import disk
from encounters.model import limits
from encounters.model.errors import BadFile
from encounters.session.journal import Journal
from encounters.session.log_reader import read_log, read_summary
from encounters.session.session import Session
from encounters.views.reports.recap import recap_of
from encounters.views.reports.rendering import render
from tests.support import FIXTURES, SCALE
from tests.support.battles import bundled, ford, part_like, saved, state
from tests.support.program import gmscreen

LOG = Path("fight.jsonl")
STEPS = ["hit mira 1", "note Zoë 小鬼", "hit mira 1d4 = 2", "finish"]
moves_an_open_file = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file where it is")


def steps_in(path=LOG):
    return len(read_log(path).history.steps)


def test_a_log_of_format_1_opens_to_the_same_state():
    expected = json.loads((FIXTURES / "format-1.json").read_bytes())
    for step, shown in expected.items():
        now = gmscreen("show", FIXTURES / "format-1.jsonl", "--at", step, "--json").json
        now["combatants"] = [part_like(*pair) for pair in zip(now["combatants"], shown["combatants"], strict=True)]
        assert part_like(now, shown) == shown


def test_a_step_is_synced_before_it_counts(monkeypatch):
    session, seen = ford(log=LOG), []
    monkeypatch.setattr(disk, "sync", lambda _: seen.append((steps_in(), len(session.history.steps))))
    session.do("hit mira 1")
    assert seen == [(1, 0)]


def test_dice_that_are_alike_are_held_once_and_others_are_kept_apart():
    log = read_log(saved(LOG, "hit mira 3d4 = 1 2 1", "heal mira 1d4 = 1", "hit mira 1d4 = 1"))
    (one, two, one_again), (healing,), (later,) = (step.faces for step in log.history.steps)
    assert one is one_again is later
    assert [(face.value, face.why) for face in (one, two, healing)] == [(1, "damage"), (2, "damage"), (1, "healing")]


def test_undo_and_redo_survive_a_restart():
    saved(LOG, *STEPS, "amend 1 drop", "undo", "undo")
    assert gmscreen("run", LOG, "--json", stdin="redo\nredo").json["step"] == 3
    assert gmscreen("run", LOG, "--json", stdin="undo\n" * 5).json["step"] == 0


def test_a_log_cut_at_every_byte_of_its_last_lines_opens():
    data = saved(LOG, *STEPS[:3]).read_bytes()
    ends = [i for i, byte in enumerate(data) if byte == 10]
    for size in range(ends[0], len(data)):
        LOG.write_bytes(data[:size])
        whole = sum(end <= size for end in ends) - 1
        assert steps_in() == read_summary(LOG).last.step == whole


@pytest.mark.parametrize("tail", [b'{"type":"step","ti', b'{"type":"st\n', b"\0" * 40])
def test_a_torn_last_line_is_set_aside_and_play_goes_on(tail):
    LOG.write_bytes(saved(LOG, *STEPS[:2]).read_bytes() + tail)
    ran = gmscreen("run", LOG, stdin="hit mira 1")
    assert (ran.status, steps_in()) == (0, 3)
    if tail.strip(b"\0"):
        assert "set aside" in ran.err
        assert Path("fight.jsonl.torn").read_bytes() == tail


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n").rstrip(),
        lambda data: data.replace(b"\n", b"\n\n"),
    ],
)
def test_a_log_that_went_through_windows_opens_the_same_and_goes_on(resave):
    before = read_log(saved(LOG, *STEPS)).history.battle
    LOG.write_bytes(resave(LOG.read_bytes()))
    assert (read_log(LOG).history.battle, read_summary(LOG).last.outcome) == (before, "victory")
    assert (gmscreen("run", LOG, stdin="undo").status, steps_in()) == (0, 3)


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[:40] + b"\n",
        lambda line: b"",
        lambda line: line.replace(b'"who":0', b'"who":99'),
        lambda line: line.replace(b'"total":2', b'"total":' + b"9" * 400),
        lambda line: line.replace(b'"damaged"', b'"tickled"'),
    ],
)
def test_earlier_damage_is_named_changes_nothing_and_the_good_part_can_be_saved(damage):
    lines = saved(LOG, *STEPS).read_bytes().splitlines(keepends=True)
    LOG.write_bytes(data := b"".join([*lines[:3], damage(lines[3]), *lines[4:]]))
    ran = gmscreen("run", LOG, stdin="undo")
    assert ran.status == 2
    assert "fight.jsonl:4: this line is damaged" in ran.err
    assert gmscreen("salvage", LOG).status == 0
    assert (steps_in(Path("fight-salvaged.jsonl")), LOG.read_bytes()) == (2, data)


@pytest.mark.parametrize(("good", "bad"), [(b'"who":0', b'"who":99'), (b'"damaged"', b'"tickled"'), (b"}]}", b"}")])
def test_empty_lines_count_in_the_number_of_a_damaged_one(good, bad):
    lines = saved(LOG, *STEPS).read_bytes().splitlines()
    lines[3] = lines[3].replace(good, bad)
    LOG.write_bytes(b"\r\n\r\n".join(lines))
    assert "fight.jsonl:7: this line is damaged" in gmscreen("show", LOG).err


@pytest.mark.parametrize("tail", [b"\0" * 9, b"\0\0\n\0", b"\n\n \0\n"])
def test_zeros_after_the_last_line_lose_nothing(tail):
    LOG.write_bytes(saved(LOG, *STEPS[:2]).read_bytes().rstrip() + tail)
    ran = gmscreen("run", LOG, stdin="hit mira 1")
    assert (ran.status, ran.err, steps_in(), b"\0" in LOG.read_bytes()) == (0, "", 3, False)


def test_a_line_past_the_limit_is_damage_but_as_many_zeros_at_the_end_are_not():
    data = saved(LOG, *STEPS[:2]).read_bytes()
    LOG.write_bytes(data + b"\0" * (limits.LOG_LINE_BYTES + 9))
    assert steps_in() == 2
    LOG.write_bytes(data.replace(b"note Zo", b"note " + b"o" * limits.LOG_LINE_BYTES))
    assert "fight.jsonl:3: this line is damaged: it is longer than 16 MB" in gmscreen("show", LOG).err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b'{"hello": 1}\n', "not a gmscreen log"),
        (b"\x89PNG\xff", "not a gmscreen log"),
        (b"[" * 100_000, "not a gmscreen log"),
        (b'{"format":"gmscreen-log","version":4}\n', "format 4"),
        (b'{"format":"gmscreen-log","vers', "cut short"),
    ],
    ids=range(6),
)
def test_an_empty_foreign_or_newer_log_is_refused_untouched(content, message):
    LOG.write_bytes(content)
    for command in "show", "run", "report", "replay", "check", "odds":
        ran = gmscreen(command, LOG)
        assert (ran.status, message in ran.err, LOG.read_bytes()) == (2, True, content)


def test_a_huge_log_is_refused_unread():
    with LOG.open("wb") as file:
        file.truncate(2**27 + 1)
    assert "limit of 128 MB" in gmscreen("show", LOG).err


@pytest.mark.parametrize("name", ["format-1.jsonl", "format-2/5e-battle.jsonl"])
def test_any_mangled_log_gives_a_battle_or_our_error(name):
    chance, clean, opened = Random(0), (FIXTURES / name).read_bytes(), 0
    digits = [i for i, byte in enumerate(clean) if byte in b"0123456789"]
    for _ in range(150 * SCALE):
        data = bytearray(clean)
        at = chance.choice([chance.choice(digits), chance.randrange(len(data))])
        data[at : at + 1] = chance.choice([b"0", b"7", b"99", b"-1", b"null", b"9" * 400, b"\n", b"\xff", b"", b"[]"])
        LOG.write_bytes(data)
        with suppress(BadFile):
            opened += all(render(recap_of(read_log(LOG), players), "md") for players in (True, False))
        assert gmscreen("run", LOG, stdin="undo\nredo\namend 2 drop\nnext").status in (0, 1, 2)
    assert opened


def test_a_second_writer_is_turned_away_and_readers_are_not():
    session = ford("hit mira 1", log=LOG)
    if sys.platform == "win32":
        alias = "FIGHT.JSONL"
    else:
        (alias := Path("alias.jsonl")).symlink_to(LOG)
    for name in LOG, alias:
        ran = gmscreen("run", name, stdin="hit mira 1")
        assert (ran.status, "open in another gmscreen" in ran.err) == (2, True)
    assert gmscreen("show", LOG, "--json").json["step"] == 1
    session.journal.close()
    assert gmscreen("run", LOG, stdin="hit mira 1").status == 0


def test_on_a_full_disk_the_step_does_not_happen_and_play_can_go_on(monkeypatch):
    session = ford("hit mira 1", log=LOG)
    before = LOG.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full_disk, pytest.raises(BadFile, match="did not happen: No space left"):
        full_disk.setattr(disk, "sync", full)
        session.do("hit mira 2")
    assert (LOG.read_bytes(), state(session)["Mira"]["agility"]) == (before, 3)
    session.do("hit mira 3")
    assert read_log(LOG).history.battle == session.battle


@moves_an_open_file
def test_a_deleted_log_is_written_again():
    session = ford(*STEPS[:2], log=LOG)
    LOG.unlink()
    session.do("hit mira 1")
    assert (steps_in(), "written again" in session.journal.notices[0]) == (3, True)
    LOG.unlink()
    session.journal.close()
    assert steps_in() == 3


@pytest.mark.parametrize("in_place", [True, pytest.param(False, marks=moves_an_open_file)])
def test_a_replaced_log_is_left_alone_and_the_battle_moves(in_place):
    session, other = ford(*STEPS[:2], log=LOG), saved("other.jsonl", "note other").read_bytes()
    LOG.write_bytes(other) if in_place else Path("other.jsonl").replace(LOG)
    session.do("hit mira 1")
    assert (LOG.read_bytes(), steps_in(Path("fight-2.jsonl"))) == (other, 3)
    assert "fight-2.jsonl" in session.journal.notices[0]
    session.do("hit mira 1")
    assert (session.log.path.name, steps_in(session.log.path), len(session.journal.notices)) == ("fight-2.jsonl", 4, 1)


@moves_an_open_file
def test_a_log_that_is_only_checked_out_again_stays_in_use():
    saved(LOG, *STEPS[:2])
    session = Session(Journal.resume(LOG), bundled)
    Path("copy").write_bytes(LOG.read_bytes().replace(b"\n", b"\r\n"))
    Path("copy").replace(LOG)
    session.do("hit mira 1")
    assert (steps_in(), session.journal.notices) == (3, [])
