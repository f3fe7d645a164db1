"""A battle being played: commands in, synced steps out."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from encounters.commands.line_reader import Scene
from encounters.commands.parser import Command, Completion, complete, parse
from encounters.commands.second_thoughts import Revision
from encounters.commands.shared_verbs import SHARED_VERBS
from encounters.commands.verb import Verb, by_name
from encounters.dice.source import Cup, DiceMode
from encounters.files.bestiary import Bestiary
from encounters.game import Game
from encounters.games import game_named
from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.model.events import Adopted, Event
from encounters.session.amending import Rewrite, Senseless, played
from encounters.session.changes import changes_of, foreseen
from encounters.session.format import Amend, AnyLine, Change, DiceChosen, Header, Redo, Step, Undo, after
from encounters.session.history import History
from encounters.session.journal import Journal
from encounters.session.log_reader import Log
from encounters.session.revising import AMENDING_VERBS, AmendingVerb

# The start of a line whose rest is a command of its own.
_HOLDS_A_COMMAND = re.compile(r"\s*(?:amend|insert)\s+[0-9]+\s+", re.IGNORECASE)


class HistoryVerb(Verb, frozen=True, kw_only=True):
    """A command that works on the history. `plan` gives its line from the session, a cup and its values."""

    plan: Callable[..., AnyLine]


class Session:
    """With no journal, the battle lives in memory only."""

    def __init__(
        self, source: Journal | Header, bestiaries: Callable[[Game], Bestiary], seed: int | None = None
    ) -> None:
        self.journal = source if isinstance(source, Journal) else None
        self.log = source.log if isinstance(source, Journal) else Log(Path(), source, History(source.opening))
        self.history = self.log.history
        self.game = game_named(self.log.header.game)
        self.verbs = verbs_of(self.game.name)
        self.bestiary = bestiaries(self.game)
        self._chance = Random(seed)
        self._first_draw = Random(seed).getrandbits(48)
        chosen = (line.mode for line in reversed(self.log.lines) if type(line) is DiceChosen)
        self.dice_mode: DiceMode | None = next(chosen, None)

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def scene(self) -> Scene:
        scene = Scene(self.battle, self.bestiary, draw=self.draw)
        if self.journal and self.journal.party_changes:
            return replace(scene, party_changes=self.journal.party_changes)
        return scene

    @property
    def draw(self) -> int:
        """The seed of the next step's random choices, such as the order of targets, so that its preview agrees."""
        return self._first_draw + len(self.log.lines)

    def cup(self, mode: DiceMode = "app") -> Cup:
        return Cup(self._chance, mode, self.draw)

    def remember_dice(self, mode: DiceMode, chosen: bool = False) -> None:
        """Keep the dice mode with the battle. The game's default is recorded only if the GM has `chosen` it."""
        usual = None if chosen else self.game.dice_mode
        if mode != (self.dice_mode or usual) and not self.battle.opening.downtime:
            self.commit(DiceChosen(mode=mode, **after(self.battle, len(self.history.steps))))
            self.dice_mode = mode

    def parse(self, text: str) -> Command:
        return parse(text, self.scene, self.verbs)

    def complete(self, text: str) -> Completion:
        outer = _HOLDS_A_COMMAND.match(text)
        start = outer.end() if outer else 0
        found = complete(text[start:], self.scene, self.verbs)
        return Completion(start + found.start, found.candidates)

    def do(self, text: str, cup: Cup | None = None) -> AnyLine:
        """Play and save a command. After `NeedDie`, answer the cup and call again with it."""
        return self.commit(self.plan(self.parse(text), cup or self.cup()))

    def commit(self, line: AnyLine) -> AnyLine:
        if self.journal:
            return self.journal.append(line)
        self.log.follow(line)
        return line

    def plan(self, command: Command, cup: Cup) -> AnyLine:
        """The line that a command would write. Nothing changes yet."""
        cup.rewind()
        if isinstance(command.verb, AmendingVerb):
            return self._amendment(command, cup)
        if isinstance(command.verb, HistoryVerb):
            if command.typed:
                raise Refused(f"{command.verb.name} rolls no dice")
            return command.verb.plan(self, cup, *command.values)
        cup.load(command.typed)
        return played(command, self.battle, len(self.history.steps) + 1, cup)[0]

    def events_of(self, command: Command) -> Sequence[Event]:
        """The events that a command would record, for the kinds of verb that a subclass adds."""
        raise NotImplementedError

    def revision_of(self, command: Command) -> Revision:
        assert isinstance(command.verb, AmendingVerb)
        revision = command.verb.revision(self.history, *command.values)
        return replace(revision, dice=command.typed, dropping=revision.dropping | command.dropping)

    def _rewrite(self, revision: Revision, cup: Cup) -> Rewrite:
        return Rewrite(self.history, self.bestiary, verbs_of(self.game.name), revision, cup)

    def foresee(self, revision: Revision) -> tuple[Change, ...]:
        """What a revision would change, with no die rolled."""
        return foreseen(partial(self._rewrite, revision), self.draw)

    def _amendment(self, command: Command, cup: Cup) -> Amend:
        rewrite = self._rewrite(self.revision_of(command), cup)
        if rewrite.senseless:
            raise Senseless(rewrite.senseless)
        keep, steps = rewrite.keep, tuple(rewrite.steps)
        fields = after(rewrite.new, keep + len(steps))
        return Amend(command=command.text, keep=keep, steps=steps, changes=changes_of(rewrite), **fields)


def _reverse(undo: bool, session: Session, _: Cup) -> AnyLine:
    history = session.history
    if not (history.done if undo else history.undone):
        raise Refused("there is nothing to undo" if undo else "there is nothing to redo; redo follows an undo")
    keep, steps = history.reversal(undo)
    try:
        battle = history.state_with(keep, steps)
    except IndexError:
        raise Refused("that step is damaged in the log; enter it again") from None
    return (Undo if undo else Redo)(**after(battle, keep + len(steps)))


def _adopt(session: Session, _: Cup) -> Step:
    header, battle, journal = session.log.header, session.battle, session.journal
    if not header.branched_from:
        raise Refused("only a branch is adopted; make one from the replay screen")
    if header.root.kind != "battle":
        raise Refused("this branch comes from a log that is no battle of a campaign, so it cannot count")
    if battle.adopted and not (journal and journal.ordering.outranked()):
        raise Refused("this branch is adopted already")
    fields = after(Adopted().apply(battle), len(session.history.steps) + 1)
    return Step(command="adopt", faces=(), events=(Adopted(),), **fields)


_history_verb = partial(HistoryVerb, group="History", key="")
_HISTORY_VERBS = (
    _history_verb(name="undo", key="u", summary="Take back the last step", plan=partial(_reverse, True), at_once=True),
    _history_verb(
        name="redo", key="U", summary="Bring back what was undone", plan=partial(_reverse, False), at_once=True
    ),
    *AMENDING_VERBS,
    _history_verb(name="adopt", summary="Let this branch count in place of its original", plan=_adopt),
)


@cache
def verbs_of(game: str) -> dict[str, Verb]:
    """The one table of a game's commands."""
    return by_name((*game_named(game).verbs, *SHARED_VERBS, *_HISTORY_VERBS))
