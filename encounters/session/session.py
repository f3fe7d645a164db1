"""A battle being played: commands in, synced steps out."""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from encounters.dice.source import Cup, DiceMode
from encounters.language.parser import Command, parse
from encounters.language.reader import Scene
from encounters.library.bestiary import Bestiary
from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.model.events import Adopted
from encounters.session.amending import amendment, played
from encounters.session.format import AnyLine, Header, Parent, Redo, Step, Undo, after, new_header
from encounters.session.history import History
from encounters.session.journal import Journal
from encounters.session.log_folder import folder_of
from encounters.session.log_reader import Log
from encounters.session.ordering import next_order


class Session:
    """With no journal, the battle lives in memory only."""

    def __init__(self, source: Journal | Header, bestiary: Bestiary, seed: int | None = None) -> None:
        self.journal = source if isinstance(source, Journal) else None
        self.log = source.log if isinstance(source, Journal) else Log(Path(), source, History(source.opening))
        self.history = self.log.history
        self.bestiary = bestiary
        self._chance = Random(seed)
        self._first_draw = Random(seed).getrandbits(48)

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def scene(self) -> Scene:
        return Scene(self.battle, self.bestiary)

    @property
    def draw(self) -> int:
        """What fixes the lots of the next step."""
        return self._first_draw + len(self.log.lines)

    def cup(self, mode: DiceMode = "app") -> Cup:
        return Cup(self._chance, mode, self.draw)

    def do(self, text: str, cup: Cup | None = None) -> AnyLine:
        """Play and save a command. After `NeedDie`, answer the cup and call again with it."""
        return self.commit(self.plan(parse(text, self.scene), cup or self.cup()))

    def commit(self, line: AnyLine) -> AnyLine:
        if self.journal:
            return self.journal.append(line)
        self.log.follow(line)
        return line

    def plan(self, command: Command, cup: Cup) -> AnyLine:
        """The line that a command would write. Nothing changes yet."""
        cup.rewind()
        count = len(self.history.steps) + 1
        if command.verb.rule:
            cup.load(command.typed)
            return played(command, self.battle, count, cup)[0]
        if command.typed:
            raise Refused(f"{command.verb.name} casts no dice")
        match command.verb.name:
            case "amend":
                number, text = command.values
                texts = [] if text.lower() == "drop" else [text]
                return amendment(self.history, self.bestiary, command.text, number, texts, cup)
            case "adopt":
                return self._adoption(self.battle, count)
            case name:
                return self._reversal(name == "undo")

    def plan_before_last(self, text: str, cup: Cup) -> AnyLine:
        """An amendment that slips a command in ahead of the last step, which keeps its dice."""
        cup.rewind()
        steps = self.history.steps
        summary = f"{text}, before step {len(steps)}"
        return amendment(self.history, self.bestiary, summary, len(steps), [text, steps[-1].command], cup)

    def _reversal(self, undo: bool) -> AnyLine:
        if not (self.history.done if undo else self.history.undone):
            raise Refused("there is nothing to undo" if undo else "there is nothing to redo; redo follows an undo")
        keep, steps = self.history.reversal(undo)
        try:
            battle = self.history.state_with(keep, steps)
        except IndexError:
            raise Refused("that step is damaged in the log; enter it again") from None
        return (Undo if undo else Redo)(**after(battle, keep + len(steps)))

    def _adoption(self, battle: Battle, count: int) -> Step:
        header = self.log.header
        if not header.branched_from:
            raise Refused("only a branch is adopted; make one from the replay screen")
        if header.root.kind != "battle":
            raise Refused("this branch comes from a log that is no battle of a campaign, so it cannot count")
        if battle.adopted and not (self.journal and self.journal.ordering.outranked()):
            raise Refused("this branch is adopted already")
        return Step(command="adopt", faces=(), events=(Adopted(),), **after(Adopted().apply(battle), count))


def branch(log: Log, count: int, path: Path) -> Journal:
    """A new log of the first `count` steps. It is practice until adopted."""
    old = log.header
    if old.kind == "downtime":
        raise Refused("only a battle can be branched; undo or amend on the party screen instead")
    order, parent = next_order(folder_of(path)), Parent(old.battle, count, old.root)
    header = new_header(old.opening, "practice", old.encounter, old.campaign, parent, order)
    # Being adopted and having a place are the parent's affair, and are not inherited.
    inherited = (step for step in log.history.steps[:count] if Adopted() not in step.events)
    steps = [
        replace(step, step=n, adopted=False, order=0, place=None, adoptions=()) for n, step in enumerate(inherited, 1)
    ]
    return Journal.copying(path, header, steps)
