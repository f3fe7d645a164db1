"""How names are compared, and how text is kept from acting on a terminal."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, line separators, direction overrides and lone surrogates.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Letters that Unicode does not split into a plain letter and an accent.
_STROKES = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_MARKED = re.compile(f"[\u0300-\u036f{''.join(_STROKES)}]")
QUOTES = '"“”„'
# One word of a command. Spaces inside quotes or beside a comma do not end it.
WORD = re.compile(r'(?:["“”][^"“”]*+["“”]?|(?<!\s)\s*+,\s*+|[^\s"“”])++')
_WRAPPED = re.compile(f"[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]|‘([^‘]*)’")
# Something in quotes or brackets, a digit with its thousands comma, or any one character.
_LIST_PIECE = re.compile(
    rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\([^()]*\)|\[[^][]*\]|[0-9],(?=[0-9]{{3}}(?![0-9]))|.", re.DOTALL
)
_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,9})")


def printable(text: str) -> str:
    """`text` as one line that a terminal will only display."""
    return text if text.isprintable() else CONTROLS.sub(lambda m: " " if m[0].isspace() else "�", text)


def tidy(text: str) -> str:
    """`text` with composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def unquoted(text: str) -> str:
    """`text` without any of its double quotes."""
    return re.sub(f"[{QUOTES}]", "", text)


def unwrapped(text: str) -> str:
    """`text` without a pair of quotes, straight or curly, around the whole of it."""
    found = _WRAPPED.fullmatch(text)
    return (found[1] or found[2] or "").strip() if found else text


def split_outside_brackets(text: str) -> list[str]:
    """The entries of a list. A comma inside quotes, brackets or a number separates nothing."""
    entries = [""]
    for piece in _LIST_PIECE.findall(text):
        if piece == ",":
            entries.append("")
        else:
            entries[-1] += piece
    return [entry.strip() for entry in entries]


def folded(text: str) -> str:
    """`text` without case or accents."""
    if text.isascii():
        return text.lower()
    return _MARKED.sub(lambda found: _STROKES.get(found[0], ""), unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """What names are compared by: a name without case, accents, spaces and punctuation."""
    return "".join(c for c in folded(name) if unicodedata.category(c)[0] not in "PZC") or name


@lru_cache(maxsize=4096)
def split_number(name: str) -> tuple[str, int | None]:
    """`Bandit 2` as its stem and number."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def nth(name: str, place: int, count: int) -> str:
    """`second Claw`, for one of `count` of that name. `place` counts from 0."""
    if count == 1:
        return name
    ordinals = "first", "second", "third", "fourth", "fifth"
    return f"{ordinals[place]} {name}" if place < len(ordinals) else f"{name} {place + 1}"


def capitalised(text: str) -> str:
    """`text` as the start of a sentence. Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def with_article(noun: str) -> str:
    """`a foe` or `an ability`. It is for our own nouns, whose u sounds as in `usable`."""
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 wound`, `2 wounds`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def numbered_runs(names: Iterable[str]) -> list[tuple[str, int]]:
    """Names, with each run such as Goblin 1, Goblin 2 and Goblin 3 as `Goblin 1-3`, and how many each stands for."""
    runs: list[tuple[str, list[int]]] = []
    for stem, number in map(split_number, names):
        if number is None:
            runs.append((stem, []))
        elif runs and runs[-1][0] == stem and runs[-1][1][-1:] == [number - 1]:
            runs[-1][1].append(number)
        else:
            runs.append((stem, [number]))
    return [(_run_text(stem, numbers), len(numbers) or 1) for stem, numbers in runs]


def _run_text(stem: str, numbers: list[int]) -> str:
    if len(numbers) > 1:
        return f"{stem} {numbers[0]}-{numbers[-1]}"
    return f"{stem} {numbers[0]}" if numbers else stem


def runs_of(names: Iterable[str]) -> list[str]:
    """The same, with a name said once for its runs in a row: `Goblin 1-3, 5`."""
    texts, last_stem = list[str](), None
    for text, _ in numbered_runs(names):
        numbered = re.fullmatch(r"(.+) ([0-9]+(?:-[0-9]+)?)", text)
        if numbered and numbered[1] == last_stem:
            texts[-1] += f", {numbered[2]}"
        else:
            texts.append(text)
        last_stem = numbered[1] if numbered else None
    return texts
