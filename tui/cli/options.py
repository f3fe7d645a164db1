"""The options, arguments and exit statuses that subcommands share."""

from pathlib import Path

import click

from encounters.campaign.folder import Folder
from encounters.model.errors import Problem
from encounters.session.log_reader import Log, read_log
from tui.output import complain

REFUSED, BAD_INPUT, INTERRUPTED = 1, 2, 130
PATH = click.Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
players_option = click.option("--players", is_flag=True, help="Only what the players may know.")
seed_option = click.option("--seed", type=int, metavar="N", help="Repeat the same dice.")
log_option = click.option("--log", type=PATH, metavar="FILE", help="Save the new battle here; never overwrites.")
practice_option = click.option("--practice", is_flag=True, help="The battle counts for nothing in the campaign.")
source_argument = click.argument("source", metavar="ENCOUNTER|LOG")


def read_saved(name: str) -> Log:
    """A log, by its path or its name."""
    path = Path(name) if Path(name).is_file() else Folder().find(name, logs_only=True)
    log = read_log(path)
    if log.torn:
        complain(f"{log.path}: its last line is cut short, and is left out.")
    return log


def only_for_new(path: Path, log: Path | None, practice: bool) -> None:
    """Refuse, for a saved battle, the options that only a new one can take."""
    if log or practice:
        raise Problem(f"{path} is a saved battle, and goes on in its own file; branch from replay to copy it")
