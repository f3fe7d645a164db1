"""The config file."""

import json
from pathlib import Path
from string import ascii_letters, ascii_lowercase, digits, punctuation

import pytest

from encounters.model.errors import BadFile
from tests.support.program import playing
from tui.config import read_config
from tui.input.keymap import NAMED_KEYS

CHORDS = [f"ctrl+{letter}" for letter in ascii_lowercase if letter not in "hijm"]
EVERYWHERE = "? f1 ctrl+c ctrl+p ctrl+q"
SCROLLING = "up down pageup pagedown escape i j k q z H J K"
# For one action of each screen, the keys that release 2.0 refused to give it.
REFUSED_BY_2_0 = {
    ("play", "hit"): f"{SCROLLING} {' '.join('abcefghlmnoprstuvwxyABCDEGLNPRSTUVXYZ!$%./:')} space delete ctrl+s",
    ("replay", "forward"): f"{SCROLLING} {' '.join('bghmnMNR+-/=[]{}')} space left home end",
    ("home", "open"): "escape ctrl+o ctrl+r ctrl+t",
    ("prepare", "add_foe"): "q",
}


def config(text):
    Path("config.yaml").write_text(text)
    return read_config(Path("config.yaml"))


def test_the_config_moves_keys_and_the_footer_follows():
    gm = playing("wolves", config=config("theme: Light\ndice: players\nkeys: {hit: [x, F2], extend: none}"))
    assert "x damage" in gm.text and "dice: players" in gm.text
    assert gm.type("xa1<enter><f2>a2<enter>").commands == ["hit Mira 1", "hit Mira 2"]


def test_a_config_keeps_keys_that_newer_actions_would_have():
    keys = "keys: {hit: [W, I, ctrl+l], practice: ctrl+n, quit: [q, S], steal: none}"
    gm = playing("wolves", config=config(keys))
    assert gm.type("Wa1<enter>Ia2<enter>").commands == ["hit Mira 1", "hit Mira 2"]


def test_an_action_that_gives_way_keeps_none_of_the_keys_that_it_lost():
    assert config("keys: {add_foe: ['+', '=']}").keymap.actions["more"].keys == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("keys:\n  hit: h", "config.yaml:2: the key h is given to both hit and heal"),
        ("keys: {hti: x}", 'did you mean "hit"'),
        ("keys: {hit: ctrl+m}", 'unknown key "ctrl\\+m"'),
        ("teme: dark", 'did you mean "theme"'),
    ],
)
def test_unknown_and_clashing_keys_are_named(text, message):
    with pytest.raises(BadFile, match=message):
        config(text)


@pytest.mark.parametrize(("context", "action"), REFUSED_BY_2_0)
def test_every_key_that_release_2_0_let_a_config_take_can_still_be_taken(context, action):
    refused = f"{EVERYWHERE} {REFUSED_BY_2_0[context, action]}".split()
    for key in *ascii_letters, *digits, *punctuation, *NAMED_KEYS, *CHORDS:
        if key not in refused:
            keymap = config(f"keys: {{{action}: {json.dumps(key)}}}").keymap
            assert {keymap.for_game(game).lookup(context, key).id for game in ("segments", "5e")} == {action}


@pytest.mark.parametrize("key", "Fx")
def test_so_can_the_keys_that_are_new_in_fifth_edition(key):
    assert config(f"keys: {{temp: {key}}}").keymap.for_game("5e").lookup("play", key).id == "temp"
