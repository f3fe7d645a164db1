"""Stat blocks as text or Markdown, in the layout of 2014 or of 2024."""

import re
from collections.abc import Iterator, Sequence

from encounters.games.fifth_edition.importing.entry import SIZE
from encounters.games.fifth_edition.importing.formats.page_lines import PageLine, joined
from encounters.games.fifth_edition.importing.formats.page_passages import is_title_case, read_passages, title_in
from encounters.games.fifth_edition.importing.formats.page_scores import is_score_row, score_facts
from encounters.games.fifth_edition.importing.monster import SCORES, SPELLINGS, Monster, fact_named, kind_under

# The scores and their saves are read as a table. The longest label is tried first.
_LABELS = sorted(
    (label for fact, others in SPELLINGS.items() if fact.split()[0] not in SCORES for label in (fact, *others)),
    key=len,
    reverse=True,
)
_LABEL = re.compile(rf"(?i)({'|'.join(_LABELS)})(?![a-z])[:.]? ?:? ?")
# The labels that may share a line with the one before.
_NEXT_LABEL = re.compile(
    r"[ ,;|]{1,3}(?=(?:Initiative|HP|Hit Points|AC|Armou?r Class|Speed|Proficiency Bonus|CR|Challenge):? [-+−–]?\d)"
)
_VITAL = re.compile(r"(?i)(?:(armou?r class|ac)|hit points|hp)\b[:.]? ?:? ?(?:\d|$)")
_DESCRIPTION = re.compile(rf"(?i)(?:{SIZE})\b(?: or \w+)? [\w(][^.]{{2,120}}$")
_OPENING = re.compile(r"(?i)(?:armou?r class|ac|hit points|hp|initiative)\b")
_LONGEST_HEAD = 200
_LONGEST_LORE = 4
_BONUSES = "saves", "skills"
_DEFENCES = "resistances", "vulnerabilities", "immunities", "condition immunities"
# The facts that may be longer than a line.
_WRAPS = *_BONUSES, *_DEFENCES, "ac", "speed", "senses", "languages", "gear"


def _name_above(lines: Sequence[PageLine], description: int) -> int:
    """The name is on the line above the size and type, unless a badge or some lore lies between."""
    for above in range(description - 1, max(-1, description - 2 - _LONGEST_LORE), -1):
        if lines[above].level or not (lines[above].text.endswith(".") or lines[above].text == "Legacy"):
            return above if lines[above].level or is_title_case(lines[above].text) else description - 1
    return description - 1


def _name_line(lines: Sequence[PageLine], index: int) -> int | None:
    """Where the name is, if the line at `index` is the first of a stat block's numbers."""
    if not (index and _OPENING.match(lines[index].text)) or _OPENING.match(lines[index - 1].text):
        return None
    for above in index - 1, index - 2:
        if above > 0 and _DESCRIPTION.match(lines[above].text) and not _LABEL.match(lines[index - 1].text):
            return _name_above(lines, above)
    parts = [part for line in lines[index : index + 6] for part in _NEXT_LABEL.split(line.text[:300])]
    vitals = {found[1] is None for found in map(_VITAL.match, parts) if found}
    for above in range(index - 1, max(-1, index - 3), -1):
        text = lines[above].text
        named = lines[above].level or (is_title_case(text) and not text.endswith((".", ",", ":")))
        if len(vitals) == 2 and named and not _LABEL.fullmatch(text):
            return above
    return None


def blocks_on(lines: Sequence[PageLine]) -> Iterator[Sequence[PageLine]]:
    """The lines of each stat block, from its name on."""
    found = (_name_line(lines, index) for index in range(len(lines)))
    starts = sorted({start for start in found if start is not None})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        # A book puts a heading over the name of the next monster, or of its family.
        while end < len(lines) and end - start > 3 and _is_heading(lines[end - 1], lines[end - 2]):
            end -= 1
        yield lines[start:end]


def _is_heading(line: PageLine, before: PageLine) -> bool:
    alone = before.text.endswith(".") and is_title_case(line.text) and not re.search(r"[.:,\d]", line.text)
    return bool(line.level) or alone


def _read_facts(monster: Monster, lines: Sequence[PageLine]) -> int:
    """Take the facts at the head of a block, and count their lines."""
    facts, table, last = monster.facts, "", "type"
    count = 0
    for line in lines:
        text = line.text.strip("| ").replace(" | ", " ")
        label = _LABEL.match(text)
        labelled = label and (fact_named(label[1]) or "") not in facts and not _is_passage(text, label.end(1))
        unfinished = last in facts and (not facts[last] or facts[last].endswith((",", ";", "-", " and")))
        if kind_under(text) and text[0].isupper():
            break
        if labelled:
            for part in _NEXT_LABEL.split(text):
                if label := _LABEL.match(part):
                    last = fact_named(label[1]) or ""
                    facts[last] = part[label.end() :]
        elif is_score_row(text) and not (unfinished and text[:1].isdigit()) and not (table and last in _BONUSES):
            table, last = f"{table} {text}", ""
        elif last and not facts.get(last):
            facts[last] = text
        elif not unfinished and title_in(line, fresh=True):
            break
        elif unfinished or last == "type" or (last in _WRAPS and not line.apart):
            facts[last] = joined(facts[last], text)
        elif "cr" in facts:
            break
        else:
            monster.notes.append(text)
        count += 1
    facts |= score_facts(table)
    return count


def _is_passage(text: str, label_end: int) -> bool:
    """Whether what starts like a label is a trait, such as `Speed Burst. The hare…`."""
    return re.match(r"(?: [A-Z][\w']+){0,4}(?: \([^()]*\))?\. [A-Z][a-z]* [a-z]", text[label_end:]) is not None


def page_monster(lines: Sequence[PageLine]) -> Monster:
    name = lines[0].text
    monster = Monster(name.title().replace("'S", "'s") if name.isupper() else name)
    # Above the numbers, what is not the size and type is lore.
    numbers = next((index for index, line in enumerate(lines) if index and _OPENING.match(line.text)), 1)
    start = next((index for index in range(1, numbers) if _DESCRIPTION.match(lines[index].text)), 1)
    monster.notes += [line.text for line in lines[1:start]]
    head = _read_facts(monster, lines[start:_LONGEST_HEAD])
    read_passages(monster, lines[start + head :])
    return monster
