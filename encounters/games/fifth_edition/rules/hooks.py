"""What the fifth-edition game does where the shared rules hand over to it."""

from collections.abc import Callable, Sequence

from encounters.games.fifth_edition.model.abilities import in_full
from encounters.games.fifth_edition.model.battle import FifthOpening, FifthPlay
from encounters.games.fifth_edition.model.conditions import FATAL_LEVEL, TimedCondition
from encounters.games.fifth_edition.model.creature import Creature, Injuries, Vitals
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.events import Resumable, RoundBegan, VitalsSet
from encounters.games.fifth_edition.rules.attacks import perform
from encounters.games.fifth_edition.rules.conditions import (
    after_marking,
    after_unmarking,
    before_removal,
    end_unsustained,
    ensure_concentrating,
    fit_condition,
)
from encounters.games.fifth_edition.rules.d20 import roll_save
from encounters.games.fifth_edition.rules.hit_points import change_vitals, deal_after_save, mend, roll_damage
from encounters.games.fifth_edition.rules.overrides import fit_status
from encounters.games.fifth_edition.rules.reactions import play_against_reactions
from encounters.games.fifth_edition.rules.rewards import settle
from encounters.games.fifth_edition.rules.turns import seat_newcomers
from encounters.model.abilities import Ability, Condition
from encounters.model.terms import Status
from encounters.rules.game_rules import GameRules


class FifthRules(GameRules[FifthPlay, Creature]):
    removing = staticmethod(before_removal)
    turned = staticmethod(fit_status)
    unmarked = staticmethod(after_unmarking)
    mend = staticmethod(mend)
    settle = staticmethod(settle)

    def arrived(self, play: FifthPlay, newcomers: Sequence[Creature]) -> None:
        for summoner in dict.fromkeys(c.entrant.summoner for c in newcomers):
            if summoner is not None:
                ensure_concentrating(play, summoner)
        seat_newcomers(play, newcomers)

    def fitted(self, play: FifthPlay, bearer: Creature, condition: Condition) -> Condition | None:
        assert isinstance(condition, TimedCondition)
        return fit_condition(play, bearer, condition)

    def marked(self, play: FifthPlay, bearer: Creature, condition: Condition) -> None:
        assert isinstance(condition, TimedCondition)
        after_marking(play, bearer, condition)
        if condition.level >= FATAL_LEVEL and bearer.status != "dead":
            change_vitals(play, VitalsSet(bearer.id, Vitals(0, "dead"), "exhaustion"))

    def perform(self, play: FifthPlay, who: int, ability: Ability, targets: Sequence[Creature]) -> None:
        perform(play, who, in_full(ability), targets, None)

    def suffer(self, play: FifthPlay, who: int, condition: TimedCondition) -> None:
        rolled = roll_damage(play, read_damage(condition.damage), play.battle.combatants[who])
        saved = bool(condition.half and roll_save(play, who, condition.half, about=condition))
        deal_after_save(play, who, rolled, condition.half, half=True, saved=saved)

    def follow(self, play: FifthPlay, rule: Callable[..., None], values: Sequence[object]) -> None:
        play_against_reactions(play, lambda each: rule(each, *values))
        end_unsustained(play)
        if play.battle.away is not None:
            # Only the step straight after the ending can resume the battle.
            play.record(Resumable(None))

    def resume(self, play: FifthPlay) -> None:
        play.record(RoundBegan(play.battle.round + 1, reopened=True))

    def status_on_arrival(self, harm: Injuries, opening: FifthOpening) -> Status:
        return "down" if harm.down else "active"


RULES = FifthRules()
