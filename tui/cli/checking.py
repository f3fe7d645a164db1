"""Validating a file of any kind that gmscreen reads."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from encounters.campaign.documents import open_document
from encounters.campaign.folder import Folder
from encounters.games import examples_of
from encounters.library.bestiary import merged, read_bestiary
from encounters.library.files import yaml_files, yaml_named
from encounters.model.errors import BadFile
from encounters.model.text import counted
from encounters.session.log_reader import is_log, read_log
from encounters.views.gm.narration import moment_text
from tui.config import read_config


def _files_of(path: Path, folder: Folder) -> list[Path]:
    """The file meant by a name, or all the files of a campaign's folder."""
    if not path.is_dir():
        return [folder.find(str(path))]
    if not yaml_named(path, "campaign"):
        return [*yaml_files(path), *sorted(path.rglob("[!.]*.jsonl"))]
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
        document = open_document(path)
        game = folder.game_of(document)
        if path.resolve() in (own.resolve() for own in folder.bestiary_files()):
            blocks = folder.bestiary(game).blocks
        else:
            bundled = read_bestiary([], open_document(examples_of(game.name) / "bestiary.yaml"), game.fields)
            blocks = merged([bundled, read_bestiary([bundled], document, game.fields)])
        return f"a bestiary, with {counted(len(blocks), 'foe')} in all"
    opening = folder.read(path)
    foes = sum(entrant.block.side == "foe" for entrant in opening.entrants)
    heroes = counted(len(opening.entrants) - foes, "hero", "heroes")
    return f"the encounter {opening.name}, with {heroes} and {counted(foes, 'foe')}"


def check_all(names: Iterable[Path]) -> Iterator[tuple[Path, bool, str]]:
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
