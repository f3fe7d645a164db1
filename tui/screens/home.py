"""The home screen: resume, start, prepare or replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from encounters.campaign.folder import slug
from encounters.language.names import fuzzy
from encounters.library.files import create, unused
from encounters.model.errors import BadFile, Refused
from tui.entry.dialogs import MOVES, moved, selectable, window
from tui.entry.editor import Editor
from tui.entry.mode import Entry, Prompt
from tui.keymap import Hint
from tui.lines import Line, Patch, apart, cells, wrap
from tui.panes.frames import box
from tui.panes.glance import glance
from tui.screens.screen import Screen
from tui.screens.shelf import SECTIONS, Row, Shelf, Sort

if TYPE_CHECKING:
    from tui.screens.stage import Stage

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
_ABOUT: dict[Sort, str] = {
    "scratch": "Start with no file: add foes from the bestiary or make them up, then play or save the roster.",
    "file": "Opens in $EDITOR. Any mistake is named when you come back.",
}


class HomeScreen(Screen):
    context = "home"

    def __init__(self, stage: "Stage", selected: Path | None = None) -> None:
        super().__init__(stage)
        self.entry, self.filter = Entry(), Editor()
        self.shelf = Shelf(stage.folder)
        self.rows = self.shelf.rows
        self.selected = next((i for i, row in enumerate(self.rows) if selected and row.path == selected), 0)
        self._asked: Row | None = None
        self._drawn: list[int | None] = []

    def close(self) -> None:
        self.stage.forecaster.stop()

    @property
    def row(self) -> Row | None:
        return self.rows[self.selected] if self.rows else None

    def _narrow(self) -> None:
        rows, text = self.shelf.rows, self.filter.text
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
        if not (self.entry.mode and self.entry.mode.paste(text)):
            self.filter.insert(text.strip())
            self._narrow()

    def tick_seconds(self) -> float | None:
        # The preview is asked for after the frame, so that reading it never holds the frame up.
        return 0.01 if self.row is not self._asked else None

    def tick(self) -> bool:
        self._asked = self.row
        if self._asked:
            self.stage.forecaster.start(partial(self.shelf.look_at, self._asked))
        return False

    def title(self) -> tuple[str, str]:
        folder = self.stage.folder
        return (
            "gmscreen",
            f"campaign: {folder.root.resolve().name}" if folder.campaign_file else "no campaign here",
        )

    def moment(self) -> Sequence[str]:
        sort = self.row.sort if self.row else None
        return [
            *["practice", "edit"] * (sort in ("encounter", "example")),
            *["switch"] * (sort == "unfinished"),
            "palette",
        ]

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        if not self.entry.mode:
            prompt.label, prompt.editor = "Type to filter:", self.filter
            first: list[Hint] = [
                (key, _OPENS[self.row.sort]) for key in self.keymap.actions["open"].keys[:1] if self.row
            ]
            out = [(key, "clear" if self.filter.text else "quit") for key in self.keymap.actions["leave_home"].keys[:1]]
            prompt.hints = [*first, ("down", "next"), *out, *self.keymap.hints([*self.moment(), "help"])]
        return prompt

    def body(self, prompt: Prompt, width: int, height: int) -> list[Patch]:
        left = min(max(38, width * 2 // 5), width // 2, 70)
        listing = box("Battles", self._listing(left - 2, height - 2), left, height, margin="")
        row = self.row
        preview = box(row.name if row else "", self._preview(width - left - 4, height - 2), width - left, height)
        return [
            Patch(0, 1, left, listing, self._click, self.wheel_as_keys),
            Patch(left, 1, width - left, preview),
        ]

    def _listing(self, width: int, height: int) -> list[Line]:
        entries: list[int | str] = []
        section = ""
        for index, row in enumerate(self.rows):
            if SECTIONS[row.sort] != section:
                entries += [""] * bool(section) + [section := SECTIONS[row.sort]]
            entries.append(index)
        shown = [entries[i] for i in window(entries.index(self.selected), len(entries), height)] if entries else []
        self._drawn = [entry if isinstance(entry, int) else None for entry in shown]
        lines = [((f" {entry}", "head"),) if isinstance(entry, str) else self._line(entry, width) for entry in shown]
        return lines or [((" Nothing matches; Esc clears the filter.", "dim"),)]

    def _line(self, index: int, width: int) -> Line:
        row = self.rows[index]
        parts = row.detail.split(" · ")
        while parts and cells(row.name + " · ".join(parts)) > width - 5:
            parts.pop()
        detail = ("✗ has an error ", "bad") if row.problem else (" · ".join(parts) + " ", "dim")
        return selectable(apart(((f" {row.name} ", ""),), (detail,), width - 1), index == self.selected, width)

    def _preview(self, width: int, height: int) -> Sequence[Line]:
        row = self.row
        if row and row.problem:
            return wrap(((row.problem, "bad"),), width)
        if row and row.sort in _ABOUT:
            return wrap(((_ABOUT[row.sort], ""),), width)
        if not (row and row.battle):
            return []
        tally = self.stage.forecaster.tally_of(row.battle)
        return glance(row.battle, row.sort in ("unfinished", "finished"), tally, width, height)

    def _click(self, _: int, y: int) -> None:
        index = self._drawn[y - 1] if 0 < y <= len(self._drawn) else None
        if index == self.selected:
            self.do_open()
        elif index is not None:
            self.selected = index

    def _chosen(self, *sorts: Sort, otherwise: str = "") -> Row:
        if not self.row:
            raise Refused("nothing matches the filter; Esc clears it")
        if sorts and self.row.sort not in sorts:
            raise Refused(otherwise)
        return self.row

    def do_open(self) -> None:
        row = self._chosen()
        if row.sort in ("encounter", "example", "scratch"):
            self.stage.begin(row.path)
        elif row.sort == "party":
            self.stage.open_party()
        elif row.sort == "file":
            self.do_edit()
        elif row.path:
            (self.stage.resume if row.sort == "unfinished" else self.stage.replay)(row.path)

    def do_practice(self) -> None:
        row = self._chosen("encounter", "example", "scratch", otherwise="select an encounter to practise")
        self.stage.begin(row.path, practice=True)

    def do_switch(self) -> None:
        row = self._chosen("unfinished", "finished", otherwise="select a battle first")
        assert row.path
        (self.stage.replay if row.sort == "unfinished" else self.stage.resume)(row.path)

    def do_edit(self) -> None:
        row = self._chosen("encounter", "example", "party", "file", otherwise="select an encounter, or a file to edit")
        path, folder = row.path, self.stage.folder
        assert path
        if row.sort == "example":
            text, path = (
                path.read_text(encoding="utf-8"),
                unused(folder.encounters / f"{slug(path.stem)}.yaml"),
            )
            create(path, text)
        self.stage.host.edit(path)
        folder.refresh()
        self.shelf = Shelf(folder)
        self._narrow()
        if not (edited := next((r for r in self.shelf.rows if r.path == path and r.sort != "party"), None)):
            return
        if edited not in self.rows:
            self.do_leave_home()
        self.selected = self.rows.index(edited)
        self.shelf.look_at(edited)
        if edited.problem:
            raise BadFile(edited.problem)
        self.entry.say(f"{path} reads without a mistake.", "good")

    def do_leave_home(self) -> None:
        if self.filter.text:
            self.filter.set("")
            self._narrow()
        else:
            self.do_quit()
