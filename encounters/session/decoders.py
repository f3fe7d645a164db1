"""Typed decoders for the lines of one game's logs."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import msgspec

from encounters.game import Game
from encounters.games import game_named
from encounters.session.format import Amend, AnyLine, DiceChosen, E, H, Header, LineSummary, Redo, Step, Undo

_Lines = Step[E, H] | Undo[H] | Redo[H] | Amend[E, H] | DiceChosen[H]


class Decoders:
    """Each is built when it is first needed, as a list of logs has no use for their events."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @staticmethod
    def _of(record: Any, *parameters: Any) -> Callable[[bytes], Any]:
        return msgspec.json.Decoder(record[parameters]).decode

    @cached_property
    def header(self) -> Callable[[bytes], Header]:
        return self._of(Header, self._game.fields.opening_type)

    @cached_property
    def summary(self) -> Callable[[bytes], LineSummary]:
        return self._of(LineSummary, self._game.carried)

    @cached_property
    def line(self) -> Callable[[bytes], AnyLine]:
        return self._of(_Lines, self._game.events, self._game.carried)


@cache
def decoders(game: str) -> Decoders:
    return Decoders(game_named(game))
