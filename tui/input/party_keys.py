"""The party screen's keys: those of play that work between battles, and its own."""

from collections.abc import Mapping

from msgspec.structs import replace

from encounters.language.verb import Verb, unless_fighting
from encounters.model.battle import Battle
from tui.input.keymap import Action

# Some take their keys from commands that need a fight.
_KEYS = {"add": "n", "set": "e", "bench": "b", "unbench": "v", "retire": "delete", "hand": "g", "split": "s"}
_NOT_HERE = (
    *("remove", "hide", "show", "unmask", "surrender", "reopen", "adopt"),
    *("attack", "attack_foes", "stay"),
    *("odds", "save", "party", "recap"),
)


def party_actions(verbs: Mapping[str, Verb], battle: Battle, actions: list[Action]) -> list[Action]:
    """An action that is of no use here keeps its id, for what names its key, and is in no context."""
    own = [Action("sheet", ("enter",), "edit sheet", "The hero's whole sheet, as a form", "Party", ("play",))]
    for name, key in _KEYS.items():
        own.append(Action(name, (key,), name, verbs[name].summary, "Party", ("play",), name, verbs[name]))
    taken = {action.id for action in own}

    def useless(action: Action) -> bool:
        needs_fight = action.verb and action.verb.unavailable(battle) == unless_fighting(battle)
        return bool(needs_fight or action.retakes or action.id in _NOT_HERE)

    def fitted(action: Action) -> Action:
        if useless(action):
            return replace(action, contexts=())
        summary = action.verb and action.verb.between_battles
        return replace(action, summary=summary) if summary else action

    return [*own, *(fitted(action) for action in actions if action.id not in taken)]
