"""What every screen has: a title, a prompt, a footer, and a sheet that may cover the rest."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from tui.controllers.controller import Controller, Title
from tui.input.mode import Prompt
from tui.screens.layout import Layout
from tui.screens.painting import Painter, places_on
from tui.widgets.bars import Footer, PromptLine, TitleBar
from tui.widgets.lines_view import LinesView, StyledScreen
from tui.widgets.pane import Box, Overlay, mount_hidden, reveal
from tui.widgets.sheet import SheetView

C = TypeVar("C", bound=Controller)
_TOO_SMALL = Title("Too small: gmscreen needs 80×24.", "")


async def drained(widget: Widget) -> None:
    """Wait until a widget has handled the messages that it has now."""
    done = asyncio.Event()
    if widget.call_later(done.set):
        await done.wait()


class BaseScreen(StyledScreen, Generic[C]):
    """A subclass writes `compose_body` and `show_body`. Data goes down through `show`, and the mouse's messages up."""

    AUTO_FOCUS = ""
    controller: C

    def __init__(self, painter: Painter) -> None:
        super().__init__()
        self._painter, self._placing = painter, Layout(self)
        self.title_bar, self.prompt_line, self.footer = TitleBar(), PromptLine(), Footer()
        self.body = Box(id="body")
        self.sheet = Overlay(SheetView(), id="sheet", classes="sheet")
        self.update_classes(self._size_classes(), update=False)
        # It is styled as it is mounted; left unset, this has the stylesheet parsed again.
        self._css_update_count = self.app._css_update_count

    def _size_classes(self) -> dict[str, bool]:
        """Textual's own breakpoints come only after the first frame, which would then be drawn twice."""
        width, height = self.app.size
        return {"-narrow": width < 100, "-tall": height >= 30}

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Its styles are current, and working them out again would cost a tenth of the launch.
        event.refresh_styles = False

    def _screen_resized(self, size: Size) -> None:
        # On a change of screen Textual would lay it out for what it showed last.
        if not self.app._batch_count:
            super()._screen_resized(size)

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        # At launch Textual would lay it out empty.
        if hasattr(self, "controller") or not self.is_active:
            # The size in a message may be out of date, and layouts at two sizes would call for each other for ever.
            super()._refresh_layout(self.app.size, scroll)

    def _compositor_refresh(self) -> None:
        """Where Textual would paint, for a reason of its own."""
        if self.is_active and not self.app._batch_count:
            self.paint()
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()

    def paint(self, afresh: bool = False) -> None:
        """Lay out and paint what has changed, now."""
        self._painter.paint(self, self._placing.settled(afresh))

    def compose_body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def show_body(self, prompt: Prompt) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with self.body:
            yield from self.compose_body()
        yield self.prompt_line
        yield self.footer

    def mount_ahead(self) -> None:
        """Mount what the launch left out, and work out the styles."""
        mount_hidden(self.sheet, self.body)
        for role in StyledScreen.COMPONENT_CLASSES:
            self.style_of(role)

    def say_at_once(self, words: str) -> None:
        """The panes stay as they are: keys of the same burst may have changed what their data refers to."""
        self.prompt_line.show(Prompt(words))
        self._painter.paint(self, places_on(self))

    def show(self, controller: C, too_small: bool) -> None:
        self.controller = controller
        self.update_classes(self._size_classes() | {"-too-small": too_small}, animate=False)
        if too_small:
            self.title_bar.show(_TOO_SMALL)
            return
        prompt = controller.prompt()
        self.title_bar.show(controller.title())
        self.prompt_line.show(prompt)
        self.footer.show(tuple(prompt.hints) or controller.hints())
        covered = bool(prompt.sheet and prompt.sheet.wide)
        reveal(self.sheet, self.body, covered)
        if covered:
            self.sheet.view.show(prompt.sheet)
        else:
            self.show_body(prompt)

    async def laid_out(self) -> None:
        """Wait until every widget is mounted, placed and drawn."""
        await asyncio.gather(*map(drained, self.walk_children(Widget)))
        await drained(self)
        await self.wait_for_refresh()

    def perform(self, action: Callable[..., object], *arguments: Any) -> None:
        """Do what the mouse asked for, as a key would: a refusal is shown in the prompt."""
        self.controller.navigator.attempt(partial(action, *arguments))

    @on(LinesView.Clicked, "Footer")
    def _hint_clicked(self, message: LinesView.Clicked) -> None:
        self.perform(self.controller.press, message.value)

    @on(LinesView.Clicked, "SheetView")
    def _sheet_clicked(self, message: LinesView.Clicked) -> None:
        sheet = message.view.data
        if sheet and sheet.click:
            self.perform(sheet.click, message.value)

    @on(LinesView.Wheeled, "SheetView")
    def _sheet_wheeled(self, message: LinesView.Wheeled) -> None:
        self.perform(self.controller.press, "down" if message.value > 0 else "up")
