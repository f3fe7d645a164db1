"""The subcommands that play, print or forecast a battle, with no screen."""

import gc
import secrets
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Literal

import click

from encounters.campaign.folder import Folder
from encounters.campaign.start_battle import header_for, opening_for, resume, start
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import Problem
from encounters.rules.roster import with_waves
from encounters.session.log_reader import is_log
from encounters.session.session import Session
from encounters.view_models.odds import Forecast, Odds
from encounters.views.gm.state import battle_json, battle_tables
from encounters.views.players.view import players_json, players_tables, players_view
from tui.cli.options import (
    INTERRUPTED,
    PATH,
    REFUSED,
    json_option,
    log_option,
    only_for_new,
    players_option,
    practice_option,
    read_saved,
    seed_option,
    source_argument,
)
from tui.cli.script import play_lines, script_lines
from tui.output import complain, say, say_json, say_tables, write

_CLEAR_LINE = "\r\x1b[K"


def _count_out(odds: Odds, battle: Battle, battles: int, seed: int) -> Forecast | None:
    """A forecast, with its progress. Ctrl+C stops it early, with what it had counted."""
    forecast = None
    # A terminal has one line of progress, which is rewritten. A file gets a new line now and then.
    live = sys.stderr.isatty()
    due = 0 if live else time.monotonic() + 5
    try:
        for forecast in odds.forecast(battle, battles, seed):
            if time.monotonic() >= due:
                due = time.monotonic() + (0.1 if live else 5)
                progress = f"{forecast.battles / battles:4.0%} {forecast.headline}"
                click.echo(_CLEAR_LINE + progress[:79] if live else progress, err=True, nl=not live)
    except KeyboardInterrupt:
        pass
    finally:
        if live:
            click.echo(_CLEAR_LINE, err=True, nl=False)
    return forecast


def print_forecast(battle: Battle, harder: Battle | None, battles: int, seed: int | None, as_json: bool) -> bool:
    """`harder` is the battle with its waves. False if it was stopped early; what it had counted is still printed."""
    odds = game_of(battle).odds(False)
    odds.check(battle)
    gc.freeze()
    gc.enable()
    seed = secrets.randbelow(10**6) if seed is None else seed
    with closing(odds):
        forecast = _count_out(odds, battle, battles, seed)
        done = forecast.battles if forecast else 0
        waved = _count_out(odds, harder, battles, seed) if harder and done == battles else None
    if done < battles:
        complain(f"Stopped after {done:,} of {battles:,} battles.")
    if forecast and as_json:
        say_json(forecast.json | ({"with_waves": waved.json} if waved else {}))
    elif forecast:
        say(battle.opening.name if odds.exact else f"{battle.opening.name} (seed {seed})")
        say_tables([*forecast.in_full, [[f"With every wave: {waved.headline}"]] if waved else []])
    return done == battles


@click.command()
@source_argument
@click.argument("script", required=False)
@log_option
@seed_option
@practice_option
@json_option
def run(source: str, script: str | None, log: Path | None, seed: int | None, practice: bool, as_json: bool) -> None:
    """Play commands from SCRIPT or standard input, with no screen."""
    folder = Folder()
    path, lines = folder.find(source), script_lines(script)
    if is_log(path):
        only_for_new(path, log, practice)
        session = Session(resume(folder, path), folder.bestiary, seed)
    else:
        header, notices = header_for(folder, path, practice, seed)
        session = Session(start(folder, header, notices, log) if log else header, folder.bestiary, seed)
    all_played = play_lines(session, lines, quiet=as_json)
    battle, step = session.battle, len(session.history.steps)
    if as_json:
        say_json(battle_json(battle, step))
    else:
        say("")
        say_tables(battle_tables(battle, step))
    sys.exit(0 if all_played else REFUSED)


@click.command()
@click.argument("log")
@click.option("--at", type=click.IntRange(0), metavar="N", help="After step N; 0 is the opening.")
@players_option
@json_option
def show(log: str, at: int | None, players: bool, as_json: bool) -> None:
    """Print the state of a saved battle."""
    saved = read_saved(log)
    history = saved.history
    count = len(history.steps) if at is None else at
    if count > len(history.steps):
        raise Problem(f"{log}: there is no step {count}; the last is {len(history.steps)}")
    if players:
        view = players_view(saved, count)
        if as_json:
            say_json(players_json(view))
        else:
            say_tables(players_tables(view))
    else:
        battle = history.state_at(count)
        if as_json:
            say_json(battle_json(battle, count))
        else:
            say_tables(battle_tables(battle, count))


@click.command()
@click.argument("log", required=False)
@click.option("--campaign", is_flag=True, help="The chronicle of every battle, in place of LOG.")
@click.option("--format", "kind", type=click.Choice(["md", "html"]), help="Default: by the name of FILE, else md.")
@players_option
@click.option("-o", "output", type=PATH, metavar="FILE", help="Write here; only an earlier recap is overwritten.")
def report(
    log: str | None, campaign: bool, kind: Literal["md", "html"] | None, players: bool, output: Path | None
) -> None:
    """Write a recap of a saved battle, or the campaign's chronicle."""
    from encounters.views.reports.recap import recap_of
    from encounters.views.reports.rendering import render, save

    kind = kind or ("html" if output and output.suffix.lower() in (".html", ".htm") else "md")
    if campaign == bool(log):
        raise click.UsageError("Give either LOG or --campaign.")
    if log:
        text = render(recap_of(read_saved(log), players), kind)
    else:
        from encounters.views.reports.chronicle import chronicle_of
        from encounters.views.reports.rendering import render_chronicle

        text = render_chronicle(chronicle_of(Folder().ledger(), players), kind)
    if output:
        save(output, text)
    else:
        write(text)


@click.command()
@source_argument
@click.option(
    "-n", "battles", type=click.IntRange(1, 10**9), default=10_000, metavar="BATTLES", help="Default: 10,000."
)
@seed_option
@json_option
def odds(source: str, battles: int, seed: int | None, as_json: bool) -> None:
    """Forecast an encounter, or the rest of a saved battle."""
    folder = Folder()
    path = folder.find(source)
    battle = read_saved(str(path)).history.battle if is_log(path) else opening_for(folder, path, seed=seed)[0].begin()
    harder = None if is_log(path) else with_waves(battle.opening)
    if not print_forecast(battle, harder.begin() if harder else None, battles, seed, as_json):
        sys.exit(INTERRUPTED)
