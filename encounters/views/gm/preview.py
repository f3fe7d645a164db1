"""What a command would do, said before it is played and without rolling a die."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from encounters.commands.names import word
from encounters.commands.parser import Command
from encounters.commands.verb import PlayVerb, Trial
from encounters.dice.source import Cup, NeedDie
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.events import Ended, Event, evolve
from encounters.model.text import name_key
from encounters.rules.abilities import items_to_hand, unless_able, usables_of
from encounters.rules.holdings import forfeit_undecided
from encounters.rules.play import Play
from encounters.session.format import Amend
from encounters.session.session import HistoryVerb, Session
from encounters.view_models.formatting import OUTCOME_NAMES, parts_text, price_text
from encounters.view_models.progress import Answer, BattleQuestion
from encounters.views.gm.narration import narrate


class _TypedOnly(Cup):
    """Gives the dice that were typed, and stops at the first that was not."""

    def __init__(self, typed: Sequence[str], draw: int) -> None:
        super().__init__(Random(0), "table", draw)
        self.load(typed[: typed.index("_")] if "_" in typed else typed)


def _of_history(verb: HistoryVerb, command: Command, session: Session) -> str:
    """What an undo, a redo or an amendment would do, and whose state would change."""
    if not verb.foresee:
        return verb.summary
    words, then = verb.foresee(session, _TypedOnly((), session.draw), *command.values)
    return parts_text([words, *_differences(session, then)]) if then else words


def preview_before_last(command: Command, session: Session) -> str:
    """What a command would do if it went in before the last step, and that step were played again."""
    words = f"Goes in before step {len(session.history.steps)}, which is played again"
    try:
        line = session.plan_before_last(command.text, _TypedOnly((), session.draw))
    except NeedDie:
        return parts_text([words, "then dice"])
    assert isinstance(line, Amend)
    return parts_text([words, *_differences(session, session.history.state_with(line.keep, line.steps))])


def _differences(session: Session, then: Battle) -> list[str]:
    """Whose state would differ, and how."""
    state_text = session.game.narrator.state_text
    now = {c.id: state_text(c) for c in session.battle.roster}
    return [f"{c.name} → {state_text(c)}" for c in then.roster if state_text(c) != now.get(c.id)]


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


def question_after(battle: Battle, events: Sequence[Event]) -> BattleQuestion | None:
    if not (forfeit_undecided(battle) and any(isinstance(event, Ended) for event in events)):
        return None
    answers = [Answer("m", "its money", "lose money"), Answer("o", "something else", "lose", unfinished=True)]
    if battle.opening.coinage.supplies:
        answers.insert(1, Answer("s", "its supplies", "lose supplies"))
    return BattleQuestion("A defeated party loses something important. What is it?", tuple(answers))


class MenuEntry(NamedTuple):
    """`word` names it in a command. `objection` says why it cannot be paid for, if it cannot.

    Without `has_effect`, using it is only recorded, and `effect` is its text.
    """

    name: str
    word: str
    left: str
    effect: str
    objection: str | None
    has_effect: bool


def menu_of(battle: Battle, user: Combatant) -> list[MenuEntry]:
    display = game_of(battle).display
    held = {name_key(item): count for item, count in items_to_hand(battle, user).items()}
    entries = []
    for usable in usables_of(battle, user):
        ability = usable.ability
        left = price_text(user, ability)
        if usable.item and user.side == "hero":
            left = f"×{held.get(name_key(ability.name), 0)}"
        terms, objection = display.ability_terms(ability), unless_able(battle, user, usable)
        effect = ", ".join(terms) or " ".join(ability.text.split())
        entries.append(MenuEntry(ability.name, word(ability.name), left, effect, objection, bool(terms)))
    return entries
