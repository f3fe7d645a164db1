"""What the GM is asked or offered at a turn of the battle."""

from encounters.model.terms import Frozen


class Answer(Frozen, frozen=True):
    """A key that plays a command line. One that is `unfinished` is a verb, whose arguments the GM goes on to type."""

    key: str
    label: str
    command: str
    unfinished: bool = False


class BattleQuestion(Frozen, frozen=True):
    """A question with one-key answers."""

    text: str
    answers: tuple[Answer, ...]


class Retake(Frozen, frozen=True):
    """An offer to play `verb` on `who` before the last step, and then that step again."""

    hint: str
    verb: str
    who: tuple[int, ...]
