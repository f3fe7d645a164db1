"""What a command would do, said before it is played and without rolling a die."""

from collections.abc import Sequence
from random import Random

from encounters.dice.source import Cup, NeedDie
from encounters.display.formatting import OUTCOME_NAMES, parts_text
from encounters.language.parser import Command
from encounters.language.verb import PlayVerb, Trial
from encounters.model.events.base import evolve
from encounters.model.events.endings import Ended
from encounters.rules.play import Play
from encounters.session.session import HistoryVerb, Session
from encounters.views.gm.narration import narrate


class _TypedOnly(Cup):
    """Gives the dice that were typed, and stops at the first that was not."""

    def __init__(self, typed: Sequence[str], draw: int) -> None:
        super().__init__(Random(0), "table", draw)
        self.load(typed[: typed.index("_")] if "_" in typed else typed)


def _of_history(verb: HistoryVerb, command: Command, session: Session) -> str:
    """What an undo, a redo or an amendment would do, and who would then stand differently."""
    if not verb.foresee:
        return verb.summary
    words, then = verb.foresee(session, _TypedOnly((), session.draw), *command.values)
    if not then:
        return words
    state_text = session.game.narrator.state_text
    now = {c.id: state_text(c) for c in session.battle.roster}
    changed = [f"{c.name} → {state_text(c)}" for c in then.roster if state_text(c) != now.get(c.id)]
    return parts_text([words, *changed])


def preview(command: Command, session: Session) -> str:
    """A command's effect in words. It raises any refusal that comes before the first unknown die."""
    verb, battle, rules = command.verb, session.battle, session.game.rules
    if isinstance(verb, HistoryVerb):
        return _of_history(verb, command, session)
    if not isinstance(verb, PlayVerb):
        events = session.events_of(command)
        told = narrate(events, evolve(battle, events))
        return parts_text([f"{line.text}: {line.working}" if line.working else line.text for line in told])
    play, unfinished = Play(battle, _TypedOnly(command.typed, session.draw), rules), []
    try:
        command.play(play)
    except NeedDie:
        unfinished = ["then dice"]
    if verb.preview and not command.typed:
        trial = Trial(battle, session.draw, lambda dice: command.play(Play(battle, dice, rules)))
        if words := verb.preview(trial, *command.values):
            return words
    if not play.events:
        return verb.summary
    ending = [OUTCOME_NAMES[event.outcome] for event in play.events if isinstance(event, Ended)]
    told = narrate([event for event in play.events if not isinstance(event, Ended)], play.battle)
    return parts_text([*ending, *(line.text for line in told), *unfinished])
