"""Sparing the launch the modules that its libraries import and this program never uses. They are a tenth of it."""

import sys
from types import ModuleType

# The command palette, notifications and keylines, and the locks that need SQLite or asyncio.
_UNUSED = "textual.command", "textual.widgets._toast", "textual.canvas", "filelock._read_write", "filelock.asyncio"


class _StandIn(ModuleType):
    """Every name in it is an empty class, which is enough to be imported and subclassed."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def skip_unused_modules() -> None:
    """Call it before Textual is imported."""
    for name in _UNUSED:
        sys.modules.setdefault(name, _StandIn(name))
    # None marks a module as missing, and asyncio works without this one.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
