"""What the fifth-edition game does where the shared rules hand over to it."""

from collections.abc import Sequence

from encounters.games.fifth_edition.abilities import TimedCondition, in_full
from encounters.games.fifth_edition.battle import FifthOpening, FifthPlay
from encounters.games.fifth_edition.creature import Creature, Injuries
from encounters.games.fifth_edition.damage_text import read_damage
from encounters.games.fifth_edition.events import RoundBegan
from encounters.games.fifth_edition.rules.attacks import perform
from encounters.games.fifth_edition.rules.conditions import after_marking, after_unmarking, fit_condition, release
from encounters.games.fifth_edition.rules.hit_points import deal, mend, roll_damage
from encounters.games.fifth_edition.rules.overrides import fit_status
from encounters.games.fifth_edition.rules.rewards import settle
from encounters.games.fifth_edition.rules.turns import seat_newcomers
from encounters.model.abilities import Ability, Condition
from encounters.model.terms import Outcome, Status
from encounters.rules.game_rules import GameRules


class FifthRules(GameRules[FifthPlay, Creature]):
    def arrived(self, play: FifthPlay, newcomers: Sequence[Creature]) -> None:
        seat_newcomers(play, newcomers)

    def removing(self, play: FifthPlay, combatant: Creature) -> None:
        release(play, combatant.id)

    def turned(self, play: FifthPlay, combatant: Creature) -> None:
        fit_status(play, combatant)

    def fitted(self, play: FifthPlay, bearer: Creature, condition: Condition) -> Condition | None:
        assert isinstance(condition, TimedCondition)
        return fit_condition(play, bearer, condition)

    def marked(self, play: FifthPlay, bearer: Creature, condition: Condition) -> None:
        assert isinstance(condition, TimedCondition)
        after_marking(play, bearer, condition)

    def unmarked(self, play: FifthPlay, bearer: Creature, condition: Condition) -> None:
        after_unmarking(play, bearer, condition)

    def perform(self, play: FifthPlay, who: int, ability: Ability, targets: Sequence[Creature]) -> None:
        perform(play, who, in_full(ability), targets, None)

    def suffer(self, play: FifthPlay, who: int, damage: str) -> None:
        deal(play, who, roll_damage(play, read_damage(damage), play.battle.combatants[who]))

    def mend(self, play: FifthPlay, who: int, amount: int) -> None:
        mend(play, who, amount)

    def settle(self, play: FifthPlay, outcome: Outcome) -> None:
        settle(play, outcome)

    def resume(self, play: FifthPlay) -> None:
        play.record(RoundBegan(play.battle.round + 1, reopened=True))

    def status_on_arrival(self, harm: Injuries, opening: FifthOpening) -> Status:
        return "down" if harm.down else "active"


RULES = FifthRules()
