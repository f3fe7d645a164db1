"""What any game's last step leaves the GM to decide."""

from collections.abc import Sequence

from encounters.display.questions import Answer, BattleQuestion
from encounters.model.battle import Battle
from encounters.model.events.base import Event
from encounters.model.events.endings import Ended
from encounters.rules.holdings import forfeit_undecided


def question_after(battle: Battle, events: Sequence[Event]) -> BattleQuestion | None:
    if not (forfeit_undecided(battle) and any(isinstance(event, Ended) for event in events)):
        return None
    answers = [Answer("m", "its money", "lose money"), Answer("o", "something else", "lose", unfinished=True)]
    if battle.opening.coinage.supplies:
        answers.insert(1, Answer("s", "its supplies", "lose supplies"))
    return BattleQuestion("A defeated party loses something important. What is it?", tuple(answers))
