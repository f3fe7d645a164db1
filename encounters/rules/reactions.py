"""The foes' reaction, swaying it, and the stance that follows."""

from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.model.events import Reacted, StanceSet, StanceTaken, SwayDiscarded, Swayed, VisitUsed
from encounters.model.terms import Segment, Stance
from encounters.rules.challenges import ability_roll, plain_roll, set_to_work
from encounters.rules.play import Play, unless_active, unless_hero


def stance_for(result: int, segment: Segment) -> Stance:
    if result == 0:
        return "steal" if segment == "close" else "wait"
    return "attack" if result > 0 else "flee"


def holding_back(battle: Battle) -> bool:
    """Whether the foes will not fight in this visit unless the heroes start it."""
    return not battle.used and battle.stance in ("wait", "steal", "flee")


def face_to_face(battle: Battle) -> bool:
    """Whether each side has someone active and in sight."""
    return bool(battle.fighting("hero") and battle.fighting("foe"))


def reaction_sums(battle: Battle) -> tuple[tuple[str, int], tuple[str, int]]:
    """The two sums of the reaction, in the order in which they are challenged."""
    bravery = "bravery", sum(foe.stats.bravery for foe in battle.fighting("foe"))
    danger = "danger", sum(hero.stats.danger for hero in battle.fighting("hero"))
    return (danger, bravery) if battle.opening.rules.reaction == "as_printed" else (bravery, danger)


def _only_at_distant(play: Play, what: str) -> None:
    if play.battle.segment != "distant":
        raise Refused(f"{what} is for the distant reaction; goto distant, or set the stance")


def react(play: Play) -> None:
    _only_at_distant(play, "react")
    if not face_to_face(play.battle):
        raise Refused("a reaction needs an active hero and a foe in sight; add or show one")
    first, second = reaction_sums(play.battle)
    roll, against = plain_roll(play, *first), plain_roll(play, *second)
    result = roll.total - against.total
    play.record(Reacted(roll, against, result, stance_for(result, "distant")))


def sway(play: Play, who: int, rating: str, most: int | None) -> None:
    _only_at_distant(play, "sway")
    reaction = play.battle.reaction
    if reaction is None:
        raise Refused("there is no reaction roll to sway; react first")
    if play.battle.sway is not None:
        raise Refused("this reaction has been swayed already; undo that, or react again")
    play.one(who, lambda c: unless_hero(c) or unless_active(c))
    hero = set_to_work(play, who)
    roll = ability_roll(play, hero, rating, "sway", hero)
    size = max(0, roll.total if most is None else min(roll.total, most))
    shift = size if rating == "interact" else -size
    play.record(Swayed(who, roll, shift, reaction + shift, stance_for(reaction + shift, "distant")))


def set_stance(play: Play, stance: Stance) -> None:
    play.record(StanceSet(stance))


def read_stance(play: Play) -> None:
    """At the start of a visit to either reaction, the roll counts again."""
    if play.battle.segment == "close" and play.battle.sway is not None:
        play.record(SwayDiscarded())
    battle = play.battle
    if battle.reaction is not None and battle.segment in ("distant", "close"):
        stance = stance_for(battle.reaction + (battle.sway or 0), battle.segment)
        if stance != battle.stance:
            play.record(StanceTaken(stance, "reaction"))


def use_visit(play: Play) -> None:
    """The heroes start the fighting, which also stops a flight."""
    if not play.battle.used:
        play.record(VisitUsed())
    if play.battle.stance == "flee":
        play.record(StanceTaken("attack", "provoked"))
