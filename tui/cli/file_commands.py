"""The subcommands that check, import and mend files."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from encounters.campaign.folder import Folder, slug
from encounters.files.bestiary import merged, read_bestiary
from encounters.files.disk import already_exists, file_names, yaml_files, yaml_named
from encounters.files.document import read_document
from encounters.games import examples_of
from encounters.importing.batch import Batch, stream_text
from encounters.importing.save import Kept, keep_foes, keep_heroes
from encounters.model.errors import BadFile, listed
from encounters.model.text import counted
from encounters.session.format import SUFFIX
from encounters.session.journal import salvage as save_good_part
from encounters.session.log_reader import is_log, read_log
from encounters.views.gm.narration import moment_text
from tui.cli.options import BAD_INPUT, PATH, REFUSED, json_option
from tui.config import read_config
from tui.output import complain, say, say_json

_STANDARD_INPUT = "standard input"


def _files_of(path: Path, folder: Folder) -> list[Path]:
    """The file meant by a name, or all the files of a campaign's folder."""
    if not path.is_dir():
        return [folder.find(str(path))]
    if not yaml_named(path, "campaign"):
        return [*yaml_files(path), *(Path(name) for name in file_names(path) if name.endswith(SUFFIX))]
    campaign = Folder(path)
    assert campaign.campaign_file
    return [
        campaign.campaign_file,
        *campaign.bestiary_files(),
        *yaml_files(campaign.encounters),
        *campaign.log_files(),
    ]


def _check(path: Path, folders: dict[Path, Folder]) -> str:
    """What a good file holds, in a few words."""
    if is_log(path):
        log = read_log(path)
        moment = moment_text(log.history.battle)
        torn = "; its last line is cut short, and will be set aside" if log.torn else ""
        return f"a log of {counted(len(log.history.steps), 'step')} ({moment[0].lower()}{moment[1:]}){torn}"
    found = Folder.around(path)
    folder = folders.setdefault(found.root, found)
    kind = folder.kind_of(path)
    if kind == "config":
        read_config(path)
        return "a config file"
    if kind == "campaign":
        ledger = folder.ledger()
        return "; ".join([f"a campaign of {counted(len(ledger.heroes), 'hero', 'heroes')}", *ledger.warnings])
    if kind == "bestiary":
        document = read_document(path)
        game = folder.game_of(document)
        if path.resolve() in (own.resolve() for own in folder.bestiary_files()):
            blocks = folder.bestiary(game).blocks
        else:
            bundled = read_bestiary([], read_document(examples_of(game.name) / "bestiary.yaml"), game.fields)
            blocks = merged([bundled, read_bestiary([bundled], document, game.fields)])
        return f"a bestiary, with {counted(len(blocks), 'foe')} in all"
    opening = folder.read(path)
    foes = sum(entrant.block.side == "foe" for entrant in opening.entrants)
    heroes = counted(len(opening.entrants) - foes, "hero", "heroes")
    return f"the encounter {opening.name}, with {heroes} and {counted(foes, 'foe')}"


def _check_all(names: Iterable[Path]) -> Iterator[tuple[Path, bool, str]]:
    """Each file, whether it is good, and what it holds or what is wrong with it."""
    # A campaign's own files are read once, however many encounters are checked against them.
    folders: dict[Path, Folder] = {}
    for name in names:
        try:
            paths = _files_of(name, Folder())
        except BadFile as error:
            yield name, False, str(error)
            continue
        for path in paths:
            try:
                yield path, True, _check(path, folders)
            except BadFile as error:
                yield path, False, str(error)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Validate encounters, bestiaries, campaigns, logs and config files, or whole folders."""
    results = []
    for path, good, message in _check_all(files):
        results.append({"file": str(path), "ok": good, "message": message})
        if not good:
            complain(message)
        elif not as_json:
            say(f"{path}: ok, {message}")
    if as_json:
        say_json({"ok": all(result["ok"] for result in results), "files": results})
    sys.exit(0 if all(result["ok"] for result in results) else BAD_INPUT)


def _batch_of(folder: Folder, files: Sequence[Path], party: bool) -> Batch:
    batch = Batch(folder.game, "hero" if party else "foe")
    for path in dict.fromkeys(files):
        try:
            if str(path) == "-":
                batch.add_text(stream_text(sys.stdin.buffer, _STANDARD_INPUT), _STANDARD_INPUT)
            else:
                batch.add_path(path)
        except BadFile as error:
            batch.problems.append(str(error))
    return batch


def _report_import(folder: Folder, kept: Kept, party: bool, left_out: int) -> None:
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


def _import_files(files: Sequence[Path], output: Path | None, party: bool) -> int:
    """The exit status: 1 if some could not be read, and 2 if none could."""
    if output and os.path.lexists(output):
        raise already_exists(output)
    folder = Folder.around(output) if output else Folder()
    batch = _batch_of(folder, files, party)
    imported = batch.read()
    for problem in batch.problems:
        complain(problem)
    if not imported:
        return BAD_INPUT
    if party:
        kept = keep_heroes(folder, imported, output)
    else:
        stem = slug(files[0].resolve().stem) if len(files) == 1 and str(files[0]) != "-" else "imported"
        kept = keep_foes(folder, imported, stem, output)
    for notice in batch.notices:
        say(f"{notice}.")
    _report_import(folder, kept, party, len(batch.problems))
    return REFUSED if batch.problems else 0


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("-o", "output", type=PATH, metavar="FILE", help="Default: a new file in bestiary/. Never overwrites.")
@click.option("--party", is_flag=True, help="The rows of the CSV are heroes, who join the campaign.")
def import_(files: tuple[Path, ...], output: Path | None, party: bool) -> None:
    """Bring in monsters from JSON, Obsidian notes, text or CSV. A FILE may be a folder, or - for standard input."""
    sys.exit(_import_files(files, output, party))


@click.command()
@click.argument("log", type=PATH)
@click.option("-o", "output", type=PATH, metavar="FILE", help="Default: beside LOG.")
def salvage(log: Path, output: Path | None) -> None:
    """Save the good part of a damaged log as a new one."""
    saved = save_good_part(log, output)
    say(f"Saved the battle up to step {len(saved.history.steps)} as {saved.path}; {log} is unchanged.")
