"""Make the screenshots from the real program: uv run python -m screenshots.make

It plays in a pseudo-terminal, and has headless Chromium draw what the terminal holds.
"""

import html
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from rich.cells import cell_len

from tests.support.terminal import Terminal

HERE = Path(__file__).parent
GMSCREEN = str(Path(sys.executable).with_name("gmscreen"))
CELL = 9, 18
ANSI = {"black": "1c1c1c", "red": "e5534b", "green": "57ab5a", "brown": "c69026", "blue": "539bf5"}
ANSI |= {"magenta": "c678dd", "cyan": "39c5cf", "white": "b8b8b8", "brightblack": "6e6e6e"}
TO_THE_MISSILES = "next = 5 2\nnext\nuse osric fireburst wolf1,wolf4 = 2 6 2 4 4\nattack yeva wolf2 = 4 3\nnext\n"
FIGHT = """use mira venom old = 5 2
next
next
mark wolf3 prone 2 -1
attack foes = 5 2 6 2 3 4 6 2
attack old osric = 4 4 4 2
attack brannoc wolf2 = 5 2
"""
MILL = """stance attack
next
use osric fireburst e,f,g
hit mira 7
hit brannoc 6
use yeva mend mira
show foes
finish
finish
rest all
"""
DRAGON = """next = t21 t9 t19 t7 15 12 8 3
hit cinderdragon 19 piercing
mark ashpriest restrained save=str:15 by=yeva
use cinderdragon tail mira = 14 5 6 t12
next
save acolyte* dex 16 8d6 thunder
next
"""


BEFORE_THE_SHIELD = """next = t8 t6 t5 t4 15 20
use drake bite osric = 9 10 3
next
attack goblin1 mira = 4
hit goblin2 5
"""


def photograph(url, path, width, height, *flags):
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
    as_root = ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory() as profile:
        where = [f"--user-data-dir={profile}", f"--window-size={width},{height}", f"--screenshot={path}"]
        command = [browser, "--headless", "--disable-gpu", "--hide-scrollbars", *quiet, *as_root, *where, *flags, url]
        subprocess.run(command, check=True, capture_output=True, timeout=60)


def shoot(term, path):
    """Save what a terminal shows as a PNG."""
    term.settle(0.4)
    screen, (width, height), cells = term.screen, CELL, []
    for y in range(screen.lines):
        for x in range(screen.columns):
            c = screen.buffer[y][x]
            ink = "dfe1e6" if c.fg == "default" else ANSI.get(c.fg, c.fg)
            paper = "000000" if c.bg == "default" else ANSI.get(c.bg, c.bg)
            ink, paper = (paper, ink) if c.reverse else (ink, paper)
            place = f"left:{x * width}px;top:{y * height}px;width:{cell_len(c.data) * width}px"
            look = f"color:#{ink};background:#{paper};font-weight:{700 if c.bold else 400}"
            cells.append(f'<span style="{place};{look}">{html.escape(c.data)}</span>')
    style = f'span{{position:absolute;height:{height}px;font:15px/{height}px "DejaVu Sans Mono",monospace}}'
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "screen.html")
        page.write_text(f"<meta charset=utf-8><style>{style}</style>{''.join(cells)}", encoding="utf-8")
        photograph(page.as_uri(), path, screen.columns * width, screen.lines * height)


def animate(term, presses, path):
    """Save a GIF with a frame for each of `presses`: some keys, and the seconds to show what they do."""
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        for number, (keys, _) in enumerate(presses):
            term.send(keys)
            shoot(term, Path(folder, f"{number}.png"))
            frames.append(Image.open(Path(folder, f"{number}.png")).convert("RGB"))
    durations = [seconds * 1000 for _, seconds in presses]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=True)


def main():
    with tempfile.TemporaryDirectory() as home:
        env = {"GMSCREEN_HOME": home, "XDG_STATE_HOME": home}
        log = str(Path(home, "logs", "wolves.jsonl"))

        def screen(*arguments, folder=home, size=(120, 32)):
            term = Terminal([GMSCREEN, *arguments], size, env, folder)
            term.wait_for("help")
            return term

        def run(script, *arguments, folder=home):
            command = [GMSCREEN, "run", *arguments, "--seed", "3"]
            subprocess.run(
                command, input=script, text=True, cwd=folder, env=os.environ | env, check=True, capture_output=True
            )

        run(TO_THE_MISSILES + FIGHT, "wolves", "--log", log)
        with screen("play", log) as term:
            term.send("kadf")
            shoot(term, HERE / "play.png")
        with screen("watch") as term:
            shoot(term, HERE / "players.png")
        with screen() as term:
            term.press("\x1b[B" * 2, until="a hero goes down", timeout=60)
            term.wait_for(lambda text: "Playing" not in text)
            term.settle(2)
            shoot(term, HERE / "home.png")
        with screen("play", "harpies") as term:
            term.press("o", until="5,000 battles", timeout=60)
            shoot(term, HERE / "odds.png")
        run("heal osric 3\nfinish\n", log)
        with screen("play", log) as term:
            shoot(term, HERE / "aftermath.png")
        dragon = str(Path(home, "logs", "dragon.jsonl"))
        run(DRAGON, "dragon", "--log", dragon)
        with screen("play", dragon) as term:
            term.send("ab")
            shoot(term, HERE / "fifth-edition.png")
        chapel = str(Path(home, "logs", "chapel.jsonl"))
        run(BEFORE_THE_SHIELD, "chapel", "--log", chapel)
        with screen("play", chapel, size=(100, 26)) as term:
            animate(term, [("", 3), ("!s", 5), ("\r", 5)], HERE / "second-thought.gif")
        campaign = Path(home, "vale")
        subprocess.run([GMSCREEN, "init", campaign], env=os.environ | env, check=True, capture_output=True)
        run(MILL, "old-mill", "--log", "logs/mill.jsonl", folder=campaign)
        with screen("party", "--screen", folder=campaign) as term:
            term.send("j")
            shoot(term, HERE / "party.png")
        with screen("replay", "barrow-recorded") as term:
            term.send("mmm")
            shoot(term, HERE / "replay.png")


if __name__ == "__main__":
    main()
