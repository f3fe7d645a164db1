"""A forecast from the command line, with progress."""

import gc
import secrets
import sys
import time

import click

from encounters.games import game_of
from encounters.model.battle import Battle
from tui.output import complain, say, say_json, say_tables

_CLEAR_LINE = "\r\x1b[K"


def print_forecast(battle: Battle, battles: int, seed: int | None, as_json: bool) -> bool:
    """False if it was stopped early; what it had counted is still printed."""
    odds = game_of(battle).odds(False)
    odds.check(battle)
    gc.freeze()
    gc.enable()
    seed = secrets.randbelow(10**6) if seed is None else seed
    forecast, live = None, sys.stderr.isatty()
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
        odds.close()
    done = forecast.battles if forecast else 0
    if done < battles:
        complain(f"Stopped after {done:,} of {battles:,} battles.")
    if forecast and as_json:
        say_json(forecast.json)
    elif forecast:
        say(battle.opening.name if odds.exact else f"{battle.opening.name} (seed {seed})")
        say_tables(forecast.in_full)
    return done == battles
