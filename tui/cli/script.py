"""Playing commands with no screen."""

import gc
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader, StringIO, TextIOWrapper
from pathlib import Path
from typing import cast

from encounters.files.disk import read_bytes
from encounters.files.document import decode, encoding_of
from encounters.model import limits
from encounters.model.errors import BadFile, Refused
from encounters.session.format import Amend, Step
from encounters.session.session import Session
from encounters.views.gm.narration import narrate
from tui.output import complain, say


def script_lines(script: str | None) -> Iterable[str]:
    """A file's lines. Standard input is read as it comes, so that a person or a program can converse."""
    if script and script != "-":
        return StringIO(decode(read_bytes(Path(script), limits.SCRIPT_BYTES), script), newline=None)
    return _typed_lines(cast(BufferedReader, sys.stdin.buffer))


def _typed_lines(given: BufferedReader) -> Iterator[str]:
    encoding = encoding_of(given.peek(2))
    # A byte that is not UTF-8 is kept, so that only the line that holds it is refused.
    stream = TextIOWrapper(given, encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    for line in iter(partial(stream.readline, limits.COMMAND_LENGTH + 3), ""):
        yield line.removeprefix("\ufeff")


def play_lines(session: Session, lines: Iterable[str], quiet: bool) -> bool:
    """Play until a line is refused, which is named by its number, then close the log. True if none was."""
    gc.freeze()
    gc.enable()
    if session.history.steps and session.scene.party_changes(session.battle):
        complain("The party has changed since this battle was paused; the command update takes that in.")
    try:
        return all(_play(session, number, line, quiet) for number, line in enumerate(lines, 1))
    finally:
        if journal := session.journal:
            journal.close(discard=journal.log.header.kind == "downtime" and not journal.log.lines)
            for notice in journal.notices:
                complain(notice)


def _play(session: Session, number: int, line: str, quiet: bool) -> bool:
    """False if play is to stop."""
    if not line.strip() or line.lstrip().startswith("#"):
        return True
    try:
        done = session.do(line.rstrip("\r\n"))
    except Refused as refusal:
        complain(f"line {number}: {refusal}")
        return False
    except BadFile as error:
        raise BadFile(f"line {number}: {error}") from None
    if not quiet:
        told = narrate(done.events, session.battle) if isinstance(done, Step) else []
        texts = [f"{each.text}  ({each.working})" if each.working else each.text for each in told]
        if isinstance(done, Amend):
            texts = [line.strip(), *(change.text for change in done.changes)]
        for index, text in enumerate(texts or [line.strip()]):
            margin = "" if index else done.step
            if not say(f"{margin:>4} {text}"):
                then = "the rest is played and saved unseen" if session.journal else "with no log, play stops here"
                complain(f"line {number}: nothing reads the output any more; {then}")
                return session.journal is not None
    return True
