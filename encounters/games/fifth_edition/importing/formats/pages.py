"""Stat blocks as text or Markdown, in the layout of 2014 or of 2024."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from encounters.games.fifth_edition.importing.abilities import read_title
from encounters.games.fifth_edition.importing.formats.page_lines import PageLine, joined, page_lines
from encounters.games.fifth_edition.importing.monster import (
    DEFENCES,
    HEADINGS,
    LAIR,
    ROLES,
    SCORES,
    SIZE,
    SPELLINGS,
    Monster,
    Passage,
    fact_named,
    kind_under,
    plain,
)
from encounters.games.fifth_edition.importing.prose.attacks import ATTACK
from encounters.games.fifth_edition.model.terms import modifier_of
from encounters.model import limits
from encounters.model.errors import quoted

_TITLED = re.compile(r"((?:Variant: )?[^\W_][^.:!?()]{0,60}(?:\([^()]{1,100}\) ?){0,2})([.:!?])(?: (.*)|$)")
_SMALL_WORDS = frozenset("a an and as at by for from in into of on or the to with without".split())  # noqa: SIM905
# The labels inside an ability, and the rows of a list of spells.
_INNER = re.compile(
    r"(?:hit|miss|hit or miss|(?:first |second |subsequent )?failures?(?: or success| by \d.*)?|success|trigger"
    r"|response|\w+ saving throw|(?:melee|ranged)(?: \w+){0,3} attack(?: roll)?|legendary action uses"
    r"|dc \d+(?: ?\(.*)?)$"
)
_DASH_BEFORE_ATTACK = re.compile(r" [-–—] (?=(?:Melee|Ranged) [\w ]{0,20}Attack)")
_BROKEN_ATTACK = re.compile(r"(?:(?:Weapon |Spell )?Attack(?: Roll)?|Roll): [-+−]")
_SPELL_ROW = re.compile(r"(?i)at will|cantrips? ?[(:]|\d(?:st|nd|rd|th)[- ]level ?[(:]|\d+e? ?/ ?day(?: each)? ?:")
_SENTENCE_START = re.compile(r"(?:The|If|It|A|An|On|When|While|Each|This|They|He|She) [a-z]")
_STOPS = ".", "!", "?", ":", ".)", '."', ".”"
_OTHER_ACTIONS = re.compile(r"[A-Z]\w+ (?:Actions|ACTIONS):?")
_LORE = "description", "lore", "habitat", "treasure"


def _is_title_case(words: str) -> bool:
    first, *rest = words.partition("(")[0].split() or [""]
    return first[:1].isupper() and all(not word[0].islower() or word in _SMALL_WORDS for word in rest)


def _bold_title(line: PageLine) -> tuple[str, str]:
    title, text = line.bold, line.text[len(line.bold) :]
    if bracket := re.match(r" ?\([^()]{1,100}\)", text):
        title, text = title + bracket[0], text[bracket.end() :]
    return title.rstrip(".: "), text.lstrip(".: ")


def _plain_title(line: PageLine, fresh: bool) -> tuple[str, str] | None:
    """With no bold type to go by, a title must be told from a short sentence."""
    found = _TITLED.fullmatch(_DASH_BEFORE_ATTACK.sub(". ", line.text, count=1))
    if not found or not line.text[0].isupper():
        return None
    title, stop, text = found[1].strip(), found[2], found[3] or ""
    is_short_opening = line.apart and title.count(" ") < 3 and not _SENTENCE_START.match(title)
    looks_like_title = _is_title_case(title) or is_short_opening
    has_rules = ATTACK.match(plain(text)) or read_title(title).name != title or title == "Multiattack"
    is_title = (fresh or looks_like_title) if has_rules else (fresh and looks_like_title and stop != ":")
    return (title, text) if is_title else None


def _title_in(line: PageLine, fresh: bool) -> tuple[str, str] | None:
    """The title that a line starts with, and its text. The line is `fresh` if no sentence runs on into it."""
    is_bold = line.bold and line.text.startswith(line.bold)
    titled = _bold_title(line) if is_bold else _plain_title(line, fresh)
    if not titled or _INNER.match(plain(titled[0])) or _BROKEN_ATTACK.match(line.text) or _SPELL_ROW.match(line.text):
        return None
    return titled


def _kind_headed(text: str) -> str | None:
    """The kind of ability under a line, if it is a heading. It may be in the singular, or have a bracket after it."""
    if not text[:1].isupper() or text.endswith("."):
        return None
    heading = text.partition(" (")[0] if text.endswith(")") else text
    return kind_under(f"{heading}s" if heading.lower().endswith("action") else heading)


def _is_bare_title(line: PageLine) -> bool:
    found = _TITLED.fullmatch(f"{line.text}.")
    return bool(found and not found[3] and _is_title_case(line.text) and plain(line.text) not in _LORE)


def _continued(text: str, line: PageLine) -> str:
    """Text with one more line, which starts a paragraph or carries one on."""
    if not text:
        return line.text
    if line.bullet or _SPELL_ROW.match(line.text) or (line.apart and text.endswith(_STOPS)):
        return f"{text}\n{line.text}"
    return joined(text, line.text)


def read_passages(monster: Monster, lines: Sequence[PageLine], kind: str = "trait") -> None:
    """Add each titled passage to a monster, and whatever has no title to its notes."""
    has_bold_titles = any(line.bold and _title_in(line, True) for line in lines)
    # Some pages give each title a line, or a heading, of its own.
    has_bare_titles = any(
        _is_bare_title(line) and not _kind_headed(line.text) and ATTACK.match(plain(below.text))
        for line, below in pairwise(lines)
    )
    title, text, lore = "", "", False

    def close() -> None:
        if title or (text and kind == LAIR and not lore):
            # Some blocks have no heading over their attacks.
            is_attack = kind == "trait" and ATTACK.match(plain(text))
            monster.passages.append(Passage("action" if is_attack else kind, title, text))
        elif text:
            monster.notes.append(text)

    for line in lines:
        new_kind = _kind_headed(line.text)
        in_spells = _SPELL_ROW.match(text.rpartition("\n")[2]) and not text.endswith(",")
        fresh = not text or bool(in_spells) or text.endswith(_STOPS) or (line.apart and line.text[0].isupper())
        if not new_kind and (fresh or line.level) and _OTHER_ACTIONS.fullmatch(line.text):
            new_kind = "action"
            monster.doubts.append(f"The heading {quoted(line.text)} is unknown, so it was read as Actions")
        if has_bare_titles and (fresh or line.level) and not (new_kind or lore) and _is_bare_title(line):
            close()
            title, text = line.text, ""
        elif new_kind or line.level or plain(line.text) in _LORE:
            close()
            kind = new_kind or kind
            # What lies under any other heading is lore.
            lore = not new_kind
            title = ""
            is_worth_a_note = lore or "(" in line.text or plain(line.text).startswith("regional")
            text = f"{line.text}:" if is_worth_a_note else ""
        elif not lore and (line.bold or not has_bold_titles) and (titled := _title_in(line, fresh)):
            close()
            title, text = titled
        elif len(text) > limits.TEXT_LENGTH and not title:
            close()
            text = line.text
        elif len(text) <= limits.TEXT_LENGTH:  # A longer ability is refused, whatever follows.
            text = _continued(text, line)
    close()


# Small capitals come out of a PDF as `S tr`.
_NAMES = "|".join([*SCORES.values(), *(f"{short[0]} ?{short[1:]}" for short in SCORES)])
_CELL = re.compile(rf"(?P<name>{_NAMES})(?![a-z])|(?P<number>(?:[-+] ?)?\d{{1,2}})(?!\d)|(?P<save>save)")
_FILLER = re.compile(r"\b(?:modifier|mod|score|stat|ability)s?\b|[\s|():,;/]")


def _is_score_row(line: str) -> bool:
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


def _beside(name: str, cells: list[str], doubts: list[str]) -> dict[str, str]:
    """A score, and perhaps its modifier and its save; or a save alone."""
    numbers = [cell for cell in cells if cell != "save"]
    if cells[:1] == ["save"] and len(numbers) == 1:
        return {f"{name} save": numbers[0]}
    if len(numbers) == 2 and not numbers[0].isdigit():
        if numbers[1].isdigit() and modifier_of(int(numbers[1])) == int(numbers[0]):
            # The modifier comes first, as in `+2 (14)`.
            return {name: numbers[1]}
        # The score is lost, and any that has this modifier plays the same.
        numbers.insert(0, str(max(1, 10 + 2 * int(numbers[0]))))
    if not numbers or not numbers[0].isdigit():
        raise ValueError(f"has no score for {name}")
    if numbers[1:] and modifier_of(int(numbers[0])) != int(numbers[1]):
        doubts.append(f"Its {name.upper()} does not fit the modifier beside it, and was taken for the score")
    return {name: numbers[0], f"{name} save": numbers[2]} if numbers[2:] else {name: numbers[0]}


def _score_facts(table: str, doubts: list[str]) -> dict[str, str]:
    groups: list[tuple[list[str], list[str]]] = []
    for cell in _CELL.finditer(plain(table)):
        text = cell[0].replace(" ", "")
        if cell["name"]:
            if not groups or groups[-1][1]:
                groups.append(([], []))
            # A table that was badly converted may have a name twice.
            if text[:3] not in groups[-1][0]:
                groups[-1][0].append(text[:3])
        elif groups:
            groups[-1][1].append(text)
    facts: dict[str, str] = {}
    for names, cells in groups:
        given = _across(names, cells) if len(names) > 1 else _beside(names[0], cells, doubts)
        for fact, number in given.items():
            if facts.setdefault(fact, number) != number:
                doubts.append(f"It has two numbers for its {fact.upper()}, and the first was taken")
    return facts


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
_VITAL = re.compile(r"(?i)(?:(?P<ac>armou?r class|ac)|(?P<hp>hit points|hp))\b[:.]? ?:? ?(?:\d|$)")
_DESCRIPTION = re.compile(rf"(?i)(?:{SIZE})\b(?: or \w+)? [\w(][^.]{{2,120}}$")
_OPENING = re.compile(r"(?i)(?:armou?r class|ac|hit points|hp|initiative)\b")
# Some publishers print the rating beside the name, or at the foot.
_RATING_LINE = re.compile(rf"(?:CR|Challenge):? ([\d/]{{1,3}}(?: (?i:{ROLES}))?(?: \([^()]{{1,40}}\))?)")
_XP_LINE = re.compile(r"([\d,]{1,9}) XP")
_BADGE = re.compile(rf"Legacy|{_RATING_LINE.pattern}")
_UNKNOWN_LABEL = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+){0,2}(?=: )|[A-Z][a-z]+ [A-Z][a-z]+(?= [a-z\d])")
_ROLL = re.compile(r"\d to hit\b|Attack Roll: |\bDC \d+ \w+ sav|Saving Throw: DC")
_LONGEST_HEAD = 200
_LONGEST_LORE = 4
_BONUSES = "saves", "skills"
# The facts that may be longer than a line.
_WRAPS = *_BONUSES, *DEFENCES, "ac", "speed", "senses", "languages", "gear"


def _name_above(lines: Sequence[PageLine], description: int) -> int:
    """The name is on the line above the size and type, unless a badge or some lore lies between."""
    for above in range(description - 1, max(-1, description - 2 - _LONGEST_LORE), -1):
        if lines[above].level or not (lines[above].text.endswith(".") or _BADGE.fullmatch(lines[above].text)):
            return above if lines[above].level or _is_title_case(lines[above].text) else description - 1
    return description - 1


def _name_line(lines: Sequence[PageLine], index: int) -> int | None:
    """Where the name is, if the line at `index` is the first of a stat block's numbers."""
    if not (index and _OPENING.match(lines[index].text)) or _OPENING.match(lines[index - 1].text):
        return None
    for above in index - 1, index - 2:
        if above > 0 and _DESCRIPTION.match(lines[above].text) and not _LABEL.match(lines[index - 1].text):
            return _name_above(lines, above)
    parts = [part for line in lines[index : index + 6] for part in _NEXT_LABEL.split(line.text[:300])]
    has_ac_and_hp = {found.lastgroup for found in map(_VITAL.match, parts) if found} == {"ac", "hp"}
    for above in range(index - 1, max(-1, index - 3), -1):
        text = lines[above].text
        named = lines[above].level or (_is_title_case(text) and not text.endswith((".", ",", ":")))
        if has_ac_and_hp and named and not _LABEL.fullmatch(text):
            return above
    return None


def _blocks_on(lines: Sequence[PageLine]) -> Iterator[Sequence[PageLine]]:
    """The lines of each stat block, from its name on."""
    found = (_name_line(lines, index) for index in range(len(lines)))
    starts = sorted({start for start in found if start is not None})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        # A book puts a heading over the name of the next monster, or of its family.
        while end < len(lines) and end - start > 3 and _is_heading(lines[end - 1], lines[end - 2]):
            end -= 1
        yield _within_frames(lines[start:end])


def _within_frames(lines: Sequence[PageLine]) -> Sequence[PageLine]:
    """A block in a frame ends with it, but may go on after a break, from a heading or a framed ability."""
    frame = next((line.frame for line in lines[1:] if _OPENING.match(line.text)), 0)
    if not frame:
        return lines
    start = next(index for index, line in enumerate(lines) if line.frame == frame)
    kept = list(lines[:start])
    for line in lines[start:]:
        is_heading = line.level and _kind_headed(line.text)
        follows_on = line.frame and line.bold and kept and (kept[-1].frame or _kind_headed(kept[-1].text))
        if is_heading or follows_on:
            frame = line.frame
        if line.frame == frame:
            kept.append(line)
    return kept


def _is_heading(line: PageLine, before: PageLine) -> bool:
    alone = before.text.endswith(".") and _is_title_case(line.text) and not re.search(r"[.:,\d]", line.text)
    return bool(line.level) or alone


def _head_length(lines: Sequence[PageLine]) -> int:
    """How many lines are surely in a block's head: up to its senses, languages or rating."""
    length = 0
    for count, line in enumerate(lines, 1):
        if _kind_headed(line.text) or (line.text.endswith(".") and len(line.text) > 80 and _title_in(line, fresh=True)):
            break
        label = _LABEL.match(line.text)
        if label and fact_named(label[1]) in ("senses", "languages", "cr") and not _is_passage(line.text, label.end(1)):
            length = count
    return length


def _read_odd_label(monster: Monster, line: PageLine) -> str | None:
    """Take a line with an odd label. Return its fact if it is misspelled, "" if unknown, and None if it has none."""
    found = _UNKNOWN_LABEL.match(line.text)
    written = line.bold or (found[0] if found else line.text.partition(" ")[0])
    label, value = written.strip(" :."), line.text[len(written) :].strip(" :")
    close = get_close_matches(label.lower(), _LABELS, 1, 0.85)
    if close and (fact := fact_named(close[0])) and fact not in monster.facts:
        monster.facts[fact] = value
        monster.doubts.append(f"The label {quoted(label)} was read as {fact}")
        return fact
    if not (line.bold or found):
        return None
    monster.notes.append(line.text)
    monster.doubts.append(f"The label {quoted(label)} is unknown, so its line is in the notes")
    return ""


def _read_facts(monster: Monster, lines: Sequence[PageLine]) -> int:
    """Take the facts at the head of a block, and count their lines."""
    facts = monster.facts
    table = ""
    # The fact that a line with no label would belong to.
    last = "type"
    count, head_length = 0, _head_length(lines)
    for line in lines:
        text = line.text.strip("| ").replace(" | ", " ")
        label = _LABEL.match(text)
        labelled = label and (fact_named(label[1]) or "") not in facts and not _is_passage(text, label.end(1))
        unfinished = last in facts and (not facts[last] or facts[last].endswith((",", ";", "-", " and")))
        if _kind_headed(text):
            break
        if labelled:
            for part in _NEXT_LABEL.split(text):
                if label := _LABEL.match(part):
                    last = fact_named(label[1]) or ""
                    facts[last] = part[label.end() :]
        elif _is_score_row(text) and not (unfinished and text[:1].isdigit()) and not (table and last in _BONUSES):
            table, last = f"{table} {text}", ""
        elif last and not facts.get(last):
            facts[last] = text
        elif 0 < count < head_length and not unfinished and (fact := _read_odd_label(monster, line)) is not None:
            last = fact
        elif not unfinished and _title_in(line, fresh=True):
            break
        elif unfinished or last == "type" or (last in _WRAPS and not line.apart):
            facts[last] = joined(facts[last], text)
        elif "cr" in facts:
            break
        else:
            monster.notes.append(text)
            if count < head_length:
                monster.doubts.append("A line among its numbers was not understood, and is in the notes")
        count += 1
    facts |= _score_facts(table, monster.doubts)
    return count


def _is_passage(text: str, label_end: int) -> bool:
    """Whether what starts like a label is a trait, such as `Speed Burst. The hare…`."""
    return re.match(r"(?: [A-Z][\w']+){0,4}(?: \([^()]*\))?\. [A-Z][a-z]* [a-z]", text[label_end:]) is not None


def _without_rating(monster: Monster, lines: Sequence[PageLine]) -> list[PageLine]:
    """Take the rating and XP from lines of their own outside the head, and return the other lines."""
    others = []
    for line in lines:
        if "cr" not in monster.facts and (rating := _RATING_LINE.fullmatch(line.text)):
            monster.facts["cr"] = rating[1]
        elif "xp" not in monster.facts and (xp := _XP_LINE.fullmatch(line.text)):
            monster.facts["xp"] = xp[1]
        else:
            others.append(line)
    return others


def page_monster(lines: Sequence[PageLine]) -> Monster:
    name = lines[0].text
    monster = Monster(name.title().replace("'S", "'s") if name.isupper() else name)
    # Above the numbers, what is not the size and type is lore.
    numbers = next((index for index, line in enumerate(lines) if index and _OPENING.match(line.text)), 1)
    start = next((index for index in range(1, numbers) if _DESCRIPTION.match(lines[index].text)), 1)
    head = _read_facts(monster, lines[start:_LONGEST_HEAD])
    monster.notes[:0] = [line.text for line in _without_rating(monster, lines[1:start])]
    read_passages(monster, _without_rating(monster, lines[start + head :]))
    if _ROLL.search(" ".join(monster.notes)):
        monster.doubts.append("An attack or a save is in no ability, and so is in the notes")
    return monster


# The start of a stat block that has lost its line breaks, as in a chat or a spreadsheet's cell.
_RUN_TOGETHER = re.compile(
    rf"(?P<name>[^\W\d_][^.:=]{{1,80}}?)[.:,]? (?:(?P<description>(?i:{SIZE}) [^.:=]{{2,120}}?)[.,]? )?"
    r"(?=(?:Armou?r Class|AC):? \d.{0,200}\b(?:Hit Points|HP):? \d)"
)
_PRINTED_LABELS = (
    "Hit Points|HP|Speed|Initiative|Saving Throws|Saves|Skills|Gear|Senses|Languages|Challenge|CR"
    "|(?:Damage |Condition )?(?:Resistances?|Immunities|Vulnerabilities)"
)
_BEFORE_LABEL = re.compile(rf"(?<!Damage)(?<!Condition)[,;.]? (?=(?:{_PRINTED_LABELS})\b)")
_BEFORE_SCORES = re.compile(r"[,;.]? (?=(?:MOD SAVE|STR|Str)\b(?!:? [-+−]))")
_CHALLENGE = re.compile(r"\b(?:Challenge(?: Rating)?|CR):? \S+(?: \([^()]*\))?(?: Proficiency Bonus:? \+\d+)?")
_HEADINGS = "|".join(spelling for heading in HEADINGS for spelling in (heading.title(), heading.upper()))
_HEADING = re.compile(rf"(?:^| )({_HEADINGS}):? (?=[A-Z])")
# Words that end in a stop, after a stop. Those in title case are an ability's name.
_SHORT_SENTENCE = re.compile(r"(?:(?<=[.!?] )|(?<=[.!?][)”\"] ))[A-Z][^.:!?()]{0,60}(?:\([^()]{1,100}\) ?){0,2}\. ")


def _split_at_titles(text: str) -> Iterator[str]:
    start = 0
    for sentence in _SHORT_SENTENCE.finditer(text):
        if _is_title_case(sentence[0]):
            yield text[start : sentence.start()]
            start = sentence.start()
    yield text[start:]


def _end_of_facts(text: str) -> int:
    heading = _HEADING.search(text)
    end = heading.start() if heading else len(text)
    challenge = _CHALLENGE.search(text, 0, end)
    return challenge.end() if challenge else end


def _broken(text: str) -> Iterator[str]:
    """The lines that a stat block had, or else the text as it is."""
    start = _RUN_TOGETHER.match(text)
    if not (start and _is_title_case(start["name"])):
        yield text
        return
    yield start["name"]
    yield start["description"] or ""
    text = text[start.end() :]
    end = _end_of_facts(text)
    for facts in _BEFORE_SCORES.split(text[:end], maxsplit=1):
        yield from _BEFORE_LABEL.split(facts)
    for section in _HEADING.split(text[end:]):
        yield from _split_at_titles(section)


def _with_breaks_restored(lines: Sequence[PageLine]) -> list[PageLine]:
    return [PageLine(line.number, part.strip()) for line in lines for part in _broken(line.text) if part.strip()]


def page_blocks(text: str) -> list[Sequence[PageLine]]:
    """The lines of each stat block in a text."""
    page = page_lines(text)
    return list(_blocks_on(page)) or list(_blocks_on(_with_breaks_restored(page)))
