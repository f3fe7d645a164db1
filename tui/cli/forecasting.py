"""A forecast from the command line, with progress."""

import gc
import secrets
import sys
import time

import click

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.odds.forecast import Tally, check_playable
from encounters.odds.workers import Workers, cores
from tui.output import complain, say, say_blocks, say_json

_CLEAR_LINE = "\r\x1b[K"


def print_forecast(battle: Battle, battles: int, seed: int | None, as_json: bool) -> bool:
    """False if it was stopped early; what it had counted is still printed."""
    check_playable(battle)
    display = game_of(battle).display
    gc.freeze()
    gc.enable()
    seed = secrets.randbelow(10**6) if seed is None else seed
    workers, tally, live = Workers(cores() - 1, background=False), Tally(), sys.stderr.isatty()
    due = 0 if live else time.monotonic() + 5
    try:
        for tally in workers.forecast(battle, battles, seed):
            if time.monotonic() >= due:
                due = time.monotonic() + (0.1 if live else 5)
                progress = f"{tally.battles / battles:4.0%} {display.forecast(battle, tally).headline}"
                click.echo(_CLEAR_LINE + progress[:79] if live else progress, err=True, nl=not live)
    except KeyboardInterrupt:
        pass
    finally:
        if live:
            click.echo(_CLEAR_LINE, err=True, nl=False)
        workers.close()
    if tally.battles < battles:
        complain(f"Stopped after {tally.battles:,} of {battles:,} battles.")
    if tally.battles and as_json:
        say_json(display.forecast_json(battle, tally, seed))
    elif tally.battles:
        say(f"{battle.opening.name} (seed {seed})")
        say_blocks(display.forecast(battle, tally).in_full)
    return tally.battles == battles
