"""Keeps Hebrew and Arabic in order within an English line, by isolating each whole name, title and note."""

import re
from collections.abc import Iterable, Iterator

from encounters.model.battle import Battle
from encounters.model.text import printable, split_number

_LETTER = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_ANY_LETTER = re.compile(_LETTER)
# Text that is not known by name runs to its last letter before any English.
_PHRASE = f"{_LETTER}(?:[^A-Za-z·→]*{_LETTER})?"
# As in `Wolf 2` or `Wolf 1-3`.
_NUMBER = r"(?: [0-9]+(?:-[0-9]+)?\b)?"
_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_ANY_LETTER.search(text))


def _typed_texts(battle: Battle) -> Iterator[str]:
    yield from (battle.opening.name, battle.opening.notes, *battle.notes, *battle.conditions_used)
    yield from (naming.name for naming in battle.namings)
    yield from (*battle.opening.party.items, *battle.party.items, *battle.loot.items)
    for loss in battle.losses:
        yield from (loss.text, *loss.goods.items)
    for c in battle.combatants:
        yield from (c.notes, *c.belongings.items, *(ability.name for ability in c.block.abilities))


def right_to_left_texts(battle: Battle) -> set[str]:
    """Those of a battle's names, titles and notes that need isolating."""
    return set(filter(is_right_to_left, _typed_texts(battle)))


class Isolator:
    """Only knowing the `texts` tells one name with a comma in it from a list of two."""

    def __init__(self, texts: Iterable[str]) -> None:
        known = {split_number(printable(text).strip())[0] for text in texts if is_right_to_left(text)}
        longest_first = sorted(known, key=len, reverse=True)
        whole = [rf"(?<!\w){re.escape(text)}(?!\w| {_LETTER})" for text in longest_first]
        self._pattern = f"(?:{'|'.join([*whole, _PHRASE])}){_NUMBER}"

    def isolated(self, line: str) -> str:
        if not is_right_to_left(line):
            return line
        return re.sub(self._pattern, rf"{_FIRST_STRONG_ISOLATE}\g<0>{_POP_ISOLATE}", line)
