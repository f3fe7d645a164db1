"""The docs' examples, run."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import GMSCREEN, ROOT, reference
from tests.support.program import gmscreen, playing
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


@pytest.mark.parametrize(("page", "encounter"), [("first-battle.md", "wolves"), ("fifth-edition.md", "chapel")])
def test_the_first_battle_goes_as_told(page, encounter):
    gm = playing(encounter)
    steps = re.findall(r"(?m)^\| (`.*`) \| .* \| `(.*)` \|$", TEXTS[page].partition("## Files")[0])
    assert len(steps) > 10
    for keys, expected in steps:
        typed = "".join(key if len(key) == 1 else f"<{key.lower()}>" for key in re.findall("`(.*?)`", keys))
        assert expected in gm.type(typed).text


def test_the_reference_is_current():
    assert reference.current() == TEXTS["keys.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", TEXTS[page.name])):
        assert (page.parent / target).exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in TEXTS[Path(target or page).name].lower()
