"""What a command would do, said before it is played and without casting a die."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from encounters.dice.source import Cup, NeedDie
from encounters.games.segments.display.tracker import next_text, reaction_odds_text
from encounters.language.parser import Command
from encounters.model import events as e
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.text import counted
from encounters.odds.exact import Fumbles, attack_odds, challenge_odds
from encounters.rules.play import Play
from encounters.session.format import Amend
from encounters.session.session import Session
from encounters.views.narration import narrate
from encounters.views.words import OUTCOME_NAMES, condition_text, percent, pools_text

_MOST_PARTS = 12
_LONGEST_TRIAL = 60


class _Unknown(Cup):
    """Gives the dice that were typed, and stops at the first that was not."""

    def __init__(self, typed: Sequence[str], draw: int) -> None:
        super().__init__(Random(0), "table", draw)
        self.load(typed[: typed.index("_")] if "_" in typed else typed)


def _joined(parts: Sequence[str]) -> str:
    more = f" · and {len(parts) - _MOST_PARTS} more" if len(parts) > _MOST_PARTS else ""
    return " · ".join(parts[:_MOST_PARTS]) + more


def _trial(command: Command, battle: Battle, draw: int = 0) -> list[e.Event]:
    return command.play(Play(battle, Fumbles(draw))).events


def _cost(events: Sequence[e.Event], battle: Battle) -> str:
    """Who would be distracted, which lasts and so is said first."""
    marked = [event for event in events if isinstance(event, e.Marked)]
    names = listed((battle.combatants[event.who].name for event in marked), "and", 3)
    return f"Makes {names} {condition_text(marked[0].condition)}. " if marked else ""


def _attacks(command: Command, battle: Battle, draw: int) -> str:
    events = _trial(command, battle, draw)
    trials = [event for event in events if isinstance(event, e.Attacked)]
    parts = []
    for trial in trials[:_MOST_PARTS]:
        attacker, target = battle.combatants[trial.who], battle.combatants[trial.target]
        hurt, felled = map(percent, attack_odds(battle, trial))
        fall = "wound again" if target.wounds else "end its Form" if target.later_forms else "down"
        own = " (same side!)" if attacker.side == target.side else ""
        odds = f": {hurt} to hurt, {felled} to {fall}" if len(trials) == 1 else f" {hurt}/{felled}"
        parts.append(f"{attacker.name} → {target.name}{own}{odds}")
    lead = "hurt/down: " if len(trials) > 1 else ""
    return _cost(events, battle) + lead + _joined(parts + [""] * (len(trials) - len(parts)))


def _contest(command: Command, battle: Battle) -> str:
    events = _trial(command, battle)
    trial = next(event for event in events if isinstance(event, e.Maneuvered | e.Challenged))
    best = "get away" if battle.segment == "distant" else "back"
    words = (best, "repeat", "on") if isinstance(trial, e.Maneuvered) else ("success", "draw", "failure")
    odds = ", ".join(f"{word} {percent(p)}" for word, p in zip(words, challenge_odds(battle, trial), strict=True))
    return f"{_cost(events, battle)}{battle.combatants[trial.who].name} rolls: {odds}"


def _pools(command: Command, battle: Battle) -> str:
    """Each target as the amount alone leaves it, whatever dice come after."""
    parts = []
    for event in _trial(command, battle):
        if isinstance(event, e.Damaged | e.Healed):
            changed: Combatant = event.apply(battle).combatants[event.who]
            parts.append(f"{changed.name} → {pools_text(changed)}")
        elif isinstance(event, e.FormTaken):
            parts.append(f"{battle.combatants[event.who].name} → Form {event.form}")
        elif isinstance(event, e.Ended) and event.outcome == "victory":
            parts.insert(0, OUTCOME_NAMES[event.outcome])
    return _joined(parts)


def _of_history(command: Command, session: Session) -> str:
    """Who would stand differently. An amendment far back takes too long to try at every key."""
    history = session.history
    if command.verb.name != "amend":
        return command.verb.summary
    later = max(0, len(history.steps) - command.values[0])
    old = history.steps[command.values[0] - 1 : command.values[0]]
    lead = f"Takes out {old[0].command[:40] if old else 'nothing'}; {counted(later, 'later step')} to play again"
    with suppress(NeedDie):
        if later <= _LONGEST_TRIAL and isinstance(line := session.plan(command, _Unknown((), session.draw)), Amend):
            then = history.state_with(line.keep, line.steps)
            now = {c.id: pools_text(c) for c in history.battle.roster}
            return _joined(
                [
                    lead,
                    *(f"{c.name} → {pools_text(c)}" for c in then.roster if pools_text(c) != now.get(c.id)),
                ]
            )
    return lead


def preview(command: Command, session: Session) -> str:
    """Raises the refusal that the command would meet before its first unknown die."""
    if not command.verb.rule:
        return _of_history(command, session)
    battle = session.battle
    name, play, complete = command.verb.name, Play(battle, _Unknown(command.typed, session.draw)), False
    with suppress(NeedDie):
        command.play(play)
        complete = True
    if not command.typed:
        if name in ("hit", "heal") and command.values[1].has_dice:
            targets = listed((battle.combatants[i].name for i in command.values[0].ids), "and")
            return f"{command.values[1].text} {'damage' if name == 'hit' else 'healing'} to {targets}"
        if name in ("hit", "heal", "down"):
            return _pools(command, battle)
        if name == "attack":
            return _attacks(command, battle, session.draw)
        if name in ("maneuver", "challenge"):
            return _contest(command, battle)
        if name == "react":
            return reaction_odds_text(battle)
        if name == "next" and not command.values[0]:
            return next_text(battle)
    if not play.events:
        return command.verb.summary
    ending = [OUTCOME_NAMES[event.outcome] for event in play.events if isinstance(event, e.Ended)]
    told = narrate([event for event in play.events if not isinstance(event, e.Ended)], play.battle)
    return _joined([*ending, *(line.text for line in told), *(() if complete else ("then dice",))])
