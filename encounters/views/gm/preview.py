"""What a command would do, said before it is played and without rolling a die."""

from collections.abc import Iterable, Sequence
from random import Random

from encounters.commands.names import word
from encounters.commands.parser import Command
from encounters.commands.verb import PlayVerb, Trial, Verb
from encounters.dice.source import Cup, NeedDie
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.events import Ended, Event, SheetChanged, evolve
from encounters.model.text import name_key
from encounters.rules.abilities import Usable, items_to_hand, unless_able, usables_of
from encounters.rules.holdings import forfeit_undecided
from encounters.rules.play import Play
from encounters.session.revising import AmendingVerb
from encounters.session.session import HistoryVerb, Session
from encounters.view_models.combatants import Menu, MenuEntry
from encounters.view_models.formatting import OUTCOME_NAMES, NarrationLine, parts_text, price_text
from encounters.view_models.progress import Answer, BattleQuestion
from encounters.views.gm.narration import narrate, tell_changes

# An amendment is previewed at each key only if it goes back at most this many steps.
_LONGEST_TRIAL = 60


class _TypedOnly(Cup):
    """Gives the dice that were typed, and stops at the first that was not."""

    def __init__(self, typed: Sequence[str], draw: int) -> None:
        super().__init__(Random(0), "table", draw)
        self.load(typed[: typed.index("_")] if "_" in typed else typed)


def is_far_back(command: Command, session: Session) -> bool:
    """Whether it is an amendment that takes too long to try at every key."""
    if not isinstance(command.verb, AmendingVerb):
        return False
    return len(session.history.steps) - session.revision_of(command).number > _LONGEST_TRIAL


def foresight(command: Command, session: Session) -> list[NarrationLine]:
    """What an amendment would change."""
    return tell_changes(session.foresee(session.revision_of(command)))


def _preview_between_battles(battle: Battle, events: Sequence[Event]) -> str:
    """It says whether a number is a wound or goes on the sheet, since the two commands differ only by an `=`."""
    after = evolve(battle, events)
    on_sheets = [event for event in events if isinstance(event, SheetChanged)]
    told = [
        f"{line.text}: {line.working}" if line.working else line.text for line in narrate(on_sheets or events, after)
    ]
    pairs = zip(battle.combatants, after.combatants, strict=True)
    if not on_sheets and any(was.harm != now.harm for was, now in pairs):
        told.insert(0, "A wound or healing; the sheet stays")
    return parts_text(told)


def preview(command: Command, session: Session) -> str:
    """A command's effect in words. It raises any refusal that comes before the first unknown die."""
    verb, battle, rules = command.verb, session.battle, session.game.rules
    if isinstance(verb, HistoryVerb):
        return verb.summary
    if isinstance(verb, AmendingVerb):
        return parts_text([line.text for line in foresight(command, session)])
    if not isinstance(verb, PlayVerb):
        return _preview_between_battles(battle, session.events_of(command))
    play, unfinished = Play(battle, _TypedOnly(command.typed, session.draw), rules), []
    try:
        command.play(play)
    except NeedDie:
        unfinished = ["then dice"]
    # A verb's own preview does not allow for a reaction that the last step has readied.
    readied = any(session.game.second_thoughts().waits_for_next(step.events) for step in session.history.steps[-1:])
    if verb.preview and not (command.typed or readied):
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


def menu_of(battle: Battle, user: Combatant, verbs: Iterable[Verb]) -> Menu:
    """Its abilities, what any of the `verbs` adds, such as spells, and then items."""
    added = [argument.entries(battle, user) for verb in verbs for argument in verb.arguments if argument.entries]
    usables = usables_of(battle, user)
    abilities = _entries(battle, user, [usable for usable in usables if not usable.item])
    items = _entries(battle, user, [usable for usable in usables if usable.item])
    more = {entry.name: entry for menu in added for entry in menu.entries}
    # An added entry replaces an ability of its name that is only text, and so takes over that ability's key.
    abilities = [entry if entry.has_effect else more.pop(entry.name, entry) for entry in abilities]
    return Menu([*abilities, *more.values(), *items], [other for menu in added for other in menu.unlisted])


def _entries(battle: Battle, user: Combatant, usables: Sequence[Usable]) -> list[MenuEntry]:
    display = game_of(battle).display
    held = {name_key(item): count for item, count in items_to_hand(battle, user).items()}
    entries = []
    for usable in usables:
        ability = usable.ability
        left = price_text(user, ability)
        if usable.item and user.side == "hero":
            left = f"×{held.get(name_key(ability.name), 0)}"
        terms, objection = display.ability_terms(ability), unless_able(battle, user, usable)
        effect = ", ".join(terms) or " ".join(ability.text.split())
        entries.append(MenuEntry(ability.name, word(ability.name), left, effect, objection, bool(terms)))
    return entries
