"""The XP budget, and the foes' mean damage a round against each hero."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from encounters.dice.distribution import distribution, typical
from encounters.dice.notation import parse_dice
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.creature import Creature, FifthBlock
from encounters.games.fifth_edition.odds.course import Course
from encounters.games.fifth_edition.odds.exact import Uncountable
from encounters.games.fifth_edition.rules.attacks import after_paying, unless_affordable, usual_attack
from encounters.games.fifth_edition.rules.rewards import sharers
from encounters.games.fifth_edition.spells.spellbook import Casting, castable
from encounters.model.errors import Refused
from encounters.view_models.formatting import Tone
from encounters.view_models.odds import Forecast, Odds

# The most legendary actions that are counted for one foe in a round.
_MOST_LEGENDARY = 10
# The XP that one hero can face, from level 1, as the SRD 5.2 gives it.
_BUDGETS = {
    "low": (
        *(50, 100, 150, 250, 500, 600, 750, 1_000, 1_300, 1_600),
        *(1_900, 2_200, 2_600, 2_900, 3_300, 3_800, 4_500, 5_000, 5_500, 6_400),
    ),
    "moderate": (
        *(75, 150, 225, 375, 750, 1_000, 1_300, 1_700, 2_000, 2_300),
        *(2_900, 3_700, 4_200, 4_900, 5_400, 6_100, 7_200, 8_700, 10_700, 13_200),
    ),
    "high": (
        *(100, 200, 400, 500, 1_100, 1_400, 1_700, 2_100, 2_600, 3_100),
        *(4_100, 4_700, 5_400, 6_200, 7_800, 9_800, 11_700, 14_200, 17_200, 22_000),
    ),
}


class Headcount(NamedTuple):
    """How many there are of a foe, where dice may decide."""

    least: int
    mean: float
    most: int


class Threat(NamedTuple):
    """Mean damage in a round: by each foe's `usual` attack, and `all_out`."""

    usual: float
    all_out: float


def _headcount(count: str) -> Headcount:
    notation = parse_dice(count)
    chances = distribution(notation) or {typical(notation): Fraction(1)}
    mean = sum(max(0, total) * chance for total, chance in chances.items())
    return Headcount(max(0, min(chances)), float(mean), max(0, max(chances)))


class Opposition:
    """The active foes. Before a battle starts, a count given as dice covers every number that it may roll."""

    def __init__(self, battle: FifthBattle) -> None:
        opening, counts = battle.opening, list[Headcount]()
        if opening.unrolled:
            entrants = [entrant for entrant in opening.entrants if entrant.block.side == "hero"]
            for foes in opening.unrolled:
                assert isinstance(foes.block, FifthBlock)
                entrants.append(foes.block.entrant(foes.block.name, "", foes.hidden))
                counts.append(_headcount(foes.count))
            battle = replace(opening, entrants=tuple(entrants)).begin()
        standing = [foe for foe in battle.side("foe") if foe.status == "active"]
        self._battle = battle
        self._foes = list(zip(standing, counts or [Headcount(1, 1, 1)] * len(standing), strict=True))

    @property
    def xp(self) -> int:
        """The mean XP, rounded."""
        return round(sum(foe.worth * count.mean for foe, count in self._foes))

    @property
    def xp_range(self) -> tuple[int, int]:
        least = sum(foe.worth * count.least for foe, count in self._foes)
        return least, sum(foe.worth * count.most for foe, count in self._foes)

    def threat_to(self, hero: Creature) -> Threat | None:
        """If every foe turned on this hero, as they now stand. None if it cannot be counted."""
        threats: dict[object, Threat] = {}
        usual = all_out = 0.0
        for foe, count in self._foes:
            block = foe.block
            alike = block.abilities, block.spellcasting, block.counters, foe.borne, foe.spent
            if alike not in threats:
                try:
                    threats[alike] = _threat(self._battle, foe, hero)
                except (Uncountable, Refused):
                    return None
            usual += threats[alike].usual * count.mean
            all_out += threats[alike].all_out * count.mean
        return Threat(usual, all_out)


def _mean(battle: FifthBattle, foe: Creature, hero: Creature, ability: FifthAbility) -> float:
    uses = [(foe, ability)]
    if isinstance(ability, Casting):
        uses = uses * max(1, ability.shots) + ([(foe, ability.then)] if ability.then else [])
    return Course(battle, hero.id, drops=False).follow(uses).mean_damage


def _harmful(battle: FifthBattle, foe: Creature, kind: str) -> list[FifthAbility]:
    abilities = (*foe.block.abilities, *(() if foe.shape else castable(battle, foe)))
    return [a for a in abilities if a.kind == kind and (a.damage or a.attacks)]


def _usual_action(battle: FifthBattle, foe: Creature) -> FifthAbility | None:
    """Its usual attack or, if it has none, the first action that deals damage and costs nothing."""
    return usual_attack(foe) or next((a for a in _harmful(battle, foe, "action") if not (a.uses or a.cost)), None)


def _all_out(battle: FifthBattle, foe: Creature, mean: Callable[[FifthAbility], float]) -> float:
    """Its most damaging action and bonus action, then the legendary actions that deal most for their cost."""

    def best(kind: str, worth: Callable[[FifthAbility], float]) -> FifthAbility | None:
        return max(
            (a for a in _harmful(battle, foe, kind) if not unless_affordable(battle, foe, a)), key=worth, default=None
        )

    total = 0.0
    for kind in "action", "bonus":
        if ability := best(kind, mean):
            total += mean(ability)
            foe = after_paying(foe, ability)
    for _ in range(_MOST_LEGENDARY):
        if not (ability := best("legendary", lambda a: mean(a) / max(1, a.cost.amount if a.cost else 1))):
            break
        total += mean(ability)
        foe = after_paying(foe, ability)
        if not (ability.cost or ability.uses):
            break  # Nothing says how often it may be taken.
    return total


def _threat(battle: FifthBattle, foe: Creature, hero: Creature) -> Threat:
    mean = cache(partial(_mean, battle, foe, hero))
    usual = mean(ability) if (ability := _usual_action(battle, foe)) else 0
    # Uses that refill at the start of its turn count as available.
    renewed = {reserve.name for reserve in foe.block.reserves if reserve.allowance.renews == "round"}
    fresh = replace(foe, spent=tuple(pair for pair in foe.spent if pair[0] not in renewed))
    return Threat(usual, max(usual, _all_out(battle, fresh, mean)))


_TONES: dict[str, Tone] = {"low": "good", "moderate": "head", "high": "warn", "over": "bad"}
_MOST_HEROES = 24


def _budgets(battle: FifthBattle) -> dict[str, int]:
    return {
        name: sum(by_level[hero.stats.level - 1] for hero in sharers(battle)) for name, by_level in _BUDGETS.items()
    }


def _hero_row(hero: Creature, threat: Threat | None) -> list[str]:
    row = [hero.name, str(hero.ac), str(hero.hp)]
    if threat is None:
        return [*row, "too many dice to count", "", "", ""]
    for mean in threat:
        row += f"{mean:.1f}", _share(hero, mean) if hero.hp else ""
    return row


def _share(hero: Creature, mean: float) -> str:
    return f"{mean / (hero.hp + hero.temp):.0%}"


def _hero_json(hero: Creature, threat: Threat | None) -> dict[str, object]:
    usual, all_out = (round(mean, 6) for mean in threat) if threat else (None, None)
    return {"name": hero.name, "damage": usual, "all_out": all_out}


def _greatest_risk(threats: list[tuple[Creature, Threat | None]]) -> list[tuple[str, str]]:
    """Which hero could least bear a round in which every foe goes all out."""
    at_risk = [(hero, threat) for hero, threat in threats if threat and threat.all_out and hero.hp and not hero.ally]
    if not at_risk:
        return []
    hero, threat = max(at_risk, key=lambda pair: pair[1].all_out / (pair[0].hp + pair[0].temp))
    figures = [("Most at risk", hero.name), ("A round may cost", f"{_share(hero, threat.usual)} of HP")]
    if threat.all_out > threat.usual:
        figures.append(("All out", f"{_share(hero, threat.all_out)} of HP"))
    return figures


def budget_forecast(battle: FifthBattle, battles: int) -> Forecast:
    foes, allowed = Opposition(battle), _budgets(battle)
    xp, (least, most) = foes.xp, foes.xp_range
    difficulty = next((name for name, budget in allowed.items() if budget >= xp), "over")
    heroes = [hero for hero in battle.side("hero") if hero.in_reach][:_MOST_HEROES]
    threats = [(hero, foes.threat_to(hero)) for hero in heroes]
    worth = f"{xp:,} XP" if least == most else f"{xp:,} XP on average"
    if difficulty == "over":
        headline = f"Over: {worth}, past the high budget of {allowed['high']:,}"
    else:
        headline = f"{difficulty.capitalize()}: {worth}, within a budget of {allowed[difficulty]:,}"
    spread = [] if least == most else [("XP, by the dice", f"{least:,}–{most:,}")]
    columns = ["", "AC", "HP", "Damage a round", "Of HP", "All out", "Of HP"]
    return Forecast(
        headline=headline,
        tone=_TONES[difficulty],
        basis="Damage is the exact mean if every foe makes its usual attack on that hero",
        tables=(
            [["Budget", *(f"{name} {budget:,}" for name, budget in allowed.items())]],
            *([list(figure)] for figure in spread),
            [columns, *(_hero_row(hero, threat) for hero, threat in threats)],
            [["All out: each foe's best action, such as a breath, bonus and legendary actions"]],
        ),
        json={
            "xp": xp,
            "xp_range": [least, most],
            "budgets": allowed,
            "difficulty": difficulty,
            "heroes": [_hero_json(hero, threat) for hero, threat in threats],
        },
        battles=battles,
        figures=(
            ("Difficulty", difficulty),
            *spread,
            *((f"{name.capitalize()} budget", f"{budget:,}") for name, budget in allowed.items()),
            *_greatest_risk(threats),
        ),
    )


class FifthOdds(Odds):
    """No fight is played out, since what the heroes can do is not known."""

    exact = True

    def check(self, battle: FifthBattle) -> None:
        if battle.over:
            raise Refused("this battle is over, so there is nothing to weigh")
        if not (sharers(battle) and (battle.foes or battle.opening.unrolled)):
            raise Refused("a budget needs heroes and foes; add them, or work in a campaign, which brings its party")

    def forecast(self, battle: FifthBattle, battles: int, seed: int) -> Iterator[Forecast]:
        yield budget_forecast(battle, battles)
