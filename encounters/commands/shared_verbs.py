"""The commands that every game has."""

from functools import partial

from encounters.commands.add_argument import ARRIVAL
from encounters.commands.arguments import (
    CONDITION,
    CONDITION_BORNE,
    DICE,
    FIELD,
    LABEL,
    ONE,
    RESERVE,
    RESERVE_NAME,
    TERMS,
    VALUE,
    WHO,
    choice,
    number,
    optional,
    several,
    text,
)
from encounters.commands.goods_arguments import GOODS, HANDOVER, LOSS, PURCHASE, SALE
from encounters.commands.line_reader import Argument, LineReader
from encounters.commands.verb import picked_or_hidden, takes, verb
from encounters.files import values
from encounters.model import limits
from encounters.model.errors import Refused
from encounters.model.terms import OUTCOMES
from encounters.rules import abilities, amounts, conditions, endings, holdings, overrides, roster
from encounters.rules.carry_over import PartyChanges, catch_up


def _party_changes(reader: LineReader) -> PartyChanges:
    if changes := reader.scene.party_changes(reader.battle):
        return changes
    raise Refused("this battle has the party as it stands; there is nothing to take in")


_PARTY_CHANGES = Argument("", _party_changes, optional=True, greedy=True)
_OUTCOME = choice("outcome", *OUTCOMES, usage="OUTCOME")
_signed = partial(values.whole, -limits.NUMBER, limits.NUMBER)
_XP = number("N", "XP", _signed)
_SPENT = optional(number("N", "the amount", _signed))
_HIDDEN = several(lambda c: c.hidden)
_MONEY = choice("word", "money")
_NOTE = text("TEXT", "a note")

SHARED_VERBS = (
    verb("Flow", "leave", "l", "Quit the fight", endings.leave, takes(WHO)),
    verb("Flow", "end", "X", "Declare the outcome", endings.end, takes(_OUTCOME)),
    verb("Flow", "reopen", "", "Resume an ended battle in a new round", endings.reopen, takes(), in_aftermath=True),
    verb(
        "Flow",
        "update",
        "",
        "Take in how the party changed while this battle was paused",
        catch_up,
        takes(_PARTY_CHANGES),
    ),
    verb("Rolls", "roll", "r", "Roll any dice", amounts.roll_dice, takes(DICE, LABEL), in_aftermath=True),
    verb(
        "Bookkeeping", "add", "n", "Bring in new combatants, from the bestiary or made up", roster.add, takes(ARRIVAL)
    ),
    verb("Bookkeeping", "remove", "delete", "Strike from the roster, with no rewards", roster.remove, takes(WHO)),
    verb("Bookkeeping", "set", "e", "Edit any field", overrides.set_field, takes(WHO, FIELD, VALUE), label="edit"),
    verb(
        "Bookkeeping",
        "mark",
        "c",
        "Give a condition, such as prone or blinded",
        conditions.mark,
        takes(WHO, CONDITION, TERMS),
        label="condition",
    ),
    verb("Bookkeeping", "unmark", "C", "Clear a condition", conditions.unmark, takes(WHO, CONDITION_BORNE)),
    verb("Bookkeeping", "hide", "V", "Take foes out of the players' sight", roster.hide, takes(WHO)),
    verb(
        "Bookkeeping",
        "show",
        "v",
        "Reveal hidden foes",
        roster.show,
        takes(_HIDDEN),
        label="reveal",
        targets=picked_or_hidden,
    ),
    verb("Bookkeeping", "unmask", "M", "Let the players know the name behind an alias", roster.unmask, takes(WHO)),
    verb(
        "Bookkeeping",
        "spend",
        "-",
        "Spend of a counter or of an ability's uses; -N gives back",
        abilities.spend,
        takes(ONE, RESERVE, _SPENT),
    ),
    verb(
        "Bookkeeping",
        "refresh",
        "+",
        "Fill a counter or an ability's uses, or all of them",
        abilities.refresh,
        takes(WHO, RESERVE_NAME),
    ),
    verb("Bookkeeping", "surrender", "", "Foes give up, and count as downed", roster.surrender, takes(WHO)),
    verb(
        "Bookkeeping",
        "note",
        "N",
        "Write a note, for the GM's eyes only",
        roster.note,
        takes(_NOTE),
        other_names=("notes",),
    ),
    verb("Bookkeeping", "give", "G", "The party gains an item, money or supplies", holdings.give, takes(GOODS)),
    verb(
        "Bookkeeping",
        "lose",
        "L",
        "The party loses money, supplies or an item",
        holdings.lose,
        takes(LOSS),
        meaning=holdings.meaning_of_lose,
    ),
    verb("Bookkeeping", "buy", "$", "Pay money for an item or supplies", holdings.buy, takes(PURCHASE)),
    verb("Bookkeeping", "sell", "%", "Part with an item for money", holdings.sell, takes(SALE)),
    verb("Bookkeeping", "hand", "", "Pass an item or money to a hero, or back", holdings.hand, takes(HANDOVER)),
    verb("Bookkeeping", "split", "", "Share the party's money among the living", holdings.split, takes(_MONEY)),
    verb("Bookkeeping", "xp", "P", "Grant XP or, with -N, spend it", holdings.change_xp, takes(WHO, _XP)),
)
