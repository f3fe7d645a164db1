"""A battle being played: commands in, synced steps out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from encounters.commands.arguments import number, text
from encounters.commands.line_reader import Scene
from encounters.commands.parser import Command, Completion, complete, parse
from encounters.commands.shared_verbs import SHARED_VERBS
from encounters.commands.verb import Verb, by_name
from encounters.dice.source import Cup, DiceMode, NeedDie
from encounters.files import values
from encounters.files.bestiary import Bestiary
from encounters.game import Game
from encounters.games import game_named
from encounters.model import limits
from encounters.model.battle import Battle
from encounters.model.errors import Refused, shortened
from encounters.model.events import Adopted, Event
from encounters.model.text import counted
from encounters.session.amending import amendment, played
from encounters.session.format import Amend, AnyLine, DiceChosen, Header, Redo, Step, Undo, after
from encounters.session.history import History
from encounters.session.journal import Journal
from encounters.session.log_reader import Log

# An amendment further back than this takes too long to try at every key.
_LONGEST_TRIAL = 60


class HistoryVerb(Verb, frozen=True, kw_only=True):
    """A command that works on the history. `plan` gives its line from the session, a cup and its values."""

    plan: Callable[..., AnyLine]
    # The battle as it would then stand, with a few words on the change; or None, where that is not known.
    foresee: Callable[..., tuple[str, Battle | None]] | None = None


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
        """What fixes the lots of the next step."""
        return self._first_draw + len(self.log.lines)

    def cup(self, mode: DiceMode = "app") -> Cup:
        return Cup(self._chance, mode, self.draw)

    def remember_dice(self, mode: DiceMode, chosen: bool = False) -> None:
        """Keep the dice mode with the battle. Unless it was `chosen`, the game's own goes without saying."""
        usual = None if chosen else self.game.dice_mode
        if mode != (self.dice_mode or usual) and not self.battle.opening.downtime:
            self.commit(DiceChosen(mode=mode, **after(self.battle, len(self.history.steps))))
            self.dice_mode = mode

    def parse(self, text: str) -> Command:
        return parse(text, self.scene, self.verbs)

    def complete(self, text: str) -> Completion:
        return complete(text, self.scene, self.verbs)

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
        if isinstance(command.verb, HistoryVerb):
            if command.typed:
                raise Refused(f"{command.verb.name} rolls no dice")
            return command.verb.plan(self, cup, *command.values)
        cup.load(command.typed)
        return played(command, self.battle, len(self.history.steps) + 1, cup)[0]

    def events_of(self, command: Command) -> Sequence[Event]:
        """What a command of a kind that only this session has would record."""
        raise NotImplementedError

    def plan_before_last(self, text: str, cup: Cup) -> AnyLine:
        """An amendment that slips a command in ahead of the last step, which keeps its dice."""
        cup.rewind()
        steps = self.history.steps
        summary, texts = f"{text}, before step {len(steps)}", [text, steps[-1].command]
        return amendment(self.history, self.bestiary, self.verbs, summary, len(steps), texts, cup)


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


def _amend(session: Session, cup: Cup, number: int, text: str) -> Amend:
    texts = [] if text.lower() == "drop" else [text]
    verbs = verbs_of(session.game.name)
    return amendment(session.history, session.bestiary, verbs, f"amend {number} {text}", number, texts, cup)


def _foresee_amendment(session: Session, cup: Cup, number: int, text: str) -> tuple[str, Battle | None]:
    steps = session.history.steps
    later = max(0, len(steps) - number)
    old = shortened(steps[number - 1].command) if number <= len(steps) else "nothing"
    words = f"Takes out {old}; {counted(later, 'later step')} to play again"
    with suppress(NeedDie):
        if later <= _LONGEST_TRIAL:
            line = _amend(session, cup, number, text)
            return words, session.history.state_with(line.keep, line.steps)
    return words, None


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
_STEP = number("STEP", "the step", partial(values.whole, 1, limits.NUMBER))
_HISTORY_VERBS = (
    _history_verb(name="undo", key="u", summary="Take back the last step", plan=partial(_reverse, True), at_once=True),
    _history_verb(
        name="redo", key="U", summary="Bring back what was undone", plan=partial(_reverse, False), at_once=True
    ),
    _history_verb(
        name="amend",
        summary="Replace or drop an earlier step",
        arguments=(_STEP, text("COMMAND|drop", "a command", str)),
        plan=_amend,
        foresee=_foresee_amendment,
    ),
    _history_verb(name="adopt", summary="Let this branch count in place of its original", plan=_adopt),
)


@cache
def verbs_of(game: str) -> dict[str, Verb]:
    """The one table of a game's commands."""
    return by_name((*game_named(game).verbs, *SHARED_VERBS, *_HISTORY_VERBS))
