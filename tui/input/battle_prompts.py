"""A game's questions and second chances, put to the keyboard."""

from functools import partial

from encounters.view_models.progress import Answer, BattleQuestion, Retake
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import Choice, Option
from tui.input.keymap import Keymap
from tui.input.picking import Picking


def ask(runner: CommandRunner, keymap: Keymap, question: BattleQuestion) -> Choice:
    def give(answer: Answer) -> None:
        if answer.unfinished:
            runner.mode = Picking(runner, keymap.actions[answer.command])
        else:
            runner.submit(answer.command)

    options = [Option(answer.key, answer.label, partial(give, answer)) for answer in question.answers]
    return Choice(runner, question.text, options)


def begin_retake(runner: CommandRunner, keymap: Keymap, retake: Retake) -> None:
    """Asks for any rest of the command, then plays it and the last step again."""
    session = runner.session

    def before_the_last(text: str) -> None:
        runner.carry_out(partial(session.plan_before_last, session.parse(text).text))

    picking = Picking(runner, keymap.actions[retake.verb], before_the_last)
    picking.picks = [session.battle.combatants[who].label for who in retake.who]
    picking.choosing = False
    if picking.rest:
        runner.mode = picking
    else:
        picking.submit()
