"""A game's questions and second chances, put to the keyboard."""

from functools import partial

from encounters.commands.parser import Command
from encounters.commands.verb import Verb
from encounters.view_models.progress import Answer, BattleQuestion, Retake
from encounters.views.gm.preview import preview_before_last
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


class _Retaking(Picking):
    """A command that goes in before the last step, which is then played again."""

    def submit(self) -> None:
        session = self.runner.session
        self.runner.carry_out(partial(session.plan_before_last, session.parse(self.line()).text))

    def unavailable(self, verb: Verb) -> str | None:
        history = self.runner.session.history
        return verb.unavailable(history.state_at(len(history.steps) - 1))

    def preview(self, command: Command) -> str:
        return preview_before_last(command, self.runner.session)


def begin_retake(runner: CommandRunner, keymap: Keymap, retake: Retake) -> None:
    """Ask for the rest of the command, if it has any."""
    retaking = _Retaking(runner, keymap.actions[retake.verb])
    retaking.picks = [runner.session.battle.combatants[who].label for who in retake.who]
    retaking.choosing = False
    if retaking.rest:
        runner.mode = retaking
    else:
        retaking.submit()
