"""The traits and actions of a page: where each starts, and which heading it is under."""

import re
from collections.abc import Sequence
from itertools import pairwise

from encounters.games.fifth_edition.importing.formats.page_lines import PageLine, joined
from encounters.games.fifth_edition.importing.monster import Monster, Passage, kind_under
from encounters.games.fifth_edition.importing.prose.attacks import ATTACK
from encounters.games.fifth_edition.importing.prose.titles import read_title
from encounters.games.fifth_edition.importing.wording import plain
from encounters.model import limits

_TITLED = re.compile(r"((?:Variant: )?[^\W_][^.:!?()]{0,60}(?:\([^()]{1,100}\) ?){0,2})([.:!?])(?: (.*)|$)")
_SMALL_WORDS = frozenset("a an and as at by for from in into of on or the to with without".split())  # noqa: SIM905
# The labels inside an ability, and the rows of a list of spells.
_INNER = re.compile(
    r"(?:hit|miss|hit or miss|(?:first |second |subsequent )?failures?(?: or success| by \d.*)?|success|trigger"
    r"|response|\w+ saving throw|(?:melee|ranged)(?: \w+){0,3} attack(?: roll)?|legendary action uses|dc \d+)$"
)
_BROKEN_ATTACK = re.compile(r"(?:(?:Weapon |Spell )?Attack(?: Roll)?|Roll): [-+−]")
_SPELL_ROW = re.compile(r"(?i)at will|cantrips? ?[(:]|\d(?:st|nd|rd|th)[- ]level ?[(:]|\d+e? ?/ ?day(?: each)? ?:")
_SENTENCE_START = re.compile(r"(?:The|If|It|A|An|On|When|While|Each|This|They|He|She) [a-z]")
_STOPS = ".", "!", "?", ":", ".)", '."', ".”"
_LORE = "description", "lore", "habitat", "treasure"


def is_title_case(words: str) -> bool:
    first, *rest = words.partition("(")[0].split() or [""]
    return first[:1].isupper() and all(not word[0].islower() or word in _SMALL_WORDS for word in rest)


def title_in(line: PageLine, fresh: bool) -> tuple[str, str] | None:
    """The title that a line starts with, and its text. It is `fresh` if no sentence runs on into it."""
    if line.bold and line.text.startswith(line.bold):
        title, text = line.bold, line.text[len(line.bold) :]
        if bracket := re.match(r" ?\([^()]{1,100}\)", text):
            title, text = title + bracket[0], text[bracket.end() :]
        title, text, sure = title.rstrip(".: "), text.lstrip(".: "), True
    elif found := _TITLED.fullmatch(line.text):
        title, text = found[1].strip(), found[3] or ""
        mechanical = ATTACK.match(plain(text)) or read_title(title).name != title or title == "Multiattack"
        likely = is_title_case(title) or (line.apart and title.count(" ") < 3 and not _SENTENCE_START.match(title))
        sure = title[0].isupper() and bool((mechanical and (fresh or likely)) or (fresh and likely and found[2] != ":"))
    else:
        return None
    inner = _INNER.match(plain(title)) or _BROKEN_ATTACK.match(line.text) or _SPELL_ROW.match(line.text)
    return (title, text) if sure and not inner else None


def _is_bare_title(line: PageLine) -> bool:
    found = _TITLED.fullmatch(f"{line.text}.")
    return bool(found and not found[3] and is_title_case(line.text) and plain(line.text) not in _LORE)


def _continued(text: str, line: PageLine) -> str:
    """Text with one more line, which starts a paragraph or carries one on."""
    if not text:
        return line.text
    if line.bullet or _SPELL_ROW.match(line.text) or (line.apart and text.endswith(_STOPS)):
        return f"{text}\n{line.text}"
    return joined(text, line.text)


def read_passages(monster: Monster, lines: Sequence[PageLine], kind: str = "trait") -> None:
    """Add each titled passage to a monster, and whatever has no title to its notes."""
    in_bold = any(line.bold and title_in(line, True) for line in lines)
    # Some pages give each title a line, or a heading, of its own.
    bare = any(_is_bare_title(a) and not kind_under(a.text) and ATTACK.match(plain(b.text)) for a, b in pairwise(lines))
    title, text, lore = "", "", False

    def close() -> None:
        if title:
            monster.passages.append(Passage(kind, title, text))
        elif text:
            monster.notes.append(text)

    for line in lines:
        under = kind_under(line.text) if line.text[:1].isupper() and not line.text.endswith(".") else None
        in_spells = _SPELL_ROW.match(text.rpartition("\n")[2]) and not text.endswith(",")
        fresh = not text or bool(in_spells) or text.endswith(_STOPS) or (line.apart and line.text[0].isupper())
        if bare and (fresh or line.level) and not (under or lore) and _is_bare_title(line):
            close()
            title, text = line.text, ""
        elif under or line.level or plain(line.text) in _LORE:
            close()
            kind, lore, title = under or kind, not under, ""
            text = f"{line.text}:" if lore or plain(line.text).startswith(("lair", "regional")) else ""
        elif not lore and (line.bold or not in_bold) and (titled := title_in(line, fresh)):
            close()
            title, text = titled
        elif len(text) > limits.TEXT_LENGTH and not title:
            close()
            text = line.text
        elif len(text) <= limits.TEXT_LENGTH:  # A longer ability is refused, whatever follows.
            text = _continued(text, line)
    close()
