"""The docs' examples, run."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import GMSCREEN, ROOT, reference
from tests.support.program import gmscreen
from tests.support.terminal import Terminal

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page.name: page.read_text(encoding="utf-8") for page in PAGES}


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if "```console" in text])
def test_every_command_runs_on_the_files_shown(page, monkeypatch):
    for name, content in re.findall(r"(?s)```(?:yaml|text)\n# (\S+)\n(.*?)```", TEXTS[page]):
        Path(name).write_text(content, encoding="utf-8")
    for line in re.findall(r"(?m)^\$ (.*)", TEXTS[page]):
        program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        elif arguments[0] in ("play", "replay"):
            with Terminal([GMSCREEN, *arguments]) as term:
                term.wait_for("Roster", 30)
        else:
            ran = gmscreen(*arguments)
            assert (ran.status, ran.err) == (0, ""), line


@pytest.mark.parametrize("page", reference.PAGES, ids=lambda page: page.name)
def test_the_tables_of_keys_and_lessons_are_current(page):
    assert reference.current(page) == TEXTS[page.name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", TEXTS[page.name])):
        assert (page.parent / target).exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in TEXTS[Path(target or page).name].lower()
