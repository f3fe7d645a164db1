"""Ability checks."""

from encounters.dice.source import Request
from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events import Checked
from encounters.games.fifth_edition.rules.d20 import Edge, edge_of, edge_sources, roll_d20
from encounters.games.fifth_edition.terms import Wish
from encounters.games.fifth_edition.words import skill_text
from encounters.model.terms import Frozen
from encounters.rules.objections import within_reach
from encounters.rules.play import Who


class Task(Frozen, frozen=True):
    """What follows the skill in `check`."""

    dc: int | None = None
    wish: Wish | None = None


def check_edge(c: Creature, wish: Wish | None) -> Edge:
    return edge_of(wish, *edge_sources(c, "checks"))


def passive_perception(c: Creature) -> int:
    return 10 + c.stats.skill_bonus("perception") + 5 * check_edge(c, None).lean


def check(play: FifthPlay, who: Who, skill: str, task: Task) -> None:
    rating = f"{skill_text(skill)} check" + ("" if task.dc is None else f", DC {task.dc}")
    for c in within_reach(play, who):
        request = Request(20, "check", c, c, c.openly().check_bonus(skill), rating, announced=c.of_party)
        roll = roll_d20(play.dice, request, c.check_bonus(skill), check_edge(c, task.wish))
        play.record(Checked(c.id, skill, roll, task.dc))
