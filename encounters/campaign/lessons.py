"""Each game's lesson: a bundled battle, and the keys that play it."""

import msgspec
import yaml

from encounters.campaign.folder import Folder
from encounters.files.document import read_document
from encounters.files.encounter_file import read_encounter
from encounters.game import Game
from encounters.games import examples_of
from encounters.model.battle import Opening
from encounters.model.terms import Frozen

_NAMED_KEYS = "Space", "Enter"


class LessonStep(Frozen, frozen=True):
    """`keys` are words and named keys, with spaces between. In `say`, a key stands between backticks."""

    keys: str
    say: str
    then: str

    @property
    def presses(self) -> list[tuple[str, int]]:
        """Each key, with the number of its word."""
        presses = []
        for number, word in enumerate(self.keys.split()):
            keys = [word.lower()] if word in _NAMED_KEYS else list(word)
            presses += [(key, number) for key in keys]
        return presses

    @property
    def parts(self) -> list[tuple[str, bool]]:
        """The pieces of what it says, and whether each is a key."""
        return [(part, index % 2 == 1) for index, part in enumerate(self.say.split("`")) if part]


class Lesson(Frozen, frozen=True):
    encounter: str
    seed: int
    steps: tuple[LessonStep, ...]


def lesson_of(game: Game) -> Lesson:
    return msgspec.convert(yaml.safe_load((examples_of(game.name) / "lesson.yaml").read_bytes()), Lesson)


def lesson_opening(folder: Folder, game: Game, lesson: Lesson) -> Opening:
    """Its battle, with the example's own heroes even in a campaign."""
    path = examples_of(game.name) / "encounters" / f"{lesson.encounter}.yaml"
    return read_encounter(read_document(path), folder.bestiary(game), seed=lesson.seed)
