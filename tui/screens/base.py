"""What every screen has: a title, a prompt, a footer, and a sheet that may take the place of the body."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.timer import Timer
from textual.widget import Widget

from tui.controllers.controller import Controller, Title
from tui.input.mode import Coaching, Prompt, Sheet
from tui.widgets.bars import Coach, Footer, PromptLine, TitleBar
from tui.widgets.lines_view import FittedView, LinesView, StyledScreen
from tui.widgets.pane import Box, Pane
from tui.widgets.sheet import SheetView

C = TypeVar("C", bound=Controller)
_TOO_SMALL = Title("Too small: gmscreen needs 80×24.", "")
# How long to wait for a widget, since one that a bug or a signal has stopped would never answer.
_PATIENCE_SECONDS = 3


async def _called_back(schedule: Callable[[Callable[[], None]], bool]) -> None:
    called = asyncio.Event()
    if schedule(called.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await called.wait()


async def messages_handled(widget: Widget) -> None:
    """Wait until a widget has handled the messages that it has now."""
    await _called_back(widget.call_later)


class BaseScreen(StyledScreen, Generic[C]):
    """A subclass writes `compose_body` and `show_body`. Data goes down through `show`, and the mouse's messages up.

    To move panes, `show_body` sets a widget's classes or `display`, and app.tcss does the rest.
    """

    AUTO_FOCUS = ""
    controller: C

    def __init__(self) -> None:
        super().__init__()
        self.title_bar, self.prompt_line, self.footer = TitleBar(), PromptLine(), Footer()
        self.body = Box(id="body")
        self.sheet = Pane(SheetView(), id="sheet", classes="sheet")
        self.popup = Pane(SheetView(), id="popup", classes="sheet")
        self.coach = Pane(Coach(), id="coach")
        # Each widget's classes and `display` at the last layout.
        self._arrangement: dict[Widget, tuple[frozenset[str], bool]] = {}
        self._all_widgets: list[Widget] = []
        self._polling: Timer | None = None
        # Whether it is the app's first screen, and has not been left. Nothing can have outdated its styles.
        self.is_first = False

    def compose_body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def show_body(self, prompt: Prompt) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with self.body:
            yield from self.compose_body()
        yield self.sheet
        yield self.prompt_line
        yield self.footer
        yield self.coach
        yield self.popup

    def on_mount(self) -> None:
        self._all_widgets = self.walk_children(Widget, with_self=True)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles, self.is_first = not self.is_first, False

    def show(self, controller: C, too_small: bool) -> None:
        """Hand each view its data."""
        self.controller = controller
        # Not on mounting: a slow machine would poll before the screen had its controller.
        if controller.poll_seconds and not self._polling:
            self._polling = self.set_interval(controller.poll_seconds, lambda: self.controller.poll())
        # Textual's own breakpoints are applied after a layout, so the panes would jump.
        width, height = self.app.size
        self.update_classes({"-narrow": width < 100, "-wide": width >= 180, "-tall": height >= 30}, animate=False)
        self.prompt_line.display = self.footer.display = not too_small
        if too_small:
            self.body.display = self.sheet.display = self.popup.display = self.coach.display = False
            self.title_bar.show(_TOO_SMALL)
            return
        prompt = controller.prompt()
        self.title_bar.show(controller.title())
        self.prompt_line.show(prompt)
        self.footer.show(tuple(prompt.hints) or controller.hints())
        self._show_coaching(prompt.coaching)
        self._show_popup(prompt.popup)
        covered = bool(prompt.sheet and prompt.sheet.wide)
        self.sheet.display, self.body.display = covered, not covered
        if covered:
            self.sheet.view.show(prompt.sheet)
        else:
            self.show_body(prompt)

    def _show_coaching(self, coaching: Coaching | None) -> None:
        """While a lesson waits for keys, the footer's others would only mislead."""
        self.coach.display = coaching is not None
        if coaching:
            self.coach.view.show(coaching)
            self.footer.display = not coaching.keys

    def _show_popup(self, sheet: Sheet | None) -> None:
        self.popup.display = sheet is not None
        if sheet:
            width, height = sheet.size
            # The extra cells are for the frame, the pointer and the scrollbar.
            self.popup.styles.width, self.popup.styles.height = width + 5, height + 2
            self.popup.view.show(sheet)

    def clear(self) -> None:
        """Drop the views' data, which later keys could make unfit to draw. The next `redraw` lays all out again."""
        for view in self.walk_children(LinesView):
            view.clear()
        self._arrangement = {}

    def _rearranged(self) -> set[Widget]:
        """The containers whose children may have to move. No container's own size depends on its children."""
        arrangement = {widget: (widget.classes, widget.display) for widget in self._all_widgets}
        changed = [widget for widget in arrangement if arrangement[widget] != self._arrangement.get(widget)]
        self._arrangement = arrangement
        for view in self._all_widgets:
            if isinstance(view, FittedView) and view.refit():
                # A pane is as high as its view.
                changed.append(view.parent if isinstance(view.parent, Pane) else view)
        return {widget.parent if isinstance(widget.parent, Widget) else self for widget in changed}

    async def redraw(self) -> bool:
        """Ask Textual to paint the lines that `show` has changed. The result is whether it needs a layout first."""
        containers = self._rearranged()
        # Drawing a view may scroll it, so one that may move is not drawn until Textual has given it its new size.
        waiting = {widget for container in containers for widget in container.walk_children(Widget)}
        for widget in self._all_widgets:
            if isinstance(widget, LinesView | Pane) and widget not in waiting and widget.is_on_screen:
                widget.redraw()
        if not containers:
            return False
        children = [child for container in containers for child in container.displayed_children]
        for child in children:
            child.refresh(layout=True)
        for widget in *children, self:
            await messages_handled(widget)
        return True

    async def frame_drawn(self) -> None:
        await _called_back(self.call_after_refresh)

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
