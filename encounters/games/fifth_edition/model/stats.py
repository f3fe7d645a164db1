"""The numbers, defences and traits of a stat block."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from encounters.files.condition_text import name_text, terms_text
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.terms import SCORES, SKILLS, XP_BY_CR, Score, modifier_of
from encounters.model.terms import Count, Frozen, Rating, changes

_Scores = tuple[Rating, Rating, Rating, Rating, Rating, Rating]


class Regeneration(Frozen, frozen=True, omit_defaults=True):
    """`unless` holds the damage types that stop it for a turn. One who is `undying` is only down at 0 HP."""

    hp: Count
    unless: tuple[str, ...] = ()
    undying: bool = False


class Stats(Frozen, frozen=True, omit_defaults=True):
    """`hp` is the maximum. `saves`, `initiative` and `xp` are given only where they do not follow from the rest."""

    hp: Count
    ac: Rating = 10
    scores: _Scores = (10, 10, 10, 10, 10, 10)
    saves: tuple[tuple[Score, Rating], ...] = ()
    initiative: Rating | None = None
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    magic_resistance: bool = False
    level: Annotated[int, Meta(ge=1, le=20)] = 1
    cr: str = ""
    type: str = ""
    xp: Count | None = None
    items: tuple[str, ...] = ()
    always: tuple[TimedCondition, ...] = ()
    regeneration: Regeneration | None = None
    fortitude: bool = False
    skills: tuple[tuple[str, Rating], ...] = ()
    # The initiative of something that is no creature, such as a lair.
    hazard: Rating | None = None

    @property
    def by_score(self) -> dict[str, int]:
        return dict(zip(SCORES, self.scores, strict=True))

    def modifier(self, score: Score) -> int:
        return modifier_of(self.scores[SCORES.index(score)])

    def save_bonus(self, score: Score) -> int:
        return dict(self.saves).get(score, self.modifier(score))

    def skill_bonus(self, skill: str) -> int:
        """`skill` may also be an ability."""
        score = SKILLS.get(skill) or next(score for score in SCORES if score == skill)
        return dict(self.skills).get(skill, self.modifier(score))

    def with_body_of(self, other: "Stats") -> Self:
        """These stats in the shape of `other`: with its AC, physical scores and saves, initiative and defences."""
        physical = SCORES[:3]
        saves = [(score, bonus) for score, bonus in other.saves if score in physical]
        saves += [(score, bonus) for score, bonus in self.saves if score not in physical]
        return replace(
            self,
            ac=other.ac,
            scores=(*other.scores[:3], *self.scores[3:]),
            saves=tuple(saves),
            initiative=other.initiative,
            resistances=other.resistances,
            vulnerabilities=other.vulnerabilities,
            immunities=other.immunities,
            magic_resistance=other.magic_resistance,
        )

    @property
    def initiative_bonus(self) -> int:
        return self.modifier("dex") if self.initiative is None else self.initiative

    @property
    def worth(self) -> int:
        """The XP that it pays as a foe, if it is one that `counts`."""
        return XP_BY_CR.get(self.cr, 0) if self.xp is None else self.xp

    def with_fields(self, fields: Mapping[str, Any]) -> Self:
        """A copy with some fields changed. The fields have the names that files use."""
        scores = tuple([fields.get(score, now) for score, now in self.by_score.items()])
        others = {field: value for field, value in fields.items() if field not in SCORES}
        if "cr" in others:
            # The XP then follows from the new rating.
            others.setdefault("xp", None)
        others["hp"] = max(1, others.get("hp", self.hp))
        return replace(self, scores=scores, **others)

    def as_fields(self) -> dict[str, Any]:
        """The fields that differ from the defaults, under the names that files use."""
        fields = changes(self, Stats(0, scores=self.scores))
        if self.saves:
            fields["saves"] = dict(self.saves)
        if self.skills:
            fields["skills"] = dict(self.skills)
        if self.hazard is not None:
            del fields["hp"]
        if self.always:
            fields["always"] = [f"{name_text(c.name)} {terms_text(c)}".strip() for c in self.always]
        if self.regeneration:
            fields["regeneration"] = {part: value for part, value in asdict(self.regeneration).items() if value}
        return fields | {score: value for score, value in self.by_score.items() if value != 10}
