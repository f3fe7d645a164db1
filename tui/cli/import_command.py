"""The subcommand that imports monsters and heroes."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import click

from encounters.campaign.folder import Folder, slug
from encounters.files.disk import already_exists, unused
from encounters.files.importer import Download
from encounters.importing.batch import Batch, Imported, stream_bytes
from encounters.importing.download import Progress, is_address, shown
from encounters.importing.save import keep_foes, keep_heroes, report
from encounters.model.errors import BadFile, listed
from encounters.model.text import printable
from tui.cli.options import BAD_INPUT, PATH, REFUSED
from tui.output import complain, say

_STANDARD_INPUT = "standard input"


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """A bar for each file that is downloaded, if there is a terminal to show it on."""
    # Rich is slow to load, and most imports download nothing.
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, TextColumn
    from rich.progress import Progress as Bars

    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    with Bars(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as bars:
        task_for = cache(lambda name: bars.add_task(printable(name), total=None))
        yield lambda name, done, total: bars.update(task_for(name), completed=done, total=total or None)


def _batch_of(folder: Folder, sources: Sequence[str], party: bool) -> Batch:
    batch = Batch(folder.game, "hero" if party else "foe", folder)
    for source in dict.fromkeys(sources):
        # A file of the GM's own outranks a book. A book comes whole or not at all.
        if (book := batch.books.get(source.lower())) and not os.path.lexists(source):
            with _progress_bar() as progress:
                batch.add_book(book, progress)
            continue
        try:
            if source == "-":
                batch.add_bytes(stream_bytes(sys.stdin.buffer, _STANDARD_INPUT), _STANDARD_INPUT)
            elif is_address(source):
                with _progress_bar() as progress:
                    batch.add_download(Download(source), progress)
            else:
                batch.add_path(Path(source))
        except BadFile as error:
            batch.problems.append(str(error))
    return batch


def _stem(sources: Sequence[str]) -> str:
    """What to call the new bestiary file."""
    if len(sources) > 1 or sources[0] == "-":
        return "imported"
    path = Path(unquote(shown(sources[0]))) if is_address(sources[0]) else Path(sources[0]).resolve()
    return slug(path.stem)


def _keep_players(folder: Folder, heroes: Sequence[Imported], output: Path | None) -> list[str]:
    """Players who came among monsters join the party, or else get an encounter of their own."""
    if output:
        output = unused(output.with_stem(f"{output.stem}-heroes"))
    elif not (folder.campaign and folder.game is heroes[0].game):
        output = unused(folder.encounters / "imported-heroes.yaml")
    return report(keep_heroes(folder, heroes, output), party=True, left_out=0)


def _import(sources: Sequence[str], output: Path | None, party: bool) -> int:
    """The exit status: 1 if some could not be read, and 2 if none could."""
    if output and os.path.lexists(output):
        raise already_exists(output)
    folder = Folder.around(output) if output else Folder()
    batch = _batch_of(folder, sources, party)
    imported = batch.read()
    for problem in batch.problems:
        complain(problem)
    if not imported:
        return BAD_INPUT
    heroes = [one for one in imported if one.block.of_party]
    foes = [one for one in imported if not one.block.of_party]
    lines = list(batch.notices)
    if party or (output and not foes):
        lines += report(keep_heroes(folder, imported, output), party=True, left_out=len(batch.problems))
    elif heroes:
        lines += _keep_players(folder, heroes, output)
    if foes and not party:
        kept = keep_foes(folder, foes, batch.whole_book.name if batch.whole_book else _stem(sources), output)
        game = folder.game.name
        others = {one.game.name for one in kept.written} - {game}
        if folder.campaign_file and others:
            lines.append(f"This campaign's game is {game}, so its battles will not offer those of {listed(others)}.")
        lines += report(kept, party=False, left_out=len(batch.problems))
    for line in lines:
        say(line)
    return REFUSED if batch.problems else 0


@click.command("import")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("-o", "output", type=PATH, metavar="FILE", help="Default: a new file in bestiary/. Never overwrites.")
@click.option("--party", is_flag=True, help="Take only heroes, who join the campaign. The rows of a CSV are heroes.")
def import_(sources: tuple[str, ...], output: Path | None, party: bool) -> None:
    """Bring in monsters from JSON, XML, Obsidian notes, text or CSV.

    A SOURCE is a file, a folder, a web address, or - for standard input. srd downloads the 330 monsters of fifth
    edition's System Reference Document, and srd-2014 those of the earlier one.
    """
    sys.exit(_import(sources, output, party))
