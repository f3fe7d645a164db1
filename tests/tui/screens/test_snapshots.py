"""Every screen with its styles, at the smallest size and a large one."""

import os
from datetime import datetime
from pathlib import Path

import pytest

from encounters.session.following import Follower
from encounters.views.players.view import Watcher
from tests.support import FORD
from tests.support.battles import WYRM, saved
from tests.support.fifth import CHAPEL
from tests.support.program import Gm, gmscreen, playing
from tests.support.snapshots import check
from tui.config import Config
from tui.controllers.players import PlayersController

# Every die is typed, so that no snapshot depends on the seed.
FIGHT = ["next = 3 3", "goto brawl", "attack mira bandit1 = 6 1", "mark chief prone 2 -1", "hit osric 4", "hit chief 3"]
SCENES = {}


def scene(make):
    SCENES[make.__name__] = make
    return make


@scene
def play_picking(**options):
    return playing(FORD, *FIGHT, **options).type("jdde2")


@scene
def play_refused(**options):
    return playing(FORD, *FIGHT, **options).type("u:hit band 3<enter>")


@scene
def aftermath(**options):
    return playing(FORD, *FIGHT, "end truce = 1", **options)


@scene
def fifth_edition(**options):
    fight = ["next = 15 10 12 5", "use drake breath heroes = 1 2 3 4 5 6 13 2", "mark raider2 paralyzed w13 by=mira"]
    return playing(CHAPEL, *fight, "hit osric 1", "next", **options).type("jaa")


@scene
def palette(**options):
    return playing(FORD, **options).type("<ctrl+p>foes<down>")


@scene
def replay(**options):
    gm = Gm(**options)
    gm.navigator.replay(saved("a.jsonl", *FIGHT, "hit wyrm 9", "hit mira 5", more_foes=[WYRM]))
    return gm.type("<end><left><left>")


@scene
def players(**options):
    gm = Gm(**options)
    gm.navigator.show(PlayersController(gm.navigator, Watcher(Follower(saved("a.jsonl", *FIGHT), Path("logs")))))
    return gm


@scene
def home(**options):
    gm = Gm(**options)
    gm.navigator.go_home()
    # The preview is read once the list has been drawn.
    return gm.type("<down>").look().look()


@scene
def party(**options):
    gmscreen("init", "camp")
    os.chdir("camp")
    gm = Gm(**options)
    gm.navigator.open_party()
    return gm.type("da5<enter>$5 Lamp<enter>")


@scene
def hero_sheet(**options):
    return party(**options).type("<enter><down><down>8")


@scene
def prepare(**options):
    gm = Gm(**options)
    gm.navigator.prepare(gm.navigator.folder.find("barrow"))
    return gm.type("nskel 2<enter>")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["small", "large"])
@pytest.mark.parametrize("name", SCENES)
def test_the_screen_looks_as_it_did(name, size, monkeypatch):
    monkeypatch.setattr("tui.controllers.replay.local", lambda _: datetime(2001, 2, 3, 4, 5, 6))
    check(name, SCENES[name](size=size, config=Config(theme="dark")))
