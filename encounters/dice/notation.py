"""Dice notation: `2d6+3`, `4d6kh3`, `d%`, `3d6!`, arithmetic and brackets."""

import operator
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from random import Random

from encounters.dice.source import Dice, Request
from encounters.model import limits
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.model.terms import Frozen

# Some dice, a number or a sign.
_TOKEN = re.compile(
    r"\s*(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explode>!)?(?:k(?P<end>[hl])(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+)|(?P<sign>[-+*/()]))"
)
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_LONGEST = 200
# Signs as they are pasted from a page, or said aloud.
_SIGNS = str.maketrans("−–—‐×✕⋅·∗÷⁄", "----*****//")
_SIGN_WORDS = {"plus": "+", "minus": "-", "times": "*", "x": "*"}
_SIGN_WORD = re.compile(r"(?<![a-z])(?:plus|minus|times|x)(?=d[0-9%]|[^a-z]|$)")
_THOUSANDS = re.compile(r"(?<![0-9a-z.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9a-z])")


class Handful(Frozen, frozen=True):
    """Dice of one kind, of which the `keep` highest or lowest count."""

    count: int
    sides: int
    explode: bool
    keep: int
    lowest: bool


Token = int | str | Handful
# `neg` is the minus in front of a single value.
_PRECEDENCE: dict[Token, int] = {"(": 0, ")": 1, "+": 1, "-": 1, "*": 2, "/": 2, "neg": 3}


class Notation(Frozen, frozen=True):
    """A parsed expression: its tokens as written, and their positions in the order of evaluation."""

    text: str
    tokens: tuple[Token, ...]
    postfix: tuple[int, ...]

    @property
    def has_dice(self) -> bool:
        return any(isinstance(token, Handful) for token in self.tokens)

    @property
    def fixed(self) -> int:
        """The total of an expression that has no dice."""
        return self.roll(Dice(Random(0)), "")[0]

    def total(self, dice: Dice) -> int:
        """A total that is never under 0, for a roll that has no owner and is not shown."""
        return max(0, self.roll(dice, "")[0])

    def roll(
        self, dice: Dice, why: str, owner: Combatant | None = None, roller: Combatant | None = None
    ) -> tuple[int, str]:
        """The total, and the working with every face."""
        values: list[int] = []
        shown = [str(token) for token in self.tokens]
        for position in self.postfix:
            token = self.tokens[position]
            if isinstance(token, Handful):
                total, shown[position] = _roll_handful(token, dice, Request(token.sides, why, owner, roller))
                values.append(total)
            elif isinstance(token, int):
                values.append(token)
            elif token == "neg":
                values.append(-values.pop())
                shown[position] = "-"
            else:
                right = values.pop()
                if token == "/" and right == 0:
                    raise Refused(f"{self.text} divides by zero")
                values.append(OPERATIONS[token](values.pop(), right))
            if abs(values[-1]) > limits.NUMBER:
                raise Refused(f"{quoted(self.text)} passes the limit of {limits.NUMBER:,}")
        return values[0], "".join(shown)


def face_text(face: int, typed: bool) -> str:
    """A face as the log writes it: square brackets if rolled, braces if typed."""
    return f"{{{face}}}" if typed else f"[{face}]"


def _roll_handful(handful: Handful, dice: Dice, request: Request) -> tuple[int, str]:
    totals, shown = [], []
    for _ in range(handful.count):
        faces: list[int] = []
        texts = []
        while not faces or (handful.explode and faces[-1] == handful.sides):
            if len(faces) == limits.DICE:
                raise Refused(f"a die may explode {limits.DICE:,} times at most")
            faces.append(dice.roll(request))
            texts.append(face_text(faces[-1], dice.typed))
        totals.append(sum(faces))
        shown.append("!".join(texts))
    best_first = sorted(range(handful.count), key=lambda i: totals[i], reverse=not handful.lowest)
    kept = set(best_first[: handful.keep])
    working = "".join(text if i in kept else f"~{text}~" for i, text in enumerate(shown))
    return sum(totals[i] for i in kept), working


def _handful(found: re.Match[str]) -> Handful:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    keep = int(found["keep"] or 1) if found["end"] else count
    if not 1 <= count <= limits.DICE:
        raise Refused(f"roll 1 to {limits.DICE:,} dice")
    fewest_sides = 2 if found["explode"] else 1
    if not fewest_sides <= sides <= limits.DIE_SIDES:
        raise Refused(f"a die has 1 to {limits.DIE_SIDES:,} sides, and 2 or more if it explodes")
    if not 1 <= keep <= count:
        raise Refused(f"{found[0].strip()} can keep 1 to {count} of its dice")
    return Handful(count, sides, bool(found["explode"]), keep, found["end"] == "l")


def plain_signs(text: str) -> str:
    """`text` in lower case, with every spelling of a digit or a sign made the usual one."""
    if not text.isascii():
        # Only full-width forms are normalized, since NFKC would also make 2² into 22.
        wide = (unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in text)
        text = "".join(wide).translate(_SIGNS)
    text = _SIGN_WORD.sub(lambda found: _SIGN_WORDS[found[0]], text.lower())
    return _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Notation:
    """All of `text` as an expression, or a refusal."""
    if len(text.strip()) > _LONGEST:
        raise Refused(f"dice notation is at most {_LONGEST} characters")
    advice = "put a space before the = of typed dice" if "=" in text else "try 7, 2d6+3 or 4d6kh3"
    wrong = Refused(f"{quoted(text.strip())} is not a number or dice; {advice}")
    text = plain_signs(text.strip())
    tokens: list[Token] = []
    postfix: list[int] = []
    # The shunting-yard method: these are the signs and open brackets that have yet to join `postfix`.
    waiting: list[int] = []
    wants_value, position = True, 0
    while position < len(text):
        found = _TOKEN.match(text, position)
        if not found:
            raise wrong
        position, sign, here = found.end(), found["sign"], len(tokens)
        if wants_value and not sign:
            tokens.append(int(found["number"]) if found["number"] else _handful(found))
            postfix.append(here)
            wants_value = False
        elif wants_value and sign in "(-":
            tokens.append("neg" if sign == "-" else sign)
            waiting.append(here)
        elif wants_value and sign == "+" and not tokens:
            continue
        elif not wants_value and sign and sign != "(":
            while waiting and _PRECEDENCE[tokens[waiting[-1]]] >= _PRECEDENCE[sign]:
                postfix.append(waiting.pop())
            tokens.append(sign)
            if sign != ")":
                waiting.append(here)
                wants_value = True
            elif waiting:
                waiting.pop()
            else:
                raise wrong
        else:
            raise wrong
    if wants_value or any(tokens[i] == "(" for i in waiting):
        raise wrong
    if sum(token.count for token in tokens if isinstance(token, Handful)) > limits.DICE:
        raise Refused(f"roll 1 to {limits.DICE:,} dice")
    return Notation("".join(text.split()), tuple(tokens), (*postfix, *reversed(waiting)))
