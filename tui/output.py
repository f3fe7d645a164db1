"""Writing to standard output and standard error. No control character of a user's gets through."""

import json
from collections.abc import Iterable

import click

from encounters.model.text import CONTROLS, printable


def say(text: str) -> None:
    click.echo(printable(text))


def complain(text: str) -> None:
    click.echo(printable(text), err=True)


def say_json(value: object) -> None:
    click.echo(CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)))


def say_tables(blocks: Iterable[list[list[str]]]) -> None:
    """Tables, with a blank line between them."""
    from tui.text.lines import table

    click.echo("\n\n".join("\n".join(map(printable, table(block))) for block in blocks if block))
