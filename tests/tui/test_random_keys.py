"""Random keys, clicks and sizes on every screen."""

from random import Random
from string import ascii_letters, digits, punctuation

import pytest

from encounters.model.text import CONTROLS
from encounters.session.following import Follower
from encounters.views.watching import Watcher
from tests.support import FIXTURES, SCALE
from tests.support.commands import random_command
from tests.support.program import Gm, gmscreen, keys_in
from tui.keymap import ACTIONS
from tui.screens.play import PlayScreen
from tui.screens.players import PlayersScreen

KEYS = [*ascii_letters, *digits * 2, *punctuation, *"abcdef" * 4, "小", "²", "\u0301", "backspace", "tab", "shift+tab"]
KEYS += [key for action in ACTIONS for key in action.keys] + ["enter"] * 45 + ["escape"] * 12 + ["space"] * 15
STARTS = [
    lambda stage: stage.go_home(),
    lambda stage: stage.begin(stage.folder.find("siege")),
    lambda stage: stage.begin(None),
    lambda stage: stage.open_party(),
    lambda stage: stage.replay(FIXTURES / "format-1.jsonl"),
    lambda stage: stage.show(PlayersScreen(stage, Watcher(Follower(FIXTURES / "format-1.jsonl", stage.folder.logs)))),
]


@pytest.mark.parametrize("seed", range(18 * SCALE))
def test_nothing_crashes_and_every_frame_fills_the_screen(seed, monkeypatch):
    gmscreen("init", "camp")
    monkeypatch.chdir("camp")
    chance, gm = Random(seed), Gm()
    stage, gm.editor = gm.stage, lambda path: None
    monkeypatch.setattr(stage.forecaster, "start", lambda job: callable(job) and job())
    STARTS[seed % len(STARTS)](stage)
    for now in range(400):
        luck, x, y = chance.random(), chance.randrange(gm.size[0]), chance.randrange(gm.size[1])
        if luck < 0.04:
            gm.size = chance.choice([(80, 24), (50, 18), (chance.randint(1, 220), chance.randint(1, 60))])
        elif luck < 0.08:
            stage.click(x, y)
        elif luck < 0.11:
            stage.wheel(x, y, chance.choice([-1, 1]))
        elif luck < 0.12:
            stage.paste(chance.choice(["", "\n", "hit a 1\nundo", "\x1b[2J\x07", "x" * 500]))
        elif luck < 0.2 and isinstance(stage.screen, PlayScreen) and stage.screen.battle.combatants:
            for key in keys_in(f"<escape>:{random_command(chance, gm.session)}<enter>"):
                stage.press(key, now)
        elif luck < 0.25 and stage.screen.tick_seconds():
            stage.screen.tick()
        else:
            stage.press(chance.choice(KEYS), now)
        assert not CONTROLS.search("".join(gm.rows))
    stage.close()
