"""The `gmscreen` command. Each subcommand imports what it needs, so that none pays for another."""

import gc
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from encounters.model.errors import BadFile, Problem
from tui.output import complain, say, say_blocks, say_json

if TYPE_CHECKING:
    from encounters.dice.source import DiceMode
    from encounters.session.log_reader import Log

REFUSED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_PATH = click.Path(path_type=Path, readable=False)
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_players = click.option("--players", is_flag=True, help="Only what the players may know.")
_seed = click.option("--seed", type=int, metavar="N", help="Repeat the same dice.")
_log = click.option("--log", type=_PATH, metavar="FILE", help="Save the new battle here; never overwrites.")
_practice = click.option("--practice", is_flag=True, help="The battle counts for nothing in the campaign.")
_source = click.argument("source", metavar="ENCOUNTER|LOG")


def _read(name: str) -> "Log":
    from encounters.campaign.folder import Folder
    from encounters.session.log_reader import read_log

    log = read_log(Folder().find(name, logs_only=True))
    if log.torn:
        complain(f"{log.path}: its last line is cut short, and is left out.")
    return log


def _only_for_new(path: Path, log: Path | None, practice: bool) -> None:
    if log or practice:
        raise Problem(f"{path} is a saved battle, and goes on in its own file; branch from replay to copy it")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gmscreen")
@click.pass_context
def gmscreen(context: click.Context) -> None:
    """Run tabletop combat from the keyboard. With no command, open the home screen."""
    if not context.invoked_subcommand:
        from tui.launch import launch

        launch(lambda stage: stage.go_home())


@gmscreen.command()
@_source
@_log
@click.option("--dice", type=click.Choice(["app", "table", "players"]), help="Who rolls the dice.")
@_practice
def play(source: str, log: Path | None, dice: "DiceMode | None", practice: bool) -> None:
    """Open the GM screen on a new battle or a saved one."""
    from encounters.session.log_reader import is_log
    from tui.launch import launch
    from tui.screens.stage import Stage

    def first_screen(stage: Stage) -> None:
        path = stage.folder.find(source)
        if is_log(path):
            _only_for_new(path, log, practice)
            stage.resume(path)
        elif log:
            stage.begin(path, practice, log)
        else:
            stage.begin_or_offer(path, practice)

    launch(first_screen, dice)


@gmscreen.command()
@_source
@click.argument("script", required=False)
@_log
@_seed
@_practice
@_json
def run(source: str, script: str | None, log: Path | None, seed: int | None, practice: bool, as_json: bool) -> None:
    """Play commands from SCRIPT or standard input, with no screen."""
    from encounters.campaign.folder import Folder
    from encounters.campaign.starting import header_for, resume, start
    from encounters.session.log_reader import is_log
    from encounters.session.session import Session
    from encounters.views.state import battle_blocks, battle_json
    from tui.script import play_lines, script_lines

    folder = Folder()
    path, lines = folder.find(source), script_lines(script)
    if is_log(path):
        _only_for_new(path, log, practice)
        session = Session(resume(folder, path), folder.bestiary, seed)
    else:
        header, notices = header_for(folder, path, practice)
        session = Session(start(folder, header, notices, log) if log else header, folder.bestiary, seed)
    whole = play_lines(session, lines, quiet=as_json)
    state = session.battle, len(session.history.steps)
    if as_json:
        say_json(battle_json(*state))
    else:
        say("")
        say_blocks(battle_blocks(*state))
    sys.exit(0 if whole else REFUSED)


@gmscreen.command()
@click.argument("log")
def replay(log: str) -> None:
    """Step through a saved battle, read-only."""
    from tui.launch import launch

    launch(lambda stage: stage.replay(stage.folder.find(log, logs_only=True)))


@gmscreen.command()
@click.argument("log")
@click.option("--at", type=click.IntRange(0), metavar="N", help="After step N; 0 is the opening.")
@_players
@_json
def show(log: str, at: int | None, players: bool, as_json: bool) -> None:
    """Print the state of a saved battle."""
    saved = _read(log)
    history = saved.history
    count = len(history.steps) if at is None else at
    if count > len(history.steps):
        raise Problem(f"{log}: there is no step {count}; the last is {len(history.steps)}")
    if players:
        from encounters.views.players import players_blocks, players_json, players_view

        view = players_view(saved, count)
        say_json(players_json(view)) if as_json else say_blocks(players_blocks(view))
    else:
        from encounters.views.state import battle_blocks, battle_json

        battle = history.state_at(count)
        say_json(battle_json(battle, count)) if as_json else say_blocks(battle_blocks(battle, count))


@gmscreen.command()
@click.argument("log")
@click.option("--format", "kind", type=click.Choice(["md", "html"]), help="Default: by the name of FILE, else md.")
@_players
@click.option("-o", "output", type=_PATH, metavar="FILE", help="Write here; only an earlier recap is overwritten.")
def report(log: str, kind: Literal["md", "html"] | None, players: bool, output: Path | None) -> None:
    """Write a recap of a saved battle."""
    from encounters.views.recap import recap_of
    from encounters.views.report import render, save

    kind = kind or ("html" if output and output.suffix.lower() in (".html", ".htm") else "md")
    text = render(recap_of(_read(log), players), kind)
    if output:
        save(output, text)
    else:
        click.echo(text, nl=False)


@gmscreen.command()
@click.argument("log", required=False)
@click.option("--web", is_flag=True, help="Serve it as a page, for a TV or phones.")
@click.option("--host", metavar="H", help="Listen here rather than on loopback; 0.0.0.0 is every network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642; 0 takes any free one.")
def watch(log: str | None, web: bool, host: str | None, port: int | None) -> None:
    """Show the players' view of LOG, or of the newest battle, live."""
    from encounters.campaign.folder import Folder
    from encounters.session.following import Follower
    from encounters.views.watching import Watcher

    if not web and (host or port is not None):
        raise click.UsageError("--host and --port go with --web")
    folder = Folder()
    try:
        path = folder.find(log, logs_only=True) if log else None
    except BadFile:
        path = Path(log or "")  # It may not have been started yet.
    watcher = Watcher(Follower(path, folder.logs))
    if web:
        from tui.web.serving import serve

        serve(watcher, host, 8642 if port is None else port)
    else:
        from tui.launch import launch
        from tui.screens.players import PlayersScreen

        launch(lambda stage: stage.show(PlayersScreen(stage, watcher)))


@gmscreen.command()
@_source
@click.option(
    "-n", "battles", type=click.IntRange(1, 10**9), default=10_000, metavar="BATTLES", help="Default: 10,000."
)
@_seed
@_json
def odds(source: str, battles: int, seed: int | None, as_json: bool) -> None:
    """Forecast an encounter, or the rest of a saved battle."""
    from encounters.campaign.folder import Folder
    from encounters.campaign.starting import opening_for
    from encounters.model.battle import begin
    from encounters.session.log_reader import is_log
    from tui.odds import print_forecast

    folder = Folder()
    path = folder.find(source)
    battle = _read(str(path)).history.battle if is_log(path) else begin(opening_for(folder, path)[0])
    if not print_forecast(battle, battles, seed, as_json):
        sys.exit(INTERRUPTED)


@gmscreen.command()
@click.argument("files", nargs=-1, required=True, type=_PATH, metavar="FILE...")
@_json
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Validate encounters, bestiaries, campaigns, logs and config files, or whole folders."""
    from tui.checking import check_all

    results = []
    for path, good, message in check_all(files):
        results.append({"file": str(path), "ok": good, "message": message})
        if not good:
            complain(message)
        elif not as_json:
            say(f"{path}: ok, {message}")
    if as_json:
        say_json({"ok": all(result["ok"] for result in results), "files": results})
    sys.exit(0 if all(result["ok"] for result in results) else BAD_INPUT)


@gmscreen.command()
@click.argument("log", type=_PATH)
@click.option("-o", "output", type=_PATH, metavar="FILE", help="Default: beside LOG.")
def salvage(log: Path, output: Path | None) -> None:
    """Save the good part of a damaged log as a new one."""
    from encounters.session.journal import salvage as save_good_part

    saved = save_good_part(log, output)
    say(f"Saved the battle up to step {len(saved.history.steps)} as {saved.path}; {log} is unchanged.")


@gmscreen.command()
@click.argument("folder", type=_PATH, metavar="DIR")
def init(folder: Path) -> None:
    """Start a campaign folder."""
    from encounters.campaign.folder import start_campaign

    for path in start_campaign(folder):
        say(f"wrote {path}")
    say(f"Put your heroes in {folder / 'campaign.yaml'}, then run gmscreen in that folder.")


@gmscreen.command()
@click.option("--do", "commands", multiple=True, metavar="COMMAND", help="Play this between battles first.")
@click.option("--screen", is_flag=True, help="Open the party screen.")
@_json
def party(commands: tuple[str, ...], screen: bool, as_json: bool) -> None:
    """Print the campaign's party, and where each gain came from."""
    from encounters.campaign.downtime import downtime
    from encounters.campaign.folder import Folder
    from encounters.session.session import Session
    from encounters.views.party import party_blocks, party_json
    from tui.script import play_lines

    folder = Folder()
    whole = not commands or play_lines(Session(downtime(folder)[0], folder.bestiary), commands, quiet=as_json)
    if screen and whole:
        from tui.launch import launch

        launch(lambda stage: stage.open_party())
        return
    ledger = folder.ledger()
    for warning in ledger.warnings:
        complain(warning)
    say_json(party_json(ledger)) if as_json else say_blocks(party_blocks(ledger))
    sys.exit(0 if whole else REFUSED)


def main() -> None:
    # Starting up makes many objects and no garbage. Whatever runs for long turns the collector on again.
    gc.disable()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(gmscreen.main(standalone_mode=False))
    except click.ClickException as error:
        complain(f"{error.format_message()} See gmscreen --help.")
        sys.exit(BAD_INPUT)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except Problem as problem:
        complain(str(problem))
        sys.exit(BAD_INPUT)
    except OSError as error:
        complain(f"{error.filename or 'gmscreen'}: {error.strerror or error}")
        sys.exit(BAD_INPUT)
