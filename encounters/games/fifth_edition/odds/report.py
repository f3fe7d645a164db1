"""The XP budget, and the foes' mean damage a round against each hero."""

from collections.abc import Iterator

from encounters.display.odds import Forecast, Odds
from encounters.display.text import Tone
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.odds.threat import Opposition, Threat
from encounters.games.fifth_edition.rules.rewards import sharers
from encounters.games.fifth_edition.xp_tables import BUDGETS
from encounters.model.errors import Refused

_TONES: dict[str, Tone] = {"low": "good", "moderate": "head", "high": "warn", "over": "bad"}
_MOST_HEROES = 24


def budgets(battle: FifthBattle) -> dict[str, int]:
    return {name: sum(by_level[hero.stats.level - 1] for hero in sharers(battle)) for name, by_level in BUDGETS.items()}


def _hero_row(hero: Creature, threat: Threat | None) -> list[str]:
    row = [hero.name, str(hero.stats.ac), str(hero.hp)]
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
    """Who could least bear a round in which every foe goes all out."""
    at_risk = [(hero, threat) for hero, threat in threats if threat and threat.all_out and hero.hp]
    if not at_risk:
        return []
    hero, threat = max(at_risk, key=lambda pair: pair[1].all_out / (pair[0].hp + pair[0].temp))
    figures = [("Most at risk", hero.name), ("A round may cost", f"{_share(hero, threat.usual)} of HP")]
    if threat.all_out > threat.usual:
        figures.append(("All out", f"{_share(hero, threat.all_out)} of HP"))
    return figures


def budget_forecast(battle: FifthBattle, battles: int) -> Forecast:
    foes, allowed = Opposition(battle), budgets(battle)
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
