"""Home: resume, start, prepare, replay or bin a battle, and open or start a campaign."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from encounters.campaign.bin import bring_back, put_in_bin, still_counting
from encounters.campaign.folder import slug
from encounters.commands.names import fuzzy
from encounters.files.disk import create, unused
from encounters.model.errors import BadFile, Refused
from tui.controllers.controller import Controller, Title
from tui.controllers.home_list import KINDS, HomeList, Row, RowKind
from tui.controllers.navigation import Navigation
from tui.input.dialogs import MOVES, ask_game, moved
from tui.input.editor import Editor
from tui.input.keymap import Hint
from tui.input.mode import Keyboard, Prompt
from tui.input.scrolling import Scroll
from tui.text.lines import cells


class HomeController(Controller):
    context = "home"

    def __init__(self, navigator: Navigation, selected: Path | None = None) -> None:
        super().__init__(navigator)
        self.keyboard, self.filter = Keyboard(), Editor()
        self.scroll = Scroll()
        self._relist(selected)

    def _relist(self, path: Path | None) -> None:
        """List everything, and select a file's row or else the first that is worth opening."""
        self.filter.set("")
        self.listing = HomeList(self.navigator.folder)
        self.rows = self.listing.rows
        numbered = list(enumerate(self.rows))
        usual = next((i for i, row in numbered if not row.fought and row.kind != "new_campaign"), 0)
        self.selected: int = next((i for i, row in numbered if path and row.path == path), usual)

    @property
    def row(self) -> Row | None:
        return self.rows[self.selected] if self.rows else None

    def _narrow(self) -> None:
        """List the rows that hold the filter's text or, if none does, those whose names are loosely like it."""
        rows, text = self.listing.rows, self.filter.text
        loosely = set(fuzzy(text, rows, lambda row: row.name))
        in_name = {row for row in loosely if cells(text) < 3 or text.lower() in row.name.lower()}
        in_detail = {row for row in rows if text.lower() in row.detail.lower()}
        wanted = (in_name | in_detail) or loosely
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
        """Read and forecast the selected row, in another thread."""
        if self.row:
            self.navigator.forecaster.start(partial(self.listing.look_at, self.row))

    def title(self) -> Title:
        if self.navigator.folder.campaign_file:
            return Title("gmscreen", f"campaign: {self.listing.campaign_name}")
        return Title("gmscreen", "no campaign here")

    def footer_actions(self) -> Sequence[str]:
        kind = self.row.kind if self.row else None
        usual = ["last_time", "new_encounter"] if self.navigator.folder.campaign_file else ["new_encounter"]
        if any(row.kind == "book" for row in self.listing.rows):
            usual.insert(0, "fetch_book")
        if kind in ("encounter", "example"):
            return ["prepare_encounter", *usual, "practice", "edit", "palette"]
        if kind in ("unfinished", "finished", "broken"):
            return [*(["switch"] if kind == "unfinished" else []), *usual, "discard", "palette"]
        return [*usual, "palette"]

    def hints(self) -> tuple[Hint, ...]:
        """Opening and leaving are named for what they would do now."""
        opening = [(key, KINDS[self.row.kind].verb) for key, _ in self.keymap.hints(["open"]) if self.row]
        leaving = self.keymap.hints(["leave_home" if self.filter.text else "exit"])
        return *opening, ("down", "next"), *leaving, *super().hints()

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

    def _chosen(self, *kinds: RowKind, otherwise: str = "") -> Row:
        if not self.row:
            raise Refused("nothing matches the filter; Esc clears it")
        if kinds and self.row.kind not in kinds:
            raise Refused(otherwise)
        return self.row

    def do_open(self) -> None:
        row = self._chosen()
        if row.kind in ("encounter", "example", "scratch"):
            self.navigator.begin(row.path)
        elif row.kind == "party":
            self.navigator.open_party()
        elif row.kind == "lesson":
            ask_game(self.keyboard, self.navigator.learn)
        elif row.kind == "settings":
            self.navigator.open_party(settings=True)
        elif row.kind == "file":
            self.do_edit()
        elif row.kind == "new_campaign":
            self.do_new_campaign()
        elif row.kind == "new_encounter":
            self.do_new_encounter()
        elif row.kind == "book":
            self.do_fetch_book()
        elif row.kind == "chronicle":
            from tui.controllers.reports import show_story

            show_story(self.navigator, self.keyboard, whole=True)
        elif row.path and row.kind == "campaign":
            self.navigator.open_campaign(row.path.parent)
        elif row.path and row.kind == "binned":
            self._relist(bring_back(self.navigator.folder, row.path))
            self.keyboard.say(f"{row.name} is back.", "good")
        elif row.path and row.kind == "unfinished":
            self.navigator.resume(row.path)
        elif row.path:
            self.navigator.replay(row.path)

    def show_fetched(self, message: str) -> None:
        self._relist(self.row.path if self.row else None)
        super().show_fetched(message)

    def do_discard(self) -> None:
        if self.filter.cursor < len(self.filter.text):
            # Inside the filter's text, Delete is an editing key.
            self.unbound("delete")
            return
        if self.row and self.row.kind == "binned":
            raise Refused(f"that is in the bin already; {self.keymap.key('open')} brings it back")
        row = self._chosen("unfinished", "finished", "broken", otherwise="select a battle to put in the bin")
        assert row.path
        folder = self.navigator.folder
        binned = put_in_bin(folder, row.path)
        self._relist(binned)
        self.keyboard.say(
            f"{row.name} is in the bin, and counts for nothing; {self.keymap.key('open')} brings it back."
        )
        self.keyboard.say(still_counting(folder, binned), "warn")

    def do_prepare_encounter(self) -> None:
        row = self._chosen("encounter", "example", "new_encounter", otherwise="select an encounter to prepare")
        if row.path:
            self.navigator.prepare(row.path)
        else:
            self.do_new_encounter()

    def do_new_encounter(self) -> None:
        if self.navigator.folder.campaign_file:
            self.navigator.prepare(None)
        else:
            ask_game(self.keyboard, partial(self.navigator.prepare, None))

    def do_new_campaign(self) -> None:
        from tui.controllers.new_campaign import NewCampaign

        NewCampaign(self.navigator, self.keyboard).begin()

    def do_practice(self) -> None:
        row = self._chosen("encounter", "example", "scratch", otherwise="select an encounter to practise")
        self.navigator.begin(row.path, practice=True)

    def do_switch(self) -> None:
        row = self._chosen("unfinished", "finished", otherwise="select a battle first")
        assert row.path
        if row.kind == "unfinished":
            self.navigator.replay(row.path)
        else:
            self.navigator.resume(row.path)

    def do_edit(self) -> None:
        row = self._chosen("encounter", "example", "party", "file", otherwise="select an encounter, or a file to edit")
        path, folder = row.path, self.navigator.folder
        assert path
        if row.kind == "example":
            text = path.read_text(encoding="utf-8")
            path = unused(folder.encounters / f"{slug(path.stem)}.yaml")
            create(path, text)
        self.navigator.edit(path)
        folder.refresh()
        self.listing = HomeList(folder)
        self._narrow()
        if not (edited := next((r for r in self.listing.rows if r.path == path and r.kind != "party"), None)):
            return
        if edited not in self.rows:
            self.filter.set("")
            self._narrow()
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
            self.keyboard.say(f"This is the home screen. {self.keymap.key('exit')} quits.")
