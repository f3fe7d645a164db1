"""What the segment game's commands would do, with their exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from encounters.commands.verb import Trial
from encounters.dice.distribution import distribution
from encounters.dice.notation import Notation, parse_dice
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.display.progress import next_text, reaction_odds_text
from encounters.games.segments.events import Attacked, Challenged, Damaged, FormTaken, Healed, Maneuvered, Swayed
from encounters.games.segments.fighter import SegmentAbility
from encounters.games.segments.odds.exact import TrialDice, attack_odds, challenge_odds
from encounters.games.segments.rules.challenges import DISTRACTED
from encounters.games.segments.rules.reactions import stance_for, sway_by
from encounters.games.segments.words import ability_terms, pools_text
from encounters.model.errors import listed
from encounters.model.events import Ended, Event, Marked
from encounters.rules.abilities import Usable
from encounters.rules.play import Who, only
from encounters.view_models.formatting import MOST_PARTS, OUTCOME_NAMES, condition_text, parts_text, percent

SegmentTrial = Trial[SegmentBattle]


def _events(trial: SegmentTrial) -> list[Event]:
    return trial.play(TrialDice(trial.draw)).events


def _cost(events: Sequence[Event], battle: SegmentBattle) -> str:
    """Who would be distracted, which lasts and so is said first."""
    marked = [event for event in events if isinstance(event, Marked) and event.condition == DISTRACTED]
    names = listed((battle.combatants[event.who].name for event in marked), "and", 3)
    return f"Makes {names} {condition_text(DISTRACTED)}. " if marked else ""


def of_attacks(trial: SegmentTrial, *_: object) -> str:
    return _with_odds(trial, {0: Fraction(1)})


def _with_odds(trial: SegmentTrial, extra: Mapping[int, Fraction]) -> str:
    battle, events = trial.battle, _events(trial)
    attacks = [event for event in events if isinstance(event, Attacked)]
    parts = []
    for attack in attacks[:MOST_PARTS]:
        attacker, target = battle.combatants[attack.who], battle.combatants[attack.target]
        hurt, felled = map(percent, attack_odds(battle, attack, extra))
        fall = "wound again" if target.wounds else "end its Form" if target.later_forms else "down"
        own = " (same side!)" if attacker.side == target.side else ""
        odds = f": {hurt} to hurt, {felled} to {fall}" if len(attacks) == 1 else f" {hurt}/{felled}"
        parts.append(f"{attacker.name} → {target.name}{own}{odds}")
    lead = "hurt/down: " if len(attacks) > 1 else ""
    again = dict.fromkeys(battle.combatants[a.who].name for a in attacks if battle.has_attacked(a.who))
    reminder = f"{listed(again, 'and')} has attacked already. " if again else ""
    return reminder + _cost(events, battle) + lead + parts_text(parts, len(attacks))


def of_contest(trial: SegmentTrial, *_: object) -> str:
    battle, events = trial.battle, _events(trial)
    contest = next(event for event in events if isinstance(event, Maneuvered | Challenged))
    best = "get away" if battle.segment == "distant" else "back"
    words = (best, "repeat", "on") if isinstance(contest, Maneuvered) else ("success", "draw", "failure")
    odds = ", ".join(f"{word} {percent(p)}" for word, p in zip(words, challenge_odds(battle, contest), strict=True))
    return f"{_cost(events, battle)}{battle.combatants[contest.who].name} rolls: {odds}"


def of_pools(trial: SegmentTrial, *_: object) -> str:
    """Each target as the amount alone leaves it, whatever dice come after."""
    battle, parts = trial.battle, []
    for event in _events(trial):
        if isinstance(event, Damaged | Healed):
            changed = event.apply(battle).combatants[event.who]
            parts.append(f"{changed.name} → {pools_text(changed)}")
        elif isinstance(event, FormTaken):
            parts.append(f"{battle.combatants[event.who].name} → Form {event.form}")
        elif isinstance(event, Ended) and event.outcome == "victory":
            parts.insert(0, OUTCOME_NAMES[event.outcome])
    return parts_text(parts)


def _of_amount(what: str, trial: SegmentTrial, who: Who, amount: Notation) -> str:
    if not amount.has_dice:
        return of_pools(trial)
    return f"{amount.text} {what} to {listed((trial.battle.combatants[i].name for i in who.ids), 'and')}"


of_damage = partial(_of_amount, "damage")
of_healing = partial(_of_amount, "healing")


def of_reaction(trial: SegmentTrial) -> str:
    return reaction_odds_text(trial.battle)


def of_sway(trial: SegmentTrial, who: int, rating: str, most: int | None) -> str:
    battle, events = trial.battle, _events(trial)
    roll = next(event.roll for event in events if isinstance(event, Swayed))
    faces = range(1, battle.opening.rules.die + 1)
    shifts = (sway_by(roll.total() - roll.face + face, rating, most) for face in faces)
    stances = Counter(stance_for((battle.reaction or 0) + shift, "distant") for shift in shifts)
    odds = ", ".join(
        f"{stance} {percent(Fraction(stances[stance], len(faces)))}" for stance in ("flee", "wait", "attack")
    )
    way = "attacking" if rating == "interact" else "fleeing"
    return f"{_cost(events, battle)}{rating.capitalize()} pushes the foes toward {way}: {odds}"


def of_next(trial: SegmentTrial, stay: str | None) -> str:
    return "" if stay else next_text(trial.battle)


def of_use(trial: SegmentTrial, who: int, usable: Usable, named: Who | None) -> str:
    ability, battle = usable.ability, trial.battle
    lead = f"{ability.name} ({', '.join(ability_terms(ability)) or 'only recorded'})"
    extra = distribution(parse_dice(ability.damage or "0"))
    if isinstance(ability, SegmentAbility) and ability.attack and extra:
        return f"{_with_odds(trial, extra)} · {lead}"
    targets = listed((battle.combatants[i].name for i in (named or only(who)).ids), "and")
    return f"{_cost(_events(trial), battle)}{lead} on {targets}"
