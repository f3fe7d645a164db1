"""A forecast as JSON and as words."""

import time
from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Any

from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.odds.forecast import STALEMATE, Estimate, Tally, Workers, check_playable, cores
from encounters.games.segments.odds.tactics import STEP_LIMIT
from encounters.games.segments.terms import COINAGE
from encounters.model.terms import OUTCOMES
from encounters.model.text import counted
from encounters.view_models.formatting import OUTCOME_NAMES, Tone, percent
from encounters.view_models.odds import Forecast, Odds

_MEASURES = {
    "rounds": "Rounds",
    "endurance": "Endurance lost",
    "deaths": "Deaths",
    "money": f"Loot, {COINAGE.sign}",
    "items": "Loot, items",
}
_OUTCOMES: dict[Any, str] = {**OUTCOME_NAMES, STALEMATE: f"Undecided after {STEP_LIMIT} steps"}
_TONES: dict[str, Tone] = {"easy": "good", "fair": "head", "hard": "warn"}
# The tallest stops short of a full cell, so that rows do not run together.
_HEIGHTS = " ▁▂▃▄▅▆"
_COLUMNS = 16
_SECONDS_BETWEEN_REPORTS = 0.1


def histogram(values: Counter[int]) -> str:
    """The spread of a measure, between its least and greatest value."""
    low, high = min(values), max(values)
    if low == high:
        return f"always {low}"
    width = ceil((high - low + 1) / _COLUMNS)
    columns = [0] * ((high - low) // width + 1)
    for value, times in values.items():
        columns[(value - low) // width] += times
    steps, tallest = len(_HEIGHTS) - 1, max(columns)
    bars = "".join(_HEIGHTS[ceil(steps * times / tallest)] for times in columns)
    return f"{low} {bars} {high}"


def _share(estimate: Estimate) -> list[str]:
    return [f"{estimate.value:6.1%}", f"({estimate.low * 100:.1f}–{estimate.high * 100:.1f})"]


def _mean(estimate: Estimate) -> list[str]:
    return [f"{estimate.value:6.2f}", f"({max(0, estimate.low):.2f}–{estimate.high:.2f})"]


def _living(battle: SegmentBattle, tally: Tally) -> list[tuple[int, str]]:
    return [(hero.id, hero.name) for hero in battle.side("hero") if ("xp", hero.id) in tally.counts]


def _figures(battle: SegmentBattle, tally: Tally) -> tuple[tuple[str, str], ...]:
    party = [(who, name) for who, name in _living(battle, tally) if not battle.combatants[who].ally]
    risk, name = max(((tally.chance("downs", who).value, name) for who, name in party), default=(0, ""))
    xp = sum(tally.mean("xp", who).value for who, _ in party) / max(1, len(party))
    return (
        ("Difficulty", tally.difficulty),
        ("The heroes win", percent((tally.outcomes["victory"] + tally.outcomes["foes_fled"]) / tally.battles)),
        ("A hero goes down", percent(tally.chance("downs").value)),
        ("A hero dies", percent(tally.chance("deaths").value)),
        ("Most often down", name if risk else "nobody"),
        ("Rounds", f"{tally.mean('rounds').value:.0f}"),
        ("XP each", f"{xp:.0f}"),
        ("Loot", f"{tally.mean('money').value:,.0f} {COINAGE.sign}"),
    )


def forecast_of(battle: SegmentBattle, tally: Tally, seed: int) -> Forecast:
    heroes = [["", "  Down", "", "  Dies", "", "    XP", ""]]
    for who, name in _living(battle, tally):
        chances = _share(tally.chance("downs", who)) + _share(tally.chance("deaths", who))
        heroes.append([name, *chances, *_mean(tally.mean("xp", who))])
    outcomes = sorted(tally.outcomes.items(), key=lambda item: (-item[1], item[0]))
    death, down = percent(tally.chance("deaths").value), percent(tally.chance("downs").value)
    return Forecast(
        headline=f"{tally.difficulty.capitalize()}: a hero goes down in {down} of battles, and one dies in {death}",
        tone=_TONES.get(tally.difficulty, "bad"),
        json=_json(battle, tally, seed),
        battles=tally.battles,
        figures=_figures(battle, tally),
        basis=f"{counted(tally.battles, 'battle')}; 95% intervals in brackets",
        tables=(
            [[_OUTCOMES[outcome], *_share(tally.share(times))] for outcome, times in outcomes],
            heroes,
            [[name, *_mean(tally.mean(key)), histogram(tally.counts[key, None])] for key, name in _MEASURES.items()],
        ),
    )


def _json(battle: SegmentBattle, tally: Tally, seed: int) -> dict[str, Any]:
    def measure(key: str) -> dict[str, Any]:
        return {**tally.mean(key)._asdict(), "histogram": dict(sorted(tally.counts[key, None].items()))}

    shares = {outcome: tally.share(tally.outcomes[outcome]) for outcome in (*OUTCOMES, STALEMATE)}
    heroes = [
        {
            "name": name,
            "down": tally.chance("downs", who)._asdict(),
            "dies": tally.chance("deaths", who)._asdict(),
            "xp": tally.mean("xp", who)._asdict(),
        }
        for who, name in _living(battle, tally)
    ]
    return {
        "battles": tally.battles,
        "seed": seed,
        "difficulty": tally.difficulty,
        "outcomes": {outcome: share.value for outcome, share in shares.items()},
        "intervals": {outcome: [share.low, share.high] for outcome, share in shares.items()},
        "any_down": tally.chance("downs")._asdict(),
        "any_death": tally.chance("deaths")._asdict(),
        "heroes": heroes,
        **{key: measure(key) for key in _MEASURES},
    }


class SegmentOdds(Odds):
    """It plays the battle out many times. In the `background` it leaves the caller's core alone."""

    def __init__(self, background: bool) -> None:
        self._workers = Workers(cores() - 1, background)

    def check(self, battle: SegmentBattle) -> None:
        check_playable(battle)

    def forecast(self, battle: SegmentBattle, battles: int, seed: int) -> Iterator[Forecast]:
        due = 0.0
        for tally in self._workers.forecast(battle, battles, seed):
            # Report only now and then, since putting a tally in words is slow.
            if tally.battles == battles or time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                yield forecast_of(battle, tally, seed)

    def close(self) -> None:
        self._workers.close()
