"""The players' page, on phones and on a TV."""

import re
import signal

import esprima
import pytest
from playwright.sync_api import expect

from tests.browser.measuring import cut_off_text, faint_text, scrambled_text, text_size
from tests.browser.tables import ARABIC, HEBREW, INVENTORY, LONG_NAME, PHONE, SIDEWAYS, TV, fifth, in_both_games
from tests.support import ROOT
from tests.support.serving import serving

PARTY = ["Mira", "Osric", "Brannoc", "Yeva", "Wren", "Tam"]
FOR_PHONES = "a.jsonl", "--host", "127.0.0.1"


def all_in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


@in_both_games
def test_a_player_picks_a_hero_once_and_sees_them_and_the_latest_event_without_scrolling(visit, battle):
    session = battle("add wolf 12", "next", heroes=PARTY, log="a.jsonl", party={"items": INVENTORY})
    with serving("a.jsonl") as served:
        page = visit(served.url, PHONE, is_mobile=True, has_touch=True)
        page.get_by_role("button", name="Tam").tap()
        page.reload()
        for line in "mark tam poisoned 3 -1", "mark tam frightened", "set tam name Tamsin", "hit tamsin 7":
            session.do(line)
        mine, latest = page.locator(".mine .card"), page.locator(".latest p").last
        expect(latest).to_contain_text("Tamsin takes 7")
        expect(mine).to_contain_text(re.compile(r"Tamsin.*frightened.*1[37]/20", re.DOTALL))
        for width, height in PHONE, SIDEWAYS, (932, 430):
            page.set_viewport_size({"width": width, "height": height})
            all_in_view(mine)
            all_in_view(latest)
            assert text_size(page.locator(".foe .word").first) >= 16
        expect(page.get_by_text("Who is your hero?")).to_be_hidden()
        page.get_by_role("button", name="Change").tap()
        page.get_by_role("button", name="Mira").tap()
        expect(mine).to_contain_text("Mira")


def test_players_see_the_order_and_whose_turn_it_is(visit):
    order = "initiative osric 20", "initiative ogre 15", "initiative mira 5"
    session = fifth(*order, "next", heroes=PARTY[:2], log="a.jsonl")
    with serving("a.jsonl") as served:
        tv, phone = visit(served.url, TV), visit(served.url, PHONE)
        phone.get_by_role("button", name="Mira").click()
        for name in "Osric", "Ogre", "Mira":
            for page in tv, phone:
                expect(page.locator("[aria-current]")).to_have_text(name)
                expect(page.locator(".phases li")).to_have_text(["Osric", "Ogre", "Mira"])
                expect(page.locator(".moment")).to_have_text(f"Round 1, {name}'s turn")
                all_in_view(page.locator(".phases"))
            expect(tv.locator(".turn .name")).to_have_text(name)
            expect(phone.locator(".mine .turn")).to_have_count(int(name == "Mira"))
            session.do("next")
        for line in "add goblin 40", *["next"] * 30, "give Rope":
            session.do(line)
        expect(tv.locator(".story p").first).to_contain_text("Rope")
        all_in_view(tv.locator("[aria-current]"))


@in_both_games
def test_a_tv_uses_its_columns_before_it_shrinks_anything(visit, battle):
    session = battle("next", heroes=PARTY, log="a.jsonl")
    with serving("a.jsonl") as served:
        page = visit(served.url, TV)

        def sizes_after(*lines):
            for line in *lines, f"xp mira {len(session.history.steps)}":
                session.do(line)
            expect(page.locator(".story p").first).to_have_text(f"Mira gains {line.split()[-1]} XP")
            for part in ".hero .card", ".foe .card", ".spoils p:first-of-type":
                all_in_view(page.locator(part).last)
            assert page.locator(".story").bounding_box()["height"] > 0.4 * TV[1]
            return [text_size(page.locator(part).first) for part in (".hero .name", ".foe .name", ".story p")]

        heroes, foes, story = sizes_after()
        assert min(heroes, foes, story) > TV[1] / 36
        assert sizes_after(*(f"give {item}" for item in INVENTORY)) == [heroes, foes, story]
        assert sizes_after("mark mira poisoned 3", "mark ogre prone", "add wolf 15") == [heroes, foes, story]
        crowded = sizes_after("add wolf 60")
        assert foes / 2 <= crowded[1] < foes and crowded[2] == story


def test_a_long_step_leads_with_its_turning_points_and_ones_own_hero_and_an_ending_with_its_rewards(visit):
    session = fifth("add wolf 30", "down osric", heroes=PARTY, log="a.jsonl")
    with serving("a.jsonl") as served:
        tv, phone = visit(served.url, TV), visit(served.url, PHONE)
        phone.get_by_role("button", name="Mira").click()
        expect(phone.locator(".hero [data-hero=osric]")).to_contain_text("death saves: 0 made, 0 failed")
        session.do("hit osric 1")
        session.do("hit osric 1")
        session.do("hit mira,osric,wolf* 1")
        all_in_view(tv.locator(".headlines p").filter(has_text="Osric takes 1 → dead"))
        expect(phone.locator(".latest p")).to_have_text(
            ["Osric takes 1 → dead", "Mira takes 1 → 19 HP", "Wolf 30 takes damage"]
        )
        all_in_view(phone.locator(".latest p").last)
        session.do("down foes")
        for page, rewards in (tv, ".spoils"), (phone, ".rewards"):
            all_in_view(page.locator(f"{rewards} p").filter(has_text="XP each"))
        assert tv.locator(".spoils").bounding_box()["y"] < tv.locator(".story").bounding_box()["y"]


def test_a_whole_group_is_marked_in_its_turn_and_a_second_thought_is_news(visit):
    session = fifth("add wolf 3", "initiative wolf* 30", "next", heroes=PARTY[:2], log="a.jsonl")
    with serving("a.jsonl") as served:
        page = visit(served.url, PHONE)
        expect(page.locator(".turn .name")).to_have_text(["Wolf 1", "Wolf 2", "Wolf 3"])
        session.do("attack wolf1 mira = 8 1 1")
        expect(page.locator(".latest")).to_contain_text("Mira is prone")
        session.do("interrupt mira shield")
        expect(page.locator(".latest .turning")).to_contain_text(["Mira casts Shield: Wolf 1 misses Mira"])


@in_both_games
def test_awkward_names_stay_legible(visit, battle):
    lines = "next", "hit b 3", "xp b,c 12", "mark a,e prone", "hit a 30", "add wolf 2", "down f", "hit e 2", "xp c 1"
    battle(*lines, heroes=[LONG_NAME, HEBREW, ARABIC, "Mira"], name=LONG_NAME, log="a.jsonl")
    with serving("a.jsonl") as served:
        for size in PHONE, SIDEWAYS, TV:
            page = visit(served.url, size)
            assert (cut_off_text(page), scrambled_text(page), faint_text(page)) == ([], [], [])


def test_a_server_that_goes_silent_is_reported_until_it_speaks_again(visit):
    fifth(heroes=PARTY, log="a.jsonl")
    with serving("a.jsonl") as served:
        page = visit(served.url, TV)
        warning = page.get_by_text("may be out of date")
        expect(warning).to_be_hidden()
        served.process.send_signal(signal.SIGSTOP)
        try:
            all_in_view(warning)
            all_in_view(page.locator(".hero .card").last)
            assert faint_text(page) == []
        finally:
            served.process.send_signal(signal.SIGCONT)
        expect(warning).to_be_hidden()


def test_a_phone_comes_back_after_a_restart_and_is_told_what_to_do_after_a_renewal(visit):
    session = fifth(heroes=PARTY, log="a.jsonl")
    with serving(*FOR_PHONES) as served:
        page = visit(served.url, PHONE)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    session.do("hit mira 3")
    with serving(*FOR_PHONES, port=served.address.port):
        expect(page.locator(".latest")).to_contain_text("Mira takes 3")
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
    with serving(*FOR_PHONES, "--new-address", port=served.address.port):
        all_in_view(page.get_by_text("Ask your GM"))
        expect(page.locator("main")).to_be_hidden()
        page.reload()
        all_in_view(page.get_by_text("Ask your GM"))


def test_the_page_asks_nothing_of_a_tv_that_chromium_79_lacks():
    script, style = ((ROOT / "tui" / "web" / name).read_text("utf-8") for name in ("page.js", "page.css"))
    # This parser stops at ECMAScript 2017.
    esprima.parseScript(script)
    with pytest.raises(esprima.Error):
        esprima.parseScript("source?.close()")
    assert not re.findall(r"\.(at|replaceAll|replaceChildren|findLast|toSorted)\(|structuredClone", script)
    rules = re.sub(r"(?s)/\*.*?\*/", "", style)
    assert not re.findall(
        r"[{;]\s*(?:gap|inset|aspect-ratio|appearance|mask\S*):|:(?:is|has|where)\(|anywhere|dvh", rules
    )
