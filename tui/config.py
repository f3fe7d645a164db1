"""The config file: keys, theme and dice mode."""

import re
from pathlib import Path

from msgspec import Struct, field

from encounters.dice.source import DICE_MODES, DiceMode
from encounters.files.document import Document, MayBeBlank, Node, read_document
from encounters.files.values import OneOf
from encounters.games import DEFAULT_GAME, FOLDERS
from encounters.model.errors import quoted
from tui.input.keymap import NAMED_KEYS, Keymap, actions_of, key_name

# Each theme's name in the config file, and in Textual.
THEMES = {"dark": "gmscreen-dark", "light": "gmscreen-light", "ansi": "ansi-dark", "ansi_light": "ansi-light"}
# An older config may use the keys of these later actions, which then go without.
_GIVE_WAY = (
    *("use", "unmask", "spend", "refresh", "stat_block", "check", "shape", "rest_night", "fold"),
    *("recap", "last_time", "prepare_encounter", "new_encounter", "discard", "fetch_book"),
)
# Terminals send Ctrl+H, I, J and M as other keys.
_CHORD = re.compile(r"ctrl\+[a-gkln-z]")


class Config(Struct):
    """With no `theme`, the terminal's number of colours decides."""

    theme: str | None = None
    dice: DiceMode | None = None
    # From --dice, which outranks the mode that a battle remembers.
    dice_asked: DiceMode | None = None
    keymap: Keymap = field(default_factory=Keymap)


def _key(text: str) -> str:
    if len(text) == 1 and text.isprintable():
        return "space" if text == " " else text
    name = text.lower().replace("-", "+").replace(" ", "")
    if name not in NAMED_KEYS and not _CHORD.fullmatch(name):
        raise ValueError(f"has the unknown key {quoted(text)}; use one character, or a name such as f2 or ctrl+t")
    return name


def _keymap(document: Document, node: Node) -> Keymap:
    ids = [action.id for game in FOLDERS for action in actions_of(game)]
    nodes = document.fields(node, "keys", dict.fromkeys([*ids, "sheet", "bench", "unbench", "retire"]))
    changed: dict[str, tuple[str, ...]] = {}
    for id, given in nodes.items():
        if given.text in ("", "none"):
            changed[id] = ()
            continue
        keys = [given] if given.text else document.entries(given, id)
        changed[id] = tuple(document.scalar(key, id, _key) for key in keys)
    default_game = Keymap(changed, DEFAULT_GAME)
    for game in FOLDERS:
        for key, given_to, other in Keymap(changed, game).clashes:
            came_later = other.id in _GIVE_WAY or other.contexts == ("prepare",)
            # A key that was chosen for the default game may displace one of another game's.
            of_another_game = game != DEFAULT_GAME and given_to.id in default_game.actions
            if other.id in changed or not (came_later or of_another_game):
                both = f"the key {key_name(key)} is given to both {given_to.id} and {other.id}; change one"
                raise document.error(nodes[given_to.id].line, both)
    return Keymap(changed)


def read_config(path: Path) -> Config:
    if not path.exists():
        return Config()
    document = read_document(path)
    schema = {"theme": MayBeBlank(OneOf(*THEMES)), "dice": MayBeBlank(OneOf(*DICE_MODES)), "keys": None}
    fields = document.fields(document.root, "the config", schema)
    if "keys" in fields:
        fields["keymap"] = _keymap(document, fields.pop("keys"))
    return Config(**fields)
