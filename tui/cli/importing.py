"""Importing files, and saying what came of it."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from encounters.campaign.folder import Folder, slug
from encounters.importing.haul import Haul
from encounters.importing.keeping import Kept, keep_foes
from encounters.importing.party import keep_heroes
from encounters.importing.sources import stream_text
from encounters.library.files import already_exists
from encounters.model.errors import BadFile, listed
from encounters.model.text import counted
from tui.cli.options import BAD_INPUT, REFUSED
from tui.output import complain, say

_STANDARD_INPUT = "standard input"


def _haul(folder: Folder, files: Sequence[Path], party: bool) -> Haul:
    haul = Haul(folder.game, "hero" if party else "foe")
    for path in dict.fromkeys(files):
        try:
            if str(path) == "-":
                haul.add_text(stream_text(sys.stdin.buffer, _STANDARD_INPUT), _STANDARD_INPUT)
            else:
                haul.add_path(path)
        except BadFile as error:
            haul.problems.append(str(error))
    return haul


def _report(folder: Folder, kept: Kept, party: bool, left_out: int) -> None:
    noun = ("hero", "heroes") if party else ("monster",)
    if kept.there:
        where = "the party" if party else "your bestiary"
        say(f"Already in {where}, and left as they are: {listed(kept.there, 'and', 8)}.")
    if kept.renamed:
        say(f"Renamed, since another has the name: {listed(kept.renamed, 'and', 8)}.")
    if folder.campaign_file and (others := {one.game.name for one in kept.written} - {folder.game.name}):
        say(f"This campaign's game is {folder.game.name}, so its battles will not offer those of {listed(others)}.")
    summary = f"Imported {counted(len(kept.written), *noun)}"
    summary += f" into {listed(map(str, kept.paths), 'and')}" if kept.paths else ""
    summary += f"; {left_out:,} could not be read" if left_out else ""
    abilities = [ability for one in kept.written for ability in one.block.abilities]
    if text_only := sum(ability.text_only for ability in abilities):
        total = counted(len(abilities), "ability", "abilities")
        summary += f". {text_only:,} of {total} {'is' if text_only == 1 else 'are'} text only"
    say(f"{summary}.")


def import_files(files: Sequence[Path], output: Path | None, party: bool) -> int:
    """The exit status: 1 if some could not be read, and 2 if none could."""
    if output and os.path.lexists(output):
        raise already_exists(output)
    folder = Folder.around(output) if output else Folder()
    haul = _haul(folder, files, party)
    imported = haul.read()
    for problem in haul.problems:
        complain(problem)
    if not imported:
        return BAD_INPUT
    if party:
        kept = keep_heroes(folder, imported, output)
    else:
        stem = slug(files[0].resolve().stem) if len(files) == 1 and str(files[0]) != "-" else "imported"
        kept = keep_foes(folder, imported, stem, output)
    for notice in haul.notices:
        say(f"{notice}.")
    _report(folder, kept, party, len(haul.problems))
    return REFUSED if haul.problems else 0
