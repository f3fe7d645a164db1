"""From what the GM types to combatants, and back."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from string import ascii_letters
from typing import NamedTuple, TypeVar

from encounters.model import limits
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, listed, quoted, unknown
from encounters.model.text import folded, name_key
from encounters.rules.play import Who

T = TypeVar("T")
_NUMBER = r"#([0-9]{1,6})"
_RANGE = r"([a-zA-Z])-([a-zA-Z])"
# What has a meaning of its own in a command.
_SYNTAX = r'["“”,*=#]'


def in_play(c: Combatant) -> bool:
    return c.in_play


def _starts_later_word(key: str, name: str) -> bool:
    words = name.replace("-", " ").split()
    return any(name_key("".join(words[start:])).startswith(key) for start in range(1, len(words)))


def match(
    text: str, known: Mapping[str, T], what: str, name: Callable[[T], str], exact: bool = False, later: bool = False
) -> T:
    """The one of `known`, which are listed by key, that `text` names.

    A whole name wins. Unless it must be `exact`, the start of a name will do, and with `later` so will the start of
    a later word, as `drake` is of Cinder Drake.
    """
    key = name_key(text)
    if key in known:
        return known[key]
    found = [] if exact or not key else [value for other, value in known.items() if other.startswith(key)]
    # A stray number or letter is more likely an amount or a roster letter.
    if later and not (found or exact) and len(key) > 1 and key[0].isalpha():
        found = [value for other, value in known.items() if key in other and _starts_later_word(key, name(value))]
    if len(found) > 1:
        raise Refused(f"{quoted(text)} could be {listed(map(name, found), most=8)}")
    if not found:
        raise Refused(unknown(what, text, map(name, known.values())))
    return found[0]


def fuzzy(text: str, choices: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Choices that match, best first: the whole name, its start, any part, then its letters in order."""
    key = name_key(text[: limits.NAME_LENGTH]) if text.strip() else ""
    if not key:
        return list(choices)
    letters_in_order = re.compile("".join(f"[^{c}]*+{c}" for c in map(re.escape, key)))
    whole, started, inside, scattered = [], [], [], []
    for choice in choices:
        other = name_key(name(choice))
        if other == key:
            whole.append(choice)
        elif other.startswith(key):
            started.append(choice)
        elif key in other:
            inside.append(choice)
        elif letters_in_order.match(other):
            scattered.append(choice)
    return whole + started + inside + scattered


def by_words(text: str, choices: Iterable[str]) -> list[str]:
    """The choices that `text` is or starts or, if there are none, those in which it starts a later word."""
    choices = list(choices)
    key = name_key(text) if text.strip() else ""
    started = sorted((c for c in choices if name_key(c).startswith(key)), key=lambda c: name_key(c) != key)
    return started or [choice for choice in choices if f" {folded(text.strip())}" in f" {folded(choice)}"]


@lru_cache(maxsize=16_384)
def word(text: str) -> str:
    """A name as one argument. Matching ignores punctuation, so what would be syntax can go."""
    plain = " ".join(re.sub(_SYNTAX, " ", text).split())
    return f'"{plain}"' if " " in plain else plain


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text in ascii_letters


def spell(c: Combatant) -> str:
    """A combatant's name as a command reads it back, or its letter where the name cannot serve."""
    text = word(c.name)
    return text if name_key(text) == name_key(c.name) and not _is_letter(text) else c.label


class Earlier(NamedTuple):
    """The battle in which a step was first played, and the id that each of its combatants has now."""

    battle: Battle
    ids: Mapping[int, int]


class Names:
    """Finds combatants by name. When an amendment plays a step again, a name means whom it meant the first time."""

    def __init__(self, battle: Battle, earlier: Earlier | None = None) -> None:
        self.battle = battle
        self._earlier = earlier

    @cached_property
    def by_key(self) -> dict[str, Combatant]:
        return {name_key(c.name): c for c in self.battle.roster}

    @cached_property
    def _earlier_names(self) -> "Names":
        assert self._earlier
        return Names(self._earlier.battle)

    def one(self, text: str) -> Combatant:
        if not self._earlier:
            return self._named(text)
        was = self._earlier_names.one(text)
        now = self._earlier.ids.get(was.id)
        if now is None or self.battle.combatants[now].removed:
            raise Refused(f"{was.name} would not be in the battle")
        return self.battle.combatants[now]

    def _starting(self, stem: str) -> list[Combatant]:
        """Those whom `stem*` means. A step played again is refused if a new name has changed who they are."""
        members = [c for key, c in self.by_key.items() if key.startswith(stem)]
        if self._earlier:
            ids, matching = self._earlier.ids, {c.id for c in members}
            for key, was in self._earlier_names.by_key.items():
                now = self.battle.combatants[ids[was.id]] if was.id in ids else None
                if now and not now.removed and key.startswith(stem) != (now.id in matching):
                    raise Refused(f"{was.name} would be called {now.name}, which changes who {stem}* is")
        return members

    def _named(self, text: str) -> Combatant:
        if number := re.fullmatch(_NUMBER, text):
            index = int(number[1]) - 1
        elif _is_letter(text):
            index = ascii_letters.index(text)
        elif text.endswith("*") or text.lower() in ("heroes", "foes") or self._several(text):
            raise Refused(f"{quoted(text)} is several; name one combatant here")
        else:
            return match(text, self.by_key, "name", lambda c: c.name, later=True)
        everyone = self.battle.combatants
        if not 0 <= index < len(everyone) or everyone[index].removed:
            letters = listed((f"{c.label} {c.name}" for c in self.battle.roster), most=6)
            raise Refused(f"nobody has the letter {text}" + (f"; try {letters}" if letters else "; add someone"))
        return everyone[index]

    def _several(self, text: str) -> bool:
        return "," in text and name_key(text) not in self.by_key

    def parts(self, text: str) -> list[str]:
        """The text split at its commas, without repeats, unless it is one name such as `Grik, the Bold`."""
        if "," in text and " " in text and name_key(text) in self.by_key:
            return [text]
        parts = (part.strip() for part in text.split(","))
        return list(dict.fromkeys(part for part in parts if part))

    def who(self, text: str, takes: Callable[[Combatant], bool] = in_play) -> tuple[Who, str]:
        """The combatants that a list of names, patterns and sides means, and the list spelled in full.

        A side, a range or a pattern includes only those who pass `takes`.
        """
        named: set[int] = set()
        grouped: set[int] = set()
        spelled: list[str] = []
        for part in self.parts(text):
            if part.lower() in ("heroes", "foes"):
                members = self.battle.side("hero" if part.lower() == "heroes" else "foe")
                spelled.append(part.lower())
            elif not self._earlier and (span := re.fullmatch(_RANGE, part)) and name_key(part) not in self.by_key:
                first, last = sorted(self.one(letter).id for letter in span.groups())
                members = [c for c in self.battle.combatants[first : last + 1] if not c.removed]
                spelled += [spell(c) for c in members if takes(c)]
            elif part.endswith("*"):
                stem = name_key(part[:-1]) if part.strip("*") else ""
                members = self._starting(stem)
                if not members:
                    raise Refused(unknown("name", part, (c.name for c in self.battle.roster)))
                spelled.append(f"{word(stem)}*")
            else:
                combatant = self.one(part)
                named.add(combatant.id)
                spelled.append(spell(combatant))
                continue
            grouped.update(c.id for c in members if takes(c))
        if not (chosen := named | grouped):
            raise Refused(f"nobody of {quoted(text)} is in play; name them one by one")
        everyone = self.battle.combatants
        ids = tuple(sorted(chosen, key=lambda i: (everyone[i].side == "foe", i)))
        return Who(ids, frozenset(named)), ",".join(spelled)
