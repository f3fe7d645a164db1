"""Finding a step by its words."""

from collections.abc import Generator, Iterable, Sequence

from encounters.model.battle import Battle
from encounters.model.text import folded
from encounters.session.format import Step
from encounters.views.gm.narration import narrate

_EVENTS_BETWEEN_PAUSES = 800


def find_step(
    steps: Sequence[Step], numbers: Iterable[int], battle: Battle, text: str
) -> Generator[None, None, int | None]:
    """The first of `numbers` whose command or narration holds `text`, in any case and with any accents.

    It pauses every few milliseconds of work, so that a long log need not hold the keyboard.
    """
    wanted, since_pause = folded(text), 0
    for number in numbers:
        step = steps[number - 1]
        said = "\n".join([step.command, *[f"{told.text}\n{told.working}" for told in narrate(step.events, battle)]])
        if wanted in folded(said):
            return number
        since_pause += len(step.events) + 1
        if since_pause > _EVENTS_BETWEEN_PAUSES:
            since_pause = 0
            yield
    return None
