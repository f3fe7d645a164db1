"""The `gmscreen` command. Each subcommand imports what it needs, so that none pays for another."""

from tui.cli.program import main

__all__ = ["main"]
