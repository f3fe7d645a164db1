"""Random keys, clicks and sizes on every screen."""

from random import Random
from string import ascii_letters, digits, punctuation

import pytest

from encounters.games import FOLDERS
from encounters.model.text import CONTROLS
from encounters.session.following import Follower
from encounters.views.players.view import Watcher
from tests.support import FIXTURES, SCALE
from tests.support.commands import random_command
from tests.support.painted import Painted
from tests.support.program import ACTIONS, Gm, gmscreen, keys_in
from tui.controllers.play import PlayController
from tui.controllers.players import PlayersController

KEYS = [*ascii_letters, *digits * 2, *punctuation, *"abcdef" * 4, "小", "²", "\u0301", "backspace", "tab", "shift+tab"]
KEYS += [key for action in ACTIONS for key in action.keys] + ["enter"] * 45 + ["escape"] * 12 + ["space"] * 15
STARTS = [
    lambda navigator: navigator.go_home(),
    lambda navigator: navigator.begin(
        navigator.folder.find("siege" if navigator.folder.game.name == "segments" else "dragon")
    ),
    lambda navigator: navigator.begin(None),
    lambda navigator: navigator.open_party(),
    lambda navigator: navigator.replay(FIXTURES / "format-1.jsonl"),
    lambda navigator: navigator.show(
        PlayersController(navigator, Watcher(Follower(FIXTURES / "format-1.jsonl", navigator.folder.logs)))
    ),
]


@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("seed", range(9 * SCALE))
def test_nothing_crashes_and_every_frame_is_painted_whole(seed, game, monkeypatch):
    gmscreen("init", "camp", "--game", game)
    monkeypatch.chdir("camp")
    chance, gm = Random(seed), Gm()
    navigator, gm.editor = gm.navigator, lambda path: None
    navigator.quit = lambda: None
    STARTS[seed % len(STARTS)](navigator)
    painted = Painted(gm.look())
    for now in range(250):
        luck, x, y = chance.random(), chance.randrange(gm.size[0]), chance.randrange(gm.size[1])
        if luck < 0.015:
            gm.resize(chance.choice([(80, 24), (50, 18), (chance.randint(1, 220), chance.randint(1, 60))]))
        elif luck < 0.06:
            gm.click_at(x, y)
        elif luck < 0.1:
            gm.wheel(x, y, chance.choice([-1, 1]))
        elif luck < 0.11:
            navigator.paste(chance.choice(["", "\n", "hit a 1\nundo", "\x1b[2J\x07", "x" * 500]))
        elif luck < 0.2 and isinstance(navigator.controller, PlayController) and gm.session.battle.combatants:
            for key in keys_in(f"<escape>:{random_command(chance, gm.session)}<enter>"):
                navigator.press(key, now)
        else:
            navigator.press(chance.choice(KEYS), now)
        navigator.controller.prompt()
        if now % 3 == 0:
            assert not CONTROLS.search("".join(gm.rows))
        if now % 30 == 0:
            painted.check()
    navigator.close()
