"""What players may know of the round, and of those in sight."""

from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.display.combatants import figures, gauges, vitals_json
from encounters.games.fifth_edition.words import death_saves_text, runs_of, standing_text
from encounters.view_models.combatants import PublicRow, status_tone
from encounters.view_models.formatting import Tag, condition_text
from encounters.view_models.progress import Phase, PublicTracker


def public_tracker(battle: FifthBattle) -> PublicTracker:
    """Turns are done or to come by their place alone, which a hidden foe's turn cannot change."""
    order = [c for c in battle.order if not c.hidden]
    now = next((c for c in order if c.id == battle.turn), None)
    at = order.index(now) if now else 0
    done = runs_of(c.name for c in order[:at] if c.takes_turns)
    later = runs_of(c.name for c in order[at:] if c.takes_turns and c is not now)
    phases = [Phase(run, "done") for run in done]
    if now:
        phases.append(Phase(now.name, "now"))
    phases += [Phase(run, "later") for run in later]
    facts = ("turn", now.name if now else None), ("order", tuple([c.name for c in order]))
    shown = () if battle.over else tuple(phases)
    return PublicTracker(f"Round {battle.round}", shown, f"{now.name}'s turn" if now else "", facts)


def _looks(c: Creature) -> Tag:
    if c.status != "active":
        return standing_text(c.vitals), status_tone(c)
    if 2 * c.hp <= c.stats.hp:
        return "bloodied", "bad"
    return ("hurt", "warn") if c.hp < c.stats.hp else ("unhurt", "good")


def public_row(c: Creature, their_own: bool) -> PublicRow:
    word, tone = _looks(c)
    if not their_own:
        return PublicRow(c.name, c.side, c.status, word, tone, tuple(condition.name for condition in c.conditions))
    facts = (*vitals_json(c).items(), ("xp", c.xp))
    conditions = tuple(map(condition_text, c.conditions))
    remarks = [death_saves_text(c.vitals)] if c.dying and (c.successes or c.failures) else []
    if c.temp and c.status != "dead":
        remarks.append(f"{c.temp} temp")
    return PublicRow(c.name, c.side, c.status, word, tone, conditions, gauges(c), figures(c), facts, tuple(remarks))
