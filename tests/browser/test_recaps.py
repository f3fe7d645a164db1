"""HTML recaps, on a phone and on paper."""

from pathlib import Path

import pypdfium2
import pytest

from tests.browser.measuring import cut_off_text, faint_text, left_to_right, scrambled_text, split_words
from tests.browser.tables import ARABIC, HEBREW, INVENTORY, LONG_NAME, PHONE, TV, in_both_games, segments
from tests.support.campaigns import fight, party
from tests.support.program import gmscreen

# Points, less the margins.
A4_TEXT = 45 - 1, 595 - 45 + 1
for_both_readers = pytest.mark.parametrize("options", [[], ["--players"]], ids=["gm", "players"])


def recap(battle, options):
    lines = "next", "hit b 3", "xp b,c 12", "note Beware", "mark a prone", "hit a 30", "heal b 2", "down ogre", "xp c 1"
    heroes = [LONG_NAME, HEBREW, ARABIC]
    battle(*lines, heroes=heroes, name=LONG_NAME, party={"items": INVENTORY}, log="a.jsonl").journal.close()
    assert gmscreen("report", "a.jsonl", *options, "-o", "recap.html").status == 0
    return Path("recap.html").absolute().as_uri()


def check_on_screens(page):
    for width in PHONE[0], 720, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        assert (cut_off_text(page), scrambled_text(page)) == ([], [])
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert faint_text(page) == []


def printed(page):
    """Its sheets of A4, from a dark screen. Nothing is lost in a margin, or too pale for white paper."""
    page.emulate_media(media="print", color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert faint_text(page) == []
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    for sheet in sheets:
        text = sheet.get_textpage()
        for left, _, right, _ in map(text.get_rect, range(text.count_rects())):
            assert A4_TEXT[0] <= left <= right <= A4_TEXT[1]
    return sheets


@in_both_games
@for_both_readers
def test_a_recap_reads_well_on_any_screen(visit, battle, options):
    check_on_screens(visit(recap(battle, options), PHONE))


@in_both_games
def test_a_recap_prints_with_the_key_to_its_charts(visit, battle):
    sheet = printed(visit(recap(battle, []), PHONE))[0]
    text = sheet.get_textpage()
    first, _ = text.search("below the line").get_next()
    _, bottom, _, top = text.get_charbox(first)
    bitmap = sheet.render(scale=2, rev_byteorder=True)
    start = round(2 * (sheet.get_height() - (top + bottom) / 2)) * bitmap.stride
    row = bytes(bitmap.buffer)[start : start + bitmap.stride]
    for colour in "bcdcf2", "4c9a6a", "b3261e":
        assert bytes.fromhex(colour) * 5 in row


def test_each_right_to_left_name_title_and_note_reads_from_its_right_end(visit):
    title, note, name = "פרק 3: המערה, הלילה", "זהירות: 12 זאבים, ודוב", "דוד, המלך"
    segments(f"note {note}", "xp heroes 5", heroes=[name, HEBREW], name=title, log="a.jsonl").journal.close()
    gmscreen("report", "a.jsonl", "-o", "recap.html")
    page = visit(Path("recap.html").absolute().as_uri(), TV)
    for selector, text in ("h1", title), ("blockquote", note):
        assert left_to_right(page.locator(selector), text.split()) == text.split()[::-1]
    on_screen = ["המלך", "דוד", "and", HEBREW, "5 XP"]
    assert left_to_right(page.get_by_text("granted each"), on_screen) == on_screen


def test_a_long_lull_prints_no_empty_sheets(visit):
    lull = ["goto magic", "goto brawl", "extend"] * 20
    segments("hit b 1", *lull, "hit b 1", heroes=["Mira", "Osric"], log="a.jsonl").journal.close()
    gmscreen("report", "a.jsonl", "-o", "recap.html")
    assert len(printed(visit(Path("recap.html").absolute().as_uri(), PHONE))) <= 2


def test_print_splits_no_ordinary_name(visit, campaign):
    for item in INVENTORY[:6]:
        party(f"give {item}", f"hand {item} to mira")
    party("set mira name Bartholomew Featherstonehaugh")
    gmscreen("report", "--campaign", "-o", "chronicle.html")
    page = visit(Path("chronicle.html").absolute().as_uri(), ((A4_TEXT[1] - A4_TEXT[0]) * 4 // 3, 900))
    page.emulate_media(media="print")
    assert split_words(page) == []


@for_both_readers
def test_a_chronicle_reads_well_on_any_screen_and_prints(visit, campaign, options):
    fight("one", "hit mira 3", "note Beware", f"give {LONG_NAME}", "xp osric 2", "set osric status dead", "end truce")
    party(f"set mira name {LONG_NAME}", f"add {HEBREW} agility=1 endurance=1", f"xp {HEBREW} 12", "split money")
    fight("two", "down foes")
    assert gmscreen("report", "--campaign", *options, "-o", "chronicle.html").status == 0
    page = visit(Path("chronicle.html").absolute().as_uri(), PHONE)
    check_on_screens(page)
    assert "The heroes" in "".join(sheet.get_textpage().get_text_range() for sheet in printed(page))
