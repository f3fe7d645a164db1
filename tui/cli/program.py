"""The program's entry: its subcommands, and how each kind of failure ends it."""

import gc
import os
import sys
from glob import glob
from importlib import import_module
from io import TextIOWrapper

import click

from encounters.model.errors import Problem
from tui.cli.options import BAD_INPUT, INTERRUPTED
from tui.output import complain

# The module of each subcommand, in the order of the manual.
SUBCOMMANDS = {
    "play": "screen_commands",
    "run": "battle_commands",
    "replay": "screen_commands",
    "show": "battle_commands",
    "report": "battle_commands",
    "watch": "screen_commands",
    "odds": "battle_commands",
    "check": "file_commands",
    "import": "import_command",
    "salvage": "file_commands",
    "init": "campaign_commands",
    "party": "campaign_commands",
    "discard": "campaign_commands",
    "restore": "campaign_commands",
}


class _LazyGroup(click.Group):
    """Imports a subcommand's module only when it is asked for, so that none pays for the others."""

    def list_commands(self, context: click.Context) -> list[str]:
        return sorted(SUBCOMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        # For an unknown name, Click suggests the nearest of those that are loaded.
        modules = [SUBCOMMANDS[name]] if name in SUBCOMMANDS else SUBCOMMANDS.values()
        for module in modules:
            for value in vars(import_module(f"tui.cli.{module}")).values():
                if isinstance(value, click.Command):
                    self.add_command(value)
        return super().get_command(context, name)


def prepare_streams() -> None:
    """Output is UTF-8. A closed stream becomes the null device, which also keeps a log from taking its descriptor."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115 - open to the end
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def arguments() -> list[str]:
    """Windows' shells leave `~` and wildcards to the program. Click would also expand `$gold`, and `[1]`."""
    if sys.platform != "win32":
        return sys.argv[1:]
    words = []
    for word in map(os.path.expanduser, sys.argv[1:]):
        words += sorted(glob(word.replace("[", "[[]"), recursive=True)) or [word]  # noqa: PTH207 - it may be absolute
    return words


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="gmscreen")
@click.pass_context
def gmscreen(context: click.Context) -> None:
    """Run tabletop combat from the keyboard. With no command, open the home screen."""
    if not context.invoked_subcommand:
        from tui.cli.screen_commands import launch

        launch(lambda navigator: navigator.go_home())


def main() -> None:
    # Starting up makes many objects and no garbage. Whatever runs for long turns the collector on again.
    gc.disable()
    prepare_streams()
    try:
        sys.exit(gmscreen.main(arguments(), standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        complain(f"{error.format_message()} See gmscreen --help.")
        sys.exit(BAD_INPUT)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except Problem as problem:
        complain(str(problem))
        sys.exit(BAD_INPUT)
    except OSError as error:
        complain(f"{error.filename or 'gmscreen'}: {error.strerror or error}")
        sys.exit(BAD_INPUT)
