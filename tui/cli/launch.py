"""Running the full-screen app, and saying how to carry on when it ends."""

import gc
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

from encounters.campaign.folder import Folder
from encounters.dice.source import DiceMode
from encounters.library.files import for_shell
from encounters.model.errors import BadFile, Problem
from encounters.session.places import config_file, state_folder
from tui.config import Config, read_config
from tui.controllers.navigator import Navigator
from tui.output import complain, say
from tui.terminal.unused_modules import skip_unused_modules

BUG = 70


def launch(first_screen: Callable[[Navigator], object], dice: DiceMode | None = None) -> None:
    """A bad file is reported before the terminal is taken over. A bad config only costs its settings."""
    skip_unused_modules()
    complaint = ""
    try:
        config = read_config(config_file())
    except BadFile as error:
        config, complaint = Config(), f"{error} (the default settings are in use)"
    config.dice_asked = dice
    navigator = Navigator(Folder(), config)
    first_screen(navigator)
    try:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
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
        _report(app.bug, resume)
    if resume:
        say(f"Saved. To carry on: {resume}")
    # A recap may still be being written.
    navigator.finished = True
    navigator.background.hand_over(wait=True)
    sys.exit(status)


def _report(bug: Exception | None, resume: str) -> None:
    complain(f"gmscreen has hit a bug{f' ({bug!r})' if bug else ''}, and stopped.")
    if bug:
        with suppress(OSError):
            path = state_folder() / "last-crash.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(traceback.format_exception(bug)), encoding="utf-8", errors="replace")
            complain(f"The details are in {path}")
    if resume:
        complain(f"Every step that was shown is saved. To carry on: {resume}")
    sys.exit(BUG)
