"""The XP budget, and the foes' mean damage a round against each hero."""

from collections.abc import Iterator

from encounters.display.odds import Forecast, Odds
from encounters.display.text import Tone
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.odds.exact import Course, Uncountable
from encounters.games.fifth_edition.rules.attacks import usual_attack
from encounters.games.fifth_edition.rules.rewards import sharers
from encounters.games.fifth_edition.xp_tables import BUDGETS
from encounters.model.errors import Refused

_TONES: dict[str, Tone] = {"low": "good", "moderate": "head", "high": "warn", "over": "bad"}
_MOST_HEROES = 24


def budgets(battle: FifthBattle) -> dict[str, int]:
    return {name: sum(by_level[hero.stats.level - 1] for hero in sharers(battle)) for name, by_level in BUDGETS.items()}


def _standing_foes(battle: FifthBattle) -> list[Creature]:
    return [foe for foe in battle.side("foe") if foe.status == "active"]


def mean_damage(battle: FifthBattle, hero: Creature) -> float | None:
    """If each foe made its usual attack on this hero, as they now stand. None if it cannot be counted."""
    means: dict[object, float] = {}
    total = 0.0
    for foe in _standing_foes(battle):
        if ability := usual_attack(foe):
            alike = foe.entrant.block.abilities, foe.conditions
            if alike not in means:
                try:
                    means[alike] = Course(battle, hero.id, None).follow([(foe, ability)]).mean_damage
                except (Uncountable, Refused):
                    return None
            total += means[alike]
    return total


def _hero_row(hero: Creature, mean: float | None) -> list[str]:
    if mean is None:
        return [hero.name, str(hero.stats.ac), str(hero.hp), "too many dice to count", ""]
    share = f"{mean / (hero.hp + hero.temp):.0%}" if hero.hp else ""
    return [hero.name, str(hero.stats.ac), str(hero.hp), f"{mean:.1f}", share]


def _greatest_risk(means: list[tuple[Creature, float | None]]) -> list[tuple[str, str]]:
    """Who could least bear a round of every foe's attacks."""
    shares = [(mean / (hero.hp + hero.temp), hero.name) for hero, mean in means if mean and hero.hp]
    if not shares:
        return []
    share, name = max(shares)
    return [("Most at risk", name), ("A round may cost", f"{share:.0%} of HP")]


def budget_forecast(battle: FifthBattle, battles: int) -> Forecast:
    xp, allowed = sum(foe.stats.worth for foe in _standing_foes(battle)), budgets(battle)
    difficulty = next((name for name, budget in allowed.items() if budget >= xp), "over")
    heroes = [hero for hero in battle.side("hero") if hero.in_reach][:_MOST_HEROES]
    means = [(hero, mean_damage(battle, hero)) for hero in heroes]
    if difficulty == "over":
        headline = f"Over: {xp:,} XP, past the high budget of {allowed['high']:,}"
    else:
        headline = f"{difficulty.capitalize()}: {xp:,} XP, within a budget of {allowed[difficulty]:,}"
    return Forecast(
        headline=headline,
        tone=_TONES[difficulty],
        basis="Damage is the exact mean if every foe makes its usual attack on that hero",
        tables=(
            [["Budget", *(f"{name} {budget:,}" for name, budget in allowed.items())]],
            [["", "AC", "HP", "Damage a round", "Of HP"], *(_hero_row(hero, mean) for hero, mean in means)],
        ),
        json={
            "xp": xp,
            "budgets": allowed,
            "difficulty": difficulty,
            "heroes": [{"name": hero.name, "damage": None if m is None else round(m, 6)} for hero, m in means],
        },
        battles=battles,
        figures=(
            ("Difficulty", difficulty),
            *((f"{name.capitalize()} budget", f"{budget:,}") for name, budget in allowed.items()),
            *_greatest_risk(means),
        ),
    )


class FifthOdds(Odds):
    """No fight is played out, since what the heroes can do is not known."""

    exact = True

    def check(self, battle: FifthBattle) -> None:
        if battle.over:
            raise Refused("this battle is over, so there is nothing to weigh")
        if not (sharers(battle) and battle.foes):
            raise Refused("a budget needs heroes and foes; add them, or work in a campaign, which brings its party")

    def forecast(self, battle: FifthBattle, battles: int, seed: int) -> Iterator[Forecast]:
        yield budget_forecast(battle, battles)
