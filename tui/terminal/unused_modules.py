"""Sparing the launch what its libraries load and this program never uses, which is a tenth of it."""

import re
import sys
from types import ModuleType, SimpleNamespace

# The command palette, notifications and keylines, and the locks that need SQLite or asyncio.
_UNUSED = "textual.command", "textual.widgets._toast", "textual.canvas", "filelock._read_write", "filelock.asyncio"


class _StandIn(ModuleType):
    """Every name in it is an empty class, which is enough to be imported and subclassed."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


class _LatePattern:
    """A pattern that is compiled if it is ever used."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return re.compile(self._pattern).match(text, start)

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return re.compile(self._pattern).search(text, start)


def skip_unused_modules() -> None:
    """Call it before Textual is imported."""
    for name in _UNUSED:
        sys.modules.setdefault(name, _StandIn(name))
    # None marks a module as missing, and asyncio works without this one.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    # Textual compiles a pattern for each state of its readers of CSS and markup, and most are never reached.
    from textual.css import tokenizer

    vars(tokenizer)["re"] = SimpleNamespace(compile=_LatePattern)
