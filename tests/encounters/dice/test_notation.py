from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from encounters.dice.notation import parse_dice
from encounters.dice.source import Cup, Dice, NeedDie
from encounters.model.errors import Refused
from tests.support.battles import ford, state


def roll(text, faces=""):
    cup = Cup(Random(0), "table")
    cup.load(faces.split())
    result = parse_dice(text).roll(cup, "test")
    cup.finish()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", "17", 17),
        ("2D6 + 3", "1 6", 10),
        ("1d6+1d4", "6 4", 10),
        ("4d6kh3", "1 5 3 6", 14),
        ("2d20KL1", "4 19", 4),
        ("d%", "100", 100),
        ("3d6!", "6 6 1 2 3", 18),
        ("(1d4+1)*2", "3", 8),
        ("7/2", "", 3),
        ("-7/2", "", -4),
        ("10-2-3", "", 5),
        ("2+3*4", "", 14),
        ("+2", "", 2),
    ],
)
def test_notation(text, faces, total):
    assert roll(text, faces)[0] == total


def test_the_working_shows_typed_and_dropped_dice():
    assert roll("3d6kh2+1", "1 5 3")[1] == "~{1}~{5}{3}+1"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        *((text, "is not a number or dice") for text in ("", "d", "2d", "2d6x", "2 3", "1+", "(1", "1)", "()")),
        *((text, "1 to 1,000 dice") for text in ("0d6", "1001d6")),
        ("d0", "1 to 10,000 sides"),
        ("d1!", "2 or more if it explodes"),
        ("2d6kh3", "keep 1 to 2"),
        ("1/0", "divides by zero"),
    ],
)
def test_bad_notation_is_refused(text, says):
    with pytest.raises(Refused, match=says):
        roll(text)


@given(st.text("0123456789dDkhl%!+-*/() ", max_size=24) | st.text(max_size=8))
def test_any_notation_gives_a_total_or_a_refusal(text):
    with suppress(Refused):
        assert isinstance(parse_dice(text).roll(Dice(Random(0)), "test")[0], int)


SUMS = st.recursive(
    st.integers(1, 9).map(str),
    lambda part: st.tuples(part, st.sampled_from("+-*/"), part).map("".join) | part.map("(-{})".format),
    max_leaves=7,
)


@given(SUMS)
def test_arithmetic_agrees_with_python(text):
    with suppress(ZeroDivisionError):
        assert eval(text.replace("/", "//")) == roll(text)[0]


def test_players_are_asked_only_for_their_own_dice_and_the_others_are_not_rolled_again():
    session = ford("goto brawl", "hit mira 10")
    cup, asked = session.cup("players"), []
    while True:
        try:
            step = session.do("attack chief mira", cup)
            break
        except NeedDie as need:
            asked.append((need.request.roller_name, need.request.rating, cup.faces[0].value))
            assert state(session)["step"] == 2
            cup.answer(need.request, "1")
    first = step.faces[0].value
    assert asked == [("Mira", "brawl", first), ("Mira", "health", first)]
    assert [face.typed for face in step.faces] == [False, True, True, False]
