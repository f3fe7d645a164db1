"""The table of ability scores on a page: names across or down, with modifiers and saves or without."""

import re

from encounters.games.fifth_edition.importing.monster import SCORES
from encounters.games.fifth_edition.importing.wording import plain

# Small capitals come out of a PDF as `S tr`.
_NAMES = "|".join([*SCORES.values(), *(f"{short[0]} ?{short[1:]}" for short in SCORES)])
_CELL = re.compile(rf"(?P<name>{_NAMES})(?![a-z])|(?P<number>(?:[-+] ?)?\d{{1,2}})(?!\d)|(?P<save>save)")
_FILLER = re.compile(r"\b(?:modifier|mod|score|stat|ability)s?\b|[\s|():,;/]")


def is_score_row(line: str) -> bool:
    return len(line) < 400 and not _FILLER.sub("", _CELL.sub("", plain(line)))


def _across(names: list[str], cells: list[str]) -> dict[str, str]:
    """A row of names, a row of scores, and perhaps a row headed `save`."""
    before, _, saves = " ".join(cells).partition("save")
    scores = [cell for cell in before.split() if cell.isdigit()]
    if len(scores) > len(names):
        scores = [score for score in scores if score != "0"]
    if len(scores) != len(names):
        raise ValueError(f"has {len(scores)} numbers under {len(names)} ability scores")
    facts = dict(zip(names, scores, strict=True))
    if len(saves.split()) == len(names):
        facts |= {f"{name} save": save for name, save in zip(names, saves.split(), strict=True)}
    return facts


def _beside(name: str, cells: list[str]) -> dict[str, str]:
    """A score, and perhaps its modifier and its save."""
    numbers = [cell for cell in cells if cell != "save"]
    if not numbers or not numbers[0].isdigit():
        raise ValueError(f"has no score for {name}")
    return {name: numbers[0], f"{name} save": numbers[2]} if numbers[2:] else {name: numbers[0]}


def score_facts(table: str) -> dict[str, str]:
    groups: list[tuple[list[str], list[str]]] = []
    for cell in _CELL.finditer(plain(table)):
        text = cell[0].replace(" ", "")
        if cell["name"]:
            if not groups or groups[-1][1]:
                groups.append(([], []))
            groups[-1][0].append(text[:3])
        elif groups:
            groups[-1][1].append(text)
    facts: dict[str, str] = {}
    for names, cells in groups:
        facts |= _across(names, cells) if names[1:] else _beside(names[0], cells)
    return facts
