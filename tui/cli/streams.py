"""The program's arguments and standard streams, made alike on every system."""

import os
import sys
from io import TextIOWrapper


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
    from glob import glob

    words = []
    for word in map(os.path.expanduser, sys.argv[1:]):
        words += sorted(glob(word.replace("[", "[[]"), recursive=True)) or [word]  # noqa: PTH207 - it may be absolute
    return words
