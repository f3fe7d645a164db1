"""The subcommands that open a screen."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from encounters.campaign.folder import Folder
from encounters.dice.source import DICE_MODES, DiceMode
from encounters.files.disk import for_shell
from encounters.model.errors import BadFile, Problem
from encounters.session.following import Follower
from encounters.session.log_reader import is_log
from encounters.session.places import config_file, state_folder
from tui.cli.options import log_option, only_for_new, practice_option, source_argument
from tui.config import Config, read_config
from tui.controllers.navigator import Navigator
from tui.output import complain, say

BUG = 70


def launch(first_screen: Callable[[Navigator], object], dice: DiceMode | None = None) -> None:
    """A bad file is reported before the terminal is taken over. A bad config only costs its settings."""
    # Textual reads this as it is imported. At its usual rate, a key soon after another would wait for its frame.
    os.environ.setdefault("TEXTUAL_FPS", "1000")
    complaint = ""
    try:
        config = read_config(config_file())
    except BadFile as error:
        config, complaint = Config(), f"{error} (the default settings are in use)"
    config.dice_asked = dice
    navigator = Navigator(Folder(), config)
    first_screen(navigator)
    try:
        # A driver of the user's choosing, such as that of `textual serve`, may need no terminal.
        if not (os.environ.get("TEXTUAL_DRIVER") or (sys.stdin.isatty() and sys.stdout.isatty())):
            raise Problem("the screen needs a terminal; gmscreen run and gmscreen show work without one")
        navigator.controller.keyboard.say(complaint, "bad")
        from tui.app import SIGNALLED, GmScreen

        app = GmScreen(navigator)
        app.run()
    finally:
        gc.enable()
        navigator.close()
    log = navigator.log_in_play
    resume = f"gmscreen play {for_shell(log)}" if log and log.exists() else ""
    status = app.return_code or 0
    if 0 < status < SIGNALLED:
        _report_bug(app.crash_report.getvalue(), resume)
    if resume:
        say(f"Saved. To carry on: {resume}")
    # A recap may still be being written.
    navigator.finished = True
    navigator.background.hand_over(wait=True)
    sys.exit(status)


def _report_bug(details: str, resume: str) -> None:
    complain("gmscreen has hit a bug, and stopped.")
    try:
        path = state_folder() / "last-crash.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(details, encoding="utf-8", errors="replace")
        complain(f"The details are in {path}")
    except OSError:
        for line in details.splitlines():
            complain(line)
    if resume:
        complain(f"Every step that was shown is saved. To carry on: {resume}")
    sys.exit(BUG)


@click.command()
@source_argument
@log_option
@click.option("--dice", type=click.Choice(DICE_MODES), help="Who rolls the dice.")
@practice_option
def play(source: str, log: Path | None, dice: DiceMode | None, practice: bool) -> None:
    """Open the GM screen on a new battle or a saved one."""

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
    launch(lambda navigator: navigator.replay(navigator.folder.find(log, logs_only=True)))


@click.command()
@click.argument("log", required=False)
@click.option("--web", is_flag=True, help="Serve it as a page, for a TV or phones.")
@click.option("--host", metavar="H", help="Listen here rather than on loopback; 0.0.0.0 is every network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642; 0 takes any free one.")
@click.option("--new-address", is_flag=True, help="With --host: change the address, so that the old one stops working.")
def watch(log: str | None, web: bool, host: str | None, port: int | None, new_address: bool) -> None:
    """Show the players' view of LOG, or of the newest battle, live."""
    from encounters.views.players.view import Watcher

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
        from tui.web.server import serve

        serve(watcher, host, 8642 if port is None else port, new_address)
    else:
        from tui.controllers.players import PlayersController

        launch(lambda navigator: navigator.show(PlayersController(navigator, watcher)))
