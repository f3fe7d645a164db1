"""The segment game's terms and arithmetic, as words."""

from encounters.dice.notation import face_text
from encounters.games.segments.battle import Share
from encounters.games.segments.events import Roll
from encounters.games.segments.fighter import Fighter, SegmentAbility
from encounters.games.segments.terms import Segment, Stance
from encounters.model.abilities import Ability
from encounters.model.text import counted
from encounters.view_models.formatting import NarrationLine, effects, signed

ATTACK_VERBS: dict[Segment, str] = {"magic": "casts at", "missiles": "shoots", "brawl": "strikes"}
STANCE_DEEDS: dict[Stance, str] = {
    "flee": "try to flee",
    "wait": "hesitate",
    "steal": "try to steal",
    "attack": "attack",
}


def roll_sum(roll: Roll) -> str:
    """`4-2+3+[5]`: the rating, modifiers, preparation and the face."""
    modifier = f"{roll.modifier:+}" if roll.modifier else ""
    prepared = f"{roll.prepared:+}" if roll.prepared else ""
    return f"{roll.base}{modifier}{prepared}+{face_text(roll.face, roll.typed)}"


def roll_text(roll: Roll) -> str:
    return f"{roll.rating} {roll_sum(roll)}"


def with_challenge(
    line: NarrationLine, roll: Roll, against: Roll, result: int, lead: str = "", tail: str = ""
) -> NarrationLine:
    """A line with the arithmetic of a challenge behind it."""
    ours, theirs, end = roll_sum(roll), roll_sum(against), f" = {signed(result)}{tail}"
    working = f"{lead}{roll.rating} {ours} vs {against.rating} {theirs}{end}"
    return NarrationLine(line.text, line.tone, working, line.turning, f"{lead}{ours} vs {theirs}{end}")


def wounds_text(wounds: int) -> str:
    return counted(wounds, "mortal wound")


def pools_text(combatant: Fighter) -> str:
    pools = f"{combatant.agility}/{combatant.stats.agility} {combatant.endurance}/{combatant.stats.endurance}"
    wounds = f", {counted(combatant.wounds, 'wound')}" if combatant.wounds else ""
    return pools + wounds + (f", {combatant.status}" if combatant.status != "active" else "")


def share_text(share: Share) -> str:
    """`2 elite × 4 (3, +1 for tier)`, with the limit if one applied."""
    steps = [f"{share.base} for {share.forms} Forms" if share.forms > 1 else str(share.base)]
    if share.tiers:
        steps.append(f"{share.tiers:+} for tier")
    if share.each != share.base + share.tiers:
        steps.append(f"at {'least' if share.each > share.base + share.tiers else 'most'} {share.each}")
    how = f" ({', '.join(steps)})" if steps != [str(share.each)] else ""
    return f"{share.count} {share.rank} × {share.each}{how}"


def shares_text(shares: tuple[Share, ...]) -> str:
    return " + ".join(map(share_text, shares))


def ability_terms(ability: Ability) -> list[str]:
    if isinstance(ability, SegmentAbility) and ability.attack:
        return [f"{ability.attack} attack", *effects(ability)]
    return effects(ability)
