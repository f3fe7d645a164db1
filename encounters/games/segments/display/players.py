"""What players may know of the round, and of those in sight."""

from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.display.combatants import figures, gauges
from encounters.games.segments.display.progress import phases
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.words import STANCE_DEEDS
from encounters.view_models.combatants import PublicRow, status_tone
from encounters.view_models.formatting import Tag, condition_text
from encounters.view_models.progress import PublicTracker


def public_tracker(battle: SegmentBattle) -> PublicTracker:
    stance = battle.stance if battle.any_fighting("foe") else None
    situation = f"the foes {STANCE_DEEDS[stance]}" if stance and not battle.outcome else ""
    facts = ("segment", battle.segment), ("stance", stance)
    return PublicTracker(f"Round {battle.round}", phases(battle.segment), situation, facts)


def _looks(c: Fighter) -> Tag:
    if c.status != "active":
        return c.status, status_tone(c)
    if c.wounds or c.endurance < c.stats.endurance:
        return "hurt", "bad"
    return ("winded", "warn") if c.agility < c.stats.agility else ("fresh", "good")


def public_row(c: Fighter, their_own: bool) -> PublicRow:
    word, tone = _looks(c)
    if not their_own:
        return PublicRow(c.name, c.side, c.status, word, tone, tuple(condition.name for condition in c.conditions))
    facts = {
        "agility": c.agility,
        "max_agility": c.stats.agility,
        "endurance": c.endurance,
        "max_endurance": c.stats.endurance,
        "wounds": c.wounds,
        "xp": c.xp,
    }
    conditions = tuple(map(condition_text, c.conditions))
    return PublicRow(c.name, c.side, c.status, word, tone, conditions, gauges(c), figures(c), tuple(facts.items()))
