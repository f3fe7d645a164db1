"""Finding a step by its words."""

from collections.abc import Iterable, Sequence

from encounters.model.battle import Battle
from encounters.model.text import folded
from encounters.session.format import Step
from encounters.views.gm.narration import narrate


def find_step(steps: Sequence[Step], numbers: Iterable[int], battle: Battle, text: str) -> int | None:
    """The first of `numbers` whose command or narration holds `text`, in any case and with any accents."""
    wanted = folded(text)
    for number in numbers:
        step = steps[number - 1]
        said = "\n".join([step.command, *(f"{told.text}\n{told.working}" for told in narrate(step.events, battle))])
        if wanted in folded(said):
            return number
    return None
