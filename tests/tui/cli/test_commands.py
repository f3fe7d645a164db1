from pathlib import Path

import pytest

from tests.support import FORD
from tests.support.battles import EXAMPLES, RECORDINGS, saved
from tests.support.program import gmscreen


def test_run_saves_only_with_log_continues_a_log_and_never_overwrites():
    assert gmscreen("run", FORD, stdin="hit a 1").status == 0
    assert list(Path("..").rglob("*.jsonl")) == []
    assert gmscreen("run", FORD, "--log", "a.jsonl", stdin="hit a 1").status == 0
    assert gmscreen("run", "a.jsonl", "--json", stdin="hit a 1").json["step"] == 2
    assert "never overwritten" in gmscreen("run", FORD, "--log", "a.jsonl").err
    assert [gmscreen("show", "a.jsonl", "--at", n, "--json").json["combatants"][0]["agility"] for n in range(3)] == [
        4,
        3,
        2,
    ]


def test_a_refused_line_is_named_by_its_number_and_earlier_ones_stand():
    ran = gmscreen("run", FORD, "--json", stdin="# first\n\nhit a 1\nhit z 1\nhit a 1")
    assert (ran.status, ran.err[:7], ran.json["step"]) == (1, "line 4:", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_as_windows_saves_it(encoding):
    Path("script.txt").write_bytes("set a name Zoë\r\nhit zoe 1\r\n".encode(encoding))
    assert gmscreen("run", FORD, "script.txt", "--json").json["combatants"][0]["agility"] == 3
    assert gmscreen("run", FORD, "--json", stdin=Path("script.txt").read_bytes()).json["combatants"][0]["agility"] == 3


def test_bytes_on_standard_input_that_are_not_text_are_called_that():
    ran = gmscreen("run", FORD, stdin=b"hit a 1\nnote caf\xe9\n")
    assert (ran.status, ran.err[:7], "not Unicode text" in ran.err) == (1, "line 2:", True)


def test_a_seed_repeats_the_dice():
    first, again, other = (gmscreen("run", FORD, "--seed", seed, stdin="roll 9d20").out for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "wolfs"], 'did you mean "wolves"'),
        (["run", "wolves.yaml"], "no such file"),
        (["run", FORD, "missing.txt"], "missing.txt: cannot read it"),
        (["show", FORD], "not a gmscreen log"),
        (["show", "a.jsonl", "--at", 5], "the last is 0"),
        (["play", FORD], "needs a terminal"),
        (["run", "barrow-recorded"], "stays as it is"),
        (["party"], "gmscreen init"),
        (["odds", FORD, "-n", 0], "-n"),
        (["frob"], "No such command"),
    ],
)
def test_bad_usage_is_status_2_with_a_message(arguments, message):
    saved("a.jsonl")
    ran = gmscreen(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_check_reports_every_file():
    Path("bad.yaml").write_text("foes: 3")
    ran = gmscreen("check", "bad.yaml", EXAMPLES, RECORDINGS, EXAMPLES.with_name("bestiary.yaml"), "--json")
    assert (ran.status, [file["ok"] for file in ran.json["files"]]) == (2, [False] + [True] * 9)
