"""From an empty folder to a chronicle through a real terminal, with no editor and no shell."""

import re
from pathlib import Path

from tests.support import GMSCREEN
from tests.support.campaigns import party
from tests.support.terminal import Terminal

UP, DELETE = "\x1b[A", "\x1b[3~"
NEW_ENCOUNTER, LAST_TIME = "\x0e", "\x0c"
VERDICT = re.compile(r"(Easy|Fair|Hard|Deadly): a hero")


def verdict(text):
    found = VERDICT.search(text)
    return found and "still counting" not in text and found[1]


def test_a_campaign_from_an_empty_folder_to_its_chronicle():
    with Terminal([GMSCREEN], (100, 30), env={"EDITOR": "false"}) as term:

        def press(keys, until):
            term.press(keys, until, timeout=60)

        term.wait_for("New campaign", 60)
        press("new camp\rThe Salt Road\r\r", "to the finish?")
        press("y\rAnn\r3\r6\r", "The next hero's name")
        press("Bo\r2\r7\rCy\r3\r5\rDag\r3\r6\rEir agility=4 endurance=5 magic=5\r\r", "step 4")

        press(f"H{NEW_ENCOUNTER}nwolf 3\r", lambda text: verdict(text) in ("Easy", "Fair"))
        press("++", lambda text: "Wolf ×5" in text and verdict(text) == "Deadly")
        press("-", lambda text: "Wolf ×4" in text and verdict(text) == "Hard")
        press("pThe Pack\r", "Segments")

        press(":set bo status dead\rG43 money\rf\r", "Victory")
        press("Yj", "Delete retire")
        press(f"{DELETE}\rnFen\r2\r8\r", "Fen joins the party")
        press("s\r", "to Fen: 8 ¤")

        press(f"H{NEW_ENCOUNTER}nbandit 2\rpThe Toll\r", "Bandit 2")
        press("GLantern\rf\r", "Victory")
        press("Yglantern to fen\r", "to Fen: Lantern")
        press(LAST_TIME, "The Toll: Victory")
        press("w", "Wrote chronicle.md")
        press("q", "To carry on")

    now = party()
    assert [hero["name"] for hero in now["heroes"]] == ["Ann", "Cy", "Dag", "Eir", "Fen"]
    assert [(hero["name"], hero["dead"]) for hero in now["absent"]] == [("Bo", True)]
    assert ({hero["money"] for hero in now["heroes"]}, now["Fen"]["items"]) == ({8}, {"Lantern": 1})
    story = Path("recaps/chronicle.md").read_text(encoding="utf-8")
    told = ["The Pack", "Bo dies", "Bo retires", "Fen joins the party", "8 ¤ each", "The Toll", "Fen took Lantern"]
    assert sorted(told, key=story.index) == told
    assert Path("recaps/chronicle-players.html").exists()
