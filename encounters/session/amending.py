"""Amending: the past is changed, and the steps since play again with their dice, their targets and their meaning."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from encounters.commands.line_reader import Scene
from encounters.commands.names import Earlier
from encounters.commands.parser import Command, parse
from encounters.commands.second_thoughts import Reroll, Revision
from encounters.commands.verb import PlayVerb, Verb
from encounters.dice.source import BadDie, Cup, Face, NeedDie, Request
from encounters.files.bestiary import Bestiary
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import Refused, shortened
from encounters.model.events import Adopted, Aimed, ConditionActed, Joined, evolve
from encounters.rules.carry_over import PartyChanges
from encounters.rules.play import Play
from encounters.session.format import Step, after
from encounters.session.history import History


class Senseless(Refused):
    """Some later steps cannot be played again, and would have to be dropped. The message names the first."""

    def __init__(self, reasons: Mapping[int, str]) -> None:
        super().__init__(next(iter(reasons.values())))
        self.steps = frozenset(reasons)


def played(command: Command, battle: Battle, count: int, cup: Cup) -> tuple[Step, Battle]:
    """A command as step `count`, and the battle that it leaves."""
    play = Play(battle, cup, game_of(battle).rules)
    try:
        command.play(play)
    except NeedDie as need:
        need.events, need.battle = play.events, play.battle
        raise
    cup.finish()
    fields = after(play.battle, count)
    step = Step(command=command.text, faces=tuple(cup.faces), events=tuple(play.events), spare=cup.spare, **fields)
    return step, play.battle


class Rewrite:
    """A revision, played through. Nothing changes in the history.

    `start` is the battle just before the revision. From there, `old` follows the steps as they were, and `new` follows
    them as they become. A revision can change who arrives, so `ids` maps each combatant's old id to its new one.
    `pairs` has each step that is played again, as it was and as it is.
    A step that cannot be is left out, and `senseless` has the reason under its number.
    """

    def __init__(
        self, history: History, bestiary: Bestiary, verbs: Mapping[str, Verb], revision: Revision, cup: Cup
    ) -> None:
        self.revision, self.keep = revision, revision.number - 1
        self.start = self.old = self.new = history.state_at(self.keep)
        self.ids = {c.id: c.id for c in self.start.combatants}
        self.steps: list[Step] = []
        self.pairs: list[tuple[Step, Step]] = []
        self.senseless: dict[int, str] = {}
        self._bestiary, self._verbs, self._cup = bestiary, verbs, cup
        self._renumbered: dict[str, str] = {}
        self._play_all(history.steps[self.keep :])
        self.new_dice: list[Request] = cup.new

    def _play_all(self, steps: list[Step]) -> None:
        revision, cup = self.revision, self._cup
        inserted = self._command(revision.before) if revision.before else None
        cup.rewind((*(inserted.typed if inserted else ()), *revision.dice))
        if inserted:
            cup.load(())
            self._play(inserted)
        for number, was in enumerate(steps, revision.number):
            first = number == revision.number
            if number in revision.dropping:
                self.old = evolve(self.old, was.events)
            elif first and revision.instead:
                self._substitute(was, self._command(revision.instead))
            else:
                try:
                    self._repeat(was, revision.reroll if first else None)
                except BadDie:
                    raise
                except Refused as why:
                    step = f"step {number} ({shortened(was.command)})"
                    self.senseless[number] = f"{step} would no longer make sense: {why}"
                    self.old = evolve(self.old, was.events)
        if not self.senseless:
            cup.finish_command()

    @property
    def _number(self) -> int:
        return self.keep + len(self.steps) + 1

    def _command(self, text: str) -> Command:
        command = parse(text, Scene(self.new, self._bestiary, draw=self._cup.draw), self._verbs)
        if not isinstance(command.verb, PlayVerb):
            raise Refused(f"a step cannot become {command.verb.name}; give a command of play")
        return command

    def _substitute(self, was: Step, command: Command) -> None:
        """Play a command in place of a step, with that step's dice."""
        first_arrival = len(self.old.combatants)
        named = {self.new.combatants[who].entrant.name for who in command.combatants}
        self._cup.load(command.typed, self._faces(was), self._aims(was), recast=named)
        self._play(command)
        self.steps[-1] = replace(self.steps[-1], rested_after=was.rested_after)
        self.pairs.append((was, self.steps[-1]))
        self.old = evolve(self.old, was.events)
        arrived = {c.name: c.id for c in self.new.combatants[first_arrival:]}
        self.ids |= {c.id: arrived[c.name] for c in self.old.combatants[first_arrival:] if c.name in arrived}

    def _repeat(self, was: Step, reroll: Reroll | None) -> None:
        """Play a later step again."""
        old_size, new_size = len(self.old.combatants), len(self.new.combatants)
        if any(isinstance(event, Adopted) for event in was.events):
            self.new = evolve(self.new, was.events)
            self.steps.append(replace(was, **after(self.new, self._number)))
        else:
            command = self._as_meant(was)
            faces = self._without(was, reroll) if reroll else self._faces(was)
            self._cup.load((), faces, self._aims(was))
            self._play(command)
        self.steps[-1] = replace(self.steps[-1], time=was.time, rested_after=was.rested_after)
        self.pairs.append((was, self.steps[-1]))
        self.old = evolve(self.old, was.events)
        for before, now in zip(self.old.combatants[old_size:], self.new.combatants[new_size:], strict=False):
            self.ids[before.id] = now.id
            if before.name != now.name:
                self._renumbered[before.name] = now.name

    def _play(self, command: Command) -> None:
        step, self.new = played(command, self.new, self._number, self._cup)
        self.steps.append(step)

    def _read_again(self, was: Step, battle: Battle, earlier: Earlier) -> Command:
        """Parse a step's command. What it took from files or other logs comes from its own events this time."""
        added = tuple(entrant for event in was.events if isinstance(event, Joined) for entrant in event.entrants)
        scene = Scene(
            battle, self._bestiary, earlier, added, party_changes=lambda _: PartyChanges.taken_in_by(was.events)
        )
        command = parse(was.command, scene, self._verbs)
        if not isinstance(command.verb, PlayVerb):
            raise Refused("it is not a command of play")
        return command

    def _as_meant(self, was: Step) -> Command:
        """A step's command, read for the new battle. It is refused if its words would now do something else."""
        command = self._read_again(was, self.new, Earlier(self.old, self.ids))
        assert isinstance(command.verb, PlayVerb)
        if meaning := command.verb.meaning:
            meant, means = meaning(self.old, *command.values), meaning(self.new, *command.values)
            if means != meant:
                raise Refused(f"it was to {meant}, and would now {means}; amend or drop it first")
        return command

    def _as_first_played(self, was: Step) -> Cup:
        """Play a step in its old battle, to learn what each die was for. If the rules have changed, it stops early."""
        cup, same = Cup(Random(0), "table"), {c.id: c.id for c in self.old.combatants}
        cup.load((), was.faces, {event.who: event.target for event in was.events if isinstance(event, Aimed)})
        with suppress(Refused, NeedDie):
            command = self._read_again(was, self.old, Earlier(self.old, same))
            command.play(Play(self.old, cup, game_of(self.old).rules))
        return cup

    def _without(self, was: Step, reroll: Reroll) -> list[Face]:
        """A step's dice, less the one that is rolled again."""
        first = self._as_first_played(was)
        for place, request in reversed(list(enumerate(first.requests))):
            own = request.roller and request.roller.id == reroll.who and request.bonus is not None
            # A die of one side holds a total that a player announced for some other roll.
            if own and request.sides > 1 and first.faces[place].value == reroll.face:
                # A spare die of the same roll must not take its place.
                spare = [face for face in (*first.spare, *was.spare) if face.key != request.key]
                return [*first.faces[:place], *first.faces[place + 1 :], *spare]
        raise Refused("its dice no longer fit the rules; amend it, and type the die")

    def _faces(self, was: Step) -> list[Face]:
        """A step's dice, under the names that their combatants now have."""
        faces = [*was.faces, *was.spare]
        has_blows = any(isinstance(event, Aimed | ConditionActed) for event in was.events)
        if faces and has_blows and not any(face.other for face in faces):
            # Formats 1 and 2 do not say which blow a die belongs to.
            first = self._as_first_played(was)
            faces = [*first.faces, *first.spare]
        if not (names := self._renumbered):
            return faces
        return [replace(f, owner=names.get(f.owner, f.owner), other=names.get(f.other, f.other)) for f in faces]

    def _aims(self, was: Step) -> dict[int, int | None]:
        """Each attacker's target in a step, by their new ids. It is None for a target who no longer arrives."""
        attacks = (event for event in was.events if isinstance(event, Aimed) and event.who in self.ids)
        return {self.ids[attack.who]: self.ids.get(attack.target) for attack in attacks}
