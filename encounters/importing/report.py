"""What the GM is told at the end of an import."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from encounters.importing.batch import Imported
from encounters.importing.save import Kept
from encounters.model.errors import listed
from encounters.model.text import counted

_MOST_NAMES = 8
_MOST_DOUBTS = 12


def _doubt_lines(written: Sequence[Imported]) -> Iterator[str]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for one in written:
        for doubt in one.doubts:
            names[doubt].append(one.block.name)
    for doubt in list(names)[:_MOST_DOUBTS]:
        yield f"{doubt}: {listed(names[doubt], 'and', _MOST_NAMES)}."
    if len(names) > _MOST_DOUBTS:
        yield f"There are {len(names) - _MOST_DOUBTS:,} more such doubts."


def _abilities_text(written: Sequence[Imported]) -> str:
    """How many abilities do not play, or play only in part. Empty if all play wholly."""
    abilities = [fields for one in written for fields in one.fields.get("abilities", ())]
    total = counted(len(abilities), "ability", "abilities")
    text_only = sum(ability.text_only for one in written for ability in one.block.abilities)
    unread = sum("unread" in ability for ability in abilities)
    sentences = []
    if text_only:
        sentences.append(f"{text_only:,} of {total} {'is' if text_only == 1 else 'are'} text only.")
    if unread:
        sentences.append(f"{unread:,} of {total} {'has' if unread == 1 else 'have'} unread sentences, to play by hand.")
    return " ".join(sentences)


def report(kept: Kept, party: bool, left_out: int) -> list[str]:
    """The last line is the summary."""
    lines = list(_doubt_lines(kept.written))
    if kept.there:
        where = "the party" if party else "your bestiary"
        lines.append(f"Already in {where}, and left as they are: {listed(kept.there, 'and', _MOST_NAMES)}.")
    if kept.renamed:
        lines.append(f"Renamed, since another has the name: {listed(kept.renamed, 'and', _MOST_NAMES)}.")
    noun = ("hero", "heroes") if party else ("monster",)
    companions = sum(one.is_companion for one in kept.written)
    summary = f"Imported {counted(len(kept.written) - companions, *noun)}"
    summary += f" and {counted(companions, 'lair')}" if companions else ""
    summary += f" into {listed(map(str, kept.paths), 'and')}" if kept.paths else ""
    summary += f"; {left_out:,} could not be read" if left_out else ""
    return [*lines, f"{summary}. {_abilities_text(kept.written)}".strip()]
