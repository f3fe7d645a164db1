"""The subcommands that open a screen."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from encounters.model.errors import BadFile
from tui.cli.options import log_option, only_for_new, practice_option, source_argument

if TYPE_CHECKING:
    from encounters.dice.source import DiceMode


@click.command()
@source_argument
@log_option
@click.option("--dice", type=click.Choice(["app", "table", "players"]), help="Who rolls the dice.")
@practice_option
def play(source: str, log: Path | None, dice: "DiceMode | None", practice: bool) -> None:
    """Open the GM screen on a new battle or a saved one."""
    from encounters.session.log_reader import is_log
    from tui.cli.launch import launch
    from tui.controllers.navigator import Navigator

    def first_screen(navigator: Navigator) -> None:
        path = navigator.folder.find(source)
        if is_log(path):
            only_for_new(path, log, practice)
            navigator.resume(path)
        elif log:
            navigator.begin(path, practice, log)
        else:
            navigator.begin_or_offer(path, practice)

    launch(first_screen, dice)


@click.command()
@click.argument("log")
def replay(log: str) -> None:
    """Step through a saved battle, read-only."""
    from tui.cli.launch import launch

    launch(lambda navigator: navigator.replay(navigator.folder.find(log, logs_only=True)))


@click.command()
@click.argument("log", required=False)
@click.option("--web", is_flag=True, help="Serve it as a page, for a TV or phones.")
@click.option("--host", metavar="H", help="Listen here rather than on loopback; 0.0.0.0 is every network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642; 0 takes any free one.")
@click.option("--new-address", is_flag=True, help="With --host: change the address, so that the old one stops working.")
def watch(log: str | None, web: bool, host: str | None, port: int | None, new_address: bool) -> None:
    """Show the players' view of LOG, or of the newest battle, live."""
    from encounters.campaign.folder import Folder
    from encounters.session.following import Follower
    from encounters.views.players.watching import Watcher

    if not web and (host or port is not None):
        raise click.UsageError("--host and --port go with --web")
    if new_address and not host:
        raise click.UsageError("--new-address goes with --web and --host")
    folder = Folder()
    try:
        path = folder.find(log, logs_only=True) if log else None
    except BadFile:
        path = Path(log or "")  # It may not have been started yet.
    watcher = Watcher(Follower(path, folder.logs))
    if web:
        from tui.web.serving import serve

        serve(watcher, host, 8642 if port is None else port, new_address)
    else:
        from tui.cli.launch import launch
        from tui.controllers.players import PlayersController

        launch(lambda navigator: navigator.show(PlayersController(navigator, watcher)))
