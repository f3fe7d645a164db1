from html.parser import HTMLParser
from pathlib import Path

from markdown_it import MarkdownIt

from tests.support.battles import saved
from tests.support.program import gmscreen

NAME = "<script>x</script> *a* [b](c) | `d` _e_ &amp; www.f.example"
FIGHT = [
    "goto brawl",
    "attack mira bandit1 = 6 3",
    "note oops",
    "undo",
    "extend",
    "hit mira 12 = 1 6",
    "finish = 1 4 4 3",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_a_recap_has_rounds_turning_points_figures_and_rewards_and_no_undone_step():
    text = gmscreen("report", saved("a.jsonl", *FIGHT)).out
    assert "**Victory** · 2 rounds" in text
    assert "- Round 2: Mira dies" in text
    assert "| Mira | 0/4 0/6, 2 wounds, dead | 4 | 12 | 1 of 1 | 2 | 3.5 |" in text
    assert "- Mira strikes Bandit 1: 4 damage `brawl 4+{6} vs brawl 3+{3} = +4`" in text
    assert "Mira and Osric: 6 XP each" in text
    assert "oops" not in text


def test_names_stay_text_in_both_forms():
    log = saved("a.jsonl", *FIGHT, f"set mira name {NAME}", name=NAME)
    markdown = MarkdownIt("gfm-like").render(gmscreen("report", log).out)
    for page in Page(markdown), Page(gmscreen("report", log, "--format", "html").out):
        assert NAME in page.texts
        assert not {"script", "a", "em", "link", "img"} & set(page.tags)


def test_the_page_charts_every_combatant():
    assert (
        Page(gmscreen("report", saved("a.jsonl", "add wolf", *FIGHT[:-1]), "--format", "html").out).tags.count("svg")
        == 6
    )


def test_output_replaces_only_an_unedited_recap():
    log, page = saved("a.jsonl", *FIGHT), Path("recap.html")
    assert [gmscreen("report", log, "-o", target).status for target in (page, page, log)] == [0, 0, 2]
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")
    page.write_bytes(edited := page.read_bytes().replace(b"Victory", b"Triumph"))
    assert (gmscreen("report", log, "-o", page).status, page.read_bytes()) == (2, edited)
