"""Amending: one step gives way, and those after it play again with their dice, their targets and their meaning."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from encounters.commands.line_reader import Scene
from encounters.commands.names import Earlier
from encounters.commands.parser import Command, parse
from encounters.commands.verb import PlayVerb, Verb
from encounters.dice.source import Cup, Face, NeedDie
from encounters.files.bestiary import Bestiary
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import Refused, shortened
from encounters.model.events import Adopted, Aimed, Joined, evolve
from encounters.model.text import counted
from encounters.rules.carry_over import PartyChanges
from encounters.rules.play import Play
from encounters.session.format import Amend, Step, after
from encounters.session.history import History


def played(command: Command, battle: Battle, count: int, cup: Cup) -> tuple[Step, Battle]:
    """A command as step `count`, and the battle that it leaves."""
    play = Play(battle, cup, game_of(battle).rules)
    try:
        command.play(play)
    except NeedDie as need:
        need.events, need.battle = play.events, play.battle
        raise
    cup.finish()
    step = Step(command=command.text, faces=tuple(cup.faces), events=tuple(play.events), **after(play.battle, count))
    return step, play.battle


class _Rewrite:
    """The battle as it was (`old`) and as it becomes (`new`), kept in step.

    An amendment can change who arrives, and so the ids and numbers of later arrivals. `ids` says who is who.
    """

    def __init__(self, battle: Battle, keep: int, bestiary: Bestiary, verbs: Mapping[str, Verb], cup: Cup) -> None:
        self.old = self.new = battle
        self.ids = {c.id: c.id for c in battle.combatants}
        self.steps: list[Step] = []
        self._keep, self._bestiary, self._cup = keep, bestiary, cup
        self._verbs = verbs
        self._renumbered: dict[str, str] = {}

    @property
    def _number(self) -> int:
        return self._keep + len(self.steps) + 1

    def substitute(self, was: Step, texts: Sequence[str]) -> None:
        """Play `texts` in place of a step. The last of them has its dice."""
        first_arrival = len(self.old.combatants)
        for index, text in enumerate(texts, 1):
            command = parse(text, Scene(self.new, self._bestiary), self._verbs)
            if not isinstance(command.verb, PlayVerb):
                raise Refused(f"a step cannot become {command.verb.name}; give a command of play, or drop")
            # The dice stay when the amendment only says who it really was.
            had = was.faces if index == len(texts) else ()
            one_owner = len({face.owner for face in had}) == 1
            self._cup.load(command.typed, had, for_anyone=one_owner, aims=self._aims(was))
            self._play(command)
            self.steps[-1] = replace(self.steps[-1], rested_after=was.rested_after)
        self.old = evolve(self.old, was.events)
        arrived = {c.name: c.id for c in self.new.combatants[first_arrival:]}
        self.ids |= {c.id: arrived[c.name] for c in self.old.combatants[first_arrival:] if c.name in arrived}

    def repeat(self, was: Step) -> None:
        """Play a later step again."""
        old_size, new_size = len(self.old.combatants), len(self.new.combatants)
        if any(isinstance(event, Adopted) for event in was.events):
            self.new = evolve(self.new, was.events)
            self.steps.append(replace(was, **after(self.new, self._number)))
        else:
            command = self._as_meant(was)
            self._cup.load((), self._faces(was), aims=self._aims(was))
            self._play(command)
        self.steps[-1] = replace(self.steps[-1], time=was.time, rested_after=was.rested_after)
        self.old = evolve(self.old, was.events)
        for before, now in zip(self.old.combatants[old_size:], self.new.combatants[new_size:], strict=False):
            self.ids[before.id] = now.id
            self._renumbered[before.name] = now.name

    def _play(self, command: Command) -> None:
        step, self.new = played(command, self.new, self._number, self._cup)
        self.steps.append(step)

    def _as_meant(self, was: Step) -> Command:
        added = tuple(entrant for event in was.events if isinstance(event, Joined) for entrant in event.entrants)
        earlier, taken_in = Earlier(self.old, self.ids), PartyChanges.taken_in_by(was.events)
        scene = Scene(self.new, self._bestiary, earlier, added, party_changes=lambda _: taken_in)
        command = parse(was.command, scene, self._verbs)
        if not isinstance(command.verb, PlayVerb):
            raise Refused("it is not a command of play")
        if meaning := command.verb.meaning:
            meant, means = meaning(self.old, *command.values), meaning(self.new, *command.values)
            if means != meant:
                raise Refused(f"it was to {meant}, and would now {means}; amend or drop it first")
        return command

    def _faces(self, was: Step) -> list[Face]:
        return [replace(face, owner=self._renumbered.get(face.owner, face.owner)) for face in was.faces]

    def _aims(self, was: Step) -> dict[int, int | None]:
        attacks = (event for event in was.events if isinstance(event, Aimed) and event.who in self.ids)
        return {self.ids[attack.who]: self.ids.get(attack.target) for attack in attacks}


def amendment(
    history: History,
    bestiary: Bestiary,
    verbs: Mapping[str, Verb],
    summary: str,
    number: int,
    texts: Sequence[str],
    cup: Cup,
) -> Amend:
    """The line by which step `number` gives way to `texts`. Nothing changes yet."""
    steps = history.steps
    if number > len(steps):
        raise Refused(f"there is no step {number}; the battle has {counted(len(steps), 'step')}")
    rewrite = _Rewrite(history.state_at(number - 1), number - 1, bestiary, verbs, cup)
    rewrite.substitute(steps[number - 1], texts)
    for position, was in enumerate(steps[number:], number + 1):
        try:
            rewrite.repeat(was)
        except Refused as refusal:
            raise Refused(f"step {position} ({shortened(was.command)}) would no longer make sense: {refusal}") from None
    total = number - 1 + len(rewrite.steps)
    return Amend(command=summary, keep=number - 1, steps=tuple(rewrite.steps), **after(rewrite.new, total))
