"""The questions that the GM screen puts at a turn of the battle."""

from collections.abc import Callable
from functools import partial

from encounters.language.parser import parse
from encounters.model.errors import Refused, listed
from encounters.model.events import HealthChallenged
from encounters.rules.attacks import yet_to_attack
from encounters.rules.segments import next_move
from encounters.session.history import History
from encounters.views.tracker import lurking_text, next_text
from tui.entry.desk import Desk
from tui.entry.dialogs import Choice, Option
from tui.entry.picking import Picking
from tui.keymap import Keymap


def end_of_close_combat(desk: Desk, keymap: Keymap) -> Choice:
    """Space cannot answer it, or a run of Spaces would win the battle."""
    battle = desk.session.battle
    way, command, question = str(next_move(battle)), "next", f"Close combat is over. Enter: {next_text(battle)}."
    if waiting := yet_to_attack(battle, "foe"):
        way, command = "foes attack", "attack foes"
        question = f"Yet to strike: {listed((foe.name for foe in waiting), 'and', 5)}. Enter rolls their attacks."
    elif lurking := lurking_text(battle):
        question += f" {lurking} {keymap.key('show')} reveals."
    ways = ("enter", way, command), ("f", "finish", "finish"), ("x", "extend", "extend")
    return Choice(desk, question, [Option(key, word, partial(desk.submit, line)) for key, word, line in ways])


def price_of_defeat(desk: Desk, something_else: Callable[[], None]) -> Choice:
    options = [
        Option("m", "its money", partial(desk.submit, "lose money")),
        Option("s", "its supplies", partial(desk.submit, "lose supplies")),
        Option("o", "something else", something_else),
    ]
    return Choice(desk, "A defeated party loses something important. What is it?", options)


def just_wounded(history: History) -> list[int]:
    """Heroes whose first health challenge, unprepared and in battle, was part of the last step."""
    events = history.steps[-1].events if history.steps else ()
    wounded = [e.who for e in events if isinstance(e, HealthChallenged) and e.first and not e.roll.prepared]
    return wounded if wounded and history.state_at(len(history.steps) - 1).segment != "aftermath" else []


def time_over_the_wound(desk: Desk, keymap: Keymap) -> Picking:
    """Asks for the rating of the time, then plays the last step again with it."""
    session = desk.session
    if not (wounded := just_wounded(session.history)):
        raise Refused(f"the last step wounded no hero; {keymap.key('prepare')} prepares a roll still to come")

    def before_the_wound(text: str) -> None:
        desk.carry_out(partial(session.plan_before_last, parse(text, session.scene).text))

    picking = Picking(desk, keymap.actions["prepare"], before_the_wound)
    picking.picks, picking.choosing = [session.battle.combatants[who].label for who in wounded], False
    return picking
