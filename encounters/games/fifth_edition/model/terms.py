"""The fifth-edition game's fixed vocabulary."""

from typing import Literal, get_args

from encounters.model.holdings import Coin, Coinage
from encounters.model.terms import Frozen, Rating, Whole
from encounters.model.text import name_key

Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Kind = Literal["action", "bonus", "reaction", "legendary", "trait"]
# What the GM asks of a d20, beside what conditions do.
Wish = Literal["adv", "dis", "flat"]
Result = Literal["miss", "hit", "critical"]

SCORES: tuple[Score, ...] = get_args(Score)
KINDS: tuple[Kind, ...] = get_args(Kind)
WISHES: tuple[Wish, ...] = get_args(Wish)
SCORE_NAMES: dict[Score, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SKILLS: dict[str, Score] = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
# Weapons of these pass a defence such as `nonmagical slashing except silver`.
METALS = ("silver", "adamantine")
# In the order in which they are offered.
CONDITIONS = (
    *("prone", "grappled", "restrained", "poisoned", "frightened", "paralyzed", "stunned", "blinded", "charmed"),
    *("invisible", "incapacitated", "unconscious", "petrified", "deafened", "exhaustion", "dodging"),
    *("burning", "blessed", "slowed", "hasted"),
)
_OTHER_SPELLINGS = {"paralysed": "paralyzed", "exhausted": "exhaustion"}
EXHAUSTION = "exhaustion"
CONCENTRATING = "concentrating"
SHIELD = "shield"
LEGENDARY_RESISTANCE = "legendary resistance"
# In an ability's condition, this word stands for the ability's user.
USER = "user"
# What foes pay, as the SRD 5.2 gives it.
_XP_FROM_CR_1 = (
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
    *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
    *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
XP_BY_CR = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(cr): xp for cr, xp in enumerate(_XP_FROM_CR_1, 1)}
_COINS = (
    Coin("cp", "copper", 1),
    Coin("sp", "silver", 10),
    Coin("ep", "electrum", 50),
    Coin("gp", "gold", 100),
    Coin("pp", "platinum", 1000),
)
COINAGE = Coinage("gp", supplies=False, coins=_COINS)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def skill_text(skill: str) -> str:
    """A skill or an ability, by its full name."""
    return next((name for score, name in SCORE_NAMES.items() if score == skill), skill.title().replace("Of", "of"))


def condition_key(name: str) -> str:
    """A condition's name as the rules know it."""
    key = name_key(name)
    return _OTHER_SPELLINGS.get(key, key)


class Save(Frozen, frozen=True):
    """A saving throw that something calls for."""

    score: Score
    dc: Rating

    def __str__(self) -> str:
        return f"{self.score} {self.dc}"


class D20(Frozen, frozen=True, omit_defaults=True):
    """A d20 roll. `face` is the die that counts, and `edge` explains any advantage or disadvantage.

    If a player `announced` only the total, `face` is that total less the bonus.
    `added` is what the dice of the roller's conditions came to, and `working` shows them.
    """

    face: Whole
    bonus: Whole
    faces: tuple[Whole, ...] = ()
    edge: str = ""
    typed: bool = False
    announced: bool = False
    added: Whole = 0
    working: str = ""

    @property
    def total(self) -> int:
        return self.face + self.bonus + self.added


def death_save_succeeds(face: int, total: int) -> bool:
    """A natural 20 always succeeds, and a natural 1 always fails."""
    return face == 20 or (face != 1 and total >= 10)
