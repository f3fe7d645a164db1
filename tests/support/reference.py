"""Fill in the manual's tables of keys and lessons from the program's own: uv run python -m tests.support.reference"""

import re

import click

from encounters.campaign.lessons import lesson_of
from encounters.games import DEFAULT_GAME, game_named
from tests.support import ROOT
from tui.cli.program import SUBCOMMANDS, gmscreen
from tui.input.keymap import Keymap, key_name
from tui.input.pages import NOTATION

PAGES = [ROOT / "docs" / name for name in ("keys.md", "first-battle.md", "fifth-edition.md")]


def table(columns, rows):
    lines = [f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in row)} |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def actions(context, game=DEFAULT_GAME):
    """A screen's keys. Of a game other than the default, only those that are its own."""
    usual = [] if game == DEFAULT_GAME else Keymap(game=DEFAULT_GAME).within(context)
    rows = [
        (
            " ".join(f"`{key_name(key)}`" for key in a.keys),
            f"`{a.usage if a.verb and a.command == a.verb.name else a.id}`",
            a.summary,
        )
        for a in Keymap(game=game).within(context)
        if a not in usual
    ]
    return table(("Key", "Command or id", "Does"), rows)


def usage(name, command):
    context = click.Context(command)
    options = [f"[{p.get_help_record(context)[0]}]" for p in command.params if isinstance(p, click.Option)]
    return f"`{' '.join(['gmscreen', name, *command.collect_usage_pieces(context)[1:], *options])}`"


def lesson(game):
    steps = lesson_of(game_named(game)).steps
    rows = [(step.say, " ".join(f"`{word}`" for word in step.keys.split()), f"`{step.then}`") for step in steps]
    return table(("Step", "Type", "Look for"), rows)


def current(page):
    tables = {context: actions(context) for context in ("play", "replay", "home", "prepare")}
    tables["fifth"] = actions("play", "5e")
    primer = [*NOTATION, game_named(DEFAULT_GAME).display.legend()]
    tables["primer"] = table(("Type", "Means"), [(f"`{keys}`", text) for keys, text in primer])
    subcommands = {name: gmscreen.get_command(click.Context(gmscreen), name) for name in SUBCOMMANDS}
    commands = [(usage(name, command), command.help) for name, command in subcommands.items()]
    tables["program"] = table(("Command", "Does"), [("`gmscreen`", "Open the home screen."), *commands])
    tables["lesson"], tables["fifth_lesson"] = lesson(DEFAULT_GAME), lesson("5e")
    text = page.read_text(encoding="utf-8")
    return re.sub(
        r"(?s)<!-- (\w+) -->.*?<!-- end -->", lambda m: f"<!-- {m[1]} -->\n{tables[m[1]]}\n<!-- end -->", text
    )


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(current(each), encoding="utf-8")
