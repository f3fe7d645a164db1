"""What may be said late in the fifth-edition game."""

from collections.abc import Iterator

from encounters.commands.second_thoughts import Moment, SecondThoughts, Thought, ThoughtKind
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.events import Saved
from encounters.games.fifth_edition.rules.d20 import legendary_resistance


def _resisting(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    failed = dict.fromkeys(event.who for event in moment.events if isinstance(event, Saved) and not event.made)
    for c in (moment.battle.combatants[who] for who in failed):
        if c.side == "foe" and not c.removed and (reserve := legendary_resistance(c)) and c.left(reserve):
            hint = f"{c.name} failed a save. {{key}} makes it, by legendary resistance ({c.left(reserve)} left)."
            command = f"insert {moment.step} resist {c.label}"
            yield Thought(moment.step, f"{c.name}: legendary resistance", command, who=(c.id,), hint=hint)


class FifthSecondThoughts(SecondThoughts[FifthBattle]):
    kinds = (ThoughtKind("l", _resisting, at_once=True),)
