"""Landmarks of a battle, and finding steps by their words."""

from collections.abc import Iterable, Sequence
from typing import Literal

from encounters.model import events as e
from encounters.model.battle import Battle
from encounters.model.text import folded
from encounters.session.format import Step
from encounters.views.narration import narrate

Landmark = Literal["segment", "round", "down", "form", "death", "ending"]
_BY_TYPE: dict[type, Landmark] = {
    e.VisitBegan: "segment",
    e.RoundBegan: "round",
    e.FormTaken: "form",
    e.Ended: "ending",
}


def landmarks(steps: Sequence[Step]) -> dict[Landmark, list[int]]:
    """The numbers of the steps at which each kind of thing happened, in order."""
    found: dict[Landmark, list[int]] = {kind: [] for kind in ("segment", "round", "down", "form", "death", "ending")}
    for number, step in enumerate(steps, 1):
        for event in step.events:
            if type(event) is e.Damaged:
                if event.felled:
                    found["down"].append(number)
            elif type(event) is e.HealthChallenged:
                if event.status == "dead":
                    found["death"].append(number)
            elif type(event) in _BY_TYPE:
                found[_BY_TYPE[type(event)]].append(number)
    return found


def find_step(steps: Sequence[Step], numbers: Iterable[int], battle: Battle, text: str) -> int | None:
    """The first of `numbers` whose command or narration holds `text`, in any case and with any accents."""
    wanted = folded(text)
    for number in numbers:
        step = steps[number - 1]
        said = "\n".join([step.command, *(f"{told.text}\n{told.working}" for told in narrate(step.events, battle))])
        if wanted in folded(said):
            return number
    return None
