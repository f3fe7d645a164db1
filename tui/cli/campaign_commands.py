"""The subcommands for a campaign."""

import sys
from pathlib import Path

import click

from encounters.campaign.bin import bin_of, bring_back, find_binned, put_in_bin, still_counting
from encounters.campaign.folder import Folder
from encounters.campaign.locking import locked
from encounters.campaign.new_campaign import start_campaign
from encounters.campaign.party_session import PartySession
from encounters.campaign.recent import remember_campaign
from encounters.files.disk import for_shell
from encounters.games import DEFAULT_GAME, FOLDERS, game_named
from encounters.session.log_reader import log_files
from encounters.views.gm.party import party_json, party_tables
from tui.cli.options import PATH, REFUSED, json_option
from tui.cli.script import play_lines
from tui.output import complain, say, say_json, say_tables


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--game", type=click.Choice(list(FOLDERS), case_sensitive=False), default=DEFAULT_GAME, show_default=True)
def init(folder: Path, game: str) -> None:
    """Start a campaign folder."""
    for path in start_campaign(folder, game):
        say(f"wrote {path}")
    remember_campaign(folder)
    say(f"Put your heroes in {folder / 'campaign.yaml'}, then run gmscreen in that folder.")
    for book in game_named(game).books[:1]:
        say(f"There, gmscreen import {book.name} downloads {book.title}.")


@click.command()
@click.option("--do", "commands", multiple=True, metavar="COMMAND", help="Play this between battles first.")
@click.option("--screen", is_flag=True, help="Open the party screen.")
@json_option
def party(commands: tuple[str, ...], screen: bool, as_json: bool) -> None:
    """Print the campaign's party, and where each gain came from."""
    folder = Folder()
    all_played = True
    if commands:
        with locked(folder.party_file()):
            all_played = play_lines(PartySession(folder), commands, quiet=as_json)
    if screen and all_played:
        from tui.cli.screen_commands import launch

        launch(lambda navigator: navigator.open_party())
        return
    ledger = folder.ledger()
    for warning in ledger.warnings:
        complain(warning)
    if as_json:
        say_json(party_json(ledger))
    else:
        say_tables(party_tables(ledger))
    sys.exit(0 if all_played else REFUSED)


@click.command()
@click.argument("log")
def discard(log: str) -> None:
    """Put a battle in the bin, where it counts for nothing."""
    path = Folder().find(log, logs_only=True)
    folder = Folder.around(path)
    binned = put_in_bin(folder, path)
    say(f"Moved to {binned}. To bring it back: gmscreen restore {for_shell(Path(binned.stem))}")
    if warning := still_counting(folder, binned):
        complain(warning)


@click.command()
@click.argument("log", required=False)
def restore(log: str | None) -> None:
    """Bring a battle back from the bin, or list what is there."""
    folder = Folder.around(Path(log)) if log and Path(log).is_file() else Folder()
    if log:
        say(f"Moved to {bring_back(folder, find_binned(folder, log))}.")
        return
    binned = log_files(bin_of(folder))
    for path in binned:
        say(str(path))
    if not binned:
        say("The bin is empty.")
