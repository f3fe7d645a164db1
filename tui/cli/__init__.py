"""The `gmscreen` command."""

from tui.cli.program import main

__all__ = ["main"]
