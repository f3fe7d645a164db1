"""The program as a user meets it, in this process: the command line, and the screen as text."""

import gc
import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from encounters.campaign.folder import Folder
from tui import cli
from tui.config import Config
from tui.lines import cells, fit, text_of
from tui.screens.stage import Stage


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def gmscreen(*arguments, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
    argv = ["gmscreen", *map(str, arguments)]
    with patch("sys.argv", argv), patch("sys.stdin", given), redirect_stdout(out), redirect_stderr(err):
        try:
            cli.main()
        except SystemExit as stop:
            status = stop.code or 0
    gc.enable()
    return Ran(status, out.getvalue(), err.getvalue())


def keys_in(typed):
    """`d c 7 Enter` is written "dc7<enter>"."""
    return [named or ("space" if key == " " else key) for named, key in re.findall(r"<([a-z+0-9]{2,})>|(.)", typed)]


class Gm:
    """Someone at the keyboard. The screen is drawn after every key, as it would be."""

    def __init__(self, size=(120, 36), config=None):
        self.size, self.editor, self.clock = size, None, 0
        self.stage = Stage(Folder(), config or Config())
        self.stage.host = self

    def wake(self):
        pass

    def edit(self, path):
        self.editor(path)

    def type(self, typed):
        """Each call is one quick run of keys, after a pause."""
        self.clock += 1
        for key in keys_in(typed):
            self.stage.press(key, self.clock)
            self.stage.draw(*self.size)
        return self

    def click(self, words):
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row)
        self.stage.click(cells(row[: row.index(words)]), y)
        return self

    @property
    def rows(self):
        rows = [""] * self.size[1]
        for part in sorted(self.stage.draw(*self.size), key=lambda part: part.x):
            for y, line in enumerate(part.lines, part.y):
                assert cells(rows[y]) == part.x
                rows[y] += text_of(fit(line, part.width))
        assert {cells(row) for row in rows} == {self.size[0]}
        return rows

    @property
    def text(self):
        return "\n".join(self.rows).replace("\xa0", " ")

    @property
    def session(self):
        return self.stage.screen.session

    @property
    def commands(self):
        return [step.command for step in self.session.history.steps]


def playing(encounter, *lines, **options):
    gm = Gm(**options)
    gm.stage.begin(gm.stage.folder.find(str(encounter)))
    for line in lines:
        gm.session.do(line)
    return gm
