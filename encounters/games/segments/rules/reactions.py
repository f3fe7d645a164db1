"""The foes' reaction, swaying it, and the stance that follows."""

from encounters.games.segments.battle import SegmentBattle, SegmentPlay
from encounters.games.segments.events import Reacted, StanceSet, StanceTaken, SwayDiscarded, Swayed, VisitUsed
from encounters.games.segments.rules.challenges import ability_roll, begin_action, plain_roll
from encounters.games.segments.terms import Segment, Stance
from encounters.model.errors import Refused
from encounters.rules.objections import unless_active, unless_hero


def stance_for(result: int, segment: Segment) -> Stance:
    if result == 0:
        return "steal" if segment == "close" else "wait"
    return "attack" if result > 0 else "flee"


def holding_back(battle: SegmentBattle) -> bool:
    """Whether the foes will not fight in this visit unless the heroes start it."""
    return not battle.used and battle.stance in ("wait", "steal", "flee")


def face_to_face(battle: SegmentBattle) -> bool:
    """Whether each side has someone active and in sight."""
    return battle.any_fighting("hero") and battle.any_fighting("foe")


def reaction_sums(battle: SegmentBattle) -> tuple[tuple[str, int], tuple[str, int]]:
    """The two sums of the reaction, in the order in which they are challenged."""
    bravery = "bravery", sum(foe.stats.bravery for foe in battle.fighting("foe"))
    danger = "danger", sum(hero.stats.danger for hero in battle.fighting("hero"))
    return (danger, bravery) if battle.opening.rules.reaction == "as_printed" else (bravery, danger)


def unless_at_distant(battle: SegmentBattle) -> str | None:
    if battle.segment == "distant":
        return None
    return "the reaction is rolled and swayed in the distant segment; goto distant, or set the stance"


def unless_swayable(battle: SegmentBattle) -> str | None:
    if battle.reaction is None:
        return unless_at_distant(battle) or "there is no reaction roll to sway; react first"
    if battle.sway is not None:
        return "this reaction has been swayed already; undo that, or react again"
    return unless_at_distant(battle)


def react(play: SegmentPlay) -> None:
    if not face_to_face(play.battle):
        raise Refused("a reaction needs an active hero and a foe in sight; add or show one")
    first, second = reaction_sums(play.battle)
    roll, against = plain_roll(play, *first), plain_roll(play, *second)
    result = roll.total() - against.total()
    play.record(Reacted(roll, against, result, stance_for(result, "distant")))


def sway_by(total: int, rating: str, most: int | None) -> int:
    """How far an ability roll moves the reaction: up is toward attacking."""
    size = max(0, total if most is None else min(total, most))
    return size if rating == "interact" else -size


def sway(play: SegmentPlay, who: int, rating: str, most: int | None) -> None:
    reaction = play.battle.reaction
    assert reaction is not None
    play.one(who, lambda c: unless_hero(c) or unless_active(c))
    hero = begin_action(play, who)
    roll = ability_roll(play, hero, rating, "sway", hero)
    shift = sway_by(roll.total(), rating, most)
    play.record(Swayed(who, roll, shift, reaction + shift, stance_for(reaction + shift, "distant")))


def set_stance(play: SegmentPlay, stance: Stance) -> None:
    play.record(StanceSet(stance))


def read_stance(play: SegmentPlay) -> None:
    """As the distant or the close segment begins, the reaction roll decides the stance again."""
    if play.battle.segment == "close" and play.battle.sway is not None:
        play.record(SwayDiscarded())
    battle = play.battle
    if battle.reaction is not None and battle.segment in ("distant", "close"):
        stance = stance_for(battle.reaction + (battle.sway or 0), battle.segment)
        if stance != battle.stance:
            play.record(StanceTaken(stance, "reaction"))


def use_visit(play: SegmentPlay) -> None:
    """The heroes start the fighting, which also stops a flight."""
    if not play.battle.used:
        play.record(VisitUsed())
    if play.battle.stance == "flee":
        play.record(StanceTaken("attack", "provoked"))
