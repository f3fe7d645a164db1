"""Reading what the next key may need, while the GM looks at the screen."""

from contextlib import suppress
from importlib import import_module
from threading import Thread

from encounters.model.errors import Problem
from tui.controllers.controller import Controller

# What the launch leaves out, and a single key can ask for.
_MODULES = (
    "tui.controllers.home",
    "tui.controllers.replay",
    "tui.controllers.reports",
    "tui.controllers.party",
    "tui.controllers.prepare",
)


def _read(controller: Controller) -> None:
    from tui.controllers.home_list import HomeList

    for name in _MODULES:
        import_module(name)
    # A bad file is reported by the key that needs it.
    with suppress(Problem, OSError):
        # The home screen has just read all this for itself.
        if controller.context != "home":
            HomeList(controller.navigator.folder)
        controller.read_ahead()


def read_ahead(controller: Controller) -> None:
    """It only fills caches, so leaving the program does not wait for it."""
    Thread(target=_read, args=(controller,), daemon=True).start()
