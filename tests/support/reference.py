"""Fill in the manual's tables of keys and lessons from the program's own: uv run python -m tests.support.reference"""

import re

import click

from encounters.campaign.lessons import lesson_of
from encounters.games import DEFAULT_GAME, game_named
from tests.support import ROOT
from tui.cli.program import SUBCOMMANDS, gmscreen
from tui.input.keymap import Keymap, key_name
from tui.input.pages import NOTATION

PAGES = [page for page in sorted((ROOT / "docs").glob("*.md")) if "<!-- end -->" in page.read_text(encoding="utf-8")]


def table(columns, rows):
    lines = [f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in row)} |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def keys_table(actions, leaving_out=()):
    rows = [
        (
            " ".join(f"`{key_name(key)}`" for key in a.keys),
            f"`{a.usage if a.verb and a.command == a.verb.name else a.id}`",
            a.summary,
        )
        for a in actions
        if a not in leaving_out
    ]
    return table(("Key", "Command or id", "Does"), rows)


def key_tables():
    """Each key once: those that screens share have tables of their own."""
    keymap = Keymap(game=DEFAULT_GAME)
    play, replay, home, prepare = (keymap.within(context) for context in ("play", "replay", "home", "prepare"))
    everywhere = [action for action in prepare if action in play]
    viewing = [action for action in replay if action in play]
    return {
        "play": keys_table(play, viewing + everywhere),
        "fifth": keys_table(Keymap(game="5e").within("play"), play),
        "viewing": keys_table(viewing, everywhere),
        "replay": keys_table(replay, viewing),
        "home": keys_table(home, everywhere),
        "everywhere": keys_table(everywhere),
        "prepare": ", ".join(f"`{action.id}`" for action in prepare if action not in everywhere) + ".",
    }


def program_table():
    rows = [("`gmscreen`", "Open the home screen.")]
    for name in SUBCOMMANDS:
        command = gmscreen.get_command(click.Context(gmscreen), name)
        arguments = command.collect_usage_pieces(click.Context(command))[1:]
        rows.append((f"`{' '.join(['gmscreen', name, *arguments])}`", command.help.splitlines()[0]))
    return table(("Command", "Does"), rows)


def typed(keys):
    """A Space after a word is shown as part of what is typed, as in `ban 2`."""
    return re.sub(r"(`[a-z]{2,})` `Space` `", r"\1 ", " ".join(f"`{word}`" for word in keys.split()))


def lesson(game):
    return table(("Step", "Type"), [(step.say, typed(step.keys)) for step in lesson_of(game_named(game)).steps])


def current(page):
    primer = [*NOTATION, game_named(DEFAULT_GAME).display.legend()]
    parts = key_tables() | {
        "primer": table(("Type", "Means"), [(f"`{keys}`", text) for keys, text in primer]),
        "program": program_table(),
        "lesson": lesson(DEFAULT_GAME),
        "fifth_lesson": lesson("5e"),
    }
    text = page.read_text(encoding="utf-8")
    return re.sub(r"(?s)<!-- (\w+) -->.*?<!-- end -->", lambda m: f"<!-- {m[1]} -->\n{parts[m[1]]}\n<!-- end -->", text)


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(current(each), encoding="utf-8")
