"""Writing to standard output and standard error. No control character of a user's gets through."""

import errno
import json
import os
import sys
from collections.abc import Iterable

import click

from encounters.model.text import CONTROLS, printable


def write(text: str, err: bool = False) -> bool:
    """False if the reader has just gone, as `head` does. The command goes on, and its output goes nowhere."""
    try:
        click.echo(text, err=err, nl=False)
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        return False
    return True


def say(text: str) -> bool:
    return write(printable(text) + "\n")


def complain(text: str) -> None:
    write(printable(text) + "\n", err=True)


def say_json(value: object) -> None:
    say(CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)))


def say_tables(blocks: Iterable[list[list[str]]]) -> None:
    """Tables, with a blank line between them."""
    from tui.text.lines import table

    write("\n\n".join("\n".join(map(printable, table(block))) for block in blocks if block) + "\n")
