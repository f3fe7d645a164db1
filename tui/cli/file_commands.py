"""The subcommands that check and mend files."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from encounters.campaign.folder import Folder
from encounters.files.bestiary import merged, read_bestiary
from encounters.files.disk import file_names, yaml_files, yaml_named
from encounters.files.document import read_document
from encounters.games import examples_of
from encounters.model.errors import BadFile
from encounters.model.text import counted, uncapitalised
from encounters.session.format import SUFFIX
from encounters.session.journal import salvage as save_good_part
from encounters.session.log_reader import is_log, read_log
from encounters.views.gm.narration import moment_text
from tui.cli.options import BAD_INPUT, PATH, json_option
from tui.config import read_config
from tui.output import complain, say, say_json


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
        moment = uncapitalised(moment_text(log.history.battle))
        torn = "; its last line is cut short, and will be set aside" if log.torn else ""
        return f"a log of {counted(len(log.history.steps), 'step')} ({moment}){torn}"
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


@click.command()
@click.argument("log", type=PATH)
@click.option("-o", "output", type=PATH, metavar="FILE", help="Default: beside LOG.")
def salvage(log: Path, output: Path | None) -> None:
    """Save the good part of a damaged log as a new one."""
    saved = save_good_part(log, output)
    say(f"Saved the battle up to step {len(saved.history.steps)} as {saved.path}; {log} is unchanged.")
