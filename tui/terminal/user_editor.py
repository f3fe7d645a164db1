"""Running the user's own text editor on a file."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from encounters.model.errors import Refused, quoted

if sys.platform == "win32":
    _USUAL = ["notepad"]
    _SIGNALS_OF_KEYS = signal.SIGINT, signal.SIGBREAK
else:
    _USUAL = ["sensible-editor", "nano", "vim", "vi"]
    _SIGNALS_OF_KEYS = signal.SIGINT, signal.SIGQUIT


def _words(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape, lexer.quotes = "", '"'
    try:
        return list(lexer)
    except ValueError:
        raise Refused(f"the editor {quoted(text.strip())} is not found, or a quote in it is not closed") from None


def _found(program: str) -> str | None:
    return shutil.which(os.path.expanduser(program))  # noqa: PTH111 - Path would drop a leading ./


def editor_command() -> list[str]:
    """$VISUAL or $EDITOR, as a program and its options. Spaces and apostrophes in its path need no quotes."""
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    text = chosen or next(filter(_found, _USUAL), _USUAL[-1])
    for word in reversed(list(re.finditer(r"\S+", text))):
        if program := _found(text[: word.end()]):
            return [program, *_words(text[word.end() :])]
    name, *options = _words(text)
    if not (program := _found(name)):
        raise Refused(f"the editor {quoted(text)} is not found")
    return [program, *options]


def run_editor(command: list[str], path: Path) -> str:
    """Wait for the editor to end. The result is what went wrong, or nothing."""
    file, name = str(path.absolute()), Path(command[0]).name
    # A batch file, such as code.cmd, would run what follows an & in a name without quotes.
    line = f'{subprocess.list2cmdline(command)} "{file}"' if sys.platform == "win32" else [*command, file]
    # Ctrl+C is the editor's now. Unlike SIG_IGN, a handler is not passed on to it.
    handlers = [(number, signal.signal(number, lambda *_: None)) for number in _SIGNALS_OF_KEYS]
    try:
        return f"{name} was stopped, or failed" if subprocess.call(line) else ""
    except OSError as error:
        return f"{name} cannot be run: {error.strerror}"
    finally:
        for number, handler in handlers:
            signal.signal(number, handler)
