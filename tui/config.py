"""The config file: keys, theme and dice mode."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from encounters.dice.source import DICE_MODES, DiceMode
from encounters.library.values import OneOf
from encounters.model.errors import quoted
from tui.input.keymap import ACTIONS, NAMED_KEYS, Keymap, key_name

if TYPE_CHECKING:
    from encounters.library.document import Document, Node

# Ours, and Textual's names for them.
THEMES = {"dark": "gmscreen-dark", "light": "gmscreen-light", "ansi": "ansi-dark", "ansi_light": "ansi-light"}
# Terminals send Ctrl+H, I, J and M as other keys.
_CHORD = re.compile(r"ctrl\+[a-gkln-z]")


@dataclass
class Config:
    """With no `theme`, the terminal's number of colours decides."""

    theme: str | None = None
    dice: DiceMode = "app"
    keymap: Keymap = field(default_factory=Keymap)


def _key(text: str) -> str:
    if len(text) == 1 and text.isprintable():
        return "space" if text == " " else text
    name = text.lower().replace("-", "+").replace(" ", "")
    if name not in NAMED_KEYS and not _CHORD.fullmatch(name):
        raise ValueError(f"has the unknown key {quoted(text)}; use one character, or a name such as f2 or ctrl+t")
    return name


def _keymap(document: "Document", node: "Node") -> Keymap:
    nodes = document.fields(node, "keys", dict.fromkeys(action.id for action in ACTIONS))
    changed = {}
    for id, given in nodes.items():
        keys = [] if given.text in ("", "none") else [given] if given.text else document.entries(given, id)
        changed[id] = tuple(document.scalar(key, id, _key) for key in keys)
    keymap = Keymap(changed)
    for key, first, second in keymap.clashes:
        line = (nodes.get(second.id) or nodes[first.id]).line
        raise document.error(line, f"the key {key_name(key)} is given to both {first.id} and {second.id}; change one")
    return keymap


def read_config(path: Path) -> Config:
    if not path.exists():
        return Config()
    from encounters.library.document import Document

    document = Document(path)
    fields = document.fields(
        document.root, "the config", {"theme": OneOf(*THEMES), "dice": OneOf(*DICE_MODES), "keys": None}
    )
    if "keys" in fields:
        fields["keymap"] = _keymap(document, fields.pop("keys"))
    return Config(**fields)
