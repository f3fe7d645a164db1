"""The subcommands that check and mend files."""

import sys
from pathlib import Path

import click

from tui.cli.options import BAD_INPUT, PATH, json_option
from tui.output import complain, say, say_json


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Validate encounters, bestiaries, campaigns, logs and config files, or whole folders."""
    from tui.cli.checking import check_all

    results = []
    for path, good, message in check_all(files):
        results.append({"file": str(path), "ok": good, "message": message})
        if not good:
            complain(message)
        elif not as_json:
            say(f"{path}: ok, {message}")
    if as_json:
        say_json({"ok": all(result["ok"] for result in results), "files": results})
    sys.exit(0 if all(result["ok"] for result in results) else BAD_INPUT)


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("-o", "output", type=PATH, metavar="FILE", help="Default: a new file in bestiary/. Never overwrites.")
@click.option("--party", is_flag=True, help="The rows of the CSV are heroes, who join the campaign.")
def import_(files: tuple[Path, ...], output: Path | None, party: bool) -> None:
    """Bring in monsters from JSON, Obsidian notes, text or CSV. A FILE may be a folder, or - for standard input."""
    from tui.cli.importing import import_files

    sys.exit(import_files(files, output, party))


@click.command()
@click.argument("log", type=PATH)
@click.option("-o", "output", type=PATH, metavar="FILE", help="Default: beside LOG.")
def salvage(log: Path, output: Path | None) -> None:
    """Save the good part of a damaged log as a new one."""
    from encounters.session.journal import salvage as save_good_part

    saved = save_good_part(log, output)
    say(f"Saved the battle up to step {len(saved.history.steps)} as {saved.path}; {log} is unchanged.")
