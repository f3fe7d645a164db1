"""The segment game's commands and shortcuts."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.commands.arguments import AMOUNT, ONE, USABLE, WHO, choice, number, one, optional
from encounters.commands.verb import Shortcut, actors_and_target, attackers_and_target, takes, verb
from encounters.files import values
from encounters.games.segments import previews
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.display.progress import question_before_next
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules import attacks, challenges, damage, reactions, rewards, rounds
from encounters.games.segments.terms import BATTLE_SEGMENTS, RATINGS, STANCES
from encounters.rules.abilities import Usable, use
from encounters.rules.amounts import heal
from encounters.rules.play import Who

_STAY = optional(choice("word", "stay"))
_LENGTH = optional(choice("length", "all", "night"))
_SEGMENT = choice("segment", *BATTLE_SEGMENTS, usage="SEGMENT")
_WAY = replace(choice("rating", "interact", "leadership"), hint="interact: toward attack; leadership: toward flight")
_RATING = choice("rating", *RATINGS, usage="RATING")
_HERO, _FOE = one("HERO", "hero"), one("FOE", "foe")
_MOST = optional(number("N", "the most to sway", values.unsigned))
_TIME = number("N", "the rating of the time taken", values.unsigned)
_DIFFICULTY = number("N", "the difficulty", values.rating)


def _thief_and_victim(battle: SegmentBattle, picks: Sequence[str], cursor: Fighter) -> list[str]:
    """Unless one is picked or under the cursor, the first thief steals."""
    thieves = [hero for hero in battle.fighting("hero") if hero.stats.thief]
    if len(picks) < 2 and thieves and cursor not in thieves:
        return [thieves[0].label, *(picks or [cursor.label])]
    return actors_and_target(battle, picks, cursor)


def _attack_caution(battle: SegmentBattle, who: Who, target: int | None) -> str:
    return "" if target is None else attacks.friendly_fire(battle, who.ids, [target])


def _use_caution(battle: SegmentBattle, who: int, usable: Usable, targets: Who | None) -> str:
    return attacks.friendly_fire(battle, [who], targets.ids) if targets and usable.ability.hostile else ""


VERBS = (
    verb(
        "Flow",
        "next",
        "space",
        "Do what the rules call for now",
        rounds.advance,
        takes(_STAY),
        preview=previews.of_next,
        meaning=rounds.meaning_of_next,
        between_battles="Rest a round, if anyone needs it",
        in_aftermath=True,
        at_once=True,
        question=question_before_next,
    ),
    verb("Flow", "goto", "g", "Jump to a segment", rounds.visit, takes(_SEGMENT)),
    verb("Flow", "extend", "x", "Fight on into another round; 1 agility comes back", rounds.extend, takes()),
    verb("Flow", "finish", "f", "Down every foe in sight", rounds.finish, takes()),
    verb(
        "Flow",
        "rest",
        "w",
        "Wait out a quiet round for all agility; after the battle, a night for everything",
        rounds.rest,
        takes(_LENGTH),
        meaning=rounds.meaning_of_rest,
        between_battles="Rest a round, all the rounds that wounds need, or a night for everything",
        in_aftermath=True,
    ),
    verb(
        "Reaction",
        "react",
        "",
        "Roll the foes' reaction afresh",
        reactions.react,
        takes(),
        preview=previews.of_reaction,
        unavailable=reactions.unless_at_distant,
    ),
    verb(
        "Reaction",
        "sway",
        "s",
        "Push the foes toward attacking, with interact, or toward fleeing, with leadership",
        reactions.sway,
        takes(_HERO, _WAY, _MOST),
        preview=previews.of_sway,
        unavailable=reactions.unless_swayable,
    ),
    verb("Reaction", "stance", "T", "Decide what the foes do", reactions.set_stance, takes(choice("stance", *STANCES))),
    verb(
        "Rolls",
        "attack",
        "a",
        "Roll attacks and deal their damage",
        attacks.attack,
        takes(WHO, optional(ONE)),
        preview=previews.of_attacks,
        unavailable=attacks.unless_attack_segment,
        targets=attackers_and_target,
        caution=_attack_caution,
        pick_hint="attacker, target",
        group_hint="attack in rotation",
    ),
    verb(
        "Rolls",
        "use",
        "I",
        "Use an ability or an item",
        use,
        takes(ONE, USABLE, optional(WHO)),
        preview=previews.of_use,
        caution=_use_caution,
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "maneuver",
        "m",
        "Try for the previous segment, or the exit",
        challenges.maneuver,
        takes(WHO),
        preview=previews.of_contest,
    ),
    verb(
        "Rolls",
        "prepare",
        "p",
        "Take time, adding N to the next roll",
        challenges.prepare,
        takes(WHO, _TIME),
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "challenge",
        "y",
        "Test a rating against N",
        challenges.challenge,
        takes(ONE, _RATING, _DIFFICULTY),
        preview=previews.of_contest,
        in_aftermath=True,
    ),
    verb(
        "Rolls",
        "steal",
        "S",
        "A thief rolls on a foe's item table",
        rewards.steal,
        takes(_HERO, _FOE),
        targets=_thief_and_victim,
    ),
    verb(
        "Damage",
        "hit",
        "d",
        "Deal damage; armor does not count",
        damage.hit,
        takes(WHO, AMOUNT),
        preview=previews.of_damage,
        in_aftermath=True,
        label="damage",
        other_names=("damage",),
    ),
    verb(
        "Damage",
        "heal",
        "h",
        "Heal wounds, then endurance, then agility",
        heal,
        takes(WHO, AMOUNT),
        preview=previews.of_healing,
        in_aftermath=True,
    ),
    verb(
        "Damage", "down", "D", "Deal just enough for a mortal wound", damage.down, takes(WHO), preview=previews.of_pools
    ),
    verb(
        "Damage",
        "revive",
        "",
        "Make anyone active again, with no wounds",
        damage.revive,
        takes(WHO),
        in_aftermath=True,
    ),
)
SHORTCUTS = (
    Shortcut(
        "take_time",
        "Rolls",
        "!",
        "said late",
        "List what could be said late; then a digit takes time over a health challenge",
    ),
    Shortcut("stay", "Flow", "b", "stay", "After a maneuver over 0, repeat this segment", "next stay", at_once=True),
    Shortcut("rest_night", "Flow", "Q", "rest night", "Sleep: all pools and uses come back", "rest night"),
    Shortcut("attack_foes", "Rolls", "A", "foes attack", "Every foe who can, and has not, attacks", "attack foes"),
    Shortcut(
        "attack_heroes", "Rolls", "Z", "heroes attack", "Every hero who can, and has not, attacks", "attack heroes"
    ),
)
