"""The program as a shell starts it: its arguments, its standard streams, and the user's editor."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from encounters.model.errors import Refused
from encounters.session.log_reader import read_log
from tests.support import FORD, ROOT
from tests.support.program import gmscreen
from tui.cli import program
from tui.terminal import user_editor

WINDOWS = sys.platform == "win32"


def started(*arguments, first="", **options):
    """The program in a process of its own, after the Python statements `first`."""
    program = f"import sys; sys.path.insert(0, {str(ROOT)!r}); {first}\nimport tui.cli; tui.cli.main()"
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], **pipes | options)


def ended(process):
    out, err = process.communicate(timeout=60)
    return process.returncode, out.decode(), err.decode()


@pytest.mark.parametrize(("logged", "status", "words"), [(True, 0, "played and saved"), (False, 1, "play stops here")])
def test_run_says_what_it_does_when_its_reader_leaves(logged, status, words):
    options = ["--log", "a.jsonl"] if logged else []
    with started("run", FORD, *options, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"note first\n")
        process.stdin.flush()
        assert b"Note: first" in process.stdout.readline()
        process.stdout.close()
        process.stdin.write(b"note more\n" * 3)
        process.stdin.close()
        complaints = process.stderr.read().decode().splitlines()
    assert (process.returncode, [line[:7] for line in complaints], words in complaints[0]) == (
        status,
        ["line 2:"],
        True,
    )
    assert not logged or len(read_log(Path("a.jsonl")).history.steps) == 4


@pytest.mark.skipif(WINDOWS, reason="only POSIX starts a program with a descriptor closed")
@pytest.mark.parametrize(
    ("closed", "arguments", "status", "words"),
    [
        (0, ["run", FORD], 0, "Mira"),
        (0, ["play", FORD], 2, "needs a terminal"),
        (1, ["play", FORD], 2, "needs a terminal"),
        (2, ["odds", FORD, "-n", 5], 0, "Endurance lost"),
    ],
)
def test_a_closed_stream_is_an_empty_one(closed, arguments, status, words):
    code, out, err = ended(started(*arguments, preexec_fn=lambda: os.close(closed)))
    assert (code, words in out + err, "Traceback" in err) == (status, True, False)


def test_files_are_read_the_same_without_libyaml():
    code, out, _ = ended(started("run", FORD, "--json", first="sys.modules['yaml._yaml'] = None"))
    assert (code, out.strip()) == (0, gmscreen("run", FORD, "--json").out.strip())


def test_files_are_edited_and_imported_without_libyaml():
    gmscreen("init", ".")
    before = Path("campaign.yaml").read_text(encoding="utf-8")
    Path("foes.csv").write_text("name,agility,endurance\nZoë,1,2\n", encoding="utf-8")
    for arguments in ("party", "--do", "set Mira brawl=9"), ("import", "foes.csv"):
        assert ended(started(*arguments, first="sys.modules['yaml._yaml'] = None"))[0] == 0
    assert Path("campaign.yaml").read_text(encoding="utf-8") == before.replace("brawl: 4", "brawl: 9", 1)
    assert "name: Zoë" in Path("bestiary/foes.yaml").read_text(encoding="utf-8")


def test_imitated_windows_expands_wildcards_and_nothing_else(monkeypatch):
    monkeypatch.setenv("gold", "lead")
    for name in "a1.yaml", "a[1].yaml", "b.yaml":
        Path(name).touch()
    argv = ["gmscreen", "a*.yaml", "a[1].yaml", "give $gold %gold%", "hit band* 3"]
    monkeypatch.setattr(program, "sys", SimpleNamespace(platform="win32", argv=argv))
    assert program.arguments() == ["a1.yaml", "a[1].yaml", "a[1].yaml", "give $gold %gold%", "hit band* 3"]


def test_a_dollar_in_an_argument_stays(campaign, monkeypatch):
    monkeypatch.setenv("gold", "lead")
    assert "Note: $gold" in gmscreen("party", "--do", "note $gold").out


def editor_in(folder):
    """A program called `code` that writes down its arguments."""
    Path(folder).mkdir()
    path = Path(folder, "code.cmd" if WINDOWS else "code").absolute()
    path.write_text("@echo %1 %2> called\n" if WINDOWS else '#!/bin/sh\necho "$1" \\""$2"\\" > called\n')
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("written", ["{} --wait", '"{}" --wait', "code --wait"])
def test_the_editor_may_have_options_and_any_path(monkeypatch, written):
    program, file = editor_in("O'Neil's Programs"), Path("cats&dogs.yaml")
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("VISUAL", " ")
    monkeypatch.setenv("EDITOR", written.format(program))
    assert user_editor.run_editor(user_editor.editor_command(), file) == ""
    assert Path("called").read_text().strip() == f'--wait "{file.absolute()}"'


@pytest.mark.parametrize("written", ["no-such-editor -w", "O'Neil's'edit", '"half'])
def test_an_editor_that_is_not_there_is_named(monkeypatch, written):
    monkeypatch.setenv("VISUAL", written)
    with pytest.raises(Refused, match=f'"{written}" is not found'):
        user_editor.editor_command()
