"""The one table of commands. The parser, completion, keys, footer, help and reference all read it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from encounters.language import arguments as a
from encounters.language import goods
from encounters.language.fields import ARRIVAL, FIELD, VALUE
from encounters.language.reader import Argument
from encounters.library import values
from encounters.model import limits
from encounters.model.terms import BATTLE_SEGMENTS, OUTCOMES, RATINGS, STANCES
from encounters.rules import (
    attacks,
    challenges,
    damage,
    endings,
    items,
    maneuvers,
    overrides,
    reactions,
    rounds,
    segments,
    table,
    xp,
)
from encounters.rules.step import Rule


@dataclass(frozen=True)
class Verb:
    """A command. Those with no rule work on the history, and the session plays them.

    Where the same words can do different things, `meaning` says which, so that an amendment cannot change it.
    """

    name: str
    group: str
    key: str
    rule: Rule | None
    arguments: tuple[Argument, ...]
    summary: str
    aftermath: bool
    meaning: Callable[..., str] | None

    @property
    def usage(self) -> str:
        return " ".join((self.name, *(argument.usage for argument in self.arguments)))


VERBS: dict[str, Verb] = {}


def _verb(
    group: str,
    name: str,
    key: str,
    rule: Rule | None,
    summary: str,
    *arguments: Argument,
    after: bool = False,
    meaning: Callable[..., str] | None = None,
) -> None:
    VERBS[name] = Verb(
        name, group, key, rule, arguments, summary, after or group in ("Bookkeeping", "History"), meaning
    )


flow, reaction, rolls, harm, books, history = (
    partial(_verb, group) for group in ("Flow", "Reaction", "Rolls", "Damage", "Bookkeeping", "History")
)
_STAY, _ALL = a.optional(a.choice("word", "stay")), a.optional(a.choice("word", "all"))
_SEGMENT = a.choice("segment", *BATTLE_SEGMENTS, usage="SEGMENT")
_OUTCOME = a.choice("outcome", *OUTCOMES, usage="OUTCOME")
_WAY = a.choice("rating", "interact", "leadership")
_RATING = a.choice("rating", *RATINGS, usage="RATING")
_HERO, _ONE = a.one("HERO", "hero"), a.one("ONE")
_MOST = a.optional(a.number("N", "the most to sway", values.unsigned))
_TIME = a.number("N", "the rating of the time taken", values.unsigned)
_DIFFICULTY = a.number("N", "the difficulty", values.rating)
_XP = a.number("N", "XP", partial(values.whole, -limits.NUMBER, limits.NUMBER))
_STEP = a.number("STEP", "the step", partial(values.whole, 1, limits.NUMBER))

flow(
    "next",
    "space",
    segments.advance,
    "Do what the rules call for now",
    _STAY,
    after=True,
    meaning=segments.meaning_of_next,
)
flow("goto", "g", rounds.visit, "Jump to a segment", _SEGMENT)
flow("extend", "x", rounds.extend, "Fight on into another round; 1 agility comes back")
flow("finish", "f", segments.finish, "Down every foe in sight")
flow(
    "rest",
    "w",
    rounds.rest,
    "Wait out a quiet round; all agility comes back",
    _ALL,
    after=True,
    meaning=rounds.meaning_of_rest,
)
flow("leave", "l", endings.leave, "Quit the fight", a.WHO)
flow("end", "X", endings.end, "Declare the outcome", _OUTCOME)
flow("reopen", "", rounds.reopen, "Resume an ended battle in a new round", after=True)

reaction("react", "", reactions.react, "Roll the foes' reaction afresh")
reaction("sway", "s", reactions.sway, "Shift the reaction: interact up, leadership down", _HERO, _WAY, _MOST)
reaction("stance", "T", reactions.set_stance, "Decide what the foes do", a.choice("stance", *STANCES))

rolls("attack", "a", attacks.attack, "Roll attacks and deal their damage", a.WHO, a.optional(_ONE))
rolls("maneuver", "m", maneuvers.maneuver, "Try for the previous segment, or the exit", a.WHO)
rolls("prepare", "p", challenges.prepare, "Take time, adding N to the next roll", a.WHO, _TIME, after=True)
rolls("challenge", "y", challenges.challenge, "Test a rating against N", _ONE, _RATING, _DIFFICULTY, after=True)
rolls("steal", "S", items.steal, "A thief casts on a foe's item table", _HERO, a.one("FOE", "foe"))
rolls("roll", "r", challenges.roll_dice, "Roll any dice", a.DICE, a.LABEL, after=True)

harm("hit", "d", damage.hit, "Deal damage; armor does not count", a.WHO, a.AMOUNT, after=True)
harm("heal", "h", damage.heal, "Heal wounds, then endurance, then agility", a.WHO, a.AMOUNT, after=True)
harm("down", "D", damage.down, "Deal just enough for a mortal wound", a.WHO)

books("add", "n", table.add, "Bring in new combatants, from the bestiary or made up", ARRIVAL)
books("remove", "delete", table.remove, "Strike from the roster, with no rewards", a.WHO)
books("set", "e", overrides.set_field, "Edit any field", a.WHO, FIELD, VALUE)
books("mark", "c", table.mark, "Give a condition, such as prone or blinded", a.WHO, a.CONDITION, a.TERMS)
books("unmark", "C", table.unmark, "Clear a condition", a.WHO, a.CONDITION_BORNE)
books("hide", "V", table.hide, "Take foes out of the players' sight", a.WHO)
books("show", "v", table.show, "Reveal hidden foes", a.several(lambda c: c.hidden))
books("surrender", "", table.surrender, "Foes give up, and count as downed", a.WHO)
books("revive", "", table.revive, "Make anyone active again, with no wounds", a.WHO)
books("note", "N", table.note, "Write a note, for the GM's eyes only", a.text("TEXT", "a note"))
books("give", "G", items.give, "The party gains an item, money N or supplies N", goods.GOODS)
books("lose", "L", items.lose, "The party loses money, supplies or an item", goods.LOSS, meaning=items.meaning_of_lose)
books("buy", "$", items.buy, "Pay money for an item or supplies", goods.PURCHASE)
books("sell", "%", items.sell, "Part with an item for money", goods.SALE)
books("xp", "P", xp.change_xp, "Grant XP or, with -N, spend it", a.WHO, _XP)

history("undo", "u", None, "Take back the last step")
history("redo", "U", None, "Bring back what was undone")
history("amend", "", None, "Replace or drop an earlier step", _STEP, a.text("COMMAND|drop", "a command", str))
history("adopt", "", None, "Let this branch count in place of its original")
