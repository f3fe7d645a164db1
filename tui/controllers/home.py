"""Home: resume, start, prepare or replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from encounters.campaign.folder import slug
from encounters.language.names import fuzzy
from encounters.library.files import create, unused
from encounters.model.errors import BadFile, Refused
from tui.controllers.controller import Controller, Navigation, Title
from tui.controllers.home_list import HomeList, Row, Sort
from tui.input.dialogs import MOVES, moved
from tui.input.editor import Editor
from tui.input.keymap import Hint
from tui.input.mode import Keyboard, Prompt
from tui.input.scrolling import Scroll
from tui.text.lines import cells

_OPENS: dict[Sort, str] = {
    "unfinished": "resume",
    "encounter": "start",
    "example": "start",
    "scratch": "start",
    "party": "open",
    "file": "edit",
    "finished": "replay",
    "broken": "try it",
}


class HomeController(Controller):
    context = "home"

    def __init__(self, navigator: Navigation, selected: Path | None = None) -> None:
        super().__init__(navigator)
        self.keyboard, self.filter = Keyboard(), Editor()
        self.listing = HomeList(navigator.folder)
        self.rows = self.listing.rows
        self.selected = next((i for i, row in enumerate(self.rows) if selected and row.path == selected), 0)
        self.scroll = Scroll()

    def close(self) -> None:
        self.navigator.forecaster.stop()

    @property
    def row(self) -> Row | None:
        return self.rows[self.selected] if self.rows else None

    def _narrow(self) -> None:
        rows, text = self.listing.rows, self.filter.text
        named = fuzzy(text, rows, lambda row: row.name)
        detailed = [row for row in rows if text.lower() in row.detail]
        close = {row for row in named if cells(text) < 3 or text.lower() in row.name.lower()} | set(detailed)
        wanted = close or set(named)
        self.rows, self.selected = [row for row in rows if row in wanted], 0

    def unbound(self, key: str) -> None:
        if key in MOVES:
            self.selected = moved(self.selected, key, len(self.rows))
        elif self.filter.press(key):
            self._narrow()

    def paste(self, text: str) -> None:
        if not (self.keyboard.mode and self.keyboard.mode.paste(text)):
            self.filter.insert(text.strip())
            self._narrow()

    def look_at_selected(self) -> None:
        """Have the selected row read and forecast, beside the keyboard."""
        if self.row:
            self.navigator.forecaster.start(partial(self.listing.look_at, self.row))

    def title(self) -> Title:
        folder = self.navigator.folder
        if folder.campaign_file:
            return Title("gmscreen", f"campaign: {folder.root.resolve().name}")
        return Title("gmscreen", "no campaign here")

    def footer_actions(self) -> Sequence[str]:
        sort = self.row.sort if self.row else None
        if sort in ("encounter", "example"):
            return ["practice", "edit", "palette"]
        return ["switch", "palette"] if sort == "unfinished" else ["palette"]

    def hints(self) -> tuple[Hint, ...]:
        """Opening and leaving are named for what they would do now."""
        hints = [(key, _OPENS[self.row.sort]) for key, _ in self.keymap.hints(["open"]) if self.row]
        hints.append(("down", "next"))
        hints += [(key, "clear" if self.filter.text else "quit") for key, _ in self.keymap.hints(["leave_home"])]
        return *hints, *super().hints()

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        if not self.keyboard.mode:
            prompt.label, prompt.editor = "Type to filter:", self.filter
        return prompt

    def click_row(self, row: Row) -> None:
        """The first click selects, and the second opens."""
        if row is self.row:
            self.do_open()
        else:
            self.selected = self.rows.index(row)

    def _chosen(self, *sorts: Sort, otherwise: str = "") -> Row:
        if not self.row:
            raise Refused("nothing matches the filter; Esc clears it")
        if sorts and self.row.sort not in sorts:
            raise Refused(otherwise)
        return self.row

    def do_open(self) -> None:
        row = self._chosen()
        if row.sort in ("encounter", "example", "scratch"):
            self.navigator.begin(row.path)
        elif row.sort == "party":
            self.navigator.open_party()
        elif row.sort == "file":
            self.do_edit()
        elif row.path and row.sort == "unfinished":
            self.navigator.resume(row.path)
        elif row.path:
            self.navigator.replay(row.path)

    def do_practice(self) -> None:
        row = self._chosen("encounter", "example", "scratch", otherwise="select an encounter to practise")
        self.navigator.begin(row.path, practice=True)

    def do_switch(self) -> None:
        row = self._chosen("unfinished", "finished", otherwise="select a battle first")
        assert row.path
        if row.sort == "unfinished":
            self.navigator.replay(row.path)
        else:
            self.navigator.resume(row.path)

    def do_edit(self) -> None:
        row = self._chosen("encounter", "example", "party", "file", otherwise="select an encounter, or a file to edit")
        path, folder = row.path, self.navigator.folder
        assert path
        if row.sort == "example":
            text = path.read_text(encoding="utf-8")
            path = unused(folder.encounters / f"{slug(path.stem)}.yaml")
            create(path, text)
        self.navigator.edit(path)
        folder.refresh()
        self.listing = HomeList(folder)
        self._narrow()
        if not (edited := next((r for r in self.listing.rows if r.path == path and r.sort != "party"), None)):
            return
        if edited not in self.rows:
            self.do_leave_home()
        self.selected = self.rows.index(edited)
        self.listing.look_at(edited)
        if edited.problem:
            raise BadFile(edited.problem)
        self.keyboard.say(f"{path} reads without a mistake.", "good")

    def do_leave_home(self) -> None:
        if self.filter.text:
            self.filter.set("")
            self._narrow()
        else:
            self.do_quit()
